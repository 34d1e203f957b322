/* Looks over what agents remember, as sight looks over their neighbours. Here the lanes hold one
 * agent's recollections, and those of several agents go through the formulas together. */
#include "base/wide.h"
#include "parts/memory/recollections.h"

enum { POSITION = 2 }; /* the first fields that are read */

typedef struct {
  const eco_sight *sight;
  const eco_remembering *own;
  const eco_state *state;
  eco_frame *frame;
  const eco_span *args;
  float *const *outputs;
  bool sums; /* more than the focus is wanted */

  /* The formulas' inputs; and among them, the agent's own values and the fields of its
   * recollections. */
  float *inputs[ECO_MAX_PROBE_ARGS + ECO_MAX_COLUMNS], *values_to[ECO_MAX_PROBE_ARGS],
      *fields_to[ECO_MAX_COLUMNS];
  int fields[ECO_MAX_COLUMNS], value_count, field_count;
  float east[ECO_REGISTER_SIZE], north[ECO_REGISTER_SIZE], squared[ECO_REGISTER_SIZE],
      where[ECO_REGISTER_SIZE], weight[ECO_REGISTER_SIZE];
  uint32_t keys[ECO_REGISTER_SIZE];
} recalling;

WIDE_INLINE wide shorter_way(wide offset, float wrap) {
  if (wrap == 0) return offset;
  offset = wide_pick(wide_less(wide_of(wrap / 2), offset), offset - wrap, offset);
  return wide_pick(wide_less(offset, wide_of(-wrap / 2)), offset + wrap, offset);
}

/* The blocks are too many for the cache, and only parts of each are read. */
WIDE_INLINE void fetch_ahead(const recalling *r, const float *block) {
  enum { FLOATS_IN_A_LINE = 16 };
  size_t capacity = (size_t)r->own->capacity;
  for (int i = 0; i < r->field_count; i++)
    for (size_t j = 0; j < capacity + FLOATS_IN_A_LINE - 1; j += FLOATS_IN_A_LINE)
      __builtin_prefetch(block + (size_t)r->fields[i] * capacity + j);
}

/* Puts an agent's recollections in the batch, from `at` on. */
static void lay_out(recalling *r, int agent, const float *block, int count, int at) {
  size_t capacity = (size_t)r->own->capacity;
  wide x = wide_of(eco_span_at(r->args[ECO_SIGHT_FACING_X], agent)),
       y = wide_of(eco_span_at(r->args[ECO_SIGHT_FACING_Y], agent));
  for (int j = 0; j < count; j += LANES) {
    wide east = shorter_way(wide_load(block + ECO_RECALLED_X * capacity + j) - x,
                            eco_wrap_x(r->state->space)),
         north = shorter_way(wide_load(block + ECO_RECALLED_Y * capacity + j) - y,
                             eco_wrap_y(r->state->space));
    wide_store(r->east + at + j, east), wide_store(r->north + at + j, north),
        wide_store(r->squared + at + j, east * east + north * north);
  }
  for (int j = 0; r->sight->draws && j < count; j++)
    r->keys[at + j] = r->frame->keys[agent] + (uint32_t)j * 0x9e3779b9U;
  for (int i = 0; i < r->value_count; i++) {
    wide value = wide_of(eco_span_at(r->args[ECO_SIGHT_FIXED_ARGS + i], agent));
    for (int j = 0; j < count; j += LANES) wide_store(r->values_to[i] + at + j, value);
  }
  for (int i = POSITION; i < r->field_count; i++)
    for (int j = 0; j < count; j += LANES)
      wide_store(r->fields_to[i] + at + j, wide_load(block + (size_t)r->fields[i] * capacity + j));
}

/* Those that are not recalled are put infinitely far off. Returns the guard of a formula that is
 * unsound, or -1. */
