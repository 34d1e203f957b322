/* A finding in words, for the terminal and the report alike: in its unit, and with what is lacking.
 */
#ifndef ECO_STUDY_WORDING_H
#define ECO_STUDY_WORDING_H

#include "study/findings.h"

typedef struct {
  char suffix[16]; /* such as " years"; or empty */
  double size;     /* in metres, seconds and radians */
} eco_shown_unit;

/* One outcome has one unit throughout a study. */
eco_shown_unit eco_unit_shown(const eco_findings *findings, const eco_finding *found);
eco_estimate eco_estimate_shown(const eco_findings *findings, const eco_finding *found);

typedef struct {
  char text[384];
} eco_remark;

/* `between` goes before it, unless the remark is empty. */
ECO_PRINTF(3) void eco_remark_add(eco_remark *remark, const char *between, const char *format, ...);

/* Such as "4.2 years (3.1 to 5.6)". */
eco_remark eco_finding_text(const eco_findings *findings, const eco_finding *found);

/* Such as "only 8 of 50 runs have a value". It is empty when nothing is lacking. */
eco_remark eco_finding_gaps(const eco_findings *findings, const eco_finding *found);

/* Takes in the gaps of one more finding, for a picture of several. Start `all` at zero. */
void eco_finding_pool_gaps(eco_finding *all, const eco_finding *one);

#define ECO_ONE_SEED_NOTE                                                                          \
  "Every sample has the same one seed, so an outcome that depends on the seed has no interval; "   \
  "add replicates."

#endif
