/* Reads the motion `indoors`. */
#include "modules/pest_control/indoors.h"

#define HABIT(name, doc, default_value, ...)                                                       \
  { name, ECO_EXPRESSION, doc, default_value, .reach = ECO_FROM_PARAMETERS, __VA_ARGS__ }

static const eco_statement indoors_account[] = {
    {ODD_PHRASE,
     "The agent goes about the building in strides of one cell, at up to {speed}. While a "
     "steering rule applies, it takes the steering as its velocity. Otherwise it makes for its "
     "nest if {to_nest}, else for water if {to_water}, else for food if {to_food}. It goes to "
     "the water or food that it last found, which it smells from {smell}, by the shortest way "
     "with open floor counted {exposure} times{under_racks?, and can run under racks}. With no "
     "errand it explores: it follows an edge for {hug} on average, and turns with a standard "
     "deviation of {turning} over a metre.{eats? It eats at the rate {eats}.}\nIt lodges in the "
     "nearest shelter{settles?; once {settles}, it settles in the nearest that holds fewer than "
     "{room}. If there is none and {leaves}, it leaves by a gap}.{marks? While {marks}, it "
     "leaves marks that last {marks_last}, shares no shelter with another that marks, and when "
     "exploring turns back at a rival's mark with probability {respect}.}{wariness? It shuns a "
     "new trap or bait with probability {wariness}, which halves every {habituation} that the "
     "device has stood.}{shyness? It shuns one of any age with probability {shyness}.}"},
    {ODD_VARIABLES,
     "$\"indoors\"$\tdynamic\t–\tIts shelter, the food and water that it last found, and the "
     "bait that it has eaten."},
    {ODD_ADAPTATION, "goes to its nest, to water or to food as it needs them"},
    {ODD_LEARNING, "remembers where it last found food and water"},
    {ODD_SENSING, "smells food and water within {smell}"},
    {ODD_INTERACTION, "{settles,marks,eats?competes for shelter or food in the building}"},
    {ODD_EMERGENCE, "{settles?{leaves=false?|emigration depends on whether a shelter has room}}"},
    {ODD_STOCHASTICITY, "explores at random"},
    {ODD_ABRIDGED, "movement indoors"},
    {ODD_TERMS,
     "indoors.at_*\tWhether the agent is at its nest, at food or at water.\n"
     "indoors.exposed\tWhether it stands on open floor, away from every edge.\n"
     "indoors.settled, indoors.homeless\tWhether it has a home of its own, and whether it has "
     "looked for one in vain, respectively.\n"
     "indoors.eating\tThe rate at which it took food in the last step.\n"
     "indoors.scent, indoors.overmarked\tWhether it met another's mark in the last step, and how "
     "many such marks it has ever covered, respectively.\n"
     "indoors.startled\tWhether a trap missed it, or a repellent turned it, in the last step.\n"
     "indoors.bait, indoors.poisoned\tThe bait that it has eaten, and whether that will kill it, "
     "respectively."},
    {0},
};

