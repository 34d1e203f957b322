/* Linear equations whose matrix is symmetric and has no negative eigenvalue, as those of least
 * squares and of Newton's method have. Matrices are row by row. */
#ifndef ECO_ANALYSIS_CHOLESKY_H
#define ECO_ANALYSIS_CHOLESKY_H

#include <math.h>
#include <stdbool.h>

typedef struct {
  int width;
  double *factor; /* its lower triangle */
} eco_cholesky;

double eco_dot(const double *a, const double *b, int count);

/* Works in place, and reads only the lower triangle. */
eco_cholesky eco_cholesky_of(double *matrix, int width);

/* An unknown that adds nothing to those before it is solved as 0. */
static inline bool eco_is_aliased(eco_cholesky c, int unknown) {
  return isinf(c.factor[unknown * c.width + unknown]);
}

/* Each turns a right-hand side into a solution: with the factor alone, or the whole matrix. */
void eco_cholesky_forwards(eco_cholesky c, double *x);
void eco_cholesky_solve(eco_cholesky c, double *x);

#endif
