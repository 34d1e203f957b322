/* Describes how data were sampled, and what was found in them. */
#include "cli/protocol.h"

#include "host/files.h"
#include "host/load.h"
#include "import/counts.h"
#include "import/headings.h"
#include "report/page.h"

static const eco_node *number(cli_editing *e, double value) {
  return cli_edit_word(e, eco_number_text(value, 12).text);
}

static const eco_node *with_number(cli_editing *e, const eco_node *map, const char *key,
                                   double value) {
  return isfinite(value) ? cli_edit_with(e, map, key, number(e, value)) : map;
}

static const eco_node *with_method(cli_editing *e, const eco_node *map, const eco_track_method *m) {
  const char *const names[] = {"margin",    "pause_speed", "min_pause",
                               "max_speed", "smooth",      "resample"};
  const double values[] = {m->margin,    m->pause_speed, m->min_pause,
                           m->max_speed, m->smooth,      m->resample};
  for (int i = 0; i < ECO_COUNT_OF(names); i++) map = with_number(e, map, names[i], values[i]);
  const eco_node *zones = NULL;
  for (int i = 0; i < m->zones.count; i++) {
    const eco_track_zone *z = &m->zones.items[i];
    const double corners[] = {z->x - m->west, z->y - m->south,
                              z->radius > 0 ? z->radius : z->to_x - m->west, z->to_y - m->south};
    const eco_node *list = NULL;
    for (int j = 0; j < (z->radius > 0 ? 3 : 4); j++) list = with_number(e, list, NULL, corners[j]);
    zones = cli_edit_with(e, zones, z->name, list);
  }
  return cli_edit_with(e, cli_edit_with(e, map, "zones", zones), "round",
                       cli_edit_word(e, m->round ? "true" : "false"));
}

/* A stretch goes on while its gaps stay within a tenth of their mean. */
static const eco_node *times_of(cli_editing *e, const eco_track *track, double began) {
  eco_bytes text = {0};
  for (int64_t first = 0, end = 1; first < track->count; first = end++) {
    bool missing = eco_is_missing(eco_track_at(track, first));
    for (; end < track->count && eco_is_missing(eco_track_at(track, end)) == missing; end++) {
      double mean = (eco_track_time(track, end - 1) - eco_track_time(track, first)) /
                    (double)(end - 1 - first);
      if (fabs(eco_track_time(track, end) - eco_track_time(track, end - 1) - mean) > 0.1 * mean)
        break;
    }
    char stretch[128];
    int length = snprintf(stretch, sizeof stretch, "%s %s %s;",
                          eco_number_text(eco_track_time(track, first) - began, 12).text,
                          eco_number_text(eco_track_time(track, end - 1) - began, 12).text,
                          eco_integer_text(missing ? first - end : end - first).text);
    if (!eco_bytes_add(&text, stretch, (size_t)length)) eco_out_of_memory(e->error);
  }
  const eco_node *node = cli_edit_text(e, text.size ? text.data : "", text.size);
  eco_bytes_free(&text);
  return node;
}

typedef struct {
  cli_editing *e;
  eco_tracks parts[2]; /* fitted, and held out */
  ECO_LIST(eco_entry) entries;
} sharing;

static void add_animal(sharing *s, const eco_track *track, int slot, double began, bool held_out) {
  cli_editing *e = s->e;
  const eco_node *own = with_number(e, with_number(e, NULL, "session", track->group), "slot", slot);
  own = cli_edit_with(e, cli_edit_with(e, own, "times", times_of(e, track, began)), "held_out",
                      cli_edit_word(e, held_out ? "true" : "false"));
  (void)ECO_APPEND(&e->study->region, s->entries, e->error, (eco_entry){NULL, own});
  (void)ECO_APPEND(s->parts[0].region, s->parts[held_out].tracks, e->error, *track);
}

/* One in `parts` is held out: of the animals, and at least the last; or of one animal's track, the
 * last part. With 0, none is. */
static const char *share_out(sharing *s, const eco_tracks *set, int parts) {
  int count = set->tracks.count, every = count < parts ? count : parts;
  bool hold_out = parts;
  const char *held = "";
  for (int group = 0; group < set->groups.count; group++) {
    double began = eco_tracks_beginning(set, group);
    for (int i = 0, slot = 0; i < count; i++) {
      eco_track own = set->tracks.items[i], rest = own;
      if (own.group != group) continue;
      bool split = hold_out && count == 1, held_out = hold_out && !split && (i + 1) % every == 0;
      if (split) rest.count = own.count / parts, own.count -= rest.count, rest.first += own.count;
      add_animal(s, &own, slot, began, held_out);
      if (split) add_animal(s, &rest, slot, began, true);
      if (held_out && strlen(held) < 400)
        held = eco_region_format(set->region, s->e->error, "%s%s%s", held,
                                 *held ? ", " : "The fit did not see these: ", own.id);
      slot++;
    }
  }
  return !hold_out ? ""
         : count == 1
             ? eco_region_format(
                   set->region, s->e->error,
                   "There is one animal, so the fit did not see the last %.0f%% of its track.",
                   100.0 / parts)
             : eco_region_format(set->region, s->e->error, "%s.", held);
}

