/* Makes gametes. Crossovers and mutations are rare, so it draws the distance to the next. */
#include "base/maths.h"
#include "base/random.h"
#include "parts/life/genes.h"
#include "state/references.h"

enum {
  MOST_WORDS = ECO_MAX_LOCI / ECO_LOCI_IN_A_WORD,
  AS_GOOD_AS_UNLINKED = 700 /* centimorgans */
};

typedef struct {
  const eco_state *state;
  uint64_t draws;
  bool second; /* whether the latest locus came from the parent's second copy */
} meiosis;

static uint64_t next_bits(meiosis *m) { return eco_mix64(m->draws += 0x9e3779b97f4a7c15U); }
static double next_wait(meiosis *m) { return -eco_log(eco_random_share(next_bits(m))); }

static double centimorgans(const meiosis *m, eco_expr distance) {
  return distance == ECO_ABSENT ? (double)INFINITY : eco_shared_value(m->state, distance);
}

/* Sets the bits of the loci that come from the parent's second copy. */
static void recombine(meiosis *m, const eco_genes *own, uint32_t *second) {
  double spacing = centimorgans(m, own->spacing), gap = centimorgans(m, own->gap);
  m->second ^= gap < AS_GOOD_AS_UNLINKED
                   ? eco_random_share(next_bits(m)) < (1 - eco_exp(-gap / 50)) / 2
                   : next_bits(m) >> 63;
  bool linked = spacing < AS_GOOD_AS_UNLINKED;
  for (int word = 0; word < own->words; word++)
    second[word] = linked ? 0U - m->second : (uint32_t)next_bits(m);
  second[0] = (second[0] & ~1U) | m->second;
  double at = 0;
  while (linked && spacing > 0 && (at += next_wait(m) * 100 / spacing) < own->loci - 1) {
    int locus = (int)at + 1, word = locus / ECO_LOCI_IN_A_WORD;
    second[word] ^= UINT32_MAX << locus % ECO_LOCI_IN_A_WORD;
    while (++word < own->words) second[word] = ~second[word];
  }
  m->second = second[own->words - 1] >> (own->loci - 1) % ECO_LOCI_IN_A_WORD & 1;
}

static void mutate(meiosis *m, const eco_genes *own, uint32_t *words) {
  double chance = eco_shared_value(m->state, own->mutation), at = -1;
  if (chance <= 0) return;
  double rate = chance < 1e-9 ? chance : -eco_log(1 - chance);
  while ((at += 1 + floor(next_wait(m) / rate)) < own->loci)
    words[(int)at / ECO_LOCI_IN_A_WORD] ^= 1U << (int)at % ECO_LOCI_IN_A_WORD;
}

/* `side` is 0 for the copy from the mother, and 1 for that from the father. */
static void pass_on(meiosis *m, const eco_genes *own, const eco_newborn *young, int number,
                    int side) {
  const eco_population *all = &m->state->populations[young->species];
  uint32_t second[MOST_WORDS] = {0}, words[MOST_WORDS] = {0};
  if (young->sire) recombine(m, own, second);
  for (int word = 0; word < own->words; word++) {
    int column = own->first + 2 * word;
    uint32_t copies[2];
    for (int i = 0; i < 2; i++)
      copies[i] = eco_bits_of(all, side && young->sire ? young->sire[column + i]
                                                       : column + i)[young->mothers[number]];
    words[word] =
        young->sire ? (copies[0] & ~second[word]) | (copies[1] & second[word]) : copies[side];
  }
  mutate(m, own, words);
  for (int word = 0; word < own->words; word++)
    eco_bits_of(all, own->first + 2 * word + side)[young->first + number] = words[word];
}

void eco_genome_pass_on(const eco_genome *genome, const eco_state *state, eco_newborn young) {
  uint64_t key = eco_substream(eco_random_moment(state->seed, state->clock.tick), "meiosis");
  for (int i = 0; i < young.count; i++) {
    meiosis m = {state,
                 eco_combine(key, eco_tags(&state->populations[young.species])[young.first + i]),
                 false};
    for (int side = 0; side < 2; side++)
      for (int set = 0; set < genome->all.count; set++)
        pass_on(&m, &genome->all.items[set], &young, i, side);
  }
}
