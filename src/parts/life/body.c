/* Bodies, and the stages of life that change them. */
#include "parts/life/body.h"

#include "parts/brain/poses.h"
#include "parts/life/body_model.h"
#include "parts/life/life.h"

#define X(name) #name,
static const char *const shapes[] = {ECO_SHAPES NULL}; /* the files in shapes/ */
#undef X

static const eco_statement body_account[] = {
    {ODD_VARIABLES,
     "{size?$\"body.size\"$\t{size:responds,size~age,life.stages?dynamic|static}\tm\tIts "
     "diameter, which is {size}{life.stages? times the factor of its stage}.{solid? It is an "
     "obstacle to movement{opaque?, sight and actions}.}}"},
    {0},
};

const eco_table eco_body_table = {
    .name = "body",
    .account = body_account,
    .doc = "How big an agent is, and what it looks like. Trees, rocks and carcasses are species "
           "with a `solid` body. "
           "A bare name stands for `shape`.",
    .shorthand = "shape",
    .keys =
        (const eco_key[]){
            {"shape", ECO_TEXT,
             "How it is drawn. A plant's default is `grass`, and unless it has a `size` it is "
             "drawn as wide as its circle.",
             "arrow", .prose = true, .choices = shapes},
            {"model", ECO_RECORD, "A 3D model of your own, in place of the `shape`.", .prose = true,
             .table = &eco_body_model_table},
            ECO_POSE_KEY("How it is drawn, unless its state says otherwise. It grazes only while "
                         "it is slow, and rests only while it is still.",
                         "stand"),
            {"size", ECO_EXPRESSION,
             "Its length; or for a tree, the width of its trunk. To obstacles it "
             "is a disc this wide. "
             "It may use traits, drives and `age`.",
             "0", .dimension = ECO_LENGTH, .range = ECO_BETWEEN(0, 1e9)},
            {"gauge", ECO_TEXT, .prose = true,
             .doc = "A drive from 0 to 1, which the lab shows as a bar over each."},
            {"solid", ECO_FLAG,
             "It is an obstacle: nobody who does not fly passes through it, at "
             "any speed. It cannot have a `motion`.",
             .default_text = "false"},
            {"opaque", ECO_FLAG, "If it is solid, it also blocks sight and acts.",
             .default_text = "true"},
            {0}},
};

static const eco_statement stage_of_life_account[] = {
    {ODD_VARIABLES,
     "$\"stage.{@name}\"$\tdynamic\t–\tWhether it is in the stage that begins at the age {from}, "
     "and lasts until the next.{size? Its size is then multiplied by {size}.}"},
    {ODD_TERMS, "stage.*\tWhether the agent is in that stage of life."},
    {0},
};

const eco_table eco_stage_table = {
    .name = "stage of life",
    .account = stage_of_life_account,
    .doc = "An agent is in the stage that it reached last; before it reaches any, in the first to "
           "come. A bare age stands for `from`.",
    .shorthand = "from",
    .keys =
        (const eco_key[]){
            {"from", ECO_EXPRESSION, "The age at which it begins. It may use traits.", "0",
             .dimension = ECO_TIME, .range = ECO_AT_LEAST(0)},
            {"size", ECO_EXPRESSION,
             "What the body's size is multiplied by. With `age` in it, it grows smoothly.", "1",
             .dimension = ECO_PLAIN, .range = ECO_BETWEEN(0, 1e6)},
            {"colour", ECO_TEXT, .prose = true,
             .doc = "Its colour in this stage. The default is the species'."},
            {0}},
};

const eco_builtin eco_body_names[] = {
    {"body.size",
     "Its size, as the step began. `other.body.size` and `parent.body.size` work too."},
    {"stage.NAME", "Whether it is in that stage of life. `other.stage.NAME` works too."},
    {0},
};

static const eco_node *stages_of(const eco_reader *reader) {
  return eco_node_find(eco_given(reader, "life"), "stages");
}

static bool open_stage(eco_reader *stage, const eco_reader *reader, const char *name) {
  return eco_reader_open(stage, reader, eco_node_find(stages_of(reader), name), &eco_stage_table,
                         name);
}

/* They are numbered in order of name, so their order in the file changes nothing. */
static bool declare_stages(eco_plan *plan, eco_species *species, const eco_reader *reader,
                           eco_species_info *info) {
  eco_graph *g = &plan->graph;
  eco_reader life, stage;
  if (!eco_reader_enter(&life, reader, "life")) return false;
  const eco_node *all = stages_of(reader);
  if (!eco_node_count(all)) return true;
  eco_stage_info *infos = ECO_NEW(g->region, eco_stage_info, all->count, g->error);
  species->stage_column = eco_species_add_column(plan, species, "stage", ECO_FORM, all->site);
  for (const eco_entry *next = eco_node_after(all, ""); next;
       next = eco_node_after(all, next->key->text)) {
    const char *name = next->key->text;
    int number = species->stages.count;
    if (!infos || !open_stage(&stage, reader, name) ||
        !ECO_APPEND(g->region, species->stages, g->error, name))
      return false;
    infos[number] = (eco_stage_info){name, eco_read_colour(&stage, info->colour)};
    eco_scope_define(g, &species->scope, "stage", name,
                     ex_equal(g, eco_column_value(g, species->stage_column), eco_number(g, number)),
                     ECO_PLAIN);
  }
  info->stages = infos;
  info->stage_count = species->stages.count;
  return !eco_failed(g->error);
}

