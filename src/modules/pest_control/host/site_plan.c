/* A siting's plan to print: what to buy, a sheet for each storey, the log, and what it all assumes.
 */
#include "import/dates.h"
#include "modules/pest_control/host/site_map.h"
#include "modules/pest_control/host/siting.h"
#include "space/zones.h"

static const char *const tasks[] = {[ECO_TRAP] = "Trap",
                                    [ECO_BAIT] = "Bait",
                                    [ECO_LURE] = "Lure",
                                    [ECO_REPELLENT] = "Repellent",
                                    [ECO_SEAL] = "Seal the gap",
                                    [ECO_SHUT] = "Keep the door shut",
                                    [ECO_PROOF] = "Proof the food",
                                    [ECO_CLEAR] = "Clear the shelter"};

static int count_of(const eco_siting *s, int kind) {
  int count = 0;
  for (int i = 0; i < s->scheme->count; i++) count += s->scheme->all[i].kind == kind;
  return count;
}

static void write_kind(eco_writer *out, const eco_device_kind *kind) {
  eco_writef(out, "<td style=\"white-space:nowrap\">%s (", tasks[kind->effect]);
  eco_page_text(out, "<code>", kind->name, "</code>)</td>");
}

static void write_bill(eco_writer *out, const eco_siting *s) {
  double total = 0;
  eco_writef(out,
             "<h2>Where to put them: %d places, from %.10s to "
             "%.10s</h2><table><tr><th>What</th><th>How many</th>"
             "<th>Service</th><th>Cost, with services</th></tr>",
             s->scheme->count, eco_date_text(s->first_date).text,
             eco_date_text(s->first_date + s->until - s->from).text);
  for (const int *kind = s->kinds.items; kind < ECO_END(s->kinds); kind++) {
    const eco_device_kind *own = eco_kind_numbered(s->model, *kind);
    int count = count_of(s, *kind);
    double cost = count * eco_siting_price(s, *kind);
    if (!count) continue;
    eco_write(out, "<tr>"), write_kind(out, own);
    if (!eco_siting_is_serviced(s, *kind))
      eco_writef(out, "<td>%d</td><td>None</td>", count);
    else
      eco_writef(out, "<td>%d</td><td>Every %s days</td>", count,
                 eco_friendly(eco_siting_value(s, own->service) / ECO_DAY).text);
    eco_writef(out, "<td>%s</td></tr>", eco_friendly(cost).text), total += cost;
  }
  eco_writef(out, "<tr><th>In all</th><td></td><td></td><th>%s%s%s</th></tr></table>",
             eco_friendly(total).text, s->count ? "" : ", of a budget of ",
             s->count ? "" : eco_friendly(s->budget).text);
}

static void write_score(eco_writer *out, eco_estimate score) {
  eco_writef(out, "</td><td>%s</td><td>%s to %s</td></tr>", eco_rounded(score.value, 0.1).text,
             eco_rounded(score.low, 0.1).text, eco_rounded(score.high, 0.1).text);
}

static void write_results(eco_writer *out, const eco_siting *s) {
  eco_writef(
      out,
      "<h2>How it did</h2><p>%s These are the mean numbers alive over %s days, on %d seeds that "
      "the search did not use.</p><table><tr><th>With</th><th>Alive</th><th>95%% "
      "interval</th></tr><tr><td>Nothing",
      eco_siting_verdict(s), eco_friendly((s->until - s->from) / ECO_DAY).text, s->judge_seeds);
  write_score(out, s->untreated);
  if (s->even_count) {
    eco_writef(out, "<tr><td>%d of ", s->even_count);
    eco_page_text(out, "<code>", eco_kind_numbered(s->model, s->even_kind)->name,
                  "</code>, evenly along the walls");
    write_score(out, s->even);
  }
  eco_write(out, "<tr><td>This plan"), write_score(out, s->proposed);
  eco_write(out, "<tr><td>The last less the one before, seed by seed"),
      write_score(out, s->difference);
  eco_write(out, "</table>");
}

static void write_storey(eco_writer *out, const eco_siting *s, int storey,
                         const eco_marker *markers) {
  const eco_building *b = s->model->plan.layout->building;
  eco_page_text(out, "<section><h2>", b->storeys.names.items[storey - 1], "</h2>");
  eco_write_storey(out, s->model->plan.layout, storey, s->traffic, markers, s->scheme->count);
  eco_write(out, "<table><thead><tr><th>No.</th><th>What</th><th>Room</th><th>Where</"
                 "th><th>Take</th></tr></thead>");
  for (int i = 0; i < s->scheme->count; i++) {
    eco_post post = s->scheme->all[i];
    const eco_device_kind *kind = eco_kind_numbered(s->model, post.kind);
    if (eco_storey_at(b, post.at) != storey) continue;
    eco_writef(out, "<tr><td>%d</td>", i + 1), write_kind(out, kind),
        eco_write_whereabouts(out, b, post.at);
    eco_writef(out, "<td>%s</td></tr>", kind->treats ? "–" : eco_rounded(post.used, 0.1).text);
  }
  eco_writef(out,
             "</table><p class=\"note\">Take is the expected catch, or bait eaten. The tinted "
             "walls and features are the floor that was "
             "simulated. If they "
             "differ from the site, do not use this plan. Distances are good to about %s "
             "m.</p></section>\n",
             ECO_SHOW(b->grid.side));
}

