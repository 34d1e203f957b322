/* Measured tracks as a page and as tables. */
#ifndef ECO_REPORT_TRACK_PAGE_H
#define ECO_REPORT_TRACK_PAGE_H

#include "analysis/movement.h"
#include "report/page.h"

/* What lengths and times are in, for people. */
const char *eco_tracks_length_unit(const eco_tracks *set);
const char *eco_tracks_time_unit(const eco_tracks *set);

/* In metres and seconds; empty for a name that it does not know. */
eco_digits eco_measure_unit_named(const char *name);

void eco_track_notes_write(eco_writer *out, const eco_tracks *set);
void eco_track_page(eco_writer *out, const eco_track_findings *findings);

/* animals.csv; and tracks.csv, with the arena's corner and each group's first time at 0. */
void eco_animals_write(eco_writer *out, const eco_track_findings *findings);
void eco_real_tracks_write(eco_writer *out, const eco_track_findings *findings);

#endif