const eco_table eco_indoors_table = {
    .name = "indoors",
    .account = indoors_account,
    .doc = "It lives in the scenario's `building`, and goes about it in strides of a cell, at any "
           "angle, however long the step. Steering rules add up to a velocity, which it takes "
           "while any applies, sliding along walls. "
           "Otherwise its errand is the first of `to_nest`, `to_water` and `to_food` that holds; "
           "with none, it explores. "
           "These see the new drives and state. The defaults are ours.",
    .source = "After the future work of Agiriga (2016), section 8.4",
    .keys =
        (const eco_key[]){
            {"speed", ECO_EXPRESSION, "Its top speed.", .required = true, .dimension = ECO_SPEED,
             .range = ECO_BETWEEN(0, 100)},
            {"to_nest", ECO_EXPRESSION, "It goes to its nest, and stays there.",
             .default_text = "false", .condition = true},
            {"to_water", ECO_EXPRESSION,
             "It goes to the water that it last found. If it knows none that it can reach, it "
             "explores until it smells some.",
             .default_text = "false", .condition = true},
            {"to_food", ECO_EXPRESSION, "The same for food.", .default_text = "false",
             .condition = true},
            {"shyness", ECO_EXPRESSION,
             "The chance that it shuns one however long that has stood, as after a near miss.",
             .range = ECO_BETWEEN(0, 1)},
            {"wariness", ECO_EXPRESSION,
             "The chance that it shuns a trap or bait that has just been put down.", "0",
             .range = ECO_BETWEEN(0, 1)},
            {"marks", ECO_EXPRESSION,
             "It marks where it walks, over any rival's mark, and will not share a shelter with "
             "another that marks.",
             .default_text = "false", .condition = true},
            {"settles", ECO_EXPRESSION,
             "Until this holds it lodges in the nearest shelter. Then it takes the nearest that "
             "has room. If none has, it is homeless, and looks again each hour.",
             .default_text = "false", .condition = true},
            {"leaves", ECO_EXPRESSION,
             "While it is homeless, it makes for an open gap. Going out is a death by `leaving`.",
             .default_text = "true", .condition = true},
            {"eats", ECO_EXPRESSION,
             "How fast it takes the food that it stands on, as in `0.1 / 1 min`. Where that runs "
             "short, it goes to the nearest patch that has plenty.",
             .dimension = ECO_RATE, .range = ECO_AT_LEAST(0)},
            {"under_racks", ECO_FLAG, "It runs under racks, where it is in cover.",
             .default_text = "false"},
            HABIT("room", "How many may settle in one shelter.", "3", .range = ECO_AT_LEAST(0)),
            HABIT("hug", "How far it follows an edge, on average, when it explores.", "10 m",
                  .dimension = ECO_LENGTH, .range = ECO_AT_LEAST(0)),
            HABIT("exposure", "On an errand, open floor counts as this many times its length.", "4",
                  .range = ECO_BETWEEN(1, 100)),
            HABIT("turning", "The standard deviation of its turning over a metre of exploring.",
                  "30 deg", .dimension = ECO_ANGLE, .range = ECO_BETWEEN(0, 7)),
            HABIT("smell", "How far off it smells food and water, with open floor counted so.",
                  "10 m", .dimension = ECO_LENGTH, .range = ECO_AT_LEAST(0)),
            HABIT("habituation", "Wariness of a device halves each time that it has stood so long.",
                  "3 day", .dimension = ECO_TIME, .range = ECO_ABOVE(0)),
            HABIT("marks_last", "How long a mark can be smelt.", "2 day", .dimension = ECO_TIME,
                  .range = ECO_AT_LEAST(0)),
            HABIT("respect",
                  "The chance that one that marks, and is exploring, turns back at a rival's mark "
                  "instead of marking over it.",
                  "0.2", .range = ECO_BETWEEN(0, 1)),
            {0}},
};

const eco_builtin eco_indoors_names[] = {
    {"indoors.at_nest", "Whether it is in its nest; likewise `at_food` and `at_water`."},
    {"indoors.exposed", "Whether it stands on open floor, away from every edge."},
    {"indoors.settled", "Whether it has a home of its own; `indoors.homeless` is whether it has "
                        "looked for one in vain."},
    {"indoors.eating", "With `eats`: how fast it took food in the last step."},
    {"indoors.scent", "Whether it met another's mark in the last step."},
    {"indoors.overmarked", "How many of its rivals' marks it has marked over in its life."},
    {"indoors.startled", "Whether a trap missed it, or a repellent turned it, in the last step."},
    {"indoors.bait",
     "How much bait it has eaten; `indoors.poisoned` is whether that will kill it."},
    {0},
};

static const char *const words[ECO_INDOOR_NOTES] = {
    "errand",     "pace",     "pace limit", "push east", "push north", "wariness",  "marks",
    "settles",    "nest",     "food",       "water",     "tenure",     "underfoot", "scent",
    "overmarked", "startled", "bait",       "killed by", "time left"};

static eco_expr note_is(eco_graph *g, const eco_indoors *own, int note, int value) {
  return ex_equal(g, eco_column_value(g, own->notes + note), eco_number(g, value));
}

static void define_names(eco_graph *g, eco_scope *scope, const eco_indoors *own) {
  const struct {
    const char *name;
    eco_expr value;
  } names[] = {{"at_nest", note_is(g, own, ECO_UNDERFOOT, ECO_SHELTER)},
               {"at_food", note_is(g, own, ECO_UNDERFOOT, ECO_FOOD)},
               {"at_water", note_is(g, own, ECO_UNDERFOOT, ECO_WATER)},
               {"exposed", note_is(g, own, ECO_UNDERFOOT, -1)},
               {"settled", note_is(g, own, ECO_TENURE, ECO_SETTLED)},
               {"homeless", note_is(g, own, ECO_TENURE, ECO_HOMELESS)},
               {"scent", eco_column_value(g, own->notes + ECO_SCENT_MET)},
               {"overmarked", eco_column_value(g, own->notes + ECO_OVERMARKED)},
               {"startled", eco_column_value(g, own->notes + ECO_AS_VICTIM + ECO_STARTLED)},
               {"bait", eco_column_value(g, own->notes + ECO_AS_VICTIM + ECO_BAIT_EATEN)},
               {"poisoned",
                ex_positive(g, eco_column_value(g, own->notes + ECO_AS_VICTIM + ECO_TIME_LEFT))}};
  for (int i = 0; i < ECO_COUNT_OF(names); i++)
    eco_scope_define(g, scope, "indoors", names[i].name, names[i].value, ECO_PLAIN);
  if (own->eats)
    eco_scope_define(g, scope, "indoors", "eating", eco_column_value(g, own->notes + own->eats + 1),
                     ECO_RATE);
}

