/* Reads tracking files. */
#include "host/track_files.h"

#include "base/text.h"
#include "host/files.h"

static eco_track_outcome read_once(eco_tracks *set, const char *path, const char *stem, bool apart,
                                   const eco_track_options *options, eco_error *error) {
  FILE *file = fopen(path, "rb");
  if (!file) return eco_file_failed(error, ECO_BAD_INPUT, "read", path), ECO_TRACKS_FAILED;
  eco_track_reader *reader = eco_track_reader_open(set, path, stem, apart, options, error);
  char piece[65536];
  for (bool going = reader; going && !feof(file);) {
    size_t size = fread(piece, 1, sizeof piece, file);
    going = ferror(file) ? eco_file_failed(error, ECO_BAD_INPUT, "read", path)
                         : eco_track_reader_feed(reader, piece, size);
  }
  fclose(file);
  return eco_track_reader_close(reader);
}

/* Files of one name in different folders are known by their paths. */
static const char *stem_of(const char *const *paths, int count, int index, eco_region *region,
                           eco_error *error) {
  eco_path stem = eco_path_stem(paths[index]);
  for (int i = 0; i < count; i++) {
    if (i < index && eco_same(paths[i], paths[index]))
      eco_reject(error, ECO_NOWHERE, "`%s` is given twice", paths[i]);
    if (i != index && eco_same(eco_path_stem(paths[i]).text, stem.text))
      return eco_cell_text(paths[index], region, error);
  }
  return eco_cell_text(stem.text, region, error);
}

/* Dates are tried day first. If one proves that wrong, all the files are read again. */
eco_track_outcome eco_track_files_read(eco_tracks *set, const char *const *paths, int count,
                                       const eco_track_options *options, eco_error *error) {
  eco_track_outcome outcome = ECO_TRACKS_READ;
  bool can_repeat = true;
  for (int i = 0; i < count && outcome == ECO_TRACKS_READ; i++) {
    const char *stem = stem_of(paths, count, i, set->region, error);
    can_repeat &= !eco_is_pipe(paths[i]);
    outcome = eco_failed(error) ? ECO_TRACKS_FAILED
                                : read_once(set, paths[i], stem, count > 1, options, error);
  }
  if (outcome != ECO_TRACKS_MONTH_FIRST || !can_repeat) return outcome;
  eco_track_options month_first = *options;
  month_first.dates = ECO_MONTH_FIRST;
  eco_error_clear(error);
  eco_region_free(set->region);
  *set = eco_tracks_make(set->region);
  eco_tracks_note(set, error, ECO_NOWHERE, false,
                  "dates are read with the month first, since some make sense no other way");
  return eco_track_files_read(set, paths, count, &month_first, error);
}
