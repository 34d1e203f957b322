/* Reads a tracking file's rows, and says what is wrong with any. */
#include "import/track_rows.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"

#define LARGEST 1e15

static int group_for(eco_track_reader *r) {
  eco_tracks *set = r->set;
  const char *species = eco_cell_text(eco_rows_cell(r, r->layout.species), &r->region, r->error),
             *file = r->dated && r->apart ? "" : r->stem;
  const char *name = *species && (!*file || !r->apart)
                         ? species
                         : eco_region_format(&r->region, r->error, "%s%s%s", *file ? file : "all",
                                             *species ? "/" : "", species);
  for (int i = set->groups.count - 1; i >= 0; i--)
    if (eco_same(set->groups.items[i], name)) return i;
  (void)ECO_APPEND(set->region, set->groups, r->error,
                   eco_region_format(set->region, r->error, "%s", name));
  return set->groups.count - 1;
}

static int track_for(eco_track_reader *r, const char *key) {
  eco_tracks *set = r->set;
  bool wide = r->layout.positions.count > 1, shared = r->dated && *key && !wide;
  const char *id = eco_cell_text(key, set->region, r->error);
  if (!*id || (r->apart && !shared))
    id = eco_region_format(set->region, r->error, "%s%s%s", r->stem, *id ? "/" : "", id);
  for (int i = 0; shared && set->dated && i < r->first_track; i++)
    if (eco_same(set->tracks.items[i].id, id)) return i;
  eco_chain *times = wide && r->tracked.count ? set->tracks.items[r->first_track].times : NULL;
  if (eco_tracks_add_one(set, id, group_for(r), times, r->error)) return set->tracks.count - 1;
  eco_error_locate(r->error, eco_rows_site(r, r->line));
  return -1;
}

static int *slot_for(const eco_track_reader *r, const char *key) {
  for (uint64_t hash = eco_text_hash(key);; hash++) {
    int *slot = &r->table[hash & (uint64_t)(r->table_size - 1)];
    if (!*slot || eco_same(r->tracked.items[*slot - 1].key, key)) return slot;
  }
}

static eco_tracked *add_tracked(eco_track_reader *r, const char *key) {
  eco_fix none = {.x = (double)NAN};
  eco_tracked own = {eco_region_format(&r->region, r->error, "%s", key), track_for(r, key),
                     .before = none, .last = none};
  return !eco_failed(r->error) && ECO_APPEND(&r->region, r->tracked, r->error, own)
             ? &r->tracked.items[r->tracked.count - 1]
             : NULL;
}

static eco_tracked *tracked_as(eco_track_reader *r, const char *key) {
  if (2 * r->tracked.count >= r->table_size) {
    r->table_size = r->table_size ? 4 * r->table_size : 16;
    r->table = ECO_NEW(&r->region, int, r->table_size, r->error);
    if (!r->table) return NULL;
    for (int i = 0; i < r->tracked.count; i++) *slot_for(r, r->tracked.items[i].key) = i + 1;
  }
  int *slot = slot_for(r, key);
  if (!*slot && add_tracked(r, key)) *slot = r->tracked.count;
  return *slot ? &r->tracked.items[*slot - 1] : NULL;
}

/* Once a file has had a number such as 1,054.9, its 1,055 is not a fraction. */
static bool read_coordinate(eco_track_reader *r, const char *text, double *value) {
  const char *mark = text;
  while (*mark && *mark != '.' && *mark != ',') mark++;
  if (!eco_cell_number(text, value)) return false;
  if (!*mark || !mark[1] || !mark[2] || !mark[3]) return true;
  if (mark[4] == '.' || mark[4] == ',') r->thousands = *mark;
  if (!mark[4] && *mark == r->thousands) *value *= 1000;
  return true;
}

