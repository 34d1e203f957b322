/* Assembles each field. Its level changes as a drive does, with a cell in place of an agent. */
#include "model/model.h"
#include "parts/brain/drives.h"
#include "parts/life/body.h"
#include "space/field.h"

static const eco_statement field_account[] = {
    {ODD_INITIALIZATION, "Each cell gets its own value:"},
    {ODD_ENTITY,
     "{doc} Its square cells of side {cell} cover the world from the south-west corner; in a "
     "cell's formulas, $x$ and $y$ are its centre.{period? Its own time step is $dt = {period}$.}"},
    {ODD_TERMS, "{@name}.level\tThe level of that field in the cell where the agent stands."},
    {ODD_FIELDS, "{level}"},
    {0},
};

const eco_table eco_field_table = {
    .name = "field",
    .account = field_account,
    .doc =
        "A level in each cell of a grid, such as grass that is eaten and regrows. Agents read it "
        "where they stand as "
        "`NAME.level`, and change it by `graze`. Summaries work on it, as in `mean(grass, level)`.",
    .keys =
        (const eco_key[]){
            {"doc", ECO_TEXT, "What it is.", .prose = true},
            {"colour", ECO_TEXT,
             "Its colour where it is highest, as `\"#rrggbb\"` with the quotes.", "#2f8f3a",
             .prose = true},
            {"cell", ECO_EXPRESSION, "The side of a cell.", .required = true,
             .reach = ECO_FROM_PARAMETERS, .dimension = ECO_LENGTH, .range = ECO_ABOVE(0)},
            {"period", ECO_EXPRESSION,
             "The time between its steps: a whole number of the world's steps. The default is one.",
             .reach = ECO_FROM_PARAMETERS, .dimension = ECO_TIME, .range = ECO_ABOVE(0)},
            {"level", ECO_RECORD,
             "How it starts and changes. It may use `level`, the `x` and `y` of the cell's centre, "
             "and other fields.",
             .required = true, .table = &eco_drive_table},
            {0}},
};

static bool open_field(eco_reader *own, const eco_model *model, const eco_reader *scenario,
                       int index) {
  const char *name = model->plan.species[index].name;
  return eco_reader_open(own, scenario, eco_node_find(eco_given(scenario, "fields"), name),
                         &eco_field_table, name);
}

bool eco_field_assemble_begin(eco_model *model, const eco_reader *reader, const eco_node *name,
                              int index) {
  eco_plan *plan = &model->plan;
  eco_species *field = &plan->species[index];
  eco_reader own;
  *field = (eco_species){.name = name->text, .index = index, .site = name->site};
  if (eco_node_entry(eco_given(reader, "species"), name->text))
    return eco_reject(plan->graph.error, name->site,
                      "`%s` is already a species; choose another name", name->text);
  if (!eco_plan_claim_name(plan, NULL, name->text, name->site) ||
      !open_field(&own, model, reader, index))
    return false;
  model->behaviours[index].field =
      (eco_field_info){name->text, eco_record_text(&own.record, "doc"),
                       eco_read_colour(&own, eco_record_text(&own.record, "colour"))};
  field->think = field->since = field->dt = eco_read_period(model, &own);
  eco_species_begin(plan, field, false);
  eco_species_add_column(plan, field, "level", ECO_DRIVE, name->site);
  eco_field_declare(plan, field, eco_read(&own, "cell"), eco_site_of(&own, "cell"));
  return !eco_failed(plan->graph.error);
}

bool eco_field_assemble(eco_model *model, const eco_reader *reader, int index) {
  eco_plan *plan = &model->plan;
  eco_species *field = &plan->species[index];
  eco_behaviour *behaviour = &model->behaviours[index];
  eco_reader own;
  if (!open_field(&own, model, reader, index)) return false;
  behaviour->active = ECO_TRUE;
  behaviour->senses.scope.outer = own.scope = &field->scope;
  behaviour->at_birth.outer = &plan->land;
  eco_scope_define(&plan->graph, &behaviour->at_birth, NULL, "x", field->position.x, ECO_LENGTH);
  eco_scope_define(&plan->graph, &behaviour->at_birth, NULL, "y", field->position.y, ECO_LENGTH);
  return eco_drive_build(plan, field, &own, *eco_node_entry(own.record.node, "level"),
                         &behaviour->at_birth, &(eco_scope){0}) &&
         eco_behaviour_compile(&plan->graph, field, behaviour);
}
