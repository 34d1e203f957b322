/* The CSV files of a run. The names of species and measures never need quoting. */
#include "report/tables.h"

#include <math.h>
#include <stdio.h>

#include "base/number.h"
#include "import/dates.h"
#include "parts/environment/weather.h"
#include "parts/life/life.h"
#include "sim/world.h"
#include "space/layout.h"

typedef struct {
  char text[72];
} stamp;

static stamp stamp_of(const eco_world *world) {
  eco_world_info now = eco_world_about(world);
  stamp result;
  snprintf(result.text, sizeof result.text, "%s,%s", eco_integer_text(now.steps).text,
           eco_number_text(now.time, 15).text);
  return result;
}

static void field(eco_writer *out, const char *text) {
  eco_write_bytes(out, ",", 1);
  eco_write(out, text);
}

static void whole_field(eco_writer *out, int64_t value) {
  field(out, eco_integer_text(value).text);
}
static void float_field(eco_writer *out, float value) { field(out, eco_float_text(value).text); }

void eco_write_field(eco_writer *out, double value) {
  field(out, isnan(value) ? "" : eco_number_text(value, 15).text);
}

void eco_populations_begin(eco_writer *out) {
  eco_write(out, "step,time,species,count,births,deaths,released,departed\n");
}

void eco_populations_add(eco_writer *out, const eco_model *model, const eco_world *world) {
  stamp now = stamp_of(world);
  for (int i = 0; eco_model_species(model, i); i++) {
    eco_census census = eco_world_census(world, i);
    eco_write(out, now.text);
    field(out, eco_model_species(model, i)->name);
    whole_field(out, census.count);
    whole_field(out, census.births);
    whole_field(out, census.deaths);
    whole_field(out, census.released);
    whole_field(out, world->state.populations[i].departed);
    eco_write(out, "\n");
  }
}

static const char *map_heading(const eco_model *model) {
  return !model->plan.layout->frame.placed ? ""
         : eco_weather_of(&model->plan)    ? ",date,map_x,map_y"
                                           : ",map_x,map_y";
}

static eco_digits date_of(const eco_world *world) {
  const struct eco_weather_plan *weather = eco_weather_of(&world->model->plan);
  return weather ? eco_date_text(weather->start + eco_world_about(world).time) : (eco_digits){""};
}

static void map_fields(eco_writer *out, const eco_model *model, const char *date, eco_position at) {
  const eco_map_frame *frame = &model->plan.layout->frame;
  if (!frame->placed) return;
  if (*date) field(out, date);
  field(out, eco_number_text(frame->west + at.x, 11).text);
  field(out, eco_number_text(frame->south + at.y, 11).text);
}

void eco_events_begin(eco_writer *out, const eco_model *model) {
  eco_writef(out, "step,time,event,species,id,other_species,other_id,x,y,detail%s\n",
             map_heading(model));
}

void eco_events_add(eco_writer *out, const eco_model *model, const eco_world *world) {
  size_t count;
  const eco_event *events = eco_world_events(world, &count);
  if (!count) return;
  stamp now = stamp_of(world);
  eco_digits date = date_of(world);
  for (const eco_event *event = events; event < events + count; event++) {
    bool has_other = event->other_species >= 0;
    eco_write(out, now.text);
    field(out, eco_model_event_kind(model, event->kind));
    field(out, eco_model_species(model, event->species)->name);
    whole_field(out, (int64_t)event->id);
    field(out, has_other ? eco_model_species(model, event->other_species)->name : "");
    field(out, has_other ? eco_integer_text((int64_t)event->other_id).text : "");
    float_field(out, event->x);
    float_field(out, event->y);
    field(out, "");
    eco_write_csv(out, event->detail);
    map_fields(out, model, date.text, (eco_position){(double)event->x, (double)event->y});
    eco_write(out, "\n");
  }
}

void eco_measures_begin(eco_writer *out, const eco_model *model) {
  eco_write(out, "step,time");
  for (int i = 0; eco_model_measure(model, i); i++) field(out, eco_model_measure(model, i)->name);
  eco_write(out, "\n");
}

void eco_measures_add(eco_writer *out, const eco_model *model, const eco_world *world,
                      const double *values) {
  eco_write(out, stamp_of(world).text);
  for (int i = 0; eco_model_measure(model, i); i++) eco_write_field(out, values[i]);
  eco_write(out, "\n");
}

