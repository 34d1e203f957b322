/* The ODD description. Its facts come from the scenario and from the parts' own tables; what only
 * the author can know is marked as theirs to write. */
#include "report/odd.h"

#include <string.h>

#include "report/definitions.h"
#include "report/diagram.h"
#include "report/page.h"
#include "sim/world.h"

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
  eco_writer *out;
  const eco_model *model;
  const eco_world *world;
  eco_inventory inventory;
  eco_region region;
  eco_error *error;
} description;

static void ask_author(const description *d, const char *what) {
  eco_writef(d->out, "<p class=\"note\"><span class=\"tag\">for the author</span> %s</p>\n", what);
}

static const eco_node *species_node(const description *d, int species) {
  return eco_node_find(d->model->plan.scenario, "species")->entries[species].value;
}

static eco_digits time_text(double seconds) {
  return eco_friendly_time(seconds, eco_time_unit_for(seconds));
}

static void write_species_keys(const description *d, int species, const char *const *keys) {
  bool any = false;
  for (const char *const *key = keys; *key; key++)
    any |= eco_node_find(species_node(d, species), *key) != NULL;
  if (any) eco_page_text(d->out, "<h3>", eco_model_species(d->model, species)->name, "</h3>\n");
  eco_write_keys(d->out, species_node(d, species), keys);
}

static void write_purpose(const description *d) {
  const char *doc = d->model->info.doc;
  eco_write(d->out, "<h2>1. Purpose and patterns</h2>\n");
  if (*doc) eco_page_text(d->out, "<p>", doc, "</p>\n");
  ask_author(
      d,
      "Say what question the model is for, and by which patterns you judge it realistic enough.");
}

static void write_entity(const description *d, int index) {
  const eco_species_info *info = eco_model_species(d->model, index);
  const eco_species *species = &d->model->plan.species[index];
  double period = eco_shared_value(&d->world->state, species->dt),
         think = eco_shared_value(&d->world->state, species->think);
  eco_page_text(d->out, "<h3>", info->name, "</h3>\n");
  eco_page_text(d->out, "<p>", info->doc, " Each has a position");
  if (info->moves) eco_write(d->out, ", a velocity");
  if (species->birth_column) eco_write(d->out, ", an age");
  if (info->plant)
    eco_write(d->out,
              ", a radius, a maturity, a share that is left standing, its shade, a viability");
  for (int i = 0; i < info->state_count; i++)
    eco_page_text(d->out, i ? ", " : ", an activity (", info->states[i],
                  i + 1 == info->state_count ? ")" : "");
  eco_writef(d->out, " and an id. Its step is %s", time_text(period).text);
  if (think != period) eco_writef(d->out, ", and it thinks every %s", time_text(think).text);
  eco_write(d->out, ".</p>\n");
  eco_write_keys(d->out, species_node(d, index),
                 KEYS("body", "swims", "flies", "active", "traits", "drives"));
}

static void write_entities(const description *d) {
  eco_world_info about = eco_world_about(d->world);
  eco_write(d->out, "<h2>2. Entities, state variables, and scales</h2>\n");
  eco_writef(d->out,
             "<p>Space is a continuous plane of %s × %s m, with %s edges. A tick is %s, and a run "
             "lasts %s. "
             "A bare number is in metres, seconds or radians. <em>Traits</em> are drawn once for "
             "each individual, and <em>drives</em> change as it lives.</p>\n",
             eco_friendly(about.width).text, eco_friendly(about.height).text, about.edges,
             time_text(d->world->state.clock.tick_length).text, time_text(about.duration).text);
  for (int i = 0; i < d->model->info.species_count; i++) write_entity(d, i);
  eco_write(d->out, "<h3>The environment</h3>\n<p>Beyond what is listed here, the ground is level "
                    "and empty.</p>\n");
  eco_write_keys(
      d->out, d->model->plan.scenario,
      KEYS("terrain", "fields", "signals", "zones", "walls", "arena", "building", "devices"));
}

/* sim/step.c is the step itself. */
static const struct {
  const char *of_species, *of_world, *text;
} stages[] = {
    {"senses", NULL, "Agents sense the world as the step began"},
    {"drives", NULL, "They update their drives"},
    {"plant", NULL, "Plants grow"},
    {"brain", NULL, "Brains choose an activity"},
    {"motion", NULL, "Agents steer and move"},
    {NULL, "fields",
     "Fields change. All up to here happens at once: nobody sees what another has done in this "
     "step"},
    {"acts", NULL,
     "Agents act on fields, and then on those that their strides have brought in reach. The first "
     "to reach a target gets it, and a seeded lot settles ties"},
    {"life", NULL, "Agents breed until they die, and the dead are removed"},
    {NULL, "timeline", "The timeline runs"},
    {NULL, "signals", "Signals spread and fade"},
    {NULL, "competition",
     "The shade that plants cast on each other is found again, when that is due"},
};

