/* Assembles each species from its parts. All are declared before any is built, so that a species
 * can look at the traits and drives of one that comes later in the file. */
#include "engine/model.h"
#include "life/traits.h"
#include "mind/drives.h"
#include "motion/move.h"

const eco_table eco_species_table = {
    .name = "species",
    .doc = "A kind of agent. One without `motion` stays where it is placed.",
    .keys =
        (const eco_key[]){
            {"like", ECO_TEXT,
             .doc = "Starts from another species: one in this file, `FILE`, or `FILE#SPECIES`. "
                    "What is written here is merged over it."},
            {"doc", ECO_TEXT, .prose = true, .doc = "What it is."},
            {"colour", ECO_TEXT, .prose = true,
             .doc = "Its colour in reports, as `\"#rrggbb\"` with the quotes. The default comes "
                    "from a palette that colour-blind readers can tell apart."},
            ECO_COUNT_KEY("How many there are at the start; otherwise none.", ECO_FROM_PARAMETERS),
            {"place", ECO_RECORD,
             "Where they start. The timeline's releases use it too, unless they have their own.",
             .table = &eco_place_table},
            {"period", ECO_EXPRESSION,
             "The time between its steps: a whole number of the world's steps. The default is one.",
             .reach = ECO_FROM_PARAMETERS, .dimension = ECO_TIME, .range = ECO_ABOVE(0)},
            {"active", ECO_EXPRESSION,
             "While this does not hold, the species is dormant: it takes no steps, but can be seen "
             "and acted on.",
             "true", .reach = ECO_WORLD_WIDE},
            {"traits", ECO_RECORD, "Values drawn once for each individual.", .holds = ECO_NAMED,
             .table = &eco_trait_table},
            {"senses", ECO_RECORD, "What it notices.", .holds = ECO_NAMED,
             .table = &eco_sense_table},
            {"drives", ECO_RECORD, "Its inner quantities.", .holds = ECO_NAMED,
             .table = &eco_drive_table},
            {"steer", ECO_RECORD, "Rules whose weighted vectors are added.", .holds = ECO_MANY,
             .table = &eco_rule_table},
            {"motion", ECO_RECORD, "Its speed, and other limits.", .table = &eco_motion_table},
            {"acts", ECO_RECORD, "What it does to others.", .holds = ECO_MANY,
             .table = &eco_act_table},
            {0}},
};

static bool open_species(eco_reader *own, const eco_model *model, const eco_reader *scenario,
                         int index) {
  const eco_species *species = &model->plan.species[index];
  const eco_node *node = eco_given(scenario, "species")->entries[index].value;
  if (!eco_reader_open(own, scenario, node, &eco_species_table, species->name)) return false;
  own->in_use = ex_positive(own->graph, species->count);
  return true;
}

/* Okabe and Ito's colours, with their pale yellow last. */
const char *eco_palette_colour(int number) {
  static const char *const palette[ECO_PALETTE_SIZE] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                                        "#e69f00", "#56b4e9", "#555555", "#c9bb1e"};
  return palette[number % ECO_PALETTE_SIZE];
}

static const char *read_colour(const eco_reader *own, int index) {
  const eco_node *colour = eco_given(own, "colour");
  if (!colour) return eco_palette_colour(index);
  if (*colour->text != '#' || strlen(colour->text) != 7 ||
      strspn(colour->text + 1, "0123456789abcdefABCDEF") != 6)
    eco_reject(own->graph->error, colour->site,
               "`colour` must be written like \"#d55e00\", with the quotes");
  return colour->text;
}

static eco_expr read_period(const eco_model *model, const eco_reader *own) {
  eco_graph *g = own->graph;
  if (!eco_given(own, "period")) return model->tick_length;
  eco_expr period = eco_read(own, "period"), ticks = ex_div(g, period, model->tick_length);
  eco_expr whole = ex_floor(g, ex_add(g, ticks, eco_number(g, 0.5)));
  eco_require(g, ex_at_most(g, ex_abs(g, ex_sub(g, ticks, whole)), ex_times(g, whole, 1e-9)),
              eco_site_of(own, "period"),
              "`period` must be a whole number of the world's `step`; make the step shorter");
  return period;
}

static void add_columns(eco_plan *plan, eco_species *species, const eco_node *all,
                        eco_column_role role) {
  for (int i = 0; i < eco_node_count(all); i++)
    eco_species_add_column(plan, species, all->entries[i].key->text, role,
                           all->entries[i].key->site);
}

