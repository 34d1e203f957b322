/* Finds a tracking file's heading among its titles and comments, and then passes its rows on. */
#include "base/number.h"
#include "base/text.h"
#include "import/track_rows.h"

enum { MOST_TITLE_LINES = 500, MOST_LINES_IN_A_ROW = 20 };

static bool split_copy(eco_track_reader *r, eco_cell_list *cells, const char *text,
                       char separator) {
  size_t size = strlen(text) + 1;
  char *copy = ECO_NEW(&r->trial, char, size, r->error);
  return copy && eco_cells_split(cells, memcpy(copy, text, size), separator, &r->region.allocator,
                                 r->error);
}

static bool looks_like_data(const eco_cell_list *cells) {
  double value;
  for (int i = 0; i < cells->count; i++)
    if ((eco_cell_number(cells->items[i], &value) && !isnan(value)) ||
        (eco_is_digit(*cells->items[i]) && strchr(cells->items[i], ':')))
      return true;
  return false;
}

static bool read_heading(eco_track_reader *r, eco_heading *heading, char separator,
                         eco_region *region) {
  eco_cell_list parts = {0}, animals = {0};
  bool stacked = r->parts && eco_same_ignoring_case(r->cells.items[0], "coords");
  *heading = (eco_heading){.site = {r->name, r->line, 1}};
  bool read =
      (!stacked || (split_copy(r, &parts, r->parts, separator) &&
                    split_copy(r, &animals, r->animals ? r->animals : "", separator))) &&
      eco_heading_read(heading, &r->cells, stacked ? &parts : NULL, &animals, region, r->error);
  eco_buffer_free(&parts.buffer, &r->region.allocator);
  eco_buffer_free(&animals.buffer, &r->region.allocator);
  return read;
}

/* A comment may be the heading too. Any later line that could be takes its place, until a row
 * comes. */
static bool try_as_heading(eco_track_reader *r, const char *text) {
  bool comment = *text == '#' || *text == '%';
  text += strspn(text, "#%");
  for (const char *separator = ",;\t| "; *separator; separator++) {
    if (!strchr(text, *separator) || !split_copy(r, &r->cells, text, *separator)) continue;
    if (eco_same_ignoring_case(r->cells.items[0], "bodyparts"))
      r->parts = eco_region_format(&r->region, r->error, "%s", text);
    if (eco_same_ignoring_case(r->cells.items[0], "individuals"))
      r->animals = eco_region_format(&r->region, r->error, "%s", text);
    eco_heading heading;
    if (!read_heading(r, &heading, *separator, &r->trial) ||
        !eco_heading_has_positions(&heading, &r->options, &r->trial, r->error))
      continue;
    if (r->separator && r->separator != ' ' && (comment || *separator == ' ')) return true;
    r->separator = *separator;
    return read_heading(r, &r->heading, *separator, &r->region);
  }
  return comment;
}

static bool begin(eco_track_reader *r) {
  eco_tracks *set = r->set;
  if (!eco_layout_choose(&r->layout, &r->heading, &r->options, &r->region, r->error)) return false;
  const eco_track_layout *l = &r->layout;
  bool in_seconds = l->seconds > 0;
  if (set->tracks.count && (set->geographic != l->geographic || set->in_seconds != in_seconds ||
                            !eco_same(set->length_unit, l->length_unit)))
    return eco_reject(
        r->error, r->heading.site,
        set->in_seconds != in_seconds
            ? "some of these files count seconds and some frames; give --fps, or measure them apart"
            : "this file's positions are not in the units of the file before; measure them apart");
  set->native = l->native && (set->native || !set->tracks.count);
  set->geographic = l->geographic, set->in_seconds = in_seconds;
  set->length_unit = eco_region_format(set->region, r->error, "%s", l->length_unit);
  eco_site file = {.file = r->name};
  eco_tracks_note(set, r->error, file, false, "read as %s: %s", l->format, l->summary);
  if (r->options.fps > 0 && !l->in_frames)
    eco_tracks_note(set, r->error, file, true,
                    "it has its own times, so --fps is not used; if they are frames, name their "
                    "column with --frame-column");
  if (r->options.min_likelihood > 0 && l->positions.items[0].likelihood < 0)
    eco_tracks_note(set, r->error, file, true,
                    "it has no likelihoods, so --min-likelihood is not used");
  if (r->options.species && l->species < 0) r->options.species = NULL;
  if (r->options.time_unit && l->in_frames)
    eco_tracks_note(
        set, r->error, file, true,
        "it counts frames, so --time-unit is not used; name a column of times with --time-column");
  r->first_group = set->groups.count, r->first_note = set->notes.count;
  return r->begun = true;
}

/* Returns whether the line is the first row. */
static bool take_title(eco_track_reader *r, const char *text) {
  eco_region_free(&r->trial);
  if (try_as_heading(r, text) || !r->separator || !split_copy(r, &r->cells, text, r->separator))
    return false;
  if (looks_like_data(&r->cells) && r->cells.count > 1 &&
      2 * r->cells.count >= r->heading.columns.count)
    return begin(r);
  eco_heading_take_units(&r->heading, &r->cells, &r->region, r->error);
  return false;
}