static void write_schedule(const description *d) {
  eco_write(d->out, "<h2>3. Process overview and scheduling</h2>\n<p>The clock jumps to the next "
                    "tick at which a species or an entry of the "
                    "timeline is due, and these follow for all that are. Agents are updated "
                    "synchronously, so their order changes nothing.</p>\n<ol>\n");
  for (int i = 0; i < ECO_COUNT_OF(stages); i++) {
    int named = 0;
    if (stages[i].of_world && eco_node_find(d->model->plan.scenario, stages[i].of_world))
      eco_writef(d->out, "<li>%s.</li>\n", stages[i].text);
    for (int s = 0; stages[i].of_species && s < d->model->info.species_count; s++) {
      if (!eco_node_find(species_node(d, s), stages[i].of_species)) continue;
      if (!named++) eco_writef(d->out, "<li>%s", stages[i].text);
      eco_page_text(d->out, named == 1 ? " (" : ", ", eco_model_species(d->model, s)->name, "");
    }
    if (named) eco_write(d->out, ").</li>\n");
  }
  eco_write(d->out, "<li>Results are recorded.</li>\n</ol>\n");
}

/* Such as "deer (herd, danger); wolf (pack)". Mentions come owner by owner. */
static void write_users(const description *d, const eco_table *mechanism) {
  const char *owner = NULL, *name = "";
  for (int i = 0; i < d->inventory.mentions.count; i++) {
    const eco_mention *m = &d->inventory.mentions.items[i];
    if (eco_mechanism_of(&m->record) != mechanism) continue;
    if (!owner || !eco_same(owner, m->owner)) {
      eco_write(d->out, *name ? "); " : owner ? "; " : "");
      eco_write_html(d->out, *m->owner ? m->owner : "the world");
      owner = m->owner, name = "";
    }
    if (!*m->name || eco_same(name, m->name)) continue;
    eco_page_text(d->out, *name ? ", " : " (", m->name, "");
    name = m->name;
  }
  eco_write(d->out, *name ? ")" : "");
}

static unsigned concepts_of(const description *d, const eco_table *mechanism) {
  const eco_mention *m = d->inventory.mentions.items;
  while (eco_mechanism_of(&m->record) != mechanism) m++;
  return mechanism->concepts | m->record.table->concepts;
}

static void write_concept(const description *d, const char *heading, unsigned concept,
                          const char *lead) {
  int found = 0;
  eco_writef(d->out, "<h3>%s</h3>\n", heading);
  for (int i = 0; i < d->inventory.mechanisms.count; i++) {
    const eco_table *mechanism = d->inventory.mechanisms.items[i];
    if (!(concepts_of(d, mechanism) & concept)) continue;
    if (!found++) eco_writef(d->out, "<p>%s</p>\n<ul>\n", lead);
    eco_writef(d->out, "<li><b>%s</b>: ", mechanism->name);
    write_users(d, mechanism);
    eco_write(d->out, "</li>\n");
  }
  eco_write(d->out, found ? "</ul>\n" : "<p>None of the model's mechanisms is of this kind.</p>\n");
}

static void write_principles(const description *d) {
  eco_write(d->out, "<h3>Basic principles</h3>\n");
  if (*d->model->info.source)
    eco_page_text(d->out, "<p>The model follows ", d->model->info.source, ".</p>\n");
  ask_author(d, "Name the theories or hypotheses that the model rests on. Section 7 gives the "
                "source of each mechanism.");
  eco_write(d->out, "<h3>Emergence</h3>\n<p>Counts of agents, and all that is listed under "
                    "<em>Observation</em>, come from what individuals do. "
                    "Only the starting state and the inputs of section 6 are imposed.</p>\n");
  ask_author(d, "Say which results you expect to vary in ways that the rules do not make obvious.");
}

static void write_draws(const description *d) {
  const eco_inventory *all = &d->inventory;
  if (all->draws.count) eco_write(d->out, "<p>These formulas draw random numbers.</p>\n<ul>\n");
  for (int i = 0; i < all->draws.count; i++) {
    eco_page_text(d->out, "<li>", all->draws.items[i].owner, " ");
    eco_page_text(d->out, "", all->draws.items[i].name, ": ");
    eco_page_text(d->out, "<code>", all->draws.items[i].formula, "</code></li>\n");
  }
  eco_write(d->out, all->draws.count ? "</ul>\n" : "");
  eco_write(d->out, "<p>Agents that are placed in an area start at random points in it. A draw "
                    "depends only on the seed, the tick, the rule and the agent, so a seed gives "
                    "one result on every machine.</p>\n");
}

static void write_observation(const description *d) {
  eco_write(d->out, "<h3>Observation</h3>\n<p>Each species' count, births and deaths are recorded");
  for (int i = 0; eco_model_event_kind(d->model, i); i++)
    eco_page_text(d->out, i ? ", <code>" : "; and so is each event: <code>",
                  eco_model_event_kind(d->model, i), "</code>");
  eco_write(d->out, ".</p>\n");
  eco_write_keys(d->out, d->model->plan.scenario, KEYS("measures", "occupancy"));
}