static int sift(recalling *r, int agent, int at, int count) {
  float range = eco_span_at(r->args[ECO_SIGHT_RANGE], agent);
  wide reach = wide_of(range < 0 ? -1 : range * range);
  wide_mask bad_where = wide_first_lanes(0), bad_weight = bad_where;
  for (int j = at; j < at + count; j += LANES) {
    wide squared = wide_load(r->squared + j), where = wide_load(r->where + j);
    wide_mask own = wide_first_lanes(at + count - j), near = own & wide_at_most(squared, reach),
              kept = near & wide_not(wide_equal(where, wide_of(0)));
    bad_where |= near & wide_not_finite(where),
        bad_weight |= kept & wide_not_finite(wide_load(r->weight + j));
    wide_store(r->squared + j, wide_pick(own & wide_not(kept), wide_of(INFINITY), squared));
  }
  return wide_any(bad_where)    ? r->sight->where_guard
         : wide_any(bad_weight) ? r->sight->weight_guard
                                : -1;
}

static void keep_nearest(float *squared, int count, int most) {
  bool beyond[ECO_BATCH];
  for (int i = 0; i < count; i++) {
    int nearer = 0;
    for (int j = 0; j < count; j++)
      nearer += squared[j] < squared[i] || (squared[j] == squared[i] && j < i);
    beyond[i] = nearer >= most;
  }
  for (int i = 0; i < count; i++) squared[i] = beyond[i] ? INFINITY : squared[i];
}

/* The greatest weight, then the nearest, then the first; or -1. */
static int find_focus(const float *squared, const float *weight, int count) {
  wide most = wide_of(-INFINITY);
  for (int j = 0; j < count; j += LANES)
    most = wide_pick(
        wide_less_where(wide_first_lanes(count - j), wide_load(squared + j), wide_of(INFINITY)),
        wide_max(most, wide_load(weight + j)), most);
  most = wide_of(wide_most(most));
  int focus = -1;
  float least = INFINITY;
  for (int j = 0; j < count; j += LANES) {
    float numbers[2 * LANES] = {0};
    int found =
        wide_pack(numbers, wide_first_lanes(count - j) & wide_equal(wide_load(weight + j), most),
                  wide_from_int(wide_lane_numbers() + j));
    for (int i = 0; i < found; i++)
      if (squared[(int)numbers[i]] < least) focus = (int)numbers[i], least = squared[focus];
  }
  return focus;
}

static void sum(const recalling *r, int agent, int at, int count, float *readings) {
  float close = eco_span_at(r->args[ECO_SIGHT_TOO_CLOSE], agent);
  for (int j = at; j < at + count; j++) {
    float squared = r->squared[j], weight = r->weight[j] > 0 ? r->weight[j] : 0;
    if (squared == INFINITY) continue;
    readings[ECO_SEEN_COUNT]++, readings[ECO_SEEN_SIGNED_WEIGHT] += r->weight[j],
        readings[ECO_SEEN_WEIGHT] += weight;
    readings[ECO_SEEN_OFFSET_X] += weight * r->east[j],
        readings[ECO_SEEN_OFFSET_Y] += weight * r->north[j];
    if (!(squared < close * close && squared > 0)) continue;
    float push = weight / (r->sight->crowding == ECO_CROWDING_INVERSE ? squared
                           : r->sight->crowding == ECO_CROWDING_EVEN  ? sqrtf(squared)
                                                                      : 1);
    readings[ECO_SEEN_CROWDING_X] += push * r->east[j],
        readings[ECO_SEEN_CROWDING_Y] += push * r->north[j];
  }
}

