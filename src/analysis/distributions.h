/* Quantiles of the distributions that intervals need. Each is the value that has the chance `below`
 * under it. For shapes of over 20,000, that must be 0.025 or 0.975. */
#ifndef ECO_ANALYSIS_DISTRIBUTIONS_H
#define ECO_ANALYSIS_DISTRIBUTIONS_H

/* What a 95% interval leaves out at each end, and the normal distribution's point for that. */
#define ECO_TAIL 0.025
#define ECO_NORMAL_POINT 1.959963984540054

double eco_gamma_quantile(double below, double shape);
double eco_beta_quantile(double below, double a, double b);

/* The likeliest shape of a gamma distribution, from its sample's mean and mean logarithm. Its scale
 * is then the mean over this. */
double eco_gamma_shape(double mean, double mean_log);

/* The point of Student's t that leaves 2.5% above it. `freedom` need not be whole. */
double eco_t_point(double freedom);

#endif
