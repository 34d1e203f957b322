/* A greedy search, which keeps each change that leaves fewer alive. With a budget, it first tries
 * each kind of trap or bait alone, then the best with each other, and then each treatment at all,
 * half or one of its busiest features. Last, it moves the devices about. */
#include "modules/pest_control/host/search.h"

#include "modules/pest_control/layouts.h"

/* What a scheme is made from, by the siting's kinds. */
typedef struct {
  double share; /* of the money that treatments leave, or of the count */
  int treated;  /* how many features */
} portion;

typedef struct {
  eco_siting *s;
  eco_trials *trials;
  const eco_building *b, **grounds; /* the latter by kind */
  portion *mix, *best_mix;
  eco_scheme *scheme; /* on trial */
  eco_position *points;
  uint32_t *missed; /* the traffic of those that the best scheme leaves alive */
  double best;
  int round;
  eco_error *error;
} search;

static eco_fabric treats(const search *f, int i) {
  return eco_kind_numbered(f->s->model, f->s->kinds.items[i])->treats;
}
static double price(const search *f, int i) { return eco_siting_price(f->s, f->s->kinds.items[i]); }
static size_t mix_size(const search *f) { return (size_t)f->s->kinds.count * sizeof(portion); }

static bool try_scheme(search *f) {
  const double *scores = eco_trials_run(f->trials, f->scheme, false, f->error);
  double mean = 0;
  for (int i = 0; scores && i < f->s->search_seeds; i++) mean += scores[i] / f->s->search_seeds;
  bool better = scores && mean < f->best;
  if (better) {
    f->best = mean, *f->s->scheme = *f->scheme;
    memcpy(f->best_mix, f->mix, mix_size(f));
    eco_trials_traffic(f->trials, f->missed);
  }
  if (scores && f->s->progress) f->s->progress(f->round++, mean, f->best);
  return better;
}

/* A gap's newcomers matter more than its traffic, which is also of those that leave. */
static void add_treatments(search *f, int i) {
  double worth[ECO_MAX_FIXTURES + 1] = {0};
  for (int cell = 0; cell < f->b->cells; cell++) worth[f->b->fixture[cell]] += f->s->traffic[cell];
  for (int j = 0; j < f->b->fixtures.count; j++) {
    const eco_fixture *own = &f->b->fixtures.items[j];
    if (own->fabric == ECO_GAP) worth[j + 1] = eco_siting_value(f->s, own->weight);
    if (own->fabric != treats(f, i)) worth[j + 1] = -1;
  }
  for (int n = 0; n < f->mix[i].treated && f->scheme->count < ECO_MAX_DEVICES; n++) {
    int top = 0;
    for (int j = 0; j < f->b->fixtures.count; j++)
      if (worth[j + 1] > worth[top + 1]) top = j;
    worth[top + 1] = -1;
    f->scheme->all[f->scheme->count++] = (eco_post){
        f->s->kinds.items[i], .at = eco_cell_middle(&f->b->grid, f->b->fixtures.items[top].cell)};
  }
}

static double left_by_treatments(const search *f) {
  double left = f->s->budget;
  for (int i = 0; i < f->s->kinds.count; i++) left -= f->mix[i].treated * price(f, i);
  return left;
}

/* However much money there is, no more go down than one to a metre of wall. */
static int count_of(const search *f, int i) {
  if (f->s->count) return f->s->count;
  double most = fmin(fmax(eco_wall_length(f->b), 1), (double)ECO_MAX_DEVICES / f->s->kinds.count);
  return (int)fmin(f->mix[i].share * left_by_treatments(f) / price(f, i) + 1e-9, most);
}

/* Adds devices of one kind on the traffic, away from those that the scheme has. */
static void add_on_traffic(search *f, int i, int count, const uint32_t *traffic, double spread) {
  int kept = 0, total = 0;
  for (int j = 0; j < f->s->kinds.count; j++) total += count_of(f, j);
  for (const eco_post *post = f->scheme->all; post < f->scheme->all + f->scheme->count; post++)
    if (!eco_kind_numbered(f->s->model, post->kind)->treats) f->points[kept++] = post->at;
  double apart = spread * f->b->grid.side * sqrt(1.0 * eco_floor_cells(f->b) / total);
  if (!count || !eco_lay_on_traffic(f->grounds[i], traffic, apart, f->points, kept, kept + count,
                                    &f->s->region->allocator, f->error))
    return;
  for (int j = kept; j < kept + count && f->scheme->count < ECO_MAX_DEVICES; j++)
    f->scheme->all[f->scheme->count++] = (eco_post){f->s->kinds.items[i], .at = f->points[j]};
}

static bool try_mix(search *f, double spread) {
  f->scheme->count = 0;
  if (left_by_treatments(f) < 0) return false;
  for (int i = 0; i < f->s->kinds.count; i++)
    if (treats(f, i)) add_treatments(f, i);
  for (int i = 0; i < f->s->kinds.count; i++)
    if (!treats(f, i)) add_on_traffic(f, i, count_of(f, i), f->s->traffic, spread);
  return f->scheme->count && try_scheme(f);
}

