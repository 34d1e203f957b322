/* ecotone tour */
#include <jansson.h>

#include "cli/command.h"
#include "cli/terminal.h"
#include "modules/guide/tour.h"
#include "modules/guide/tours.h"
#include "sim/world.h"

static const cli_option options[] = {
    {"guide", "PROFILE", .doc = "Who leads it; the default is the scenario's own"},
    {"seed", "N", .doc = "The seed; the default is 1"},
    {"time", "TIME", .doc = "Stop after this long, instead of after the scenario's duration"},
    {"ask", "QUESTION",
     "Ask this first, in your own words, or name a topic; several are asked in turn", true},
    {"interview", "PROFILE", .doc = "Put the questions to this character, and take no tour"},
    CLI_SET_OPTION,
    {"why", .doc = "Show the storyboard: each sentence with its gesture, effect and reason"},
    {"json", .doc = "Print a list of stops as JSON"},
    {0},
};

typedef struct {
  cli_call *call;
  eco_world *world;
  json_t *stops; /* or NULL, to print them */
  int written, asked;
  const char *question; /* that the next stop answers, or NULL */
  int answered;         /* how many stops there will be once the latest question has its answer */
} tour;

static const char *joined(eco_region *region, const char *before, const char *text,
                          eco_error *error) {
  return eco_region_format(region, error, "%s%s%s", before, *before ? " " : "", text);
}

static bool add_json(tour *t, const eco_stop *stop, eco_error *error) {
  json_t *lines = json_array();
  const char *remarks[2] = {"", ""};
  for (const eco_stop_line *line = stop->lines; line < stop->lines + stop->line_count; line++) {
    const char **remark = &remarks[json_array_size(lines) > 0];
    if (!*line->element)
      *remark = joined(&t->call->region, *remark, line->text, error);
    else if (json_array_append_new(
                 lines, json_pack("{ss ss ss ss ss ss ss*}", "element", line->element, "text",
                                  line->text, "attitude", line->attitude, "gesture", line->gesture,
                                  "effect", line->effect, "reason", line->reason, "artefact",
                                  *line->artefact ? line->artefact : NULL)))
      eco_out_of_memory(error);
  }
  return !json_array_append_new(
             t->stops, json_pack("{ss* ss sf sf ss so ss}", "question", t->question, "place",
                                 stop->place, "time", stop->time, "distance", stop->distance,
                                 "opening", remarks[0], "lines", lines, "closing", remarks[1])) ||
         eco_out_of_memory(error);
}

/* Prints the words, and breaks lines between them. Returns the column that it ends in. */
static int print_wrapped(const char *text, int column, eco_region *region, eco_error *error) {
  enum { WIDTH = 80 };
  while (*(text += strspn(text, " \n"))) {
    int length = (int)strcspn(text, " \n");
    if (column) putchar(column + length >= WIDTH ? '\n' : ' ');
    column = column && column + length < WIDTH ? column + 1 + length : length;
    cli_print(eco_region_format(region, error, "%.*s", length, text));
    text += length;
  }
  return column;
}

static void print_stop(const eco_stop *stop, const char *question, bool why, eco_error *error) {
  eco_region region = eco_region_make(NULL);
  cli_print(question ? eco_region_format(&region, error, "> %s", question)
                     : eco_region_format(&region, error, "[%.0f:%02.0f] %s", floor(stop->time / 60),
                                         floor(fmod(stop->time, 60)), stop->place));
  putchar('\n');
  int column = 0;
  for (const eco_stop_line *line = stop->lines; line < stop->lines + stop->line_count; line++) {
    column = print_wrapped(line->text, column, &region, error);
    if (!why) continue;
    if (*line->element) {
      printf("\n    ");
      cli_print(eco_region_format(&region, error, "%s: %s; %s; effect %s; %s", line->element,
                                  line->attitude, line->gesture, line->effect, line->reason));
    }
    putchar('\n'), column = 0;
  }
  printf(why ? "\n" : "\n\n");
  eco_region_free(&region);
}

static void write_stop(tour *t, const eco_stop *stop, eco_error *error) {
  if (t->stops)
    add_json(t, stop, error);
  else
    print_stop(stop, t->question, cli_value(t->call, "why"), error);
  t->question = NULL;
}

/* The question of that number, made fit to print; or NULL. */
static const char *question_of(tour *t, int number, eco_error *error) {
  const char *given = cli_nth(t->call, "ask", number);
  char *copy = given ? ECO_NEW(&t->call->region, char, strlen(given) + 1, error) : NULL;
  if (copy) eco_text_make_printable(memcpy(copy, given, strlen(given) + 1));
  return copy;
}

