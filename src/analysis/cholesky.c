/* Cholesky's factor. */
#include "analysis/cholesky.h"

#include <stddef.h>

#define ALIASED 1e-11 /* of an unknown's own square, which is all that rounding would leave */

double eco_dot(const double *a, const double *b, int count) {
  double sum = 0;
  for (int i = 0; i < count; i++) sum += a[i] * b[i];
  return sum;
}

static double *row_of(eco_cholesky c, int row) { return c.factor + (size_t)row * (size_t)c.width; }

eco_cholesky eco_cholesky_of(double *matrix, int width) {
  eco_cholesky c = {width, matrix};
  for (int i = 0; i < width; i++)
    for (int j = 0; j <= i; j++) {
      double *own = &matrix[i * width + j], rest = *own - eco_dot(row_of(c, i), row_of(c, j), j);
      *own = j < i ? rest / row_of(c, j)[j] : rest > ALIASED * *own ? sqrt(rest) : (double)INFINITY;
    }
  return c;
}

void eco_cholesky_forwards(eco_cholesky c, double *x) {
  for (int i = 0; i < c.width; i++) x[i] = (x[i] - eco_dot(row_of(c, i), x, i)) / row_of(c, i)[i];
}

void eco_cholesky_solve(eco_cholesky c, double *x) {
  eco_cholesky_forwards(c, x);
  for (int i = c.width - 1; i >= 0; i--) {
    for (int j = i + 1; j < c.width; j++) x[i] -= row_of(c, j)[i] * x[j];
    x[i] /= row_of(c, i)[i];
  }
}