/* Gives the whole row, or NULL while more of it is to come. */
static char *gather(eco_track_reader *r, char *text) {
  if (!r->pending_lines && !eco_line_is_open(text, r->separator)) return text;
  size_t held = r->pending_lines ? strlen(r->pending.data) : 0, size = strlen(text) + 1;
  char *all = eco_buffer_reserve(&r->pending, &r->region.allocator, held + size + 1, 1, r->error);
  if (!all) return NULL;
  if (held) all[held++] = ' ';
  memcpy(all + held, text, size);
  r->pending_lines = eco_line_is_open(all, r->separator) ? r->pending_lines + 1 : 0;
  if (r->pending_lines > MOST_LINES_IN_A_ROW)
    eco_reject(r->error, (eco_site){r->name, r->line, 1}, "a quote on this line is never closed");
  return r->pending_lines ? NULL : all;
}

/* Where each row is a frame, one of bare separators is a frame with no position. */
static bool is_empty(const eco_track_reader *r, const char *text) {
  return !text[strspn(text, " \t,;|\"")] &&
         !(r->begun && r->layout.time < 0 && !r->layout.id_count && r->separator != ' ' &&
           strchr(text, r->separator));
}

static bool take_line(void *context, char *text, int line) {
  eco_track_reader *r = context;
  if (!r->pending_lines) r->line = line;
  if (!r->pending_lines && is_empty(r, text)) return true;
  if (!r->begun && !take_title(r, text))
    return !eco_failed(r->error) && (r->separator || line < MOST_TITLE_LINES);
  if (!r->pending_lines && *text == '#' && strncmp(text, "#N/A", 4) != 0) return true;
  char *row = gather(r, text);
  return row ? eco_cells_split(&r->cells, row, r->separator, &r->region.allocator, r->error) &&
                   eco_rows_take(r)
             : !eco_failed(r->error);
}

eco_track_reader *eco_track_reader_open(eco_tracks *set, const char *name, const char *stem,
                                        bool apart, const eco_track_options *options,
                                        eco_error *error) {
  const eco_allocator *allocator = &set->region->allocator;
  eco_track_reader *r = eco_allocate_zeroed(allocator, 1, sizeof *r, error);
  if (!r) return NULL;
  *r = (eco_track_reader){set,
                          name,
                          stem,
                          apart,
                          *options,
                          error,
                          eco_region_make(allocator),
                          .lines = {name, allocator, take_line, .context = r},
                          .trial = eco_region_make(allocator),
                          .first_track = set->tracks.count};
  return r;
}

bool eco_track_reader_feed(eco_track_reader *r, const char *bytes, size_t size) {
  return eco_lines_feed(&r->lines, bytes, size, r->error);
}

static eco_track_outcome finish(eco_track_reader *r) {
  if (eco_failed(r->error) || (!eco_lines_finish(&r->lines, r->error) && eco_failed(r->error)))
    return ECO_TRACKS_FAILED;
  if (r->pending_lines)
    eco_tracks_note(r->set, r->error, (eco_site){r->name, r->line, 1}, true,
                    "a quote is never closed, so the file's last %d lines are dropped",
                    r->pending_lines);
  if (r->begun) return eco_rows_finish(r);
  if (r->separator)
    return eco_reject(r->error, r->heading.site, "there are no rows of numbers under this heading"),
           ECO_TRACKS_FAILED;
  eco_reject(r->error, (eco_site){r->name, 1, 1},
             r->lines.line ? "no line names columns of positions, such as `x` and `y` or `lon` and "
                             "`lat`; name them with --x and --y, or add a heading"
                           : "the file is empty");
  return ECO_TRACKS_NO_HEADING;
}

eco_track_outcome eco_track_reader_close(eco_track_reader *r) {
  if (!r) return ECO_TRACKS_FAILED;
  eco_track_outcome outcome = finish(r);
  eco_allocator allocator = r->region.allocator;
  eco_buffer_free(&r->lines.text, &allocator);
  eco_buffer_free(&r->cells.buffer, &allocator);
  eco_buffer_free(&r->pending, &allocator);
  eco_region_free(&r->trial);
  eco_region_free(&r->region);
  eco_free(&allocator, r);
  return outcome;
}

bool eco_tracks_settle(eco_tracks *set, double scale, eco_error *error) {
  for (int i = 0; i < set->tracks.count; i++)
    if (!eco_track_sort(&set->tracks.items[i], set->region, error)) return false;
  if (set->geographic && scale > 0)
    return eco_reject(error, ECO_NOWHERE,
                      "longitudes and latitudes have their own scale, so leave --scale out");
  if (set->geographic) eco_tracks_project(set);
  if (scale > 0) eco_tracks_scale(set, scale, scale), set->length_unit = "m";
  return true;
}
