/* Charts of learnt values, and a table of one agent's memories. */
#include "report/learning.h"

#include "report/chart.h"
#include "sim/world.h"

void eco_lessons_find(eco_lessons *lessons, const eco_model *model) {
  for (int i = 0; i < model->plan.species_count; i++)
    for (int column = 0;
         column < model->plan.species[i].columns.count && lessons->count < ECO_CHARTED_LESSONS;
         column++)
      if (model->plan.species[i].columns.items[column].learnt)
        lessons->all[lessons->count++] = (eco_lesson){i, column, ECO_ANYONE};
}

/* The row of the first to have come, of those that are alive; or -1. */
static int eldest(const eco_state *state, int species) {
  int found = -1;
  for (int row = 0; row < state->populations[species].count; row++)
    if (found < 0 || eco_id_in(state, species, row) < eco_id_in(state, species, found)) found = row;
  return found;
}

/* A gap in the line shows where it passes from one agent to another. */
void eco_lessons_take(eco_lessons *lessons, const eco_world *world, double *values) {
  for (eco_lesson *own = lessons->all; own < lessons->all + lessons->count; own++) {
    const eco_population *all = &world->state.populations[own->species];
    int row = eldest(&world->state, own->species);
    uint64_t id = row < 0 ? ECO_ANYONE : eco_id_in(&world->state, own->species, row);
    double sum = 0;
    for (int i = 0; i < all->count; i++) sum += (double)all->columns[own->column][i];
    *values++ = row < 0 ? (double)NAN : sum / all->count;
    *values++ = row < 0 || (own->followed != id && own->followed != ECO_ANYONE)
                    ? (double)NAN
                    : (double)all->columns[own->column][row];
    own->followed = id;
  }
}

typedef struct {
  eco_writer *out;
  bool begun;
  const char *species;
  uint64_t id;
  int rows;
} section;

static void begin(section *s) {
  if (!s->begun) eco_write(s->out, "<h2>Learning</h2>\n");
  s->begun = true;
}

static void write_memory(void *context, const eco_recollection *r) {
  section *s = context;
  if (!s->rows++) {
    begin(s), eco_page_text(s->out, "<div class=\"card\"><p>What the eldest ", s->species, "");
    eco_writef(s->out,
               ", number %s, remembers at the end.</p><table>\n<tr><th>Sense</th><th>Of</th>",
               eco_friendly((double)s->id).text);
    static const char *const headings[] = {"x", "y", "Value", "Visits", "Strength", "Last noted"};
    for (int i = 0; i < ECO_COUNT_OF(headings); i++)
      eco_writef(s->out, "<th class=\"number\">%s</th>", headings[i]);
    eco_write(s->out, "</tr>\n");
  }
  eco_page_text(s->out, "<tr><td>", r->sense, "</td>");
  eco_writef(s->out, "<td>%s%s</td>", r->id < 0 ? "a place" : "number ",
             r->id < 0 ? "" : eco_friendly(r->id).text);
  double numbers[] = {r->x, r->y, r->value, r->visits, r->strength};
  for (int i = 0; i < ECO_COUNT_OF(numbers); i++)
    eco_writef(s->out, "<td class=\"number\">%s</td>", eco_friendly(numbers[i]).text);
  eco_writef(s->out, "<td class=\"number\">%s ago</td></tr>\n",
             eco_friendly_time(r->ago, eco_time_unit_for(r->ago)).text);
}

static void write_chart(eco_writer *out, const eco_history *history, int number) {
  eco_lesson own = history->lessons.all[number];
  const eco_species_info *species = eco_model_species(history->model, own.species);
  eco_line lines[2];
  for (int i = 0; i < 2; i++)
    lines[i] =
        (eco_line){i ? "the eldest" : "the mean", i ? species->colour : ECO_INK,
                   eco_history_series(history, 0),
                   eco_history_series(history, history->series_count -
                                                   2 * (history->lessons.count - number) + i),
                   .count = history->rows.count};
  eco_chart_draw(
      out, &(eco_chart){history->model->plan.species[own.species].columns.items[own.column].name,
                        species->name, .lines = lines, .count = 2});
}

void eco_learning_section(eco_writer *out, const eco_history *history, const eco_world *world) {
  section s = {.out = out};
  if (history->lessons.count) begin(&s), eco_write(out, "<div class=\"grid\">\n");
  for (int i = 0; i < history->lessons.count; i++) write_chart(out, history, i);
  if (history->lessons.count) eco_write(out, "</div>\n");
  for (int i = 0; eco_model_species(history->model, i); i++) {
    int row = eldest(&world->state, i);
    if (row < 0) continue;
    s.species = eco_model_species(history->model, i)->name, s.id = eco_id_in(&world->state, i, row),
    s.rows = 0;
    eco_world_recollect(world, i, row, write_memory, &s);
    if (s.rows) eco_write(out, "</table></div>\n");
  }
}
