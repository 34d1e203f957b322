/* Measured tracks as CSV. */
#include "base/maths.h"
#include "base/text.h"
#include "report/tables.h"
#include "report/track_page.h"

void eco_animals_write(eco_writer *out, const eco_track_findings *f) {
  int zones = ECO_FIXED_ZONES + f->method.zones.count;
  eco_write(out, "id,group");
  for (int i = 0; i < ECO_OF_ANIMALS; i++) eco_writef(out, ",%s", eco_animal_measures[i].name);
  for (int i = eco_first_zone(&f->method); i < zones; i++)
    eco_writef(out, ",time_in_%s,entries_to_%s", eco_track_zone_name(&f->method, i),
               eco_track_zone_name(&f->method, i));
  for (int i = 0; i < f->method.habitats.count; i++)
    eco_writef(out, ",use_of_%s,available_%s", f->method.habitats.items[i].name,
               f->method.habitats.items[i].name);
  for (int animal = 0; animal < f->set->tracks.count; animal++) {
    const eco_animal_findings *own = &f->animals[animal];
    eco_write(out, "\n");
    eco_write_csv(out, f->set->tracks.items[animal].id);
    eco_write(out, ",");
    eco_write_csv(out, f->set->groups.items[f->set->tracks.items[animal].group]);
    for (int i = 0; i < ECO_OF_ANIMALS; i++) eco_write_field(out, own->values[i]);
    for (int i = eco_first_zone(&f->method); i < zones; i++)
      eco_write_field(out, own->zone_time[i]), eco_write_field(out, own->zone_entries[i]);
    for (int i = 0; i < f->method.habitats.count; i++)
      eco_write_field(out, own->used[i]), eco_write_field(out, own->available[i]);
  }
  eco_write(out, "\n");
}

static void float_field(eco_writer *out, double value) {
  eco_write(out, ",");
  if (isfinite(value)) eco_write(out, eco_float_text((float)value).text);
}

/* To the microsecond, without the C library, which is slow. */
static void time_field(eco_writer *out, double time) {
  int64_t micro = (int64_t)(fmin(time, 1e12) * 1e6 + 0.5);
  eco_digits fraction = eco_integer_text(1000000 + micro % 1000000);
  fraction.text[0] = '.';
  for (int i = 6; i >= 0 && (fraction.text[i] == '0' || !i); i--) fraction.text[i] = 0;
  eco_write(out, ",");
  eco_write(out, eco_integer_text(micro / 1000000).text);
  eco_write(out, fraction.text);
}

static bool is_in_metres_and_seconds(const eco_tracks *set) {
  return set->in_seconds && eco_same(set->length_unit, "m");
}

static void write_track(eco_writer *out, const eco_track_findings *f, const eco_track *track,
                        double began) {
  eco_fix last = {.x = (double)NAN},
          corner = f->set->native ? (eco_fix){0} : (eco_fix){0, f->method.west, f->method.south};
  for (int64_t i = 0; i < track->count; i++) {
    eco_fix fix = eco_track_at(track, i);
    bool missing = eco_is_missing(fix), stepped = !missing && !eco_is_missing(last);
    eco_write(out, eco_integer_text(i).text);
    time_field(out, fix.time - began);
    eco_write(out, ",");
    eco_write_csv(out, f->set->groups.items[track->group]);
    eco_write(out, ",");
    eco_write_csv(out, track->id);
    float_field(out, fix.x - corner.x);
    float_field(out, missing ? (double)NAN : fix.y - corner.y);
    float_field(out, stepped ? eco_atan2(fix.y - last.y, fix.x - last.x) : (double)NAN);
    float_field(out, stepped ? eco_tracks_distance(f->set, last, fix) / (fix.time - last.time)
                             : (double)NAN);
    eco_write(out, ",");
    if (!is_in_metres_and_seconds(f->set))
      eco_writef(out, ",%s,%s", eco_tracks_length_unit(f->set), eco_tracks_time_unit(f->set));
    eco_write(out, "\n");
    if (!missing) last = fix;
  }
}

void eco_real_tracks_write(eco_writer *out, const eco_track_findings *f) {
  const eco_tracks *set = f->set;
  eco_write(out, is_in_metres_and_seconds(set) ? ECO_TRACKS_HEADING "\n"
                                               : ECO_TRACKS_HEADING ",length_unit,time_unit\n");
  for (int group = 0; group < set->groups.count; group++) {
    double began = eco_tracks_beginning(set, group);
    for (int i = 0; i < set->tracks.count; i++)
      if (set->tracks.items[i].group == group) write_track(out, f, &set->tracks.items[i], began);
  }
}
