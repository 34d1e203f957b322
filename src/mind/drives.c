/* Drives. */
#include "mind/drives.h"

const eco_table eco_drive_table = {
    .name = "drive",
    .doc = "An inner quantity, such as fear or hunger. Each step it follows, then changes at its "
           "rate, then jumps, and is then held in its range. Drives read one another as the step "
           "began; steering reads their new values. A bare expression stands for `follow`.",
    .shorthand = "follow",
    .keys =
        (const eco_key[]){
            {"doc", ECO_TEXT, .prose = true, .doc = "What it means."},
            {"start", ECO_EXPRESSION, "Its value on release. It may use traits, `x` and `y`.",
             .fallback = "0"},
            {"follow", ECO_EXPRESSION,
             .doc = "The value that it takes: at once, or gradually when it has a `half_life`."},
            {"half_life", ECO_EXPRESSION, "The time in which it gets halfway to `follow`, or to 0.",
             .dimension = ECO_TIME, .range = ECO_ABOVE(0)},
            {"rate", ECO_EXPRESSION, "How much it gains in a second.", .fallback = "0"},
            {"jump_to", ECO_EXPRESSION,
             .doc = "The value that it takes in a step where `when` holds."},
            {"when", ECO_EXPRESSION, .doc = "The condition for `jump_to`."},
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

bool eco_drives_build(eco_plan *plan, eco_species *species, const eco_reader *reader,
                      const eco_scope *at_birth, eco_scope *felt) {
  eco_graph *g = &plan->graph;
  const eco_node *all = eco_given(reader, "drives");
  for (int i = 0; i < eco_node_count(all); i++) {
    const char *name = all->entries[i].key->text;
    eco_reader drive;
    if (!eco_reader_open(&drive, reader, all->entries[i].value, &eco_drive_table, name))
      return false;
    int number = eco_species_find_column(species, name);
    eco_column *column = &species->columns.items[number];
    eco_reader starting = drive;
    starting.scope = at_birth;
    eco_column_read_range(column, &starting);
    column->start = eco_column_hold(g, column, eco_read(&starting, "start"));

    eco_expr old = eco_column_value(g, number), value = follow(&drive, old, species->dt);
    eco_expr rate = eco_read(&drive, "rate");
    if (rate != ECO_ZERO) value = ex_add(g, value, ex_mul(g, rate, species->dt));
    value = eco_column_hold(g, column, jump(&drive, value));
    if (value == old) continue;
    column->next =
        eco_guarded(g, (eco_guard){.value = value, .name = name, .site = drive.record.site});
    eco_scope_define(g, felt, NULL, name, column->next, ECO_ANY_DIMENSION);
  }
  return !eco_failed(g->error);
}