bool eco_body_declare(eco_plan *plan, eco_species *species, const eco_reader *reader,
                      eco_species_info *info) {
  eco_graph *g = &plan->graph;
  eco_reader body;
  if (!eco_reader_enter(&body, reader, "body") || !declare_stages(plan, species, reader, info))
    return false;
  info->shape =
      info->plant && !eco_given(&body, "shape") ? "grass" : eco_record_text(&body.record, "shape");
  species->model = eco_body_model_read(plan, &body);
  if (eco_failed(g->error)) return false;
  const eco_node *gauge = eco_given(&body, "gauge");
  if (gauge && !eco_node_entry(eco_given(reader, "drives"), gauge->text))
    return eco_reject(g->error, gauge->site, "`%s` has no drive called `%.80s`", species->name,
                      gauge->text);
  species->gauge = eco_record_text(&body.record, "gauge");
  info->pose = eco_record_text(&body.record, "pose");
  info->solid = species->solid = eco_record_flag(&body.record, "solid");
  info->sized = eco_given(&body, "size");
  species->opaque = species->solid && eco_record_flag(&body.record, "opaque");
  plan->has_obstacles |= species->solid;
  plan->has_cover |= species->opaque;
  if (species->solid && (!info->sized || eco_given(reader, "motion")))
    return eco_reject(
        g->error, eco_site_of(&body, "solid"),
        info->sized
            ? "a solid species cannot have a `motion`; moving agents keep apart by `separate`"
            : "a solid body needs a `size`");
  if (!info->sized) return true;
  int column = species->size_column =
      eco_species_add_column(plan, species, "body.size", ECO_FORM, body.record.site);
  if (!column) return false;
  species->columns.items[column].dimension = ECO_LENGTH;
  species->radius = ex_times(g, eco_column_value(g, column), 0.5);
  eco_scope_define(g, &species->scope, "body", "size", eco_column_value(g, column), ECO_LENGTH);
  return !eco_failed(g->error);
}

typedef struct {
  eco_expr stage, size;
} form;

static form form_at(const eco_species *species, const eco_reader *reader, eco_expr age) {
  eco_graph *g = reader->graph;
  eco_scope scope = {.outer = &species->scope};
  eco_reader own = *reader, part;
  own.scope = &scope;
  if (species->birth_column) eco_scope_define(g, &scope, NULL, "age", age, ECO_TIME);
  form now = {ECO_ZERO, ECO_TRUE};
  eco_expr best = ECO_ZERO;
  int stages_from_birth = 0;
  for (int i = 0; i < species->stages.count && open_stage(&part, &own, species->stages.items[i]);
       i++) {
    eco_expr from = eco_read_steady(&part, "from", ECO_ABSENT);
    if (!eco_given(&part, "from") && stages_from_birth++)
      eco_reject(g->error, part.record.site,
                 "only one stage can begin at birth; say when the others begin, with `from`");
    eco_expr rank = ex_if(g, ex_at_most(g, from, age), from, ex_negate(g, from));
    eco_expr better = i ? ex_less(g, best, rank) : ECO_TRUE;
    best = ex_if(g, better, rank, best);
    now = (form){ex_if(g, better, eco_number(g, i), now.stage),
                 ex_if(g, better, eco_read_steady(&part, "size", ECO_ABSENT), now.size)};
  }
  if (eco_reader_enter(&part, &own, "body"))
    now.size = ex_mul(g, now.size, eco_read_steady(&part, "size", ECO_ABSENT));
  return now;
}

/* A newcomer's form and the next are both those of the time that the step arrives at. */
bool eco_body_build(eco_plan *plan, eco_species *species, const eco_reader *reader) {
  eco_graph *g = &plan->graph;
  if (!species->stage_column && !species->size_column) return true;
  bool ages = species->birth_column;
  form first = form_at(species, reader, ages ? eco_age_at(plan, species, plan->now) : ECO_ZERO),
       next = form_at(species, reader,
                      ages ? eco_age_at(plan, species, ex_add(g, species->time, species->dt))
                           : ECO_ZERO);
  if (species->stage_column && eco_read(reader, "active") == ECO_ZERO)
    eco_plan_warn(
        plan, eco_site_of(reader, "active"),
        "a species that is never active stays in its first stage; give it a long `period` instead");
  eco_column *columns = species->columns.items;
  if (species->stage_column)
    columns[species->stage_column].start = first.stage,
    columns[species->stage_column].next = next.stage;
  if (species->size_column) {
    columns[species->size_column].start = first.size;
    if (eco_level_of(g, next.size) != ECO_CONSTANT) columns[species->size_column].next = next.size;
  }
  return !eco_failed(g->error);
}
