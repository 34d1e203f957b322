/* Runs the scenario that dump.c wrote, from standard input, and prints its hash. It uses only the
 * public core, so it builds for any target. Usage: portable_hashes SIMD STEPS [NAME VALUE]... */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "ecotone/core.h"

enum { MOST_SETTINGS = 32 };

static long read_number(void) {
  char digits[24] = {0};
  for (int c, i = 0; i < 23 && (c = getchar()) != EOF && c != ' '; i++) digits[i] = (char)c;
  return strtol(digits, NULL, 10);
}

static eco_document *load(void *context, const char *name, const char *from, eco_error *error) {
  (void)context, (void)from;
  static char text[65536];
  eco_document *document = eco_document_create(name, NULL, error);
  while (document) {
    long kind = read_number();
    size_t size = (size_t)read_number();
    if (size >= sizeof text || fread(text, 1, size + 1, stdin) != size + 1) break;
    text[size] = '\0';
    if (kind < 0) return document;
    if (!eco_document_add(document, &(eco_token){.kind = (eco_token_kind)kind, .text = text},
                          error))
      break;
  }
  eco_document_destroy(document);
  return NULL;
}

static eco_world *run(const eco_model *model, int count, char **words, eco_error *error) {
  eco_setting settings[MOST_SETTINGS];
  eco_world_options options = eco_world_defaults();
  options.simd = words[1];
  options.settings = settings;
  for (int i = 3; i + 1 < count && options.setting_count < MOST_SETTINGS; i += 2)
    if (!eco_model_read_setting(model, words[i], words[i + 1], &settings[options.setting_count++],
                                error))
      return NULL;
  eco_world *world = eco_world_create(model, &options, error);
  for (long steps = strtol(words[2], NULL, 10); world && steps && eco_world_step(world, error);)
    steps--;
  return world;
}

int main(int count, char **words) {
  eco_error error = {ECO_BAD_INPUT, .message = "usage: portable_hashes SIMD STEPS [NAME VALUE]..."};
  eco_model *model =
      count >= 3 ? eco_model_compile("input", &(eco_loader){load, NULL}, NULL, &error) : NULL;
  eco_world *world = model ? run(model, count, words, &error) : NULL;
  if (error.status)
    fprintf(stderr, "%s\n", error.message);
  else
    printf("%016" PRIx64 "\n", eco_world_hash(world));
  eco_world_destroy(world);
  eco_model_destroy(model);
  return error.status != ECO_OK;
}
