/* Fuzzes the readers of tracks and of counts, and the measures of whatever they accept. */
#include "analysis/movement.h"
#include "host/decode.h"
#include "import/counts.h"
#include "import/track_reader.h"
#include "support.h"

/* The last byte chooses the options, and where the file is cut in two. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (!size) return 0;
  const char *bytes = (const char *)data;
  unsigned choice = data[--size];
  size_t cut = size < 4 + choice ? size : 4 + choice;
  eco_error error = {0};
  eco_region region = eco_region_make(NULL);
  eco_tracks set = eco_tracks_make(&region);
  eco_track_options options = {.point = choice & 1 ? "nose" : NULL,
                               .id = (choice & 3) == 3 ? "id,trial" : NULL,
                               .wide = choice & 2,
                               .min_likelihood = choice & 4 ? 0.5 : 0,
                               .times.dates = choice & 8 ? ECO_MONTH_FIRST : ECO_EITHER_FIRST};
  eco_track_method method = {.max_speed = choice & 16 ? 5 : 0,
                             .smooth = choice & 32 ? 2 : 0,
                             .resample = choice & 64 ? 3 : 0};
  eco_track_findings findings;
  for (unsigned file = 0; file <= choice >> 7 && !eco_failed(&error); file++) {
    eco_track_reader *reader =
        eco_track_reader_open(&set, "file", "file", choice >> 7, &options, &error);
    eco_decoder decoder = {eco_track_reader_feed, .context = reader};
    if (eco_decoder_feed(&decoder, bytes, cut)) eco_decoder_feed(&decoder, bytes + cut, size - cut);
    eco_decoder_close(&decoder);
    eco_track_reader_close(reader);
  }
  if (!eco_failed(&error) && eco_tracks_settle(&set, 0, &error) &&
      eco_tracks_tidy(&set, &method, &error))
    eco_tracks_measure(&findings, &set, &method, &region, &error);
  eco_counts_read(&(eco_counts){0}, "file", bytes, size, &region, &(eco_error){0});
  eco_region_free(&region);
  return 0;
}