/* Gives the number of the first, or 0 where the record lacks the key that is the first word. */
static int add_notes_for(eco_plan *plan, eco_species *species, const eco_reader *indoors,
                         const char *const *own_words, int count) {
  return eco_given(indoors, *own_words)
             ? eco_species_add_notes(plan, species, "indoor", own_words, count) -
                   species->motion_column
             : 0;
}

static bool declare(eco_plan *plan, eco_species *species, const eco_reader *motion) {
  eco_graph *g = &plan->graph;
  eco_reader indoors;
  eco_indoors *own = ECO_NEW(g->region, eco_indoors, 1, g->error);
  if (!own || !eco_reader_enter(&indoors, motion, "indoors") ||
      !eco_building_needed(plan, &indoors))
    return false;
  own->species = species->index;

  own->notes = species->motion_column =
      eco_species_add_notes(plan, species, "indoor", words, ECO_INDOOR_NOTES);
  if (!own->notes) return false;
  own->shyness = add_notes_for(plan, species, &indoors, (const char *[]){"shyness"}, 1);
  own->leaves = add_notes_for(plan, species, &indoors, (const char *[]){"leaves"}, 1);
  own->eats = add_notes_for(plan, species, &indoors, (const char *[]){"eats", "ate"}, 2);
  own->under_racks = eco_record_flag(&indoors.record, "under_racks");
  if (eco_failed(g->error)) return false;
  own->room = eco_read(&indoors, "room");
  own->hug = eco_read(&indoors, "hug");
  own->exposure = eco_read(&indoors, "exposure");
  own->turning = eco_read(&indoors, "turning");
  own->smell = eco_read(&indoors, "smell");
  own->habituation = eco_read(&indoors, "habituation");
  own->marks_last = eco_read(&indoors, "marks_last");
  own->respect = eco_read(&indoors, "respect");
  if (eco_given(&indoors, "to_food") && !eco_fixture_count(plan->layout->building, ECO_FOOD))
    eco_plan_warn(plan, plan->layout->building->site, "this plan has no food that `%s` can reach",
                  species->name);
  define_names(g, &species->scope, own);

  return !eco_failed(g->error) &&
         eco_turns_add_walker(plan,
                              eco_plan_add_pool(plan, &eco_indoors_pool, species, "indoors", own),
                              own->notes + ECO_AS_VICTIM);
}

static eco_expr top_speed(eco_plan *plan, eco_species *species, const eco_reader *motion) {
  (void)plan, (void)species;
  eco_reader own;
  return eco_reader_enter(&own, motion, "indoors") ? eco_read(&own, "speed") : ECO_ZERO;
}

static void intend(eco_plan *plan, eco_species *species, eco_intent intent,
                   const eco_reader *motion, eco_expr *next) {
  eco_graph *g = &plan->graph;
  eco_reader own;
  if (!eco_reader_enter(&own, motion, "indoors")) return;
  eco_expr *notes = next + species->motion_column;
  eco_expr errand = ex_if(g, eco_read(&own, "to_food"), eco_number(g, ECO_FOOD), ECO_ZERO);
  errand = ex_if(g, eco_read(&own, "to_water"), eco_number(g, ECO_WATER), errand);
  notes[ECO_ERRAND] = ex_if(g, eco_read(&own, "to_nest"), eco_number(g, ECO_SHELTER), errand);
  notes[ECO_PACE] = intent.top_speed;
  notes[ECO_PACE_LIMIT] = intent.limit;
  for (int axis = 0; axis < 2; axis++)
    notes[ECO_PUSH_X + axis] =
        eco_guarded(g, (eco_guard){.value = axis ? intent.push.y : intent.push.x,
                                   .name = "steer",
                                   .site = own.record.site});
  notes[ECO_WARINESS] = eco_read(&own, "wariness");
  int further = ECO_INDOOR_NOTES;
  for (const char *const *key = (const char *const[]){"shyness", "leaves", "eats", NULL}; *key;
       key++)
    if (eco_given(&own, *key)) notes[further++] = eco_read(&own, *key);
  notes[ECO_MARKS] = eco_read(&own, "marks");
  notes[ECO_SETTLES] = eco_read(&own, "settles");
}

const eco_motion_part eco_indoors_motion = {declare, top_speed, .move = intend, .winds = true};
