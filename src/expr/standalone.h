/* A program that runs with no world, on columns that its caller supplies. */
#ifndef ECO_EXPR_STANDALONE_H
#define ECO_EXPR_STANDALONE_H

#include "expr/program.h"
#include "expr/shared.h"

typedef struct {
  eco_program program;
  eco_shared shared;
  eco_frame frame; /* the caller sets its columns, results, keys and moment */
} eco_standalone;

/* Each result must pass eco_needs_no_world. Start it at zero, and close it even if this fails. */
bool eco_standalone_open(eco_standalone *own, eco_graph *graph, const eco_expr *results, int count);
void eco_standalone_close(eco_standalone *own, const eco_graph *graph);

static inline bool eco_standalone_run(eco_standalone *own, int rows) {
  own->frame.count = rows;
  return eco_program_run(&own->program, &own->frame);
}

#endif
