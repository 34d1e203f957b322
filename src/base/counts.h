/* Random counts, each from one uniform draw. What makes no sense gives what is not a number. */
#ifndef ECO_BASE_COUNTS_H
#define ECO_BASE_COUNTS_H

double eco_poisson(double mean, double share);
double eco_binomial(double trials, double chance, double share);

#endif
