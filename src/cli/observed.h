/* Real tracks, as `measure`, `compare` and `fit` all read them. */
#ifndef ECO_CLI_OBSERVED_H
#define ECO_CLI_OBSERVED_H

#include "cli/command.h"
#include "host/track_files.h"

#define CLI_TRACK_OPTIONS                                                                          \
  {"fps", "N", .doc = "Frames a second, for a file that counts frames"},                           \
      {"scale", "METRES_PER_UNIT", .doc = "How long one of the file's units is"},                  \
      {"point", "NAME", .doc = "The body point that stands for the animal"},                       \
      {"min-likelihood", "P", .doc = "Less likely points count as missing"},                       \
      {"arena", "X0,Y0,X1,Y1",                                                                     \
       .doc = "Its south-west and north-east corners, in the file's coordinates"},                 \
      {"round", .doc = "The arena is the circle inside those"},                                    \
      {"zone", "NAME=X0,Y0,X1,Y1", "A box to time; or NAME=X,Y,RADIUS for a circle", true},        \
      {"margin", "LENGTH", .doc = "How near is by the wall (default: a tenth of the arena)"},      \
      {"pause-speed", "SPEED", .doc = "How slow a pause is (default: a fifth of the mean speed)"}, \
      {"min-pause", "TIME", .doc = "The shortest pause (default: 0.5 s, or 10 frames)"},           \
      {"keep-jumps", .doc = "Keep lone fixes that leap far away and straight back"},               \
      {"max-speed", "SPEED", .doc = "Remove jumps that are faster than this"},                     \
      {"smooth", "TIME", .doc = "Take a moving mean over this long"},                              \
      {"resample", "TIME", .doc = "Take a sample this often"},                                     \
      {"x", "COLUMN", .doc = "The column of x, when the file leaves doubt"},                       \
      {"y", "COLUMN", .doc = "That of y"},                                                         \
      {"id", "COLUMN,...", .doc = "Those that tell animals apart; `none` for one animal"},         \
      {"time-column", "COLUMN", .doc = "That of times; `none` if each row is a frame"},            \
      {"time-unit", "UNIT",                                                                        \
       .doc = "What its numbers are: s, ms, us, min, h, days, hhmm, hhmmss or mmss"},              \
      {"date-column", "COLUMN", .doc = "That of the dates that go with times of day"},             \
      {"crs", "EPSG:N|none",                                                                       \
       .doc = "The coordinate system of x and y; `none` for a plane, or the maps' own"},           \
      {"layer", "NAME=FILE",                                                                       \
       "A map to measure their use of; or NAME={...}, with the keys of a layer", true},            \
      {"torus", "W,H|none", .doc = "The sides of the torus that the tracks wrap round"},           \
      {"sensor", "NAME", .doc = "Read only the fixes of this kind of sensor, from Movebank"},      \
      {"frame-column", "COLUMN", .doc = "The column of frames, where there is none of times"},     \
      {"wide", .doc = "Each pair of x and y is an animal"},                                        \
      {"dates", "dmy|mdy|ymd", .doc = "Whether dates begin with the day, the month or the year"},  \
      {"species", "NAME", .doc = "Read only the rows of this species"}, {                          \
    "visible-only",                                                                                \
        .doc = "Rows that are marked as not visible count as missing, as they do without this"     \
  }

typedef struct {
  eco_region region;
  eco_tracks set;
  eco_track_method method;
  bool no_heading; /* that is why it failed */
} cli_observed;

/* Reads the operands from `first` up to `end`. With `in_metres`, it needs to know metres and
 * seconds. Free the region afterwards, even when this fails. */
bool cli_observed_read(cli_observed *observed, cli_call *call, int first, int end, bool in_metres,
                       eco_error *error);

/* Reads the options that say how to measure. cli_observed_read does this too. */
bool cli_observed_method(cli_observed *observed, cli_call *call, eco_error *error);

void cli_print_notes(const eco_tracks *set);

#endif
