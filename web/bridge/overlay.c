/* An overlay as JSON, packed so that thousands of strokes a frame are cheap. */
#include <string.h>

#include "reply.h"

enum { MOST_STROKES = 30000, MOST_KINDS = 32 };

typedef struct {
  eco_stroke kinds[MOST_KINDS]; /* one of each label */
  int kind_count, count;
  float strokes[MOST_STROKES][8]; /* as `Overlay` in src/engine/types.ts has them */
} gathering;

static void gather(void *context, const eco_stroke *s) {
  gathering *g = context;
  int kind = 0;
  while (kind < g->kind_count && strcmp(g->kinds[kind].label, s->label) != 0) kind++;
  if (kind == MOST_KINDS || g->count == MOST_STROKES) return;
  if (kind == g->kind_count) g->kinds[g->kind_count++] = *s;
  const double values[] = {
      kind, (double)(s->owner % 1024), s->x, s->y, s->to_x, s->to_y, s->size, s->faded};
  for (int i = 0; i < 8; i++) g->strokes[g->count][i] = (float)values[i];
  g->count++;
}

/* `owner` is negative for anyone. */
void LAB_EXPORT(lab_overlay)(const eco_world *world, int index, double owner) {
  static const char *const shapes[] = {
      [ECO_BOX] = "box", [ECO_LINE] = "line", [ECO_DOT] = "dot", [ECO_RING] = "ring"};
  static gathering g;
  g.kind_count = g.count = 0;
  eco_world_overlay(world, index, owner < 0 ? ECO_ANYONE : (uint64_t)owner, gather, &g);
  reply_clear();
  json_open(NULL, '{');
  json_number("address", (uintptr_t)g.strokes), json_number("count", g.count);
  json_open("kinds", '[');
  for (const eco_stroke *kind = g.kinds; kind < g.kinds + g.kind_count; kind++) {
    json_open(NULL, '{');
    json_text("shape", shapes[kind->shape]), json_text("label", kind->label),
        json_text("colour", kind->colour ? kind->colour : "");
    json_close('}');
  }
  json_close(']'), json_close('}');
}