static void take_alone(search *f, int i) {
  memset(f->mix, 0, mix_size(f));
  f->mix[i].share = 1;
}

/* Gives the best that is no treatment; or -1. */
static int try_each_alone(search *f) {
  int best = -1;
  for (int i = 0; i < f->s->kinds.count; i++) {
    take_alone(f, i);
    if (!treats(f, i) && try_mix(f, 1)) best = i;
  }
  return best;
}

static void try_even(search *f, int i, eco_scheme *even) {
  take_alone(f, i);
  f->s->even_kind = f->s->kinds.items[i], f->s->even_count = even->count = count_of(f, i);
  if (!eco_lay_along_walls(f->grounds[i], 0.5, f->points, even->count, &f->s->region->allocator,
                           f->error))
    return;
  for (int j = 0; j < even->count; j++)
    even->all[j] = (eco_post){f->s->even_kind, .at = f->points[j]};
  *f->scheme = *even;
  try_scheme(f);
}

/* Gives kind `i` half the money of the best mix, or some of its features. */
static void try_adding(search *f, int i) {
  int features = treats(f, i) ? eco_fixture_count(f->b, treats(f, i)) : 0;
  memcpy(f->mix, f->best_mix, mix_size(f));
  if (!treats(f, i) && f->mix[i].share == 0) {
    for (int j = 0; j < f->s->kinds.count; j++) f->mix[j].share /= 2;
    f->mix[i].share = 0.5;
    if (count_of(f, i)) try_mix(f, 1);
  }
  int most = (int)fmin(features, left_by_treatments(f) / price(f, i)),
      sizes[] = {most, most / 2, most > 3};
  for (int j = 0; j < ECO_COUNT_OF(sizes); j++)
    if ((f->mix[i].treated = sizes[j])) try_mix(f, 1);
}

/* Keeps the devices that did most, and puts the rest where the survivors walk. */
static void try_moving(search *f, int round, double spread) {
  const eco_scheme *best = f->s->scheme;
  memcpy(f->mix, f->best_mix, mix_size(f));
  int moved[ECO_MAX_KEYS] = {0};
  f->scheme->count = 0;
  for (const eco_post *post = best->all; post < best->all + best->count; post++) {
    int i = 0, worse = 0;
    while (f->s->kinds.items[i] != post->kind) i++;
    for (const eco_post *other = best->all; other < best->all + best->count; other++)
      worse += other->kind == post->kind &&
               (other->used < post->used || (other->used == post->used && other > post));
    if (treats(f, i) || worse > count_of(f, i) / (3 << round % 3))
      f->scheme->all[f->scheme->count++] = *post;
    else
      moved[i]++;
  }
  if (f->scheme->count == best->count) return;
  for (int i = 0; i < f->s->kinds.count; i++) add_on_traffic(f, i, moved[i], f->missed, spread);
  try_scheme(f);
}

bool eco_siting_search(eco_siting *s, eco_trials *trials, eco_scheme *even, eco_error *error) {
  static const double spreads[] = {0.25, 0.75, 1, 0.5, 2};
  const eco_building *b = s->model->plan.layout->building;
  search f = {s,
              trials,
              b,
              ECO_NEW(s->region, const eco_building *, s->kinds.count, error),
              ECO_NEW(s->region, portion, s->kinds.count, error),
              ECO_NEW(s->region, portion, s->kinds.count, error),
              ECO_NEW(s->region, eco_scheme, 1, error),
              ECO_NEW(s->region, eco_position, 2 * ECO_MAX_DEVICES, error),
              ECO_NEW(s->region, uint32_t, b->cells, error),
              (double)INFINITY,
              .error = error};
  for (int i = 0; i < s->kinds.count && !eco_failed(error); i++)
    f.grounds[i] = eco_ground_for(&s->world->state, eco_kind_numbered(s->model, s->kinds.items[i]),
                                  s->region, error);
  if (eco_failed(error)) return false;
  int best = try_each_alone(&f);
  if (best >= 0) try_even(&f, best, even);
  for (int treatments = 0; !s->count && treatments < 2; treatments++)
    for (int i = 0; i < s->kinds.count; i++)
      if (!!treats(&f, i) == treatments) try_adding(&f, i);
  if (!s->scheme->count)
    return eco_reject(error, ECO_NOWHERE,
                      "the budget buys none of these devices, with its services");
  for (int i = 3; best >= 0 && i < ECO_COUNT_OF(spreads); i++)
    memcpy(f.mix, f.best_mix, mix_size(&f)), try_mix(&f, spreads[i]);
  for (int round = 0; round < s->rounds; round++)
    try_moving(&f, round + 1, spreads[round % ECO_COUNT_OF(spreads)]);
  return !eco_failed(error);
}
