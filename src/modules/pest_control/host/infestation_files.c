/* What is written of an infestation: a table of its sources, a page, and a scenario to plan from.
 */
#include "modules/pest_control/host/infestation.h"
#include "modules/pest_control/host/site_map.h"
#include "modules/pest_control/premises.h"

enum { DAYS_OF_TRAFFIC = 7 };

/* Lists the shelters, the likeliest first, and then the gaps likewise. Says how many. */
static int rank_sources(const eco_infestation *f, int *order) {
  const eco_building *b = f->world->model->plan.layout->building;
  int count = 0;
  for (const eco_fabric *fabric = (const eco_fabric[]){ECO_SHELTER, ECO_GAP, 0}; *fabric; fabric++)
    for (int i = 0, first = count; i < b->fixtures.count; i++) {
      if (b->fixtures.items[i].fabric != *fabric) continue;
      int place = count++;
      for (; place > first && f->sources[order[place - 1]].in_use < f->sources[i].in_use; place--)
        order[place] = order[place - 1];
      order[place] = i;
    }
  return count;
}

static eco_position place_of(const eco_building *b, int fixture) {
  return eco_cell_middle(&b->grid, b->fixtures.items[fixture].cell);
}

void eco_infestation_write_table(eco_writer *out, const eco_infestation *f) {
  const eco_building *b = f->world->model->plan.layout->building;
  int order[ECO_MAX_FIXTURES];
  eco_write(out, "number,feature,x,y,storey,room,in_use,entry,share,share_low,share_high\n");
  for (int i = 0, count = rank_sources(f, order); i < count; i++) {
    eco_source own = f->sources[order[i]];
    eco_fabric fabric = b->fixtures.items[order[i]].fabric;
    eco_position at = place_of(b, order[i]);
    eco_whereabouts w = eco_whereabouts_of(b, at);
    eco_writef(out, "%d,%s,%s,%s,", i + 1, eco_fabric_names[fabric], eco_rounded(at.x, 0.001).text,
               eco_rounded(at.y, 0.001).text);
    eco_write_csv(out, w.storey), eco_write(out, ","), eco_write_csv(out, w.room);
    eco_writef(out, fabric == ECO_GAP ? ",,%s,%s,%s,%s\n" : ",%s,,%s,%s,%s\n",
               eco_rounded(own.in_use, 0.001).text, eco_rounded(own.share.value, 0.001).text,
               eco_rounded(own.share.low, 0.001).text, eco_rounded(own.share.high, 0.001).text);
  }
}

static void write_numbers(eco_writer *out, const eco_infestation *f, const char *between) {
  for (int i = 0; i < f->species.count; i++) {
    eco_estimate first = f->estimates[i], last = f->estimates[f->species.count + i];
    eco_writef(out, "%s%s: about %s (%s to %s) on %.10s, and %s (%s to %s) on %.10s.", between,
               eco_model_species(f->world->model, f->species.items[i])->name, ECO_SHOW(first.value),
               ECO_SHOW(first.low), ECO_SHOW(first.high),
               eco_date_text(f->records->first_date).text, ECO_SHOW(last.value), ECO_SHOW(last.low),
               ECO_SHOW(last.high),
               eco_date_text(f->records->first_date + 1.0 * f->records->days * ECO_DAY).text);
  }
}

/* The parameter that is all of a value in the scenario, under a section and a name; or -1. */
static int parameter_at(const eco_model *model, const char *section, const char *name,
                        const char *key) {
  const eco_node *node =
      eco_node_find(eco_node_find(eco_node_find(model->plan.scenario, section), name), key);
  return node ? eco_parameter_find(model, node->text, node->site, &(eco_error){0}) : -1;
}

/* The most that the records allow at the last date: a plan must hold against those, and the two or
 * three that a campaign most likely leaves lay down too little traffic to plan by. */
static double number_to_plan_for(const eco_infestation *f, int species) {
  return f->estimates[f->species.count + species].high;
}

/* Gives NaN for one that stays as the scenario has it. The animals need only a short while to lay
 * down their traffic. */
