/* Releases: putting new agents into the world, at the start or from the timeline. */
#ifndef ECO_PARTS_LIFE_RELEASE_H
#define ECO_PARTS_LIFE_RELEASE_H

#include "parts/life/assignments.h"
#include "state/state.h"

/* One entry of a list of places. All its values are shared. */
typedef struct {
  eco_assignments values;  /* x, y, and any traits and drives */
  eco_expr heading, speed; /* or ECO_ABSENT */
} eco_listed_agent;

typedef struct {
  int species;
  eco_site site;
  eco_expr count;
  eco_program position; /* gives x, y, and whether the place is unfit to stand in */
  eco_program motion;   /* gives the velocity, then the way it faces */
  ECO_LIST(eco_listed_agent) list;
  eco_program *starters; /* by column; one with no code leaves it to the species' own. Or NULL */
  bool counted;          /* the placement gives a count of its own */
  bool insists;          /* it fails where no fit place is found, with the guard `no_place` */
  int no_place;
  const float *point; /* for a release at points from outside: x and y of each */
  int point_count;    /* or 0, to go by `count` */
} eco_release;

extern const eco_table eco_place_table;

#define ECO_COUNT_KEY(doc, how_known)                                                              \
  {                                                                                                \
    "count", ECO_EXPRESSION,                                                                       \
        doc " It is rounded to a whole number. With a `list` or a `table` of places, the default " \
            "is its length.",                                                                      \
        .reach = (how_known), .dimension = ECO_PLAIN, .range = ECO_BETWEEN(0, ECO_MAX_AGENTS)      \
  }

typedef struct {
  eco_species *species;
  const eco_scope *at_birth;
  eco_expr top_speed;
} eco_newcomer;

/* `reader` is on a record with the key `count`; `place` may be NULL. */
bool eco_release_build(eco_release *release, eco_plan *plan, eco_newcomer newcomer,
                       const eco_reader *reader, const eco_node *place);

/* A release of one, which lacks only its `point`. */
bool eco_release_build_one(eco_release *release, eco_plan *plan, eco_newcomer newcomer,
                           const eco_reader *reader);

/* Adds the agents after the last row. If it fails, the population is as it was. */
bool eco_release_agents(const eco_release *release, eco_state *state, eco_error *error);

/* Takes agents that are there already to its places. */
bool eco_release_move(const eco_release *release, eco_state *state, const int32_t *rows, int count,
                      eco_error *error);

/* Where one of the species would stand, if it were put there; and whether it could not. */
eco_vector eco_standing_place(eco_plan *plan, const eco_species *species, eco_vector at,
                              eco_expr *unfit);

/* Says that the world would have `total` agents, which is past the limit. */
bool eco_refuse_crowd(eco_site site, int64_t total, eco_status status, eco_error *error);

/* Checks the limits, reserves rows for `count` more of the species, and gives them their tags. */
bool eco_make_room(eco_state *state, int species, int count, eco_site site, eco_error *error);

/* Whether a layer has no data there, or it is in a zone that is walled against the species. */
eco_expr eco_is_ruled_out_by_maps(eco_plan *plan, const eco_species *species, eco_vector at);

#endif
