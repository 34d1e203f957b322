/* Measures of a group at one moment. */
#include "analysis/group.h"

#include "base/maths.h"

void eco_surveyor_free(eco_surveyor *surveyor) {
  eco_index_free(&surveyor->index, surveyor->allocator);
  eco_buffer_free(&surveyor->sorted, surveyor->allocator);
  eco_buffer_free(&surveyor->parents, surveyor->allocator);
}

double eco_polarisation(const eco_group *group) {
  double x = 0, y = 0;
  for (int i = 0; i < group->count; i++)
    x += (double)group->facing_x[i], y += (double)group->facing_y[i];
  return group->count ? fmin(sqrt(x * x + y * y) / group->count, 1) : (double)NAN;
}

/* On a torus, the mean is taken about the circular mean, so a group on the seam stays whole. */
static double centre_along(const float *at, int count, double wrap) {
  double cosines = 0, sines = 0, sum = 0;
  for (int i = 0; wrap > 0 && i < count; i++) {
    double angle = 2 * ECO_PI * (double)at[i] / wrap;
    cosines += eco_cos(angle), sines += eco_sin(angle);
  }
  double about = (eco_atan2(-sines, -cosines) / (2 * ECO_PI) + 0.5) * wrap;
  for (int i = 0; i < count; i++) sum += eco_shorter_way((double)at[i] - about, wrap);
  return about + sum / count;
}

double eco_milling(const eco_group *group) {
  if (group->count < 2) return (double)NAN;
  double wrap_x = (double)eco_wrap_x(group->space), wrap_y = (double)eco_wrap_y(group->space),
         sum = 0;
  double x = centre_along(group->x, group->count, wrap_x),
         y = centre_along(group->y, group->count, wrap_y);
  for (int i = 0; i < group->count; i++) {
    double dx = eco_shorter_way((double)group->x[i] - x, wrap_x),
           dy = eco_shorter_way((double)group->y[i] - y, wrap_y);
    double radius = sqrt(dx * dx + dy * dy);
    if (radius > 0)
      sum += (dx * (double)group->facing_y[i] - dy * (double)group->facing_x[i]) / radius;
  }
  return fmin(fabs(sum) / group->count, 1);
}

/* Gives the same group, in the surveyor's order; its count is 0 after an error. */
static eco_group sort_group(const eco_group *group, double reach, eco_surveyor *surveyor,
                            eco_error *error) {
  size_t count = (size_t)group->count;
  float *x =
      eco_buffer_reserve(&surveyor->sorted, surveyor->allocator, 2 * count, sizeof *x, error);
  if (!x) return (eco_group){0};
  eco_sorting sorting = {.x = group->x,
                         .y = group->y,
                         .count = group->count,
                         .reach = (float)reach,
                         .allocator = surveyor->allocator,
                         .simd = surveyor->simd};
  if (!eco_index_build(&surveyor->index, &sorting, error)) return (eco_group){0};
  if (!surveyor->index.moved) return *group;
  const int32_t *order = surveyor->index.order.data;
  for (size_t i = 0; i < count; i++) x[i] = group->x[order[i]], x[count + i] = group->y[order[i]];
  return (eco_group){.count = group->count, .x = x, .y = x + count, .space = group->space};
}

static double squared_gap(const eco_group *group, int a, int b) {
  double dx =
      eco_shorter_way((double)group->x[a] - (double)group->x[b], (double)eco_wrap_x(group->space));
  double dy =
      eco_shorter_way((double)group->y[a] - (double)group->y[b], (double)eco_wrap_y(group->space));
  return dx * dx + dy * dy;
}

static eco_window window_about(const eco_group *group, const eco_index *index, int i,
                               double range) {
  eco_bounds point = {group->x[i], group->x[i], group->y[i], group->y[i]};
  eco_window window;
  eco_index_window(index, group->space, point, (float)range, &window);
  return window;
}

/* The next in sorted order gives a first bound. The search then widens until it is sure. */
static double nearest_to(const eco_group *group, const eco_index *index, int i, double range) {
  double best = squared_gap(group, i, i ? i - 1 : 1), searched = 0;
  while (searched < sqrt(best)) {
    searched = fmin(fmax(range, 2 * searched), sqrt(best));
    eco_window window = window_about(group, index, i, searched);
    eco_run run;
    ECO_EACH_RUN(index, group->x, window, run, along, across) {
      for (int j = run.begin; j < run.end; j++) {
        double gap = squared_gap(group, i, j);
        best = j != i && gap < best ? gap : best;
      }
    }
  }
  return sqrt(best);
}

static double typical_spacing(const eco_group *group, eco_simd simd) {
  eco_chunk all;
  ECO_KERNEL(eco_find_bounds, simd)(group->x, group->y, group->count, &all);
  double width = (double)all.bounds.east - (double)all.bounds.west;
  double height = (double)all.bounds.north - (double)all.bounds.south;
  return fmax(sqrt(width * height / group->count), (width + height) / group->count);
}

double eco_nearest_distance(const eco_group *group, eco_surveyor *surveyor, eco_error *error) {
  if (group->count < 2) return (double)NAN;
  double spacing = typical_spacing(group, surveyor->simd), sum = 0;
  eco_group sorted = sort_group(group, spacing, surveyor, error);
  for (int i = 0; i < sorted.count; i++)
    sum += nearest_to(&sorted, &surveyor->index, i, spacing / 2);
  return sum / group->count;
}

static int root_of(int *parents, int i) {
  while (parents[i] != i) i = parents[i] = parents[parents[i]];
  return i;
}

double eco_group_count(const eco_group *group, double link, eco_surveyor *surveyor,
                       eco_error *error) {
  if (!(link >= 0)) return (double)NAN;
  eco_group sorted = sort_group(group, link, surveyor, error);
  int *parents = eco_buffer_reserve(&surveyor->parents, surveyor->allocator, (size_t)group->count,
                                    sizeof *parents, error);
  if (!parents) return (double)NAN;
  int groups = sorted.count;
  for (int i = 0; i < sorted.count; i++) parents[i] = i;
  for (int i = 0; i < sorted.count && groups > 1; i++) {
    eco_window window = window_about(&sorted, &surveyor->index, i, link);
    eco_run run;
    ECO_EACH_RUN(&surveyor->index, sorted.x, window, run, along, across) {
      for (int j = run.begin > i ? run.begin : i + 1; j < run.end; j++) {
        if (squared_gap(&sorted, i, j) > link * link) continue;
        int ours = root_of(parents, i), theirs = root_of(parents, j);
        groups -= ours != theirs;
        parents[theirs] = ours;
      }
    }
  }
  return groups;
}