static double inferred_value(const eco_infestation *f, int index) {
  const eco_model *model = f->world->model;
  const eco_parameter *own = &model->parameters.items[index];
  double given = eco_world_parameter(f->world, index);
  for (int i = 0; i < f->species.count; i++)
    if (index == parameter_at(model, "species", eco_model_species(model, f->species.items[i])->name,
                              "count"))
      return fmin(fmax(number_to_plan_for(f, i), own->info.least), own->info.most);
  if (index == parameter_at(model, "devices",
                            eco_kind_numbered(model, f->records->devices.items->post.kind)->name,
                            "from"))
    return fmax(fmin(given, 1.0 * DAYS_OF_TRAFFIC * ECO_DAY), own->info.least);
  for (int i = 0; i < f->fitted.count; i++)
    if (f->fitted.items[i] == index) return f->estimates[2 * f->species.count + i].value;
  return given != own->info.value ? given : (double)NAN;
}

/* A treatment in the records has been made for good, so it goes into the signs. */
static double left_by_treatments(const eco_infestation *f, int fixture) {
  const eco_model *model = f->world->model;
  double left = 1;
  for (const eco_logged_device *own = f->records->devices.items; own < ECO_END(f->records->devices);
       own++) {
    const eco_device_kind *kind = eco_kind_numbered(model, own->post.kind);
    if (kind->treats &&
        eco_fixture_near(model->plan.layout->building, kind->treats, own->post.at) == fixture)
      left = fmin(left, 1 - eco_shared_value(&f->world->state, kind->chance));
  }
  return left;
}

static void write_signs(eco_writer *out, const eco_infestation *f) {
  static const char *const keys[ECO_DOOR + 1] = {
      [ECO_SHELTER] = "in_use", [ECO_GAP] = "entry", [ECO_FOOD] = "supply"};
  const eco_plan *plan = &f->world->model->plan;
  const eco_building *b = plan->layout->building;
  const eco_premises_plan *premises = eco_plan_attachment(plan, &eco_premises_table);
  for (int i = 0, written = 0; i < b->fixtures.count; i++) {
    eco_fabric fabric = b->fixtures.items[i].fabric;
    double value = left_by_treatments(f, i) * (fabric == ECO_FOOD ? 1 : f->sources[i].in_use) *
                   (fabric == ECO_SHELTER ? 1 : premises->signs[i]);
    if (keys[fabric] && (fabric != ECO_FOOD || value != 1))
      eco_writef(out, "%s    - {%s: %s, at: [%s, %s]}\n", written++ ? "" : "premises:\n  signs:\n",
                 keys[fabric], eco_rounded(value, 0.01).text,
                 eco_rounded(place_of(b, i).x, 0.001).text,
                 eco_rounded(place_of(b, i).y, 0.001).text);
  }
}

void eco_infestation_write_scenario(eco_writer *out, const eco_infestation *f, const char *like) {
  const eco_model *model = f->world->model;
  eco_write(out, "# From `ecotone catches`: the site as its records leave it.\nlike: "),
      eco_write(out, like);
  eco_write(out, "\ndoc: >-\n  From the site's records, with 90% intervals.");
  write_numbers(out, f, "\n  ");
  eco_write(out, "\n  It starts with the most that there may be at the last date.\n");
  for (int i = 0, written = 0; i < model->parameters.count; i++) {
    const eco_parameter *own = &model->parameters.items[i];
    double value = inferred_value(f, i);
    if (!isnan(value))
      eco_writef(out, "%s  %s: %s%s%s\n", written++ ? "" : "params:\n", own->info.name,
                 eco_parameter_write(own, value, own->info.whole ? 9 : 3).text,
                 *own->written_unit ? " " : "", own->written_unit);
  }
  for (int i = 0, written = 0; i < f->species.count; i++) {
    const char *name = eco_model_species(model, f->species.items[i])->name;
    if (parameter_at(model, "species", name, "count") < 0)
      eco_writef(out, "%s  %s: {count: %s}\n", written++ ? "" : "species:\n", name,
                 ECO_SHOW(number_to_plan_for(f, i)));
  }
  write_signs(out, f);
}

