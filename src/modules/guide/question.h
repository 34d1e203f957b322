/* Finds what a knowledge base holds on a question in a visitor's own words. */
#ifndef ECO_MODULES_GUIDE_QUESTION_H
#define ECO_MODULES_GUIDE_QUESTION_H

#include "modules/guide/story.h"

enum { ECO_ANSWER_LENGTH = 3 };

typedef struct {
  int elements[ECO_ANSWER_LENGTH], count; /* the best first; none if she does not know */
  int referral;                           /* a profile that knows what she does not, or -1 */
} eco_answer;

bool eco_question_match(const eco_story *story, const eco_profile *profile, const char *question,
                        eco_answer *answer, eco_region *scratch, eco_error *error);

#endif