/* Those that the data have a value for. */
static const eco_node *judged_measures(cli_editing *e, const eco_track_findings *f) {
  enum { MOST_HABITATS = 50 };
  const eco_node *list = NULL;
  for (int i = 0, zones = ECO_FIXED_ZONES + f->method.zones.count;
       i < ECO_OF_ANIMALS + ECO_OF_GROUPS + 2 * zones; i++) {
    int zone = (i - ECO_OF_ANIMALS - ECO_OF_GROUPS) / 2;
    const eco_track_measure *own = i < ECO_OF_ANIMALS ? &eco_animal_measures[i]
                                   : i < ECO_OF_ANIMALS + ECO_OF_GROUPS
                                       ? &eco_group_measures[i - ECO_OF_ANIMALS]
                                       : NULL;
    const char *name =
        own ? own->name
            : eco_region_format(f->set->region, e->error, "%s%s",
                                (i - ECO_OF_ANIMALS - ECO_OF_GROUPS) % 2 ? "entries_to_"
                                                                         : "time_in_",
                                eco_track_zone_name(&f->method, zone));
    double value;
    if ((own ? own->judged
             : zone >= eco_first_zone(&f->method) && (zone != ECO_IN_CORNER || !f->method.round)) &&
        eco_findings_value(f, name, &value) && isfinite(value))
      list = cli_edit_with(e, list, NULL, cli_edit_word(e, name));
  }
  for (int i = 0; i < f->method.habitats.count && i < MOST_HABITATS; i++)
    list = cli_edit_with(e, list, NULL,
                         cli_edit_word(e, eco_region_format(f->set->region, e->error, "use_of_%s",
                                                            f->method.habitats.items[i].name)));
  static const char *const spreads[] = {"spread_of_speed", "spread_of_top_speed",
                                        "spread_of_wall_distance"};
  int spread_count = f->method.unwalled ? 2 : 3;
  for (int i = 0; i < spread_count && f->set->tracks.count > 2; i++)
    list = cli_edit_with(e, list, NULL, cli_edit_word(e, spreads[i]));
  return list;
}

static const eco_node *values_of(cli_editing *e, eco_tracks *set, const eco_track_method *method,
                                 const eco_node *names) {
  eco_track_findings findings;
  const eco_node *map = NULL;
  if (!set->tracks.count || !eco_tracks_tidy(set, method, e->error) ||
      !eco_tracks_measure(&findings, set, method, set->region, e->error))
    return NULL;
  for (int i = 0; i < eco_node_count(names); i++) {
    double value;
    eco_findings_value(&findings, names->entries[i].value->text, &value);
    map = with_number(e, map, names->entries[i].value->text, value);
  }
  return map;
}

const eco_node *cli_protocol_of_tracks(cli_editing *e, const cli_call *call, cli_observed *o,
                                       int hold_out) {
  enum { MOST_FILES_SHOWN = 3 };
  double samples = 0;
  for (int i = 0; i < o->set.tracks.count; i++) samples += (double)o->set.tracks.items[i].count;
  if (samples > ECO_MAX_COMPARED)
    return eco_reject(e->error, ECO_NOWHERE,
                      "at most %d samples can be compared; thin them first with `ecotone measure "
                      "--resample`",
                      ECO_MAX_COMPARED),
           NULL;
  if (o->method.zones.count && !cli_value(call, "arena"))
    return eco_reject(e->error, ECO_NOWHERE,
                      "--zone needs --arena here, to say where it is in the scenario"),
           NULL;
  sharing s = {e, .parts = {o->set, o->set}};
  for (int part = 0; part < 2; part++)
    memset(&s.parts[part].tracks, 0, sizeof s.parts[part].tracks),
        memset(&s.parts[part].notes, 0, sizeof s.parts[part].notes);
  const char *held = share_out(&s, &o->set, hold_out);
  eco_track_findings all;
  eco_node *animals = ECO_NEW(&e->study->region, eco_node, 1, e->error);
  if (!animals || !eco_tracks_tidy(&o->set, &o->method, e->error) ||
      !eco_tracks_measure(&all, &o->set, &o->method, &o->region, e->error))
    return NULL;
  *animals =
      (eco_node){ECO_NODE_LIST, e->origin.site, "", s.entries.items, .count = s.entries.count};
  o->method.pause_speed = all.method.pause_speed, o->method.min_pause = all.method.min_pause;
  const eco_node *names = judged_measures(e, &all),
                 *map = with_method(e, cli_edit_with(e, NULL, "animals", animals), &o->method);
  map = cli_edit_with(e, cli_edit_with(e, map, "measures", names), "whole_world",
                      cli_edit_word(e, o->method.width > 0 ? "true" : "false"));
  map = cli_edit_with(e, map, "observed", values_of(e, &s.parts[0], &o->method, names));
  map = cli_edit_with(e, map, "observed_held_out", values_of(e, &s.parts[1], &o->method, names));
  const char *about = eco_region_format(
      &o->region, e->error,
      "The data are %s samples of %d animal%s, in %d session%s. Each measure is a mean over them.",
      eco_friendly(samples).text, o->set.tracks.count, o->set.tracks.count > 1 ? "s" : "",
      o->set.groups.count, o->set.groups.count > 1 ? "s" : "");
  for (int i = 0, shown = 0; i < o->set.notes.count && shown < MOST_FILES_SHOWN; i++) {
    const eco_track_note *note = &o->set.notes.items[i];
    if (note->site.file && !strncmp(note->text, "read as ", 8))
      about = eco_region_format(&o->region, e->error, "%s %s is %s.", about,
                                eco_cell_text(eco_path_name(note->site.file), &o->region, e->error),
                                note->text),
      shown++;
  }
  map = cli_edit_with(e, cli_edit_with(e, map, "data", cli_edit_word(e, about)), "held_out",
                      cli_edit_word(e, held));
  return eco_failed(e->error) ? NULL : map;
}