static void write_storey(eco_writer *out, const eco_infestation *f, int storey) {
  const eco_building *b = f->world->model->plan.layout->building;
  int order[ECO_MAX_FIXTURES], count = rank_sources(f, order);
  eco_marker markers[ECO_MAX_FIXTURES];
  for (int i = 0; i < count; i++) {
    bool gap = b->fixtures.items[order[i]].fabric == ECO_GAP;
    markers[i] = (eco_marker){place_of(b, order[i]), i + 1, gap,
                              gap                                  ? eco_fabric_colours[ECO_GAP]
                              : f->sources[order[i]].in_use >= 0.5 ? "#111111"
                                                                   : "#c4c4c4"};
  }
  eco_page_text(out, "<section><h2>", b->storeys.names.items[storey - 1], "</h2>");
  eco_write_storey(out, f->world->model->plan.layout, storey, NULL, markers, count);
  eco_write(out, "<table><thead><tr><th>No.</th><th>Room</th><th>Where</th><th>Finding</"
                 "th><th>Share of the catch</th></tr></thead>");
  for (int i = 0; i < count; i++) {
    eco_source own = f->sources[order[i]];
    if (eco_storey_at(b, markers[i].at) != storey) continue;
    eco_writef(out, "<tr><td>%d</td>", i + 1), eco_write_whereabouts(out, b, markers[i].at);
    if (markers[i].square)
      eco_writef(out, "<td>Gap: %s times the mean entry</td>", eco_rounded(own.in_use, 0.1).text);
    else
      eco_writef(out, "<td>Nest: %s%% likely</td>", eco_rounded(100 * own.in_use, 1).text);
    eco_writef(out, "<td>%s%% (%s to %s)</td></tr>", eco_rounded(100 * own.share.value, 1).text,
               eco_rounded(100 * own.share.low, 1).text, eco_rounded(100 * own.share.high, 1).text);
  }
  eco_write(out, "</table></section>\n");
}

void eco_infestation_write_page(eco_writer *out, const eco_infestation *f) {
  const eco_model *model = f->world->model;
  eco_site_page_begin(out, model, "What the records show");
  eco_write(out, "<p class=\"bad\">" ECO_NOT_VALIDATED "</p>");
  eco_page_warnings(out, f->warnings);
  eco_writef(out,
             "<h2>How many</h2><p>From %d devices over %d days, and %d simulations of them. Each "
             "interval is one of 90%%. The "
             "numbers include young in the nest.",
             f->records->devices.count, f->records->days, f->runs);
  write_numbers(out, f, "</p><p>");
  eco_write(out, "</p><h2>What else was left "
                 "open</h2><table><tr><th>Parameter</th><th>Beforehand</th><th>From the "
                 "records</th><th>Meaning</th></tr>");
  for (int i = 0; i < f->fitted.count; i++) {
    const eco_parameter *own = &model->parameters.items[f->fitted.items[i]];
    eco_estimate e = f->estimates[2 * f->species.count + i];
    eco_writef(out, "<tr><td><code>%s</code></td><td>%s to %s %s</td><td>%s (%s to %s)</td>",
               own->info.name, eco_parameter_write(own, own->fit[0], 3).text,
               eco_parameter_write(own, own->fit[1], 3).text, own->written_unit,
               eco_parameter_write(own, e.value, 3).text, eco_parameter_write(own, e.low, 3).text,
               eco_parameter_write(own, e.high, 3).text);
    eco_page_text(out, "<td>", own->info.doc, "</td></tr>");
  }
  eco_write(out, "</table><p>The maps rank the shelters and the gaps. A black ring is a nest that "
                 "is more likely than not. Shelters that "
                 "feed the same devices cannot be told apart, and one that feeds none cannot be "
                 "judged at all.</p>");
  for (int storey = 1; storey <= model->plan.layout->building->storeys.names.count; storey++)
    write_storey(out, f, storey);
  eco_page_end(out);
}