void eco_occupancy_write(eco_writer *out, const eco_world *world) {
  eco_occupancy o;
  eco_write(out, "occupancy,place,row,column,count,observed\n");
  for (int i = 0; eco_world_occupancy(world, i, &o); i++)
    for (int place = 0; place < o.count; place++) {
      if (o.columns)
        eco_writef(out, "%s,cell_%d,%d,%d", o.name, place + 1, place / o.columns + 1,
                   place % o.columns + 1);
      else
        eco_writef(out, "%s,%s,,", o.name, o.places[place]);
      whole_field(out, o.counts[place]);
      eco_write_field(out, o.observed ? o.observed[place] : (double)NAN);
      eco_write(out, "\n");
    }
}

/* Beyond a kilometre or so, a float no longer shows a tenth of a millimetre. */
static void coordinate_field(eco_writer *out, float nearest, double exact) {
  field(out, (fabs(exact) < 1024 ? eco_float_text(nearest) : eco_number_text(exact, 11)).text);
}

void eco_tracks_begin(eco_writer *out, const eco_model *model, const eco_track_choice *choice) {
  eco_writef(out, ECO_TRACKS_HEADING "%s", map_heading(model));
  for (int i = 0; i < choice->columns.count; i++) field(out, choice->columns.items[i]);
  eco_write(out, "\n");
}

bool eco_tracks_add(eco_writer *out, const eco_model *model, eco_world *world,
                    const eco_track_choice *choice, eco_roll *roll, eco_error *error) {
  stamp now = stamp_of(world);
  eco_digits date = date_of(world);
  for (int species = 0; eco_model_species(model, species); species++) {
    if (choice->left_out[species]) continue;
    const float *chosen[ECO_MAX_COLUMNS];
    for (int i = 0; i < choice->columns.count; i++) {
      int column = eco_species_find_column(&model->plan.species[species], choice->columns.items[i]);
      chosen[i] = column < 0 ? NULL : world->state.populations[species].columns[column];
    }
    if (!eco_roll_call(roll, model, world, species, 0, error)) return false;
    const char *name = eco_model_species(model, species)->name;
    for (int i = 0; i < roll->count; i++) {
      uint32_t row = roll->order[i].row;
      eco_write(out, now.text);
      field(out, name);
      whole_field(out, (int64_t)roll->ids[row]);
      eco_position at = eco_position_of(&world->state, species, (int)row);
      coordinate_field(out, roll->x[row], at.x);
      coordinate_field(out, roll->y[row], at.y);
      float_field(out, roll->heading[row]);
      float_field(out, roll->speed[row]);
      field(out,
            roll->state ? eco_model_species(model, species)->states[(int)roll->state[row]] : "");
      map_fields(out, model, date.text, at);
      for (int j = 0; j < choice->columns.count; j++)
        field(out, chosen[j] ? eco_float_text(chosen[j][row]).text : "");
      eco_write(out, "\n");
    }
  }
  return true;
}

static bool has_pedigree(const eco_model *model, int species) {
  return eco_life_of(&model->plan, species)->sire_event >= 0;
}

bool eco_any_pedigree(const eco_model *model) {
  bool any = false;
  for (int i = 0; i < model->plan.species_count; i++) any |= has_pedigree(model, i);
  return any;
}

/* `parents` is a birth and then its sire; or NULL, for a founder. */
static void pedigree_row(eco_writer *out, const eco_world *world, int species, uint64_t id,
                         const char *sex, const eco_event *parents) {
  eco_write(out, stamp_of(world).text), field(out, world->model->plan.species[species].name),
      whole_field(out, (int64_t)id);
  for (int i = 0; i < 2; i++)
    field(out, parents ? eco_integer_text((int64_t)parents[i].other_id).text : "");
  field(out, sex), eco_write(out, "\n");
}

void eco_pedigree_begin(eco_writer *out, const eco_world *world) {
  const eco_state *state = &world->state;
  eco_write(out, ECO_PEDIGREE_HEADING "\n");
  for (int i = 0; i < state->plan->species_count; i++)
    for (int row = 0; has_pedigree(world->model, i) && row < state->populations[i].count; row++)
      pedigree_row(out, world, i, eco_id_in(state, i, row), eco_sex_of(state, i, row), NULL);
}

void eco_pedigree_add(eco_writer *out, const eco_world *world) {
  const eco_model *model = world->model;
  const eco_event *events = world->state.events.data;
  for (const eco_event *own = events; own && own < events + world->state.event_count; own++) {
    if (own->species >= model->plan.species_count || !has_pedigree(model, own->species)) continue;
    if (own->kind == eco_life_of(&model->plan, own->species)->sire_event && own > events)
      pedigree_row(out, world, own->species, own->id, own[-1].detail, own - 1);
    if (model->timeline.releases && own->kind == model->timeline.release_event)
      pedigree_row(out, world, own->species, own->id, own->detail, NULL);
  }
}
