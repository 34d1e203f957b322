/* Contacts. */
#include "parts/act/contacts.h"

#include "base/sort.h"
#include "space/clearance.h"
#include "space/terrain.h"

/* How long a species is taken to have held its velocity, during one step of the act's own. A step
 * from tile to tile is a jump. */
static double time_moved(const eco_act *act, const eco_state *state, int species) {
  const eco_species *all = state->plan->species;
  if (act->timing == ECO_PER_STEP || !state->due[species] || !all[species].motion ||
      all[species].tile)
    return 0;
  return fmax(eco_shared_value(state, all[species].dt),
              eco_shared_value(state, all[act->species].dt));
}

void eco_contacts_prepare(const eco_act *act, eco_state *state) {
  for (int i = 0; i < act->target_count; i++) {
    eco_population *population = &state->populations[act->targets[i]];
    if (time_moved(act, state, act->targets[i]) == 0) continue;
    const float *vx = population->columns[ECO_VX], *vy = population->columns[ECO_VY];
    float most = 0;
    for (int row = 0; row < population->count; row++) {
      float squared = vx[row] * vx[row] + vy[row] * vy[row];
      most = squared > most ? squared : most;
    }
    population->fastest = sqrtf(most);
  }
}

static double longest_stride(const eco_act *act, const eco_state *state, int species) {
  double time = time_moved(act, state, species);
  return time > 0 ? time * (double)state->populations[species].fastest : 0;
}

static bool widen(const void *data, eco_frame *frame, const eco_span *args, float *const *outputs) {
  const eco_act *act = data;
  double theirs = 0;
  for (int i = 0; i < act->target_count; i++)
    theirs = fmax(theirs, longest_stride(act, frame->world, act->targets[i]));
  for (int i = 0; i < frame->count; i++) outputs[0][i] = (float)theirs;
  (void)args;
  return true;
}

/* The margin covers rounding. */
eco_expr eco_swept_range(eco_plan *plan, const eco_act *act, eco_expr within) {
  eco_graph *g = &plan->graph;
  const eco_species *own = &plan->species[act->species];
  eco_act *kept = ECO_NEW(g->region, eco_act, 1, g->error);
  if (kept) *kept = *act;
  eco_expr theirs = eco_reading(g, eco_add_probe(g, &(eco_probe){widen, kept, .arg_count = 0}), 0);
  return ex_times(g, ex_add(g, ex_add(g, within, theirs), ex_mul(g, own->speed, own->dt)), 1.001);
}

typedef struct {
  double within, angle;
  eco_position facing;
} reach;

/* A target's way as the agent sees it: at a share t of the step, its offset is `start + t change`.
 */
typedef struct {
  eco_position start, change;
} approach;

static double dot(eco_position a, eco_position b) { return a.x * b.x + a.y * b.y; }
static double cross(eco_position a, eco_position b) { return a.x * b.y - a.y * b.x; }

static eco_position offset_at(approach a, double share) {
  return (eco_position){a.start.x + a.change.x * share, a.start.y + a.change.y * share};
}

static bool is_in_arc(const reach *r, eco_position offset) {
  return dot(offset, r->facing) >= eco_cos(r->angle / 2) * sqrt(dot(offset, offset));
}

/* Narrows a stretch of time to the first part of it in which the target is in the arc. Returns how
 * long it is in the arc altogether, or -1 if never. */
static double narrow_to_arc(const reach *r, approach a, double *from, double *to) {
  double cuts[] = {*from, *to, *to, *to}, lasts = -1;
  for (int side = 0; side < 2; side++) {
    double cosine = eco_cos(r->angle / 2), sine = eco_sin(side ? r->angle / 2 : -r->angle / 2);
    eco_position edge = {r->facing.x * cosine - r->facing.y * sine,
                         r->facing.x * sine + r->facing.y * cosine};
    double crossing = -cross(edge, a.start) / cross(edge, a.change);
    if (crossing > *from && crossing < *to) cuts[1 + side] = crossing;
  }
  eco_sort_values(cuts, 4);
  for (int i = 0; i < 3; i++) {
    if (!is_in_arc(r, offset_at(a, (cuts[i] + cuts[i + 1]) / 2))) continue;
    if (lasts < 0) *from = cuts[i], *to = cuts[i + 1], lasts = 0;
    lasts += cuts[i + 1] - cuts[i];
  }
  return lasts;
}

/* Fills in the contact's time and offset. Returns the share at which it is nearest, or -1 for none.
 */
static double meet(const reach *r, approach a, double from, double to, eco_contact *contact) {
  double speed = dot(a.change, a.change), nearest = speed > 0 ? -dot(a.start, a.change) / speed : 0;
  eco_position closest = offset_at(a, nearest);
  double slack = r->within * r->within - dot(closest, closest);
  if (slack < 0) return -1;
  if (speed > 0)
    from = fmax(from, nearest - sqrt(slack / speed)), to = fmin(to, nearest + sqrt(slack / speed));
  double lasts =
      from > to || r->angle >= 2 * ECO_PI - 1e-6 ? to - from : narrow_to_arc(r, a, &from, &to);
  if (lasts < 0) return -1;
  nearest = fmin(fmax(nearest, from), to), closest = offset_at(a, nearest);
  contact->begins = (float)from, contact->lasts = (float)lasts;
  contact->x = (float)closest.x, contact->y = (float)closest.y;
  return nearest;
}

