/* The acts `cut`, `eat` and `trample`, which lower a plant and may set it back. */
#include "modules/plants/plant.h"

#define CROP_KEYS(harm)                                                                            \
  ECO_TARGET_KEYS,                                                                                 \
      {"harm", ECO_EXPRESSION, "The share of its radius that the plant loses.", harm,              \
       .range = ECO_BETWEEN(0, 1)},                                                                \
  {                                                                                                \
    "event", ECO_TEXT, .doc = "Logs it as an event of this name."                                  \
  }
#define PLANTS_KEY(verb)                                                                           \
  { verb, ECO_TEXT, "The species of plant.", .holds = ECO_MANY }

static eco_expr lessened(const eco_reader *reader, const char *name, const char *by) {
  eco_graph *g = reader->graph;
  return ex_mul(g, eco_scope_find(reader->scope, name)->value.expr,
                ex_sub(g, ECO_TRUE, eco_read(reader, by)));
}

static void crop(eco_act *act, const eco_plan *plan, const eco_reader *reader) {
  eco_graph *g = reader->graph;
  const char *verb = act->part->table.name;
  for (const int *target = act->targets; target < act->targets + act->target_count; target++) {
    act->first_column[*target] = eco_plant_column(plan, *target);
    if (!act->first_column[*target])
      eco_reject(g->error, eco_site_of(reader, verb),
                 "`%s` is for plants, and `%s` has no `plant`; use `kill` or `affect`", verb,
                 plan->species[*target].name);
  }
  if (eco_failed(g->error)) return;
  eco_expr standing = eco_record_key(&reader->record, "bite")
                          ? lessened(reader, "target.standing", "bite")
                          : ex_min(g, eco_scope_find(reader->scope, "target.standing")->value.expr,
                                   eco_read(reader, "to"));
  (void)ECO_APPEND(g->region, act->sets, g->error, (eco_assignment){ECO_STANDING, standing});
  (void)ECO_APPEND(g->region, act->sets, g->error,
                   (eco_assignment){ECO_RADIUS, lessened(reader, "target.radius", "harm")});
}

#define ODD_HARM "{harm=0?| and $\"radius\" <- \"radius\"*(1 - {harm})$}"

static const eco_statement cut_account[] = {
    {ODD_PHRASE, "cuts {cut/{@value}} plants " ODD_REACH
                 ", giving the target $\"standing\" <- min(\"standing\", {to})$" ODD_HARM},
    {ODD_INTERACTION, "cuts {cut}"},
    {0},
};

const eco_act_part eco_cut_part = {
    {.name = "cut",
     .account = cut_account,
     .doc = "Mows a plant down to a height. It grows back.",
     .source = "Benes and Espinosa, section 4",
     .keys = (const eco_key[]){PLANTS_KEY("cut"),
                               {"to", ECO_EXPRESSION, "The share of its height that is left.",
                                "0.25", .range = ECO_BETWEEN(0, 1)},
                               CROP_KEYS("0"),
                               {0}}},
    .change = crop,
};

static const eco_statement eat_account[] = {
    {ODD_PHRASE, "bites {eat/{@value}} plants " ODD_REACH
                 ", giving the target $\"standing\" <- \"standing\"*(1 - {bite})$" ODD_HARM},
    {ODD_INTERACTION, "eats {eat}"},
    {0},
};

const eco_act_part eco_eat_part = {
    {.name = "eat",
     .account = eat_account,
     .doc = "Takes a bite of a plant. Say under `then` what that does for the eater.",
     .source = "Benes and Espinosa, section 3.4",
     .keys =
         (const eco_key[]){PLANTS_KEY("eat"),
                           {"bite", ECO_EXPRESSION, "The share that it takes of what is standing.",
                            "0.5", .range = ECO_BETWEEN(0, 1)},
                           CROP_KEYS("0.1"),
                           {0}}},
    .change = crop,
};

static const eco_statement trample_account[] = {
    {ODD_PHRASE, "tramples {trample/{@value}} plants " ODD_REACH
                 ", giving the target $\"standing\" <- min(\"standing\", {to})$" ODD_HARM},
    {ODD_INTERACTION, "tramples {trample}"},
    {0},
};

const eco_act_part eco_trample_part = {
    {.name = "trample",
     .account = trample_account,
     .doc = "Treads a plant flat.",
     .source = "Benes and Espinosa, section 5",
     .keys = (const eco_key[]){PLANTS_KEY("trample"),
                               {"to", ECO_EXPRESSION, "The share of its height that is left.",
                                "0.1", .range = ECO_BETWEEN(0, 1)},
                               CROP_KEYS("0.3"),
                               {0}}},
    .change = crop,
};
