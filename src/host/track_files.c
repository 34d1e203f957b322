/* Reads tracking files. */
#include "host/track_files.h"

#include "base/text.h"
#include "host/decode.h"
#include "host/json.h"
#include "host/unpack.h"

/* A folder of results says whether its tracks.csv is on a torus. */
static void find_torus(const char *path, eco_track_options *options) {
  if (options->torus_known || !eco_same(eco_path_stem(eco_path_stem(path).text).text, "tracks"))
    return;
  eco_path folder = eco_path_folder(path);
  json_t *run = eco_json_read_file(eco_path_of("%s/run.json", folder.text).text),
         *world = json_object_get(run, "world");
  const char *edges = json_string_value(json_object_get(world, "edges"));
  options->torus_known = edges || eco_is_file(eco_path_of("%s/measures.json", folder.text).text);
  for (int i = 0; edges && eco_same(edges, "torus") && i < 2; i++)
    options->torus[i] =
        fmin(fmax(json_number_value(json_object_get(world, i ? "height" : "width")), 1e-9), 1e15);
  json_decref(run);
}

static eco_track_outcome read_once(eco_tracks *set, const char *path, const char *stem, bool apart,
                                   eco_track_options options, eco_error *error) {
  find_torus(path, &options);
  eco_track_reader *reader = eco_track_reader_open(set, path, stem, apart, &options, error);
  eco_decoder decoder = {eco_track_reader_feed, .context = reader};
  if (reader) eco_unpack(path, eco_decoder_feed, &decoder, error);
  eco_decoder_close(&decoder);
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
                                : read_once(set, paths[i], stem, count > 1, *options, error);
  }
  if (outcome != ECO_TRACKS_MONTH_FIRST || !can_repeat) return outcome;
  eco_track_options month_first = *options;
  month_first.times.dates = ECO_MONTH_FIRST;
  eco_error_clear(error);
  eco_region_free(set->region);
  *set = eco_tracks_make(set->region);
  eco_tracks_note(set, error, ECO_NOWHERE, false,
                  "dates are read with the month first, since some make sense no other way");
  return eco_track_files_read(set, paths, count, &month_first, error);
}