static eco_position stride_of(const eco_state *state, int species, int row, double time) {
  float *const *columns = state->populations[species].columns;
  return (eco_position){(double)columns[ECO_VX][row] * time, (double)columns[ECO_VY][row] * time};
}

typedef struct {
  const eco_act *act;
  const eco_state *state;
  int row;
  reach reach;
  eco_position at, stride;
  float from, to;
} search;

static bool passes(const search *s, approach a, eco_contact *contact) {
  double share = meet(&s->reach, a, (double)s->from, (double)s->to, contact);
  if (share < 0 || !s->act->blocked) return share >= 0;
  const eco_plan *plan = s->state->plan;
  eco_position eye = offset_at((approach){s->at, s->stride}, share - 1),
               other = {eye.x + (double)contact->x, eye.y + (double)contact->y};
  if (plan->has_cover && eco_cover_hides(s->state, eye, other)) return false;
  if (!plan->hills_hide || plan->species[contact->species].flies) return true;
  eco_relief_map relief = eco_relief_map_of(s->state);
  return !eco_hills_hide(
      &relief,
      (eco_viewpoint){eye.x, eye.y,
                      eco_shared_value(s->state, plan->species[s->act->species].eye_height)},
      (eco_viewpoint){other.x, other.y,
                      eco_shared_value(s->state, plan->species[contact->species].eye_height)});
}

/* How many laps of a torus away, on either side, a target may have been met. */
static int laps_within(double change, double within, double wrap) {
  return wrap > 0 && change != 0
             ? (int)fmin((fabs(change) + fmin(within, wrap / 2)) / wrap + 0.5, 50)
             : 0;
}

static bool touches(const search *s, double time, eco_contact *contact) {
  double width = (double)eco_wrap_x(s->state->space), height = (double)eco_wrap_y(s->state->space);
  eco_position at = eco_position_of(s->state, contact->species, contact->row),
               stride = stride_of(s->state, contact->species, contact->row, time),
               change = {stride.x - s->stride.x, stride.y - s->stride.y},
               start = {eco_shorter_way(at.x - s->at.x, width) - change.x,
                        eco_shorter_way(at.y - s->at.y, height) - change.y};
  int wide = laps_within(change.x, s->reach.within, width),
      tall = laps_within(change.y, s->reach.within, height);
  float lasts = -1;
  for (int north = -tall; north <= tall; north++)
    for (int east = -wide; east <= wide; east++) {
      eco_contact own = *contact;
      if (!passes(s, (approach){{start.x + east * width, start.y + north * height}, change}, &own))
        continue;
      if (lasts < 0 || own.begins < contact->begins) *contact = own;
      lasts = fmaxf(lasts, 0) + own.lasts;
    }
  contact->lasts = fminf(lasts, s->to - s->from);
  return lasts >= 0;
}

static bool search_species(const search *s, int species, eco_contact_visitor *visit,
                           void *context) {
  const eco_population *population = &s->state->populations[species];
  ECO_ASSERT(population->sorted || !population->count);
  double time = time_moved(s->act, s->state, species),
         range = s->reach.within + sqrt(dot(s->stride, s->stride)) +
                 longest_stride(s->act, s->state, species);
  float x = (float)s->at.x, y = (float)s->at.y,
        farthest =
            (float)fmin(range, 1e18) * 1.001F +
            (fabsf(x) + fabsf(y) + eco_wrap_x(s->state->space) + eco_wrap_y(s->state->space)) *
                1e-6F;
  eco_window window;
  eco_index_window(population->index, s->state->space, (eco_bounds){x, x, y, y},
                   (float)fmin(range, 1e30), &window);
  eco_run run;
  ECO_EACH_RUN(population->index, population->columns[ECO_X], window, run, along, across)
  for (int row = run.begin; row < run.end; row++) {
    float east = population->columns[ECO_X][row] - (x + along->shift),
          north = population->columns[ECO_Y][row] - (y + across->shift);
    if (east * east + north * north > farthest * farthest && !window.folded) continue;
    eco_contact contact = {species, .row = row};
    if (population->doomed[row] || (species == s->act->species && row == s->row)) continue;
    if (touches(s, time, &contact) && !visit(context, contact)) return false;
  }
  return true;
}

bool eco_contacts_visit(const eco_act *act, const eco_state *state, int row, float from, float to,
                        eco_contact_visitor *visit, void *context, eco_error *error) {
  float limits[] = {0, 2 * (float)ECO_PI, 1, 0};
  if (!eco_state_run_for(state, (eco_solo){act->species, .row = row}, &act->reach, limits,
                         act->aims ? 4 : 1, error))
    return false;
  search s = {act,
              state,
              row,
              {(double)limits[0], (double)limits[1], {(double)limits[2], (double)limits[3]}},
              eco_position_of(state, act->species, row),
              stride_of(state, act->species, row, time_moved(act, state, act->species)),
              from,
              to};
  for (int i = 0; i < act->target_count; i++)
    if (!search_species(&s, act->targets[i], visit, context)) return false;
  return true;
}
