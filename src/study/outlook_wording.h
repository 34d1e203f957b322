/* A species' outlook in words, for the terminal and the report alike. */
#ifndef ECO_STUDY_OUTLOOK_WORDING_H
#define ECO_STUDY_OUTLOOK_WORDING_H

#include "study/outlook.h"
#include "study/wording.h"

/* What counts as extinct, and what the times count from, as whole sentences. */
const char *eco_extinction_meaning(const eco_findings *findings, eco_region *region);

/* Such as "50 years". */
eco_digits eco_milestone_name(const eco_outlook *outlook, int milestone);

/* A share and its interval, such as "12%" and "8.1 to 17%". A dash stands for no value. */
eco_digits eco_percent_text(double share);
eco_remark eco_percent_interval_text(eco_estimate share);

/* The middle 90% of the runs' counts, such as "0 to 140". */
eco_remark eco_alive_range_text(const eco_milestone *milestone);

/* What the runs lack. It is empty when that is nothing. */
eco_remark eco_outlook_gaps(const eco_findings *findings, const eco_outlook *outlook);

#endif
