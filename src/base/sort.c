/* A radix sort from the top digit down, with about as many buckets as there are items. */
#include "base/sort.h"

#include <math.h>
#include <stdlib.h>

#include <string.h>

enum { FEW = 12, MOST_BUCKETS = 1024 };

static void sort_by_insertion(eco_keyed_row *items, int count) {
  for (int i = 1; i < count; i++) {
    eco_keyed_row item = items[i];
    int at = i;
    for (; at > 0 && items[at - 1].key > item.key; at--) items[at] = items[at - 1];
    items[at] = item;
  }
}

void eco_sort_rows(eco_keyed_row *items, eco_keyed_row *spare, int count) {
  if (count <= FEW) {
    sort_by_insertion(items, count);
    return;
  }
  uint32_t least = UINT32_MAX, most = 0, shift = 0;
  for (int i = 0; i < count; i++) {
    least = items[i].key < least ? items[i].key : least;
    most = items[i].key > most ? items[i].key : most;
  }
  uint32_t allowed = count < MOST_BUCKETS / 8 ? 8 * (uint32_t)count : MOST_BUCKETS;
  while ((most - least) >> shift >= allowed) shift++;
  uint32_t buckets = ((most - least) >> shift) + 1;

  int start[MOST_BUCKETS + 1], total = 0, fullest = 0;
  memset(start, 0, (buckets + 1) * sizeof *start);
  for (int i = 0; i < count; i++) start[(items[i].key - least) >> shift]++;
  for (uint32_t b = 0; b <= buckets; b++) {
    fullest = start[b] > fullest ? start[b] : fullest;
    start[b] = total += start[b];
  }
  for (int i = count - 1; i >= 0; i--) spare[--start[(items[i].key - least) >> shift]] = items[i];
  memcpy(items, spare, (size_t)count * sizeof *items);
  if (!shift) return;

  for (uint32_t b = 0; fullest > FEW && b < buckets; b++)
    if (start[b + 1] - start[b] > FEW)
      eco_sort_rows(items + start[b], spare, start[b + 1] - start[b]);
  sort_by_insertion(items, count); /* nothing is now more than FEW places from home */
}

static int ascending(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void eco_sort_values(double *values, int count) {
  if (count) qsort(values, (size_t)count, sizeof *values, ascending);
}

double eco_quantile(const double *sorted, int count, double share) {
  if (!count) return (double)NAN;
  double place = share * (count - 1);
  int below = (int)place;
  return below + 1 < count ? sorted[below] + (place - below) * (sorted[below + 1] - sorted[below])
                           : sorted[below];
}