static void write_device_assumptions(eco_writer *out, const eco_siting *s,
                                     const eco_device_kind *kind) {
  const struct {
    const char *name, *unit;
    eco_expr value;
    double scale;
  } all[] = {{kind->treats ? "share taken away" : "chance at each pass", "", kind->chance, 1},
             {"reach", " m", kind->treats ? ECO_ZERO : kind->reach, 1},
             {"capacity", "", kind->treats ? ECO_ZERO : kind->capacity, 1},
             {"meal", "", kind->effect == ECO_BAIT ? kind->meal : ECO_ZERO, 1},
             {"lethal dose", "", kind->dose, 1},
             {"death after", " days", kind->delay, ECO_DAY},
             {"kept from food by", " m", kind->from_food, 1},
             {"price", "", kind->cost, 1},
             {"each service", "", kind->service_cost, 1}};
  eco_page_text(out, "<li><code>", kind->name, "</code>:");
  for (int i = 0, said = 0; i < ECO_COUNT_OF(all); i++)
    if (all[i].value != ECO_ZERO)
      eco_writef(out, "%s %s %s%s", said++ ? ";" : "", all[i].name,
                 eco_friendly(eco_siting_value(s, all[i].value) / all[i].scale).text, all[i].unit);
  const eco_names *rooms = &s->model->plan.layout->building->rooms.names;
  for (int i = 0; i < rooms->count; i++)
    if (kind->barred_rooms[i + 1]) eco_page_text(out, "; not in ", rooms->items[i], "");
  for (int i = 0; i < kind->barred_zones.count; i++)
    eco_page_text(out, "; not in ", kind->barred_zones.items[i]->name, "");
  eco_write(out, ".</li>");
}

static void write_assumptions(eco_writer *out, const eco_siting *s) {
  const eco_building *b = s->model->plan.layout->building;
  eco_writef(out,
             "<section><h2>Assumptions</h2><ul><li>The building has %d shelters, %d patches of "
             "food, %d of water and %d "
             "gaps to the outside, and no others.</li><li>Each storey is flat. Animals go between "
             "storeys only by the "
             "stairs, risers and voids that are shown, and come in only by the gaps.</li><li>Every "
             "service is on time, and "
             "no treatment fails.</li>",
             eco_fixture_count(b, ECO_SHELTER), eco_fixture_count(b, ECO_FOOD),
             eco_fixture_count(b, ECO_WATER), eco_fixture_count(b, ECO_GAP));
  for (int i = 0; i < s->kinds.count; i++)
    if (count_of(s, s->kinds.items[i]))
      write_device_assumptions(out, s, eco_kind_numbered(s->model, s->kinds.items[i]));
  eco_write(out, "<li>The animals are as the scenario has them, with the values below. "
                 "<code>ecotone describe</code> sets out all its rules.</li></ul>");
  eco_page_parameters(out, s->model, s->world, NULL);
  eco_write(out, "</section>\n");
}

void eco_siting_write_page(eco_writer *out, const eco_siting *s) {
  eco_marker markers[ECO_MAX_DEVICES];
  for (int i = 0; i < s->scheme->count; i++) {
    const eco_device_kind *kind = eco_kind_numbered(s->model, s->scheme->all[i].kind);
    markers[i] = (eco_marker){s->scheme->all[i].at, i + 1, kind->treats, kind->colour};
  }
  eco_site_page_begin(out, s->model, "A plan of devices");
  eco_write(out, "<p class=\"bad\">This plan is not validated in the field. It compares schemes "
                 "under the assumptions on its "
                 "last pages. Follow the law and each product's label, and keep devices from "
                 "children, pets and food.</p>");
  eco_page_warnings(out, s->warnings);
  eco_page_text(out, "<p>", s->model->info.doc, "</p>");
  write_bill(out, s);
  write_results(out, s);
  for (int storey = 1; storey <= s->model->plan.layout->building->storeys.names.count; storey++)
    write_storey(out, s, storey, markers);
  eco_siting_write_paper_log(out, s);
  write_assumptions(out, s);
  eco_page_end(out);
}