static bool is_topic(const eco_model *model, const char *text) {
  for (int i = 0; eco_model_topic(model, i); i++)
    if (eco_same_ignoring_case(eco_model_topic(model, i), text)) return true;
  return false;
}

/* Writes each stop as she begins it, so that none is lost if she dies. */
static bool keep_up(tour *t, eco_error *error) {
  eco_tour now = eco_world_tour(t->world);
  eco_stop stop;
  for (; t->written < now.stop_count - now.walking &&
         eco_world_tour_stop(t->world, t->written, &stop, error);
       t->written++)
    write_stop(t, &stop, error);
  const char *topic = cli_nth(t->call, "ask", t->asked);
  bool in_story = now.line >= 0 && !eco_world_tour_choice(t->world, now.stop_count - 1).answer;
  if (!topic || t->answered > t->written || in_story || eco_failed(error))
    return !eco_failed(error);
  if (!is_topic(t->world->model, topic)) t->question = question_of(t, t->asked, error);
  t->asked++;
  if (t->question ? eco_world_question_guide(t->world, t->question, error)
                  : eco_world_ask_guide(t->world, topic, error))
    t->answered = t->written + 1;
  else if (t->written && error->status == ECO_BAD_INPUT)
    cli_report("warning", error), eco_error_clear(error);
  return !eco_failed(error);
}

static void warn_of_closed_places(eco_world *world, eco_region *region, eco_error *error) {
  const eco_story *story = eco_story_of(&world->model->plan);
  double *distances = ECO_NEW(region, double, story->places.count, error);
  if (!distances || !eco_tour_distances(world, distances, error)) return;
  for (int i = 0; i < story->places.count; i++)
    if (!isfinite(distances[i]))
      fprintf(stderr,
              "ecotone: warning: the guide finds no way to `%s` from where she starts; if there is "
              "a narrow one, give her brain a smaller `cell`\n",
              eco_name_of(story, story->places.items[i].name));
}

static bool walk(tour *t, eco_error *error) {
  const struct eco_model *model = t->world->model;
  const char *profile = cli_value(t->call, "guide");
  double until = eco_world_about(t->world).duration;
  if (!profile)
    profile = eco_guiding_of(&model->plan)
                  ? eco_model_profile(model, eco_guiding_of(&model->plan)->profile)->name
                  : "";
  if (!cli_time(t->call, "time", &until, error) ||
      !eco_world_choose_guide(t->world, profile, error))
    return false;
  warn_of_closed_places(t->world, &t->call->region, error);
  while (keep_up(t, error) && (!eco_world_tour(t->world).finished || t->question) &&
         !eco_world_reached(t->world, until))
    if (!eco_world_step(t->world, error)) return false;
  eco_tour end = eco_world_tour(t->world);
  if (end.profile < 0)
    fprintf(stderr, "ecotone: warning: the tour ends here, since the guide has died or left\n");
  if (!t->written && end.walking)
    fprintf(stderr,
            "ecotone: warning: the run ended before her first stop; give it a longer --time\n");
  return !eco_failed(error);
}

static bool interview(tour *t, eco_error *error) {
  eco_stop reply;
  if (!cli_nth(t->call, "ask", 0))
    return eco_reject(error, ECO_NOWHERE, "an interview needs a question; give one with --ask");
  while ((t->question = question_of(t, t->asked++, error)) &&
         eco_world_interview(t->world, cli_value(t->call, "interview"), t->question, &reply, error))
    write_stop(t, &reply, error);
  return !eco_failed(error);
}

static int run_tour(cli_call *call, eco_error *error) {
  eco_model *model =
      cli_either(call, "why", "json", error) && cli_either(call, "guide", "interview", error)
          ? cli_load(call, cli_value(call, NULL), error)
          : NULL;
  eco_world_options settings;
  tour t = {call, .stops = cli_value(call, "json") ? json_array() : NULL};
  if (model && cli_world_options(call, model, &settings, error))
    t.world = eco_world_create(model, &settings, error);
  if (t.world && (cli_value(call, "interview") ? interview : walk)(&t, error) && t.stops)
    json_dumpf(t.stops, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(7)), putchar('\n');
  json_decref(t.stops);
  eco_world_destroy(t.world);
  eco_model_destroy(model);
  return 0;
}

const cli_command cli_tour = {
    "tour", "NAME|FILE", "Follow a guide, and print what she tells", 1, 1, options, run_tour};
