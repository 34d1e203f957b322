/* The words of a storyboard's lines, and of the reasons for them. */
#ifndef ECO_MODULES_GUIDE_SPEECH_H
#define ECO_MODULES_GUIDE_SPEECH_H

#include "modules/guide/telling.h"

/* A stretch of plain text, or the name in a blank. A blank that is never closed has no length. */
typedef struct {
  const char *text;
  size_t length;
  bool is_blank;
} eco_piece;

eco_piece eco_next_piece(const char **at);
bool eco_piece_is(eco_piece piece, const char *blank);

typedef struct {
  char text[4 * ECO_MAX_SENTENCE];
  size_t used;
} eco_speech;

void eco_say_line(eco_speech *speech, const eco_story *story, const eco_told_story *about,
                  const eco_told_line *line);
void eco_say_word(eco_speech *speech, const eco_story *story, eco_word_id word);

/* The word whose blank the line's sentence begins with, or 0. */
eco_word_id eco_line_lead(const eco_story *story, const eco_told_line *line);

/* Whether the text begins with a capital letter. */
bool eco_stands_alone(const char *text);
uint32_t eco_small_letter(uint32_t code);
int eco_count_letters(const char *text);

/* No two lines of a tour have the same name. */
const char *eco_line_name(const eco_story *story, const eco_told_line *line, eco_region *region,
                          eco_error *error);
const char *eco_line_reason(const eco_story *story, const eco_told_story *about,
                            const eco_told_line *line, eco_region *region, eco_error *error);

#endif
