/* Fuzzes the readers of the files that a scenario names, and the worlds that are made of them. */
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "host/png.h"
#include "state/archive.h"
#include "support.h"

#define MOUSE "species: {mouse: {count: 2, indoors: {speed: 1, to_food: true}}}\n"

static const char *const scenarios[] = {
    "terrain: {file: f, water: 0.1}\n"
    "species: {hare: {count: 3, motion: {speed: 2, climb: 1}}}",

    "species: {hare: {count: 9, place: {image: f}}}",

    "building: {image: f, width: 4}\n" MOUSE,

    "world: {step: 7 h}\n"
    "weather: {file: f, repeat: true}\n"
    "species: {hare: {count: 1, motion: {max_speed: weather.wind_speed}, drives: {\n"
    "  wet: weather.rain + weather.fog + weather.temperature, sun: weather.sun}}}",

    "species: {oak: {traits: {girth: 1}, place: {table: f, with: {girth: row.girth}}}}",

    "world: {size: 4}\n"
    "building: {shapes: [wall: [[2, 0], [2, 3]], food: [[3, 3], [3, 3]]]}\n"
    "devices: {snap: {trap: 0.5, place: {table: f}}}\n" MOUSE,

    "species: {guide: {count: 1, brain: {guide: ana, cell: 10, pace: 1000}, motion: {speed: 50}}}\n"
    "story: {places: {gate: {at: [50, 50]}, well: {at: [60, 50]}}, profiles: {ana: {}}, tables: "
    "f,\n"
    "  templates: {'built(Who, What)': '{Who} built {What}.'}}",
};

static void mend_checksums(uint8_t *png, size_t size) {
  enum { SIGNATURE = 8, WORD = 4, FRAME = 3 * WORD }; /* a chunk's length, name and checksum */
  eco_crc crc;
  eco_crc_init(&crc);
  for (size_t at = SIGNATURE, length;
       at + FRAME <= size && (length = png_get_uint_32(png + at)) <= size - at - FRAME;
       at += FRAME + length)
    png_save_uint_32(png + at + FRAME - WORD + length,
                     eco_crc_add(&crc, 0, png + at + WORD, WORD + length));
}

/* The first byte, as a digit, chooses the scenario. The rest is its file. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size < 2 || *data < '0' || *data >= '0' + ECO_COUNT_OF(scenarios)) return 0;
  const char *scenario = scenarios[*data - '0'];
  eco_bytes file = {malloc(size - 1), size - 1, size - 1};
  if (!file.data) abort();
  memcpy(file.data, data + 1, file.size);
  if (eco_is_png(&file)) mend_checksums((uint8_t *)file.data, file.size);
  fuzz_scenario((fuzz_file){scenario, strlen(scenario)}, (fuzz_file){file.data, file.size});
  free(file.data);
  return 0;
}