static eco_fix read_position(eco_track_reader *r, const eco_position_columns *at, double time) {
  eco_fix fix = {.time = time}, missing = {time, (double)NAN, (double)NAN};
  double likelihood = (double)NAN;
  const int columns[] = {at->x, at->y};
  double *values[] = {&fix.x, &fix.y};
  for (int i = 0; i < 2; i++) {
    const char *text = eco_rows_cell(r, columns[i]);
    if (!read_coordinate(r, text, values[i]) || fabs(*values[i]) > LARGEST)
      return eco_rows_fault(r, ECO_NOT_A_NUMBER, text), missing;
    if (isnan(*values[i]) || *values[i] == -9999)
      return eco_rows_fault(r, ECO_NO_POSITION, text), missing;
  }
  if (at->likelihood >= 0) eco_cell_number(eco_rows_cell(r, at->likelihood), &likelihood);
  if (fix.x == 0 && fix.y == 0 && (likelihood <= 0 || r->layout.geographic))
    return eco_rows_fault(r, ECO_NO_POSITION, "0, 0"), missing;
  if (likelihood < 0)
    return eco_rows_fault(r, ECO_NO_POSITION, eco_rows_cell(r, at->likelihood)), missing;
  if ((*eco_rows_cell(r, r->layout.north_south) | 0x20) == 's') fix.y = -fabs(fix.y);
  if ((*eco_rows_cell(r, r->layout.east_west) | 0x20) == 'w') fix.x = -fabs(fix.x);
  if (r->layout.geographic && (fabs(fix.x) > 360 || fabs(fix.y) > 90))
    return eco_rows_fault(r, ECO_OFF_THE_GLOBE, eco_rows_cell(r, fabs(fix.y) > 90 ? at->y : at->x)),
           missing;
  if (r->options.min_likelihood > 0 && likelihood < r->options.min_likelihood)
    return r->unlikely++, missing;
  bool invisible = r->layout.visible >= 0 &&
                   eco_is_one_of(eco_rows_cell(r, r->layout.visible), "false|FALSE|False");
  r->invisible += invisible;
  return invisible && r->options.visible_only ? missing : fix;
}

/* Of the letters, only a change between N and S moves the origin. */
static bool check_utm_zone(eco_track_reader *r) {
  const char *text = eco_rows_cell(r, r->layout.utm_zone);
  if (!eco_is_digit(*text)) return true;
  char *letter;
  int zone = (int)(strtol(text, &letter, 10) % 100), before = r->set->utm_zone;
  r->set->utm_zone = (*letter | 0x20) == 's' ? -zone : zone;
  bool band = *letter && (*letter | 0x20) != 'n' && (*letter | 0x20) != 's';
  if (band && before == -zone) r->set->utm_zone = before;
  return !before || before == r->set->utm_zone ||
         eco_reject(r->error, eco_rows_site(r, r->line),
                    "the UTM zone changes here, to `%.20s`, so eastings and northings do not join "
                    "up; use longitudes and latitudes, naming them with --x and --y",
                    eco_cell_text(text, &r->region, r->error));
}

/* Only the fastest few are kept, since no sample remembers its line. */
static void watch_for_spike(eco_track_reader *r, const eco_tracked *own, eco_fix next) {
  double reach = fmin(eco_squared_gap(own->before, own->last), eco_squared_gap(own->last, next)),
         span = (next.time - own->before.time) / 2;
  if (!(reach > 25 * eco_squared_gap(own->before, next)) || span <= 0) return;
  eco_spike *least = r->spikes;
  for (int i = 1; i < ECO_MOST_SPIKES; i++)
    if (r->spikes[i].speed < least->speed) least = &r->spikes[i];
  if (sqrt(reach) / span > least->speed)
    *least = (eco_spike){own->track, own->line, own->last, next, sqrt(reach) / span};
}

static bool is_stand_in(eco_fix fix) { return fix.x == fix.y && (fix.x == 0 || fix.x == -1); }

