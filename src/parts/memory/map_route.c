/* Routes over a mental map. */
#include "parts/memory/map_route.h"

#include <math.h>

enum { MOST = ECO_MAX_MAP_POINTS + 2, NOWHERE = -1, COST_OF_A_TILE = 1024 };

static double distance(eco_tile a, eco_tile b) {
  double east = b.x - a.x, north = b.y - a.y;
  return sqrt(east * east + north * north);
}

static bool linked(const eco_atlas *a, int from, int to) { return a->lines[from * a->count + to]; }

static void find_lines(const eco_atlas *a) {
  for (int i = 0; i < a->count; i++)
    for (int j = i; j < a->count; j++)
      a->lines[i * a->count + j] = a->lines[j * a->count + i] =
          eco_line_is_clear(a->floor, a->points[i], a->points[j]);
}

static int lines_to(const void *data, int point, eco_edge *edges) {
  const eco_atlas *a = data;
  int count = 0;
  for (int i = 0; i < a->count; i++)
    if (linked(a, point, i))
      edges[count++] =
          (eco_edge){i, 1 + (uint32_t)(distance(a->points[point], a->points[i]) * COST_OF_A_TILE)};
  return count;
}

/* `far` is infinite for a point with no way home. */
static bool measure_from_home(const eco_atlas *a, double *far, int *onward, eco_error *error) {
  if (!eco_flow_begin(a->search, a->count, a->allocator, error) ||
      !eco_flow_add_goal(a->search, a->home, a->allocator, error))
    return false;
  const eco_flow *flows =
      eco_flow_reach(a->search, (eco_network){lines_to, a}, ECO_EVERYWHERE, a->allocator, error);
  for (int i = 0; flows && i < a->count; i++) {
    far[i] =
        flows[i].cost == ECO_NO_WAY ? (double)INFINITY : flows[i].cost / (double)COST_OF_A_TILE;
    onward[i] = flows[i].cost && isfinite(far[i]) ? flows[i].next : NOWHERE;
  }
  return flows;
}

static eco_tile nearest_on_line(eco_tile from, eco_tile a, eco_tile b) {
  double east = b.x - a.x, north = b.y - a.y, whole = east * east + north * north;
  double share = whole > 0 ? ((from.x - a.x) * east + (from.y - a.y) * north) / whole : 0;
  return eco_line_tile(a, b, (int)(fmin(fmax(share, 0), 1) * eco_line_steps(a, b) + 0.5));
}

typedef struct {
  eco_tile at;
  int point; /* the end of the line that it then makes for */
  double gap, cost;
} entry;

/* The greedy way goes to whichever end is nearer to home as the crow flies. */
static entry find_entry(const eco_atlas *a, eco_tile from, const double *far) {
  entry best = {.point = NOWHERE, .gap = (double)INFINITY};
  for (int i = 0; i < a->count; i++)
    for (int j = 0; isfinite(far[i]) && j < a->count; j++) {
      if (!linked(a, i, j)) continue;
      entry e = {nearest_on_line(from, a->points[i], a->points[j]), .point = i};
      e.gap = distance(from, e.at);
      e.cost = a->shortest ? distance(e.at, a->points[i]) + far[i]
                           : distance(a->points[i], a->points[a->home]);
      bool better = e.gap < best.gap || (e.gap == best.gap && e.cost < best.cost);
      if (better && eco_line_is_clear(a->floor, from, e.at) &&
          eco_line_is_clear(a->floor, e.at, a->points[i]))
        best = e;
    }
  return best;
}

/* Algorithm 5: on to the point nearest to home. It would go round for ever in a maze, so no point
 * is tried twice, and it backs out of a dead end in its mind. */
static void choose_greedily(const eco_atlas *a, int start, int *onward) {
  bool tried[MOST] = {0};
  int trail[MOST] = {start}, depth = 0;
  for (tried[start] = true; depth >= 0 && trail[depth] != a->home;) {
    int at = trail[depth], next = NOWHERE;
    for (int i = 0; i < a->count; i++)
      if (!tried[i] && linked(a, at, i) &&
          (next == NOWHERE || distance(a->points[i], a->points[a->home]) <
                                  distance(a->points[next], a->points[a->home])))
        next = i;
    onward[at] = next;
    if (next == NOWHERE)
      depth--;
    else
      trail[++depth] = next, tried[next] = true;
  }
}

int eco_route_find(const eco_atlas *atlas, eco_tile from, eco_tile *route, eco_error *error) {
  double far[MOST];
  int onward[MOST], length = 2;
  find_lines(atlas);
  if (!measure_from_home(atlas, far, onward, error)) return 0;
  entry e = find_entry(atlas, from, far);
  if (e.point == NOWHERE) return 0;
  if (!atlas->shortest) choose_greedily(atlas, e.point, onward);
  route[0] = from, route[1] = e.at;
  for (int at = e.point; at != NOWHERE; at = onward[at]) route[length++] = atlas->points[at];
  return length;
}
