/* News: what happens in a world, as its guides hear of it. */
#ifndef ECO_ENGINE_NEWS_H
#define ECO_ENGINE_NEWS_H

#include "measure/summaries.h"
#include "story/story.h"

/* How one of the story's happenings is noticed. */
typedef struct {
  int event, species; /* or -1 */
  eco_query when, where[2];
  bool located; /* it has a `where` */
} eco_news_source;

/* Call it last, when all kinds of event and all measures are known. */
bool eco_news_build(eco_model *model);
bool eco_news_gather(eco_world *world, const bool *due, eco_error *error);

#endif
