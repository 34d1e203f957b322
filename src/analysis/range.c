/* Where a track lies: its home range, and its time by cell, by zone and by the wall. */
#include <stdlib.h>

#include "analysis/movement.h"
#include "base/sort.h"

typedef struct {
  double x, y;
} point;

static int by_place(const void *a, const void *b) {
  const point *p = a, *q = b;
  return p->x != q->x ? (p->x < q->x ? -1 : 1) : (p->y > q->y) - (p->y < q->y);
}

static double turn(point a, point b, point c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* The convex hull of points that arrive one by one. Those inside it so far are not kept. */
typedef struct {
  eco_buffer points, spare;
  int count, corners; /* the first `corners` are the hull, anticlockwise */
} hull;

/* Andrew's monotone chain. */
static bool wrap(hull *h, const eco_allocator *allocator, eco_error *error) {
  point *all = h->points.data,
        *chain = eco_buffer_reserve(&h->spare, allocator, 2 * (size_t)h->count + 1, sizeof *chain,
                                    error);
  if (!chain || !all || h->count < 3) return chain;
  qsort(all, (size_t)h->count, sizeof *all, by_place);
  int length = 0;
  for (int i = 0, floor = 2; i < 2 * h->count - 1; i++) {
    point next = all[i < h->count ? i : 2 * h->count - 2 - i];
    if (i == h->count) floor = length + 1;
    while (length >= floor && turn(chain[length - 2], chain[length - 1], next) <= 0) length--;
    chain[length++] = next;
  }
  h->count = h->corners = length - 1 < h->count ? length - 1 : h->count;
  for (int i = 0; i < h->count; i++) all[i] = chain[i];
  return true;
}

static bool is_inside(const hull *h, point p) {
  const point *corner = h->points.data;
  int low = 1, high = h->corners - 1;
  if (h->corners < 3 || turn(corner[0], corner[low], p) < 0 || turn(corner[0], corner[high], p) > 0)
    return false;
  while (high - low > 1) {
    int middle = (low + high) / 2;
    *(turn(corner[0], corner[middle], p) >= 0 ? &low : &high) = middle;
  }
  return turn(corner[low], corner[high], p) >= 0;
}

/* On the globe this is a sinusoidal map about the centre, on which areas are true. */
static point offset_from(const eco_tracks *set, point centre, eco_fix fix) {
  return (point){(fix.x - centre.x) * eco_tracks_stretch(set, fix.y), fix.y - centre.y};
}

static double area_within(const eco_tracks *set, const eco_track *track, point centre,
                          double squared_reach, eco_error *error) {
  const eco_allocator *allocator = &set->region->allocator;
  hull h = {0};
  eco_fix fix;
  ECO_EACH_FIX(fix, track) {
    point p = offset_from(set, centre, fix);
    if (p.x * p.x + p.y * p.y > squared_reach || is_inside(&h, p)) continue;
    point *all = eco_buffer_reserve(&h.points, allocator, (size_t)h.count + 1, sizeof p, error);
    if (all) all[h.count++] = p;
    if (!all || (h.count > 2 * h.corners + 64 && !wrap(&h, allocator, error))) break;
  }
  double twice = 0;
  const point *corner = !eco_failed(error) && wrap(&h, allocator, error) ? h.points.data : NULL;
  for (int i = 2; corner && i < h.corners; i++) twice += turn(corner[0], corner[i - 1], corner[i]);
  eco_buffer_free(&h.points, allocator);
  eco_buffer_free(&h.spare, allocator);
  return twice / 2;
}

/* To the nearer wall each way; in a round arena, the second is to none. Outside, it is 0. */
static point to_walls(const eco_track_method *m, eco_fix fix) {
  double east = fabs(fix.x - m->west - m->width / 2),
         north = fabs(fix.y - m->south - m->height / 2);
  if (!m->round) return (point){fmax(m->width / 2 - east, 0), fmax(m->height / 2 - north, 0)};
  double share =
      2 * sqrt(east * east / (m->width * m->width) + north * north / (m->height * m->height));
  return (point){fmax(1 - share, 0) * fmin(m->width, m->height) / 2, (double)INFINITY};
}

/* The corners are twice the margin across, as in the mice thesis's table 7.2. */
static bool is_in(const eco_track_findings *f, int zone, eco_fix fix, point gap) {
  const eco_track_method *m = &f->method;
  bool corner = fmax(gap.x, gap.y) < 2 * m->margin, wall = fmin(gap.x, gap.y) < m->margin;
  if (zone < ECO_FIXED_ZONES)
    return zone == (corner ? ECO_IN_CORNER : wall ? ECO_BY_THE_WALL : ECO_IN_THE_OPEN);
  const eco_track_zone *z = &m->zones.items[zone - ECO_FIXED_ZONES];
  point p = offset_from(f->set, (point){z->x, z->y}, fix);
  return z->radius > 0
             ? p.x * p.x + p.y * p.y <= z->radius * z->radius
             : (fix.x - z->x) * (fix.x - z->to_x) <= 0 && (fix.y - z->y) * (fix.y - z->to_y) <= 0;
}

static int cell_along(double share, int cells) {
  return share > 0 ? (share < 1 ? (int)(share * cells) : cells - 1) : 0;
}

/* A position holds until the next, but for no more than ten intervals. To begin in a zone is no
 * entry. */
static void measure_haunts(const eco_track_findings *f, const eco_track *track,
                           eco_animal_findings *own, double *was_in) {
  const eco_track_method *m = &f->method;
  eco_fix last = {.x = (double)NAN}, fix;
  double whole = 0, by_wall = 0, distance = 0, last_gap = 0;
  ECO_EACH_FIX(fix, track) {
    bool first = eco_is_missing(last);
    fix = eco_tracks_wrap(f->set, fix);
    double held = first ? 0 : fmin(fix.time - last.time, 10 * own->values[ECO_INTERVAL]);
    point gap = to_walls(m, fix);
    whole += held, by_wall += last_gap < m->margin ? held : 0, distance += held * last_gap;
    for (int zone = 0; zone < ECO_FIXED_ZONES + m->zones.count; zone++) {
      double inside = is_in(f, zone, fix, gap);
      if (!first)
        own->zone_time[zone] += was_in[zone] * held,
            own->zone_entries[zone] += inside > was_in[zone];
      own->zone_samples[zone] += was_in[zone] = inside;
    }
    own->cells[(m->rows - 1 - cell_along((fix.y - m->south) / m->height, m->rows)) * m->columns +
               cell_along((fix.x - m->west) / m->width, m->columns)]++;
    last = fix, last_gap = fmin(gap.x, gap.y);
  }
  own->values[ECO_THIGMOTAXIS] = m->unwalled ? (double)NAN : by_wall / whole;
  own->values[ECO_WALL_DISTANCE] = m->unwalled ? (double)NAN : distance / whole;
}

bool eco_measure_range(const eco_track_findings *f, int animal, double *room, int room_size,
                       eco_error *error) {
  const eco_track *track = &f->set->tracks.items[animal];
  eco_animal_findings *own = &f->animals[animal];
  double count = own->values[ECO_SAMPLES] - own->values[ECO_MISSING], squares = 0;
  point sum = {0};
  eco_fix fix;
  measure_haunts(f, track, own, room);
  ECO_EACH_FIX(fix, track) sum.x += fix.x - track->origin.x, sum.y += fix.y - track->origin.y;
  point centre = {track->origin.x + sum.x / count, track->origin.y + sum.y / count};
  int kept = 0;
  ECO_EACH_FIX(fix, track) {
    point p = offset_from(f->set, centre, fix);
    double squared = p.x * p.x + p.y * p.y;
    squares += squared;
    if (at_ % (1 + track->count / room_size) == 0 && kept < room_size) room[kept++] = squared;
  }
  eco_sort_values(room, kept);
  own->values[ECO_GYRATION] = sqrt(squares / count);
  own->values[ECO_HOME_RANGE] = area_within(f->set, track, centre, (double)INFINITY, error);
  own->values[ECO_HOME_RANGE_95] =
      area_within(f->set, track, centre, eco_quantile(room, kept, 0.95), error);
  return !eco_failed(error);
}