static bool declare(eco_model *model, const eco_reader *scenario, int index) {
  eco_plan *plan = &model->plan;
  eco_species *species = &plan->species[index];
  eco_reader own;
  if (!open_species(&own, model, scenario, index)) return false;
  model->behaviours[index].info = (eco_species_info){
      species->name, eco_record_text(&own.record, "doc"), read_colour(&own, index)};
  species->dt = read_period(model, &own);
  eco_species_begin(plan, species, eco_motion_can_stop(eco_given(&own, "motion")));
  add_columns(plan, species, eco_given(&own, "traits"), ECO_TRAIT);
  add_columns(plan, species, eco_given(&own, "drives"), ECO_DRIVE);
  return !eco_failed(plan->graph.error);
}

static void name_species(eco_model *model, const eco_node *name, int index) {
  eco_plan *plan = &model->plan;
  eco_plan_claim_name(plan, NULL, name->text, name->site);
  plan->species[index] =
      (eco_species){.name = name->text,
                    .borrowed_name = eco_library_borrowed_name(&model->library, name->text),
                    .index = index,
                    .site = name->site,
                    .count = eco_input(&plan->graph, ECO_SHARED)};
  eco_scope_define(&plan->graph, &plan->scope, name->text, "count", plan->species[index].count,
                   ECO_PLAIN);
  int place = index;
  for (; place && strcmp(plan->species[plan->by_name[place - 1]].name, name->text) > 0; place--)
    plan->by_name[place] = plan->by_name[place - 1];
  plan->by_name[place] = index;
}

bool eco_all_species_declare(eco_model *model, const eco_reader *reader) {
  eco_plan *plan = &model->plan;
  eco_error *error = plan->graph.error;
  const eco_node *all = eco_given(reader, "species");
  if (!all->count || all->count > ECO_MAX_SPECIES)
    return eco_reject(error, all->site, "a scenario needs from 1 to %d species", ECO_MAX_SPECIES);
  plan->species = ECO_NEW(&model->arena, eco_species, all->count, error);
  plan->by_name = ECO_NEW(&model->arena, int, all->count, error);
  model->behaviours = ECO_NEW(&model->arena, eco_behaviour, all->count, error);
  if (eco_failed(error)) return false;
  plan->species_count = all->count;
  for (int i = 0; i < all->count; i++) name_species(model, all->entries[i].key, i);
  for (int i = 0; i < all->count; i++)
    if (!declare(model, reader, i)) return false;
  return true;
}

static bool compile_programs(eco_graph *g, eco_species *species, eco_behaviour *behaviour) {
  eco_expr results[ECO_MAX_COLUMNS];
  for (int i = 0; i < species->columns.count; i++) {
    eco_column *column = &species->columns.items[i];
    if (column->start != ECO_ABSENT)
      eco_program_compile(&column->starter, g, &column->start, 1, ECO_INDIVIDUAL);
    if (column->next == ECO_ABSENT) continue;
    results[behaviour->written.count] = column->next;
    if (!ECO_APPEND(g->arena, behaviour->written, g->error, i)) return false;
  }
  return eco_program_compile(&behaviour->step, g, results, behaviour->written.count,
                             ECO_INDIVIDUAL) &&
         eco_program_compile(&behaviour->speed, g, &species->speed, 1, ECO_INDIVIDUAL) &&
         eco_program_compile(&behaviour->heading, g, &species->heading, 1, ECO_INDIVIDUAL);
}

/* Each stage's expressions may use what the stages before it have found. */
static bool build(eco_model *model, const eco_reader *scenario, int index) {
  eco_plan *plan = &model->plan;
  eco_species *species = &plan->species[index];
  eco_behaviour *behaviour = &model->behaviours[index];
  eco_reader own;
  if (!open_species(&own, model, scenario, index)) return false;
  behaviour->active = eco_read(&own, "active");
  if (!eco_traits_build(plan, species, &own, &behaviour->at_birth)) return false;

  own.scope = &species->scope;
  if (!eco_senses_build(&behaviour->senses, plan, species, &own)) return false;

  eco_scope felt = {.outer = &behaviour->senses.scope};
  own.scope = &behaviour->senses.scope;
  if (!eco_drives_build(plan, species, &own, &behaviour->at_birth, &felt)) return false;

  own.scope = &felt;
  behaviour->top_speed = eco_motion_build(plan, species, &behaviour->senses, &own);

  own.scope = &behaviour->senses.scope; /* by now the drives' columns hold their new values */
  if (!eco_acts_build(&model->acts, plan, species, &own)) return false;

  own.scope = &plan->scope;
  eco_newcomer newcomer = {species, &behaviour->at_birth, behaviour->top_speed};
  return eco_release_build(&behaviour->first, plan, newcomer, &own, eco_given(&own, "place")) &&
         compile_programs(&plan->graph, species, behaviour);
}

bool eco_all_species_build(eco_model *model, const eco_reader *reader) {
  for (int i = 0; i < model->plan.species_count; i++)
    if (!build(model, reader, model->plan.by_name[i])) return false;
  return true;
}