static void write_concepts(const description *d) {
  eco_write(d->out, "<h2>4. Design concepts</h2>\n");
  write_principles(d);
  write_concept(d, "Adaptation", ECO_ADAPTATION,
                "Agents respond to their state and surroundings through these mechanisms, which "
                "section 7 defines.");
  write_concept(d, "Objectives", ECO_OBJECTIVES,
                "No agent maximises its fitness. What it wants at the moment is set by these.");
  write_concept(
      d, "Learning", ECO_LEARNING,
      "These remember what an agent has met, change what it expects and chooses, or pass that on.");
  write_concept(d, "Prediction", ECO_PREDICTION,
                "These look ahead, by taking present velocities to continue.");
  write_concept(
      d, "Sensing", ECO_SENSING,
      "An agent knows its own state and the ground under it. It knows of the rest through these.");
  write_concept(d, "Interaction", ECO_INTERACTION,
                "Agents change each other, or what they share, through these.");
  write_concept(d, "Stochasticity", ECO_STOCHASTICITY, "These mechanisms can involve chance.");
  write_draws(d);
  write_concept(d, "Collectives", ECO_COLLECTIVES,
                "A group is not an entity. Groups emerge from these.");
  write_observation(d);
}

static void write_initialization(const description *d) {
  eco_write(d->out, "<h2>5. Initialization</h2>\n<p>A run starts with ");
  for (int i = 0; i < d->model->info.species_count; i++) {
    eco_writef(d->out, "%s%s ", i ? ", " : "",
               eco_friendly((double)eco_world_census(d->world, i).count).text);
    eco_write_html(d->out, eco_model_species(d->model, i)->name);
  }
  eco_write(d->out, ". Traits, drives and fields start as section 2 says, and draws differ from "
                    "seed to seed.</p>\n");
  for (int i = 0; i < d->model->info.species_count; i++)
    write_species_keys(d, i, KEYS("count", "place"));
}

static void write_inputs(const description *d) {
  const eco_library *library = &d->model->library;
  eco_write(d->out, "<h2>6. Input data</h2>\n");
  for (int i = 0; i < library->data.count; i++)
    eco_page_text(d->out, "<p>The model reads the file <code>", library->data.items[i]->name,
                  "</code>.</p>\n");
  if (!library->data.count) eco_write(d->out, "<p>The model reads no data.</p>\n");
  eco_write_keys(d->out, d->model->plan.scenario, KEYS("weather", "timeline"));
}

static void write_behaviour(description *d, int species) {
  write_species_keys(
      d, species,
      KEYS("senses", "brain", "steer", "motion", "exudes", "acts", "plant", "life", "events"));
  if (eco_model_species(d->model, species)->state_count)
    eco_diagram_draw(d->out, d->model, species, &d->region, d->error);
}

/* A family comes before the first of its parts that is used. */
static void write_mechanisms(const description *d) {
  const eco_inventory *all = &d->inventory;
  eco_write(d->out, "<h3>Mechanisms</h3>\n");
  for (int i = 0; i < all->mentions.count; i++) {
    const eco_table *family = all->mentions.items[i].record.table;
    int first = 0;
    while (all->mentions.items[first].record.table != family) first++;
    if (first < i || family == &eco_scenario_table || family == &eco_parameter_table) continue;
    eco_write_mechanism(d->out, all, family);
    ECO_EACH_PART(part, family) {
      bool used = false;
      for (int j = i; j < all->mentions.count; j++)
        used |= all->mentions.items[j].record.part == *part &&
                all->mentions.items[j].record.table == family;
      if (used) eco_write_mechanism(d->out, all, *part);
    }
  }
}

static void write_submodels(description *d) {
  eco_write(d->out, "<h2>7. Submodels</h2>\n");
  if (d->model->info.parameter_count) eco_write(d->out, "<h3>Parameters</h3>\n");
  eco_page_parameters(d->out, d->model, d->world, NULL);
  for (int i = 0; i < d->model->info.species_count; i++) write_behaviour(d, i);
  if (eco_node_find(d->model->plan.scenario, "competition") ||
      eco_node_find(d->model->plan.scenario, "story"))
    eco_write(d->out, "<h3>Shared by several species</h3>\n");
  eco_write_keys(d->out, d->model->plan.scenario, KEYS("competition", "story"));
  write_mechanisms(d);
}

bool eco_odd_page(eco_writer *out, const char *name, const eco_world *world, eco_error *error) {
  const eco_model *model = world->model;
  description d = {out, model, world, .region = eco_region_make(&world->state.allocator),
                   .error = error};
  if (eco_inventory_take(&d.inventory, model->plan.scenario, &d.region, error)) {
    eco_page_begin(out, *model->info.title ? model->info.title : name,
                   "The model description follows the ODD (Overview, Design concepts, Details) "
                   "protocol (Grimm et al. 2006, 2020).",
                   "");
    write_purpose(&d);
    write_entities(&d);
    write_schedule(&d);
    write_concepts(&d);
    write_initialization(&d);
    write_inputs(&d);
    write_submodels(&d);
    eco_page_end(out);
  }
  eco_region_free(&d.region);
  return !eco_failed(error);
}