static bool conclude(recalling *r, int agent, int at, int count) {
  int guard = sift(r, agent, at, count), most = (int)*r->args[ECO_SIGHT_NEAREST].at;
  if (guard >= 0) return eco_frame_fault(r->frame, guard, agent);
  if (most && most < count) keep_nearest(r->squared + at, count, most);
  int focus = find_focus(r->squared + at, r->weight + at, count);
  float readings[ECO_SEEN_READINGS] = {
      [ECO_SEEN_FOCUS_WEIGHT] = -INFINITY, [ECO_SEEN_FOCUS_SPECIES] = -1};
  if (focus >= 0) {
    readings[ECO_SEEN_FOCUS_X] = r->east[at + focus],
    readings[ECO_SEEN_FOCUS_Y] = r->north[at + focus],
    readings[ECO_SEEN_FOCUS_WEIGHT] = r->weight[at + focus];
    readings[ECO_SEEN_FOCUS_SPECIES] = (float)focus;
    if (r->sums) sum(r, agent, at, count, readings);
  }
  for (int i = 0; i < ECO_SEEN_READINGS; i++)
    if (r->outputs[i]) r->outputs[i][agent] = readings[i];
  return true;
}

static void find_inputs(recalling *r) {
  const eco_program *program = &r->sight->pairs;
  float *ready[] = {
      [ECO_PAIR_X] = r->east, [ECO_PAIR_Y] = r->north, [ECO_PAIR_SQUARED] = r->squared};
  for (int i = 0; i < program->inputs.count; i++) {
    const eco_term *term = eco_term_of(&r->state->plan->graph, program->inputs.items[i]);
    r->inputs[i] = term->level == ECO_PAIRWISE && term->payload < ECO_PAIR_SPECIES
                       ? ready[term->payload]
                       : r->frame->spare + (size_t)i * ECO_REGISTER_SIZE;
    if (term->level != ECO_PAIRWISE)
      r->values_to[r->value_count++] = r->inputs[i];
    else if (term->payload >= ECO_PAIR_FIRST_SHARED)
      r->fields[r->field_count] = (int)term->payload - ECO_PAIR_FIRST_SHARED,
      r->fields_to[r->field_count++] = r->inputs[i];
  }
}

bool ECO_WIDE(eco_recall)(const eco_sight *sight, eco_frame *frame, const eco_span *args,
                          float *const *outputs) {
  recalling r = {sight,
                 sight->memory,
                 frame->world,
                 frame,
                 args,
                 .outputs = outputs,
                 .fields = {ECO_RECALLED_X, ECO_RECALLED_Y},
                 .field_count = POSITION};
  for (int i = 0; i < ECO_SEEN_FOCUS_X; i++) r.sums |= outputs[i] != NULL;
  find_inputs(&r);
  const float *blocks[ECO_BATCH];
  int counts[ECO_BATCH];
  for (int i = 0; i < frame->count; i++) {
    blocks[i] = eco_span_at(args[ECO_SIGHT_RANGE], i) < 0
                    ? NULL
                    : eco_recollections_of(r.own, r.state, frame->keys[i]);
    if (blocks[i]) __builtin_prefetch(blocks[i] + (size_t)r.own->fields * (size_t)r.own->capacity);
  }
  for (int i = 0; i < frame->count; i++) counts[i] = eco_recollection_count(r.own, blocks[i]);
  eco_frame pairs = *frame;
  pairs.first = 0, pairs.columns = r.inputs, pairs.keys = r.keys,
  pairs.results = (float *[]){r.where, r.weight};
  pairs.registers = frame->spare + (size_t)sight->pairs.inputs.count * ECO_REGISTER_SIZE;
  for (int first = 0, end = 0; first < frame->count; first = end) {
    for (pairs.count = 0; end < frame->count && pairs.count + counts[end] <= ECO_BATCH;
         pairs.count += counts[end++])
      if (counts[end]) lay_out(&r, end, blocks[end], counts[end], pairs.count);
    if (pairs.count) ECO_WIDE(eco_evaluate)(&sight->pairs, &pairs);
    for (int agent = first, at = 0; agent < end; at += counts[agent++]) {
      int next = agent + end - first;
      if (next < frame->count && blocks[next]) fetch_ahead(&r, blocks[next]);
      if (!conclude(&r, agent, at, counts[agent])) return false;
    }
  }
  return true;
}
