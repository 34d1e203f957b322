/* A study's `viability`: whether one species lasts, and what each run keeps for that report. */
#ifndef ECO_STUDY_VIABILITY_H
#define ECO_STUDY_VIABILITY_H

#include "study/study.h"

/* They come first among the study's outcomes. The last is there only with a `diversity`. */
enum { ECO_EXTINCT, ECO_TIME_TO_EXTINCTION, ECO_DIVERSITY_KEPT };

enum {
  ECO_MAX_MAP_SIDE = 100,
  ECO_MAX_ROUND_TIMES = 6,
  ECO_COUNTS_PER_ROUND_TIME = 20,
  ECO_MAX_COUNTS = ECO_MAX_ROUND_TIMES * ECO_COUNTS_PER_ROUND_TIME
};

typedef struct eco_viability {
  int species;
  int cells;       /* along the map's longer side */
  double from;     /* when `below` and `extinct` begin to apply, on the run's clock */
  bool from_given; /* if not, too few founders have until the end to build up */
  const eco_node *below_formula, *extinct_formula, *diversity_formula; /* each may be NULL */
  eco_query below, extinct, diversity;
} eco_viability;

/* What a run keeps besides its outcomes. Its times count from the end of the burn-in. It is stored
 * as it stands; see docs/formats.md. */
typedef struct {
  double span;          /* how long the run was to last; an estimate, for some that count steps */
  double interval;      /* between `counts`; 0 where the record is lacking */
  double width, height; /* of the world */
  int32_t band;         /* that the world's first layer ended at */
  int32_t last_count;
  int32_t counts[ECO_MAX_COUNTS];
  uint8_t occupied[(ECO_MAX_MAP_SIDE * ECO_MAX_MAP_SIDE + 7) / 8]; /* a bit for each cell */
} eco_viability_record;

extern const eco_table eco_viability_table;

/* Reads the key `viability`, and adds its outcomes. The study must have none yet. */
bool eco_viability_read(eco_study *study, const eco_record *record, eco_error *error);

/* What one of its outcomes can come to; or for the time, the condition that it waits for. */
eco_extent eco_viability_extent(const eco_study *study, int outcome);

/* The bytes of a record that are in use. It is 0 for a study with no `viability`. */
size_t eco_viability_record_size(const eco_study *study);

/* The map's cells are as near square as fits the world. They go row by row from the north-west. */
typedef struct {
  int columns, rows;
} eco_map_shape;

eco_map_shape eco_viability_map_shape(const eco_viability *viability, double width, double height);

#endif
