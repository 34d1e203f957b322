/* The values of a design's conditions. Samples do not depend on the study's seeds, so more
 * replicates, or other seeds, go over the same points. */
#include <stdio.h>

#include "base/maths.h"
#include "base/number.h"
#include "base/random.h"
#include "study/design.h"

static double share_from(uint64_t key, int64_t counter) {
  return (double)(eco_combine(key, (uint64_t)counter) >> 11) / 9007199254740992.0;
}

/* Entry `index` of a random ordering of `count` things. A Feistel network orders the next power of
 * four, and is applied until it lands in range. */
static int64_t shuffled(uint64_t key, int64_t index, int64_t count) {
  int half = 1;
  while ((int64_t)1 << 2 * half < count) half++;
  uint64_t mask = ((uint64_t)1 << half) - 1, bits = (uint64_t)index;
  do {
    for (uint64_t round = 0; round < 8; round++)
      bits =
          (bits & mask) << half | (bits >> half ^ (eco_combine(key + round, bits & mask) & mask));
  } while (bits >= (uint64_t)count);
  return (int64_t)bits;
}

static double stratified(const eco_design *design, const eco_factor *factor, int64_t sample) {
  uint64_t key = eco_text_hash(factor->info->name);
  return ((double)shuffled(key, sample, design->samples) + share_from(~key, sample)) /
         (double)design->samples;
}

static uint64_t nth_prime(int number) {
  uint64_t prime = 2;
  for (uint64_t candidate = 3; number; candidate += 2) {
    uint64_t divisor = 3;
    while (divisor * divisor <= candidate && candidate % divisor) divisor += 2;
    if (divisor * divisor > candidate) prime = candidate, number--;
  }
  return prime;
}

/* Halton's sequence, which fills a cube more evenly than chance does. Each digit is scrambled by
 * the ones before it, so every point is still uniform, and large bases do not fall into lines. */
static double halton(int dimension, int64_t sample) {
  uint64_t base = nth_prime(dimension), key = base, rest = (uint64_t)sample;
  double share = 0, weight = 1;
  for (; weight > 1e-10; rest /= base) {
    weight /= (double)base;
    share +=
        weight *
        (double)((rest % base * (1 + eco_mix64(key) % (base - 1)) + eco_mix64(~key) % base) % base);
    key = eco_combine(key, rest % base);
  }
  return share;
}

static int64_t morris_turn(const eco_design *design, int64_t trajectory, int factor) {
  return 1 + shuffled(eco_combine(0, (uint64_t)trajectory), factor, design->factors.count);
}

/* A walk begins at a random level, and each factor moves by half the levels, up or else down. */
static double morris_share(const eco_design *design, int64_t condition, int factor) {
  int64_t length = design->factors.count + 1, trajectory = condition / length;
  int level =
      (int)(share_from(eco_text_hash(design->factors.items[factor].info->name), trajectory) *
            design->levels);
  if (condition % length >= morris_turn(design, trajectory, factor))
    level = (level + design->levels / 2) % design->levels;
  return level / (design->levels - 1.0);
}

int64_t eco_morris_move(const eco_design *design, int64_t trajectory, int factor, double *share) {
  const double *ends = design->factors.items[factor].values.items;
  int64_t after =
      trajectory * (design->factors.count + 1) + morris_turn(design, trajectory, factor);
  *share = (eco_design_value(design, after, factor) - eco_design_value(design, after - 1, factor)) /
           (ends[1] - ends[0]);
  return after;
}

static double share_of(const eco_design *design, int64_t condition, int factor) {
  const eco_factor *own = &design->factors.items[factor];
  if (design->kind == ECO_MORRIS) return morris_share(design, condition, factor);
  if (design->kind == ECO_LATIN_HYPERCUBE) return stratified(design, own, condition);
  int64_t length = design->factors.count + ECO_SOBOL_MIXED, which = condition % length;
  return halton(2 * factor + (which == ECO_SOBOL_B || which == ECO_SOBOL_MIXED + factor),
                condition / length);
}

double eco_factor_value_at(const eco_factor *factor, double share) {
  double least = factor->values.items[0], most = factor->values.items[1];
  if (factor->by_ratio)
    return fmin(fmax(least * eco_exp(share * eco_log(most / least)), least), most);
  return fmin(factor->info->whole ? floor(least + share * (most - least + 1))
                                  : least + share * (most - least),
              most);
}

double eco_factor_share_of(const eco_factor *factor, double value) {
  double least = factor->values.items[0], most = factor->values.items[1];
  return factor->by_ratio
             ? eco_log(value / least) / eco_log(most / least)
             : (value - least + 0.5 * factor->info->whole) / (most - least + factor->info->whole);
}

double eco_design_value(const eco_design *design, int64_t condition, int factor) {
  const eco_factor *own = &design->factors.items[factor];
  if (design->kind == ECO_CONDITIONS) return own->values.items[condition];
  if (design->kind == ECO_GRID) {
    for (int i = design->factors.count - 1; i > factor; i--)
      condition /= design->factors.items[i].values.count;
    return own->values.items[condition % own->values.count];
  }
  return eco_factor_value_at(own, share_of(design, condition, factor));
}

int eco_design_settings(const eco_design *design, int64_t condition, eco_setting *settings) {
  int count = 0;
  for (int i = 0; i < design->factors.count; i++)
    if (!design->factors.items[i].named || design->factors.items[i].named[condition])
      settings[count++] =
          (eco_setting){design->factors.items[i].parameter, eco_design_value(design, condition, i)};
  return count;
}

eco_label eco_factor_label(const eco_factor *factor, double value) {
  const eco_parameter *own = factor->declared;
  eco_label label;
  snprintf(label.text, sizeof label.text, "%s%s", eco_parameter_write(own, value, 10).text,
           own->written_scale == 1 ? "" : own->written_unit);
  return label;
}

eco_label eco_design_label(const eco_design *design, int64_t condition) {
  eco_label label = {"all"};
  if (design->kind != ECO_GRID) {
    snprintf(label.text, sizeof label.text, "%s",
             design->kind == ECO_CONDITIONS ? design->names.items[condition]
                                            : eco_integer_text(condition).text);
    return label;
  }
  size_t used = 0;
  for (int i = 0; i < design->factors.count && used < sizeof label.text; i++)
    used += (size_t)snprintf(
        label.text + used, sizeof label.text - used, "%s%s=%s", i ? " " : "",
        design->factors.items[i].info->name,
        eco_factor_label(&design->factors.items[i], eco_design_value(design, condition, i)).text);
  if (used >= sizeof label.text)
    snprintf(label.text, sizeof label.text, "%s", eco_integer_text(condition).text);
  return label;
}
