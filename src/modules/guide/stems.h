/* Cuts text into words, and words to their stems, so that "Kings" meets "king". */
#ifndef ECO_MODULES_GUIDE_STEMS_H
#define ECO_MODULES_GUIDE_STEMS_H

#include "base/text.h"

typedef struct {
  char text[32];
} eco_stem;

/* Reads the next word, and moves `at` past it. Returns false at the end of the text. */
bool eco_next_stem(const char **at, eco_stem *stem);

bool eco_has_stem(const char *text, const eco_stem *stem);

/* Whether one letter more, less or changed, or two swapped, would make the stems the same. */
bool eco_stems_are_close(const eco_stem *a, const eco_stem *b);

#endif
