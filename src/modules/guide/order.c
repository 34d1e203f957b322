/* Orders a story: causes before effects, like subjects together, and the chosen element as late as
 * its effects allow. Section 3.3. An answer, or the opening of a tour, has that as early as its
 * causes allow. */
#include "modules/guide/telling.h"

/* Sets a bit in `before[j]` for each pick that leads to pick j, even through elements left out. */
static bool trace_causes(const eco_occasion *o, const eco_story_draft *draft, unsigned *before) {
  const eco_story *story = o->story;
  uint8_t *reached = ECO_NEW(o->scratch, uint8_t, story->elements.count, o->error);
  ECO_LIST(int) open = {0};
  int highest = 0;
  for (int i = 0; i < draft->count; i++) {
    int rank = story->elements.items[draft->picks[i].element].rank;
    if (rank > highest) highest = rank;
  }
  for (int i = 0; reached && i < draft->count; i++) {
    (void)ECO_APPEND(o->scratch, open, o->error, draft->picks[i].element);
    while (open.count) {
      int from = open.items[--open.count];
      ECO_EACH_LINK(effect, story->later, from)
      if (reached[*effect] != i + 1 && story->elements.items[*effect].rank <= highest &&
          ECO_APPEND(o->scratch, open, o->error, *effect))
        reached[*effect] = (uint8_t)(i + 1);
    }
    for (int j = 0; j < draft->count; j++)
      before[j] |= (unsigned)(reached[draft->picks[j].element] == i + 1) << i;
  }
  return !eco_failed(o->error);
}

static bool same_subject(const eco_pick *a, const eco_pick *b) {
  return a->fact.terms[0] && a->fact.terms[0] == b->fact.terms[0];
}

bool eco_story_order(const eco_occasion *o, eco_story_draft *draft) {
  unsigned before[ECO_MAX_GRANULARITY] = {0}, placed = 0;
  if (!trace_causes(o, draft, before)) return false;
  eco_pick ordered[ECO_MAX_GRANULARITY];
  const eco_pick *picks = draft->picks, *climax = picks;
  bool leads = draft->about.asked || climax->element == o->story->opening;
  for (int count = 0, last = -1; count < draft->count; count++) {
    int best = 0, most = -1;
    for (int i = !leads; i < draft->count; i++) {
      if (placed >> i & 1 || before[i] & ~placed) continue;
      int fit = 8 * (last >= 0 && same_subject(&picks[i], &picks[last])) +
                4 * !same_subject(&picks[i], climax) + 2 * (last >= 0 && before[i] >> last & 1) +
                !(before[0] >> i & 1);
      if (leads) fit = 0;
      if (fit > most) best = i, most = fit;
    }
    ordered[count] = picks[last = best];
    placed |= 1U << best;
  }
  memcpy(draft->picks, ordered, (size_t)draft->count * sizeof *ordered);
  return true;
}
