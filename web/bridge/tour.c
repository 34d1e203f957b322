/* The guide's tour as JSON. src/engine/types.ts has the same shapes. */
#include "modules/guide/choice.h"
#include "reply.h"

static void describe_line(eco_stop_line line) {
  OBJECT(NULL) {
    TEXT(line, element), TEXT(line, text), TEXT(line, attitude), TEXT(line, gesture);
    TEXT(line, effect), TEXT(line, reason), TEXT(line, artefact);
  }
}

static void describe_stop(eco_stop stop, eco_stop_choice choice) {
  OBJECT(NULL) {
    TEXT(stop, place), NUMBER(stop, time), NUMBER(stop, distance);
    TEXT(choice, rival), TEXT(choice, rival_place), NUMBER(choice, rival_score),
        FLAG(choice, answer);
    LIST("scores") for (int i = 0; i < ECO_SCORES; i++) json_number(NULL, choice.scores[i]);
    LIST("lines") for (int i = 0; i < stop.line_count; i++) describe_line(stop.lines[i]);
  }
}

static void describe_place(eco_place_info place) {
  OBJECT(NULL) { TEXT(place, name), TEXT(place, title), NUMBER(place, x), NUMBER(place, y); }
}

bool LAB_EXPORT(lab_interview)(eco_world *world, const char *profile, const char *question,
                               eco_error *error) {
  eco_stop reply;
  if (!eco_world_interview(world, profile, question, &reply, error)) return false;
  reply_clear();
  LIST(NULL) for (int i = 0; i < reply.line_count; i++) describe_line(reply.lines[i]);
  return true;
}

/* It gives the stops from `first` on. */
void LAB_EXPORT(lab_describe_tour)(eco_world *world, int first, eco_error *error) {
  eco_tour tour = eco_world_tour(world);
  eco_place_info place;
  eco_stop stop;
  if (first > tour.stop_count) first = tour.stop_count;
  reply_clear();
  OBJECT(NULL) {
    NUMBER(tour, profile), NUMBER(tour, species), NUMBER(tour, id), NUMBER(tour, line);
    FLAG(tour, walking), FLAG(tour, finished), json_number("first", first);
    LIST("places")
    for (int i = 0; eco_world_tour_place(world, i, &place, error); i++) describe_place(place);
    LIST("stops")
    for (int i = first; eco_world_tour_stop(world, i, &stop, error); i++)
      describe_stop(stop, eco_world_tour_choice(world, i));
  }
}