/* For jumps that last longer than a sample. */
static void watch_step(eco_track_reader *r, eco_tracked *own, eco_fix next) {
  double length = sqrt(eco_squared_gap(own->last, next)), span = next.time - own->last.time;
  if (!(length > 0) || span <= 0) return;
  bool stand_in = is_stand_in(own->last) || is_stand_in(next);
  eco_step_sum *sum = stand_in ? &r->stand_in_steps : &r->steps;
  sum->length += length, sum->count++;
  if (stand_in && !r->stand_in_line) r->stand_in_line = is_stand_in(next) ? r->line : own->line;
  if (!stand_in && length > own->fastest.speed * span)
    own->fastest = (eco_spike){own->track, r->line, own->last, next, length / span};
}

/* A column that has changed when a time comes again may be what tells animals apart. */
static void compare_with_first_row(eco_track_reader *r) {
  for (int i = 0; i < ECO_MOST_COMPARED_COLUMNS; i++)
    if (eco_text_hash(eco_rows_cell(r, i)) != r->first_cells[i]) r->telling |= (uint64_t)1 << i;
}

static bool add_sample(eco_track_reader *r, eco_tracked *own, const eco_position_columns *at,
                       double time) {
  if (r->layout.time < 0)
    time = (double)own->rows * (r->layout.seconds > 0 ? r->layout.seconds : 1);
  if (!eco_rows_check_date(r, own, time)) return false;
  if (own->rows++ && time <= own->latest && at == r->layout.positions.items) {
    eco_rows_fault(r, time == own->latest ? ECO_TIME_AGAIN : ECO_TIME_BACK,
                   eco_rows_cell(r, r->layout.time));
    compare_with_first_row(r);
  }
  own->latest = time;
  eco_fix fix = read_position(r, at, time);
  eco_track *track = &r->set->tracks.items[own->track];
  if (!eco_is_missing(fix)) {
    double near = !eco_is_missing(own->last)         ? own->last.x
                  : r->set->tracks.items[0].anchored ? r->set->tracks.items[0].origin.x
                                                     : fix.x;
    if (r->layout.geographic)
      fix.x -= 360 * floor((fix.x - near) / 360 + 0.5); /* over the date line */
    watch_for_spike(r, own, fix);
    watch_step(r, own, fix);
    own->before = own->last, own->last = fix, own->line = r->line;
  }
  return (eco_is_missing(fix) || check_utm_zone(r)) &&
         eco_track_extend(track, fix, r->set->region, r->error);
}

static bool is_wanted_point(eco_track_reader *r) {
  const char *name = eco_rows_cell(r, r->layout.keypoint);
  int known = 0;
  while (known < r->points.count && !eco_same(r->points.items[known], name)) known++;
  if (known == r->points.count && known < 40)
    (void)ECO_APPEND(&r->region, r->points, r->error,
                     eco_region_format(&r->region, r->error, "%s", name));
  return r->options.point ? eco_same_ignoring_case(name, r->options.point) : !known;
}

static int filled_cells(const eco_track_reader *r) {
  int count = r->cells.count;
  while (count && !*r->cells.items[count - 1]) count--;
  return count;
}

/* R's write.table gives each row a name, which has no heading. Where commas part the cells, an
 * extra one is more likely from a decimal comma, unless the names count from 1. */
static bool fit_to_heading(eco_track_reader *r) {
  int columns = r->heading.columns.count, filled = filled_cells(r);
  if (!r->last_row_name) {
    r->row_names =
        filled == columns + 1 && (r->separator != ',' || eco_same(eco_rows_cell(r, 0), "1"));
    r->last_row_name = 1;
  }
  if (!r->row_names) return filled <= columns;
  uint64_t before = r->last_row_name;
  r->last_row_name = eco_text_hash(eco_rows_cell(r, 0)) | (uint64_t)1 << 63;
  if (filled > columns + 1 || r->cells.count <= columns || r->last_row_name == before) return false;
  memmove(r->cells.items, r->cells.items + 1, (size_t)--r->cells.count * sizeof *r->cells.items);
  return true;
}

static bool is_blank(const char *text) {
  double value;
  return !eco_is_digit(*text) && eco_cell_number(text, &value) && isnan(value);
}

