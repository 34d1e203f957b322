/* Drives. */
#include "parts/brain/drives.h"

#include "base/maths.h"

const eco_table eco_drive_table = {
    .name = "drive",
    .concepts = ECO_OBJECTIVES,
    .doc = "An inner quantity, such as fear, hunger or a load that is carried. Each step it "
           "follows, then changes at its "
           "rate, then rises or falls, then jumps, and is then held in its range. Drives read one "
           "another as the step "
           "began; steering reads their new values. A bare formula stands for `follow`.",
    .shorthand = "follow",
    .keys =
        (const eco_key[]){
            {"doc", ECO_TEXT, .prose = true, .doc = "What it means."},
            {"start", ECO_EXPRESSION, "Its value on release. It may use traits, `x` and `y`.",
             .default_text = "0"},
            {"follow", ECO_EXPRESSION,
             .doc = "The value that it takes: at once, or gradually when it has a `half_life`."},
            {"half_life", ECO_EXPRESSION, "The time in which it gets halfway to `follow`, or to 0.",
             .dimension = ECO_TIME, .range = ECO_ABOVE(0)},
            {"rate", ECO_EXPRESSION, "How much it gains in a second.", .default_text = "0"},
            {"rise", ECO_EXPRESSION,
             "It rises along a quarter of a sine wave, which from 0 to 1 takes this long.",
             .dimension = ECO_TIME, .range = ECO_ABOVE(0)},
            {"fall", ECO_EXPRESSION,
             "It falls along a quarter of a cosine, which from 1 to 0 takes this long.",
             .dimension = ECO_TIME, .range = ECO_ABOVE(0)},
            {"rising", ECO_EXPRESSION,
             .doc = "Where this holds it uses `rise`, and elsewhere `fall`; it stays as it is if "
                    "it lacks the one it needs.",
             .condition = true},
            {"jump_to", ECO_EXPRESSION,
             .doc = "The value that it takes in a step where `when` holds."},
            {"when", ECO_EXPRESSION, .doc = "The condition for `jump_to`.", .condition = true},
            {"range", ECO_PAIR, "The least and the most that it can be.", .reach = ECO_WORLD_WIDE},
            {0}},
};

static eco_expr follow(const eco_reader *drive, eco_expr value, eco_expr dt) {
  eco_graph *g = drive->graph;
  eco_expr half_life = eco_read(drive, "half_life");
  if (half_life == ECO_ABSENT) return eco_read_or(drive, "follow", value);
  value = ex_lerp(g, eco_read_or(drive, "follow", ECO_ZERO), value, ex_decay(g, half_life, dt));
  /* Some processors are a hundred times slower on numbers that have faded below this. */
  return ex_if(g, ex_less(g, ex_abs(g, value), eco_number(g, 1e-30)), ECO_ZERO, value);
}

static eco_expr jump(const eco_reader *drive, eco_expr value) {
  eco_graph *g = drive->graph;
  if (!eco_given(drive, "jump_to") != !eco_given(drive, "when"))
    eco_reject(g->error, drive->record.site, "a drive needs both `jump_to` and `when`, or neither");
  eco_reader jumping = *drive;
  jumping.applies = eco_read_or(drive, "when", ECO_ZERO);
  return ex_if(g, jumping.applies, eco_read_or(&jumping, "jump_to", value), value);
}

static eco_expr turn_in(const eco_reader *drive, const char *key, eco_expr dt) {
  eco_expr time = eco_read(drive, key);
  return time == ECO_ABSENT ? ECO_ZERO
                            : ex_div(drive->graph, ex_times(drive->graph, dt, ECO_PI / 2), time);
}

/* The thesis's dynamic desires. The value is the sine of a phase. The phase has a column of its
 * own, because near 1 the value changes too little to carry it; it is found afresh after any jump.
 */
static eco_expr ease(eco_plan *plan, eco_species *species, const eco_reader *drive,
                     const char *name, eco_expr value) {
  eco_graph *g = drive->graph;
  bool rises = eco_given(drive, "rise"), falls = eco_given(drive, "fall");
  if (eco_given(drive, "rising") ? !rises && !falls : rises && falls)
    eco_reject(g->error, drive->record.site,
               "`rising` chooses between `rise` and `fall`; a drive with both needs it");
  if (!rises && !falls) return value;
  int column = eco_species_add_column(plan, species,
                                      eco_region_format(g->region, g->error, "phase of %s", name),
                                      ECO_PRIVATE, drive->record.site);
  eco_expr phase = eco_column_value(g, column);
  value = ex_clamp(g, value, ECO_ZERO, ECO_TRUE);
  eco_expr afresh = ex_atan2(g, value, ex_sqrt(g, ex_sub(g, ECO_TRUE, ex_mul(g, value, value))));
  eco_expr turn =
      ex_if(g, eco_read_or(drive, "rising", rises), turn_in(drive, "rise", species->think),
            ex_negate(g, turn_in(drive, "fall", species->think)));
  phase = ex_add(g, ex_if(g, ex_equal(g, ex_sin(g, phase), value), phase, afresh), turn);
  phase = ex_clamp(g, phase, ECO_ZERO, eco_number(g, ECO_PI / 2));
  if (column) species->columns.items[column].next = phase;
  return ex_sin(g, phase);
}

bool eco_drive_build(eco_plan *plan, eco_species *species, const eco_reader *reader,
                     eco_entry entry, const eco_scope *at_birth, eco_scope *felt) {
  eco_graph *g = &plan->graph;
  const char *name = entry.key->text;
  eco_reader drive;
  if (!eco_reader_open(&drive, reader, entry.value, &eco_drive_table, name)) return false;
  drive.scope = &(eco_scope){.outer = reader->scope, .interval = species->think};
  int number = eco_species_find_column(species, name);
  eco_expr old = eco_column_value(g, number), value = follow(&drive, old, species->think),
           rate = eco_read(&drive, "rate");
  if (rate != ECO_ZERO) value = ex_add(g, value, ex_mul(g, rate, species->think));
  value = jump(&drive, ease(plan, species, &drive, name, value));

  eco_column *column = &species->columns.items[number];
  column->pinned = entry.value->kind == ECO_NODE_TEXT && eco_level_of(g, value) <= ECO_PARAMETRIC;
  eco_reader starting = drive;
  starting.scope = at_birth;
  eco_column_read_range(column, &starting);
  column->start = eco_column_hold(g, column, eco_read(&starting, "start"));
  value = eco_column_hold(g, column, value);
  if (value != old) {
    column->next =
        eco_guarded(g, (eco_guard){.value = value, .name = name, .site = drive.record.site});
    eco_scope_define(g, felt, NULL, name, column->next, ECO_ANY_DIMENSION);
  }
  return !eco_failed(g->error);
}
