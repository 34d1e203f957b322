/* What the ground is covered with. It is scenery: no agent knows of it. */
#ifndef ECO_SPACE_COVER_H
#define ECO_SPACE_COVER_H

#include "schema/keys.h"

typedef struct {
  const char *colour, *patches; /* the ground shades from one to the other */
  double woods;                 /* the share of the country round the world that is wooded */
  double tufts;                 /* how tall its grass is, in metres */
} eco_cover;

extern const char *const eco_cover_names[]; /* ends with NULL */
extern const eco_cover eco_covers[];

/* The record's `ground`; or NULL where it gives none. */
const eco_cover *eco_cover_given(const eco_record *record);
const eco_cover *eco_cover_named(const char *name);

#define ECO_COVER_KEY(text)                                                                        \
  { "ground", ECO_TEXT, .doc = (text), .prose = true, .choices = eco_cover_names }

#endif