/* It is empty if any part of it is missing. */
static const char *id_of_row(eco_track_reader *r, char *room, size_t size) {
  const eco_track_layout *l = &r->layout;
  for (int i = 0; i < l->id_count; i++) {
    if (!is_blank(eco_rows_cell(r, l->ids[i]))) continue;
    if (is_blank(eco_rows_cell(r, l->tag))) return "";
    return r->by_tag++, snprintf(room, size, "tag %.200s", eco_rows_cell(r, l->tag)), room;
  }
  if (l->id_count == 1) return eco_rows_cell(r, l->ids[0]);
  for (int i = 0, used = 0; i < l->id_count; i++)
    used += snprintf(room + used, size - (size_t)used, "%s%.200s", i ? "/" : "",
                     eco_rows_cell(r, l->ids[i]));
  return room;
}

/* Rows with no id are one animal, until a row has one. */
static void drop_unnamed(eco_track_reader *r) {
  int64_t rows = r->tracked.items[0].rows;
  r->set->tracks.count = r->first_track, r->set->groups.count = r->first_group;
  r->set->notes.count = r->first_note, r->tracked.count = r->table_size = 0;
  r->unlikely = r->invisible = 0, r->telling = 0, r->stand_in_line = 0;
  r->steps = r->stand_in_steps = (eco_step_sum){0};
  memset(r->spikes, 0, sizeof r->spikes);
  for (int kind = 0; kind < ECO_FAULTS; kind++)
    if (kind != ECO_NOT_A_TIME && kind != ECO_WRONG_LENGTH) r->faults[kind] = 0;
  r->faults[ECO_NO_ID] = rows;
  eco_tracks_note(r->set, r->error, eco_rows_site(r, r->line), true,
                  "the rows before this one have no id, so they are dropped");
}

static bool add_samples(eco_track_reader *r, double time) {
  const eco_track_layout *l = &r->layout;
  char room[ECO_MOST_ID_COLUMNS * 201 + 1];
  *room = 0;
  const char *id = l->id_count ? id_of_row(r, room, sizeof room) : NULL;
  if (id && !*id && r->any_named)
    return eco_rows_fault(r, ECO_NO_ID,
                          is_blank(eco_rows_cell(r, l->ids[0])) ? eco_rows_cell(r, l->ids[0]) : ""),
           true;
  if (id && *id && !r->any_named && r->tracked.count) drop_unnamed(r);
  r->any_named |= id && *id;
  for (int i = 0; !r->tracked.count && i < ECO_MOST_COMPARED_COLUMNS; i++)
    r->first_cells[i] = eco_text_hash(eco_rows_cell(r, i));
  for (int i = 0; i < l->positions.count; i++) {
    const eco_position_columns *at = &l->positions.items[i];
    eco_tracked *own = id                     ? tracked_as(r, id)
                       : i < r->tracked.count ? &r->tracked.items[i]
                                              : add_tracked(r, at->animal);
    if (!own || !add_sample(r, own, at, time)) return false;
  }
  return true;
}

/* Files that were joined repeat their heading. */
bool eco_rows_take(eco_track_reader *r) {
  const eco_track_layout *l = &r->layout;
  int x = l->positions.items[0].x;
  if (eco_same(eco_rows_cell(r, x), r->heading.columns.items[x].name)) return true;
  if (!fit_to_heading(r))
    return r->rows++, eco_rows_fault(r, ECO_WRONG_LENGTH, eco_rows_cell(r, 0)),
           !eco_failed(r->error);
  if ((r->options.species &&
       !eco_same_ignoring_case(eco_rows_cell(r, l->species), r->options.species)) ||
      (l->keypoint >= 0 && !is_wanted_point(r)))
    return !eco_failed(r->error);
  double time;
  r->rows++;
  if (!eco_rows_time(r, &time))
    return eco_rows_fault(r, ECO_NOT_A_TIME, eco_rows_cell(r, l->time)), !eco_failed(r->error);
  return add_samples(r, time) && !eco_failed(r->error);
}
