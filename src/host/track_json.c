/* Measured tracks as JSON. docs/tracks.md describes it. */
#include "host/json.h"
#include "host/track_files.h"
#include "report/track_page.h"

static json_t *numbers(const double *values, int count) {
  json_t *list = json_array();
  for (int i = 0; i < count; i++) json_array_append_new(list, eco_json_number(values[i]));
  return list;
}

static json_t *with_measures(json_t *object, const eco_track_measure *measures,
                             const double *values, int count) {
  for (int i = 0; i < count; i++)
    json_object_set_new(object, measures[i].name, eco_json_number(values[i]));
  return object;
}

static json_t *animal_json(const eco_track_findings *f, int animal) {
  const eco_track *track = &f->set->tracks.items[animal];
  const eco_animal_findings *own = &f->animals[animal];
  json_t *zones = json_object(), *msd = json_array(), *rows = json_array();
  for (int i = eco_first_zone(&f->method); i < ECO_FIXED_ZONES + f->method.zones.count; i++)
    json_object_set_new(zones, eco_track_zone_name(&f->method, i),
                        json_pack("{so so}", "time", eco_json_number(own->zone_time[i]), "entries",
                                  eco_json_number(own->zone_entries[i])));
  for (int i = 0; i < own->lag_count; i++)
    json_array_append_new(msd, json_pack("{so so}", "lag",
                                         eco_json_number((1 << i) * own->values[ECO_INTERVAL]),
                                         "value", eco_json_number(own->msd[i])));
  for (int i = 0; i < f->method.rows; i++)
    json_array_append_new(
        rows, numbers(own->cells + (size_t)i * (size_t)f->method.columns, f->method.columns));
  json_t *object = with_measures(json_pack("{so so}", "id", eco_json_text(track->id), "group",
                                           eco_json_text(f->set->groups.items[track->group])),
                                 eco_animal_measures, own->values, ECO_OF_ANIMALS);
  json_t *habitats = json_object();
  for (int i = 0; i < f->method.habitats.count; i++)
    json_object_set_new(habitats, f->method.habitats.items[i].name,
                        json_pack("{so so}", "used", eco_json_number(own->used[i]), "available",
                                  eco_json_number(own->available[i])));
  json_object_set_new(object, "habitats", habitats);
  json_object_update_new(object,
                         json_pack("{so so so so so}", "zones", zones, "occupancy", rows, "msd",
                                   msd, "step_lengths", numbers(own->step_bins, ECO_BINS),
                                   "turning_angles", numbers(own->turn_bins, ECO_BINS)));
  return object;
}

/* The arena is given in the files' own coordinates, as --arena takes it. */
static json_t *method_json(const eco_track_findings *f) {
  const eco_track_method *m = &f->method;
  eco_frame_of_reference frame = f->set->frame;
  double region[] = {m->west / frame.scale_x, m->south / frame.scale_y,
                     (m->west + m->width) / frame.scale_x, (m->south + m->height) / frame.scale_y};
  return json_pack("{so sb so so so so}", "arena", numbers(region, 4), "round", m->round, "margin",
                   eco_json_number(m->margin), "pause_speed", eco_json_number(m->pause_speed),
                   "min_pause", eco_json_number(m->min_pause), "step_bin",
                   eco_json_number(f->step_bin));
}

void eco_track_json(eco_writer *out, const eco_track_findings *f) {
  const eco_tracks *set = f->set;
  json_t *groups = json_array(), *notes = json_array();
  for (int i = 0; i < set->groups.count; i++)
    json_array_append_new(
        groups, with_measures(json_pack("{so si}", "id", eco_json_text(set->groups.items[i]),
                                        "animals", f->groups[i].size),
                              eco_group_measures, f->groups[i].values, ECO_OF_GROUPS));
  for (int i = 0; i < set->notes.count; i++) {
    const eco_track_note *note = &set->notes.items[i];
    json_array_append_new(
        notes, json_pack("{so so sb so}", "file",
                         note->site.file ? eco_json_text(note->site.file) : json_null(), "line",
                         note->site.line ? json_integer(note->site.line) : json_null(), "warning",
                         note->warns, "text", eco_json_text(note->text)));
  }
  eco_write(out, "{\n  \"animals\": ["); /* one at a time, since there may be a million */
  for (int i = 0; i < set->tracks.count; i++) {
    eco_write(out, i ? ",\n    " : "\n    ");
    eco_json_write_part(out, animal_json(f, i), 0);
  }
  eco_write(out, "\n  ],");
  eco_json_write_part(out,
                      json_pack("{so ss s{ss ss} so so}", "groups", groups, "version",
                                eco_version(), "units", "length", eco_tracks_length_unit(set),
                                "time", eco_tracks_time_unit(set), "method", method_json(f),
                                "notes", notes),
                      JSON_INDENT(2) | JSON_EMBED);
  eco_write(out, "}\n");
}
