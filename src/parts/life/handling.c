/* Picks agents, and deals with them. */
#include "parts/life/handling.h"

void eco_handling_read_sets(eco_handling *own, eco_plan *plan, eco_reader reader, const char *key,
                            eco_expr picked) {
  reader.applies = picked;
  eco_assignments_read(&own->sets, &plan->species[own->species], &reader, key, false);
  eco_assignments_carry(&own->sets, 0, plan, own->species, (eco_holder){reader.scope, .name = ""});
}

bool eco_handling_compile(eco_handling *own, eco_plan *plan, eco_expr picked) {
  eco_graph *g = &plan->graph;
  eco_expr results[1 + ECO_MAX_COLUMNS] = {ex_and(g, ECO_TRUE, picked)};
  for (int i = 0; i < own->sets.count; i++) results[1 + i] = own->sets.items[i].value;
  for (int i = 0; i <= own->sets.count; i++) own->senses |= eco_term_of(g, results[i])->sensed;
  eco_life_of(plan, own->species)->thinned |= own->fate != ECO_STAYS;
  return eco_program_compile(&own->program, g, results, 1 + own->sets.count, ECO_INDIVIDUAL);
}

/* Keeps the quota of the rows, and returns how many that is; or -1 after an error. */
static int draw_lots(const eco_handling *own, const eco_state *state, eco_contest *contest,
                     int32_t *rows, int count, eco_error *error) {
  double quota =
      own->quota == ECO_ABSENT ? count : fmax(floor(eco_shared_value(state, own->quota) + 0.5), 0);
  if (quota >= count) return count;
  contest->count = 0;
  for (int i = 0; i < count; i++)
    if (!eco_contest_enter(contest, state, (eco_entrant){own->species, rows[i], 0}, error))
      return -1;
  const eco_keyed_row *order = eco_contest_settle(contest, state, own->lots, error);
  for (int i = 0; order && i < (int)quota; i++)
    rows[i] = eco_contest_entrant(contest, order[i].row).row;
  return order ? (int)quota : -1;
}

static bool log_all(const eco_handling *own, eco_state *state, const int32_t *rows, int count,
                    eco_error *error) {
  if (own->event < 0) return true;
  eco_event *events = eco_state_add_events(state, own->event, count, error);
  for (int i = 0; events && i < count; i++)
    events[i] = eco_event_for(state, own->event, own->species, rows[i]),
    events[i].detail = own->detail;
  return events;
}

/* What held an agent to its old place lets go. */
static bool carry_off(const eco_handling *own, eco_state *state, const int32_t *rows, int count,
                      eco_error *error) {
  const eco_species *species = &state->plan->species[own->species];
  eco_population *all = &state->populations[own->species];
  if (!(own->place ? eco_release_move(own->place, state, rows, count, error)
                   : eco_disperse(own->dispersal, state, rows, count, error)))
    return false;
  const eco_column *columns = species->columns.items;
  for (int c = ECO_X; c < species->columns.count; c++)
    for (int i = 0;
         (columns[c].of_place || c == columns[ECO_X].remainder || c == columns[ECO_Y].remainder) &&
         i < count;
         i++)
      all->columns[c][rows[i]] = 0;
  all->sorted = false, all->resized = true;
  return true;
}

bool eco_handle(const eco_handling *own, eco_state *state, eco_nursery *nursery,
                eco_contest *contest, eco_error *error) {
  eco_population *all = &state->populations[own->species];
  size_t stride = (size_t)all->count + ECO_MAX_LANES;
  float *results[1 + ECO_MAX_COLUMNS],
      *room = eco_buffer_reserve(&nursery->results, &state->allocator,
                                 stride * (size_t)(1 + own->sets.count), sizeof *room, error);
  if (!room) return false;
  for (int i = 0; i <= own->sets.count; i++) results[i] = room + (size_t)i * stride;
  if (!eco_state_sweep(state, own->species, &own->program, results, 1 + own->sets.count, error))
    return false;
  int32_t *rows;
  int count = eco_state_list(state, own->species, room, 1, &rows);
  if ((count = draw_lots(own, state, contest, rows, count, error)) <= 0) return !count;
  for (int c = 0; c < own->sets.count; c++)
    for (int i = 0; i < count; i++)
      all->columns[own->sets.items[c].column][rows[i]] = results[1 + c][rows[i]];
  if (((own->place || own->dispersal) && !carry_off(own, state, rows, count, error)) ||
      !log_all(own, state, rows, count, error))
    return false;
  if (own->fate == ECO_STAYS) return true;
  for (int i = 0; i < count; i++) eco_population_doom(all, rows[i], ECO_DOOMED);
  if (own->fate == ECO_DIES) return eco_bury_at_once(state, nursery, own->species, error);
  all->departed += count, eco_population_bury(all, state->jobs, state->simd);
  return true;
}