static const char *zone_for(const eco_track_method *method, const char *name, const char *path,
                            eco_region *region, eco_error *error) {
  eco_hint hint = eco_hint_for(name);
  for (int i = ECO_FIXED_ZONES + method->zones.count - 1; i >= 0; i--) {
    const char *own = eco_track_zone_name(method, i);
    if (eco_same(eco_plain_words(own, region, error), name) || i == eco_counts_fixed_zone(name))
      return own;
    eco_hint_offer(&hint, own);
  }
  eco_reject(error, (eco_site){.file = path},
             "there is no zone `%.80s`; give it with --zone, in the scenario's metres%s", name,
             eco_hint_text(&hint));
  return "";
}

static void note_counts(eco_tracks *set, const eco_counts *counts, const char *path,
                        eco_error *error) {
  eco_site file = {.file = path};
  if (counts->columns)
    eco_tracks_note(
        set, error, file, false,
        "read as counts: %s sightings in a grid of %d across by %d down, with north at the top",
        eco_friendly(counts->total).text, counts->columns, counts->rows);
  else
    eco_tracks_note(set, error, file, false, "read as counts: %s sightings in %d zones",
                    eco_friendly(counts->total).text, counts->names.count);
}

const eco_node *cli_protocol_of_counts(cli_editing *e, cli_observed *o, const char *path,
                                       double duration, int animals) {
  eco_region *region = &e->study->region;
  eco_bytes bytes = {0};
  eco_counts counts;
  bool read =
      eco_text_file_read(path, &bytes, e->error) &&
      eco_counts_read(&counts, path, bytes.size ? bytes.data : "", bytes.size, region, e->error);
  eco_bytes_free(&bytes);
  if (read && (counts.counts.count > ECO_MAX_OUTCOMES || counts.total > ECO_MAX_COMPARED))
    eco_reject(e->error, (eco_site){path, 1, 1},
               "a table of counts may have at most %d cells and %d sightings; if these are tracks, "
               "they need a heading with `x` and `y`",
               ECO_MAX_OUTCOMES, ECO_MAX_COMPARED);
  if (!read || eco_failed(e->error)) return NULL;
  note_counts(&o->set, &counts, path, e->error);
  const eco_node *names = NULL, *observed = NULL, *list = NULL;
  for (int i = 0; i < counts.counts.count; i++) {
    const char *name = counts.columns
                           ? eco_region_format(region, e->error, "cell_%d", i + 1)
                           : eco_region_format(region, e->error, "seen_in_%s",
                                               zone_for(&o->method, counts.names.items[i], path,
                                                        region, e->error));
    names = cli_edit_with(e, names, NULL, cli_edit_word(e, name));
    observed = with_number(e, observed, name, counts.counts.items[i] / counts.total);
  }
  double each = ceil(counts.total / animals);
  const eco_node *times =
      cli_edit_word(e, eco_region_format(region, e->error, "%s %s %s", ECO_SHOW(duration / each),
                                         ECO_SHOW(duration), ECO_SHOW(each)));
  for (int slot = 0; slot < animals; slot++)
    list = cli_edit_with(e, list, NULL,
                         cli_edit_with(e, with_number(e, NULL, "slot", slot), "times", times));
  const eco_node *map = with_method(
      e, cli_edit_with(e, cli_edit_with(e, NULL, "animals", list), "measures", names), &o->method);
  map = with_number(e, cli_edit_with(e, map, "observed", observed), "sightings", counts.total);
  if (counts.columns)
    map = with_number(e, with_number(e, map, "columns", counts.columns), "rows", counts.rows);
  const char *about = eco_region_format(
      region, e->error,
      "The data are a table of %s sightings, taken to be spread evenly over %s s. "
      "None can be held out.",
      eco_friendly(counts.total).text, eco_friendly(duration).text);
  map = cli_edit_with(e, map, "data", cli_edit_word(e, about));
  return eco_failed(e->error) ? NULL : map;
}
