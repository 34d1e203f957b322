/* What a client that is a game asks for; see ecotone/game.h. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "ecotone/game.h"
#include "remote/session.h"
#include "sim/figures.h"

/* The lists of a request about many agents. Any of them may be NULL. */
typedef struct {
  const char *name;
  json_t *ids, *points, *values;
} lists;

typedef struct {
  int species;
  size_t count;
  uint64_t *ids;
  eco_position *points;
  double *values;
} many;

static bool read_number(const eco_request *r, const json_t *list, size_t i, const char *key,
                        double *value) {
  *value = json_number_value(json_array_get(list, i));
  return json_is_number(json_array_get(list, i)) ||
         ECO_REFUSE(r, "`%s` must be a list of numbers", key);
}

static bool read_many(const eco_request *r, lists given, many *m) {
  json_t *first = given.ids ? given.ids : given.points, *second = given.values   ? given.values
                                                                  : given.points ? given.points
                                                                                 : first;
  *m = (many){eco_model_find_species(r->server->model, given.name, r->error),
              .count = json_array_size(first)};
  if (m->species < 0 || !eco_request_check_list(r, given.ids, "ids", JSON_INTEGER)) return false;
  if (!json_is_array(second) || json_array_size(second) != m->count)
    return ECO_REFUSE(r, "its lists must be of one length");
  m->ids = ECO_NEW(r->region, uint64_t, m->count + 1, r->error);
  m->points = ECO_NEW(r->region, eco_position, m->count + 1, r->error);
  m->values = ECO_NEW(r->region, double, m->count + 1, r->error);
  for (size_t i = 0; i < m->count && !eco_failed(r->error); i++) {
    if (given.ids)
      eco_request_check_free(r, m->ids[i] =
                                    (uint64_t)json_integer_value(json_array_get(given.ids, i)));
    if (given.values) read_number(r, given.values, i, "values", &m->values[i]);
    if (given.points)
      eco_request_unpack(r, json_array_get(given.points, i), "[x, y]", "[FF]", &m->points[i].x,
                         &m->points[i].y);
  }
  return !eco_failed(r->error);
}

static bool write_values(const eco_request *r) {
  const char *column;
  lists given = {0};
  many m;
  return eco_request_unpack(r, r->message, "{type, species, column, ids, values}", "{ss ss so so}",
                            "species", &given.name, "column", &column, "ids", &given.ids, "values",
                            &given.values) &&
         read_many(r, given, &m) &&
         eco_world_write(r->server->world, m.species, column, m.ids, m.values, m.count, r->error) &&
         eco_request_agree(r, "write");
}

static bool add_many(const eco_request *r) {
  lists given = {0};
  many m;
  if (!eco_request_unpack(r, r->message, "{type, species, points}", "{ss so}", "species",
                          &given.name, "points", &given.points) ||
      !read_many(r, given, &m) || !eco_request_check_whole_free(r, m.species) ||
      !eco_world_add_many(r->server->world, m.species, m.points, m.count, m.ids, r->error))
    return false;
  json_t *ids = json_array();
  for (size_t i = 0; i < m.count; i++)
    json_array_append_new(ids, json_integer((json_int_t)m.ids[i]));
  return eco_request_reply(
      r, json_pack("{ss ss so}", "type", "added", "species", given.name, "ids", ids));
}

static bool move_many(const eco_request *r) {
  lists given = {0};
  many m;
  return eco_request_unpack(r, r->message, "{type, species, ids, points}", "{ss so so}", "species",
                            &given.name, "ids", &given.ids, "points", &given.points) &&
         read_many(r, given, &m) &&
         eco_world_move_many(r->server->world, m.species, m.ids, m.points, m.count, r->error) &&
         eco_request_agree(r, "move_many");
}

static bool remove_many(const eco_request *r) {
  lists given = {0};
  many m;
  return eco_request_unpack(r, r->message, "{type, species, ids}", "{ss so}", "species",
                            &given.name, "ids", &given.ids) &&
         read_many(r, given, &m) &&
         eco_world_remove_many(r->server->world, m.species, m.ids, m.count, r->error) &&
         eco_request_agree(r, "remove_many");
}

static bool call(const eco_request *r) {
  const char *name;
  eco_position at;
  double meaning = 1;
  return eco_request_unpack(r, r->message, "{type, call, x, y, meaning}", "{ss sF sF s?F}", "call",
                            &name, "x", &at.x, "y", &at.y, "meaning", &meaning) &&
         eco_world_call(r->server->world, name, at, meaning, r->error) &&
         eco_request_agree(r, "call");
}

static bool exude(const eco_request *r) {
  const char *name;
  eco_position at;
  double amount;
  return eco_request_unpack(r, r->message, "{type, signal, x, y, amount}", "{ss sF sF sF}",
                            "signal", &name, "x", &at.x, "y", &at.y, "amount", &amount) &&
         eco_world_exude(r->server->world, name, at, amount, r->error) &&
         eco_request_agree(r, "exude");
}

/* One that is past an int is as wrong as the last int is. */
static int held(json_int_t number) {
  return number < 0 ? -1 : number > INT32_MAX ? INT32_MAX : (int)number;
}

static bool set_wall(const eco_request *r) {
  json_int_t number;
  int opaque = true;
  eco_wall_info w = {0};
  if (!eco_request_unpack(r, r->message,
                          "{type, number, along: [[x, y], [x, y]], thickness, opaque}",
                          "{sI s?[[FF][FF]] s?F s?b}", "number", &number, "along", &w.x, &w.y,
                          &w.to_x, &w.to_y, "thickness", &w.thickness, "opaque", &opaque))
    return false;
  w.opaque = opaque, w.standing = json_object_get(r->message, "along");
  return eco_world_set_wall(r->server->world, held(number), &w, r->error) &&
         eco_request_agree(r, "wall");
}

static bool set_heights(const eco_request *r) {
  json_int_t column, row;
  json_t *rows;
  if (!eco_request_unpack(r, r->message, "{type, column, row, heights}", "{sI sI so}", "column",
                          &column, "row", &row, "heights", &rows))
    return false;
  size_t up = json_array_size(rows), across = json_array_size(json_array_get(rows, 0));
  bool even = across;
  for (size_t i = 0; i < up; i++) even &= json_array_size(json_array_get(rows, i)) == across;
  if (!even) return ECO_REFUSE(r, "`heights` must be a list of rows of one length");
  float *heights = ECO_NEW(r->region, float, up *across, r->error);
  double value;
  for (size_t i = 0;
       heights && i < up * across &&
       read_number(r, json_array_get(rows, i / across), i % across, "heights", &value);
       i++)
    heights[i] = (float)value;
  return !eco_failed(r->error) &&
         eco_world_set_heights(r->server->world, held(column), held(row),
                               (eco_cells){(int)across, (int)up, .levels = heights}, r->error) &&
         eco_request_agree(r, "heights");
}

static const char digits[] = "0123456789abcdef";

static bool add_in_hexadecimal(void *text, const char *bytes, size_t size) {
  for (size_t i = 0; i < size; i++)
    if (!eco_pile_add(text, (char[]){digits[(unsigned char)bytes[i] >> 4], digits[bytes[i] & 15]},
                      2))
      return false;
  return ((eco_pile *)text)->size < ECO_MAX_MESSAGE - 100;
}

/* Where it would take an agent that some client has claimed, it is refused. */
static bool check_unclaimed(const eco_request *r, eco_position from, eco_position to) {
  for (int species = 0; eco_model_species(r->server->model, species); species++) {
    size_t count = (size_t)eco_world_census(r->server->world, species).count;
    uint64_t *ids = ECO_NEW(r->region, uint64_t, count + 1, r->error);
    float *x = ECO_NEW(r->region, float, 2 * count + 1, r->error);
    if (!ids || !x || !eco_world_read_ids(r->server->world, species, ids, count, r->error) ||
        !eco_world_read(r->server->world, species, "x", x, count, r->error) ||
        !eco_world_read(r->server->world, species, "y", x + count, count, r->error))
      return false;
    for (size_t i = 0; i < count; i++)
      if (x[i] >= (float)from.x && x[i] <= (float)to.x && x[count + i] >= (float)from.y &&
          x[count + i] <= (float)to.y && eco_roster_find(&r->server->roster, ids[i]))
        return ECO_REFUSE(r, "agent %lld is in that box, and is claimed", (long long)ids[i]);
  }
  return true;
}

static bool park(const eco_request *r) {
  eco_position from, to;
  eco_pile text = {.allocator = &r->region->allocator};
  bool parked = eco_request_unpack(r, r->message, "{type, box: [[west, south], [east, north]]}",
                                   "{s[[FF][FF]]}", "box", &from.x, &from.y, &to.x, &to.y) &&
                check_unclaimed(r, from, to) &&
                eco_world_park(r->server->world, from, to, add_in_hexadecimal, &text, r->error) &&
                eco_request_reply(r, json_pack("{ss ss%}", "type", "parked", "parcel",
                                               text.buffer.data, text.size));
  if (text.size >= ECO_MAX_MESSAGE - 100)
    eco_error_clear(r->error),
        ECO_REFUSE(r, "that parcel would be too long for one line; park a smaller box");
  eco_buffer_free(&text.buffer, text.allocator);
  return parked;
}

static bool unpark(const eco_request *r) {
  const char *text;
  size_t length;
  if (!eco_request_unpack(r, r->message, "{type, parcel}", "{ss%}", "parcel", &text, &length))
    return false;
  if (length % 2 || strspn(text, digits) != length)
    return ECO_REFUSE(r, "`parcel` must be as `parked` gave it");
  unsigned char *bytes = ECO_NEW(r->region, unsigned char, length / 2 + 1, r->error);
  for (size_t i = 0; bytes && i < length / 2; i++)
    bytes[i] = (unsigned char)strtoul((char[]){text[2 * i], text[2 * i + 1], 0}, NULL, 16);
  return bytes && eco_world_unpark(r->server->world, bytes, length / 2, r->error) &&
         eco_request_agree(r, "unpark");
}

static bool tell_figures(const eco_request *r) {
  const char *name;
  double after = (double)NAN;
  int species = eco_request_unpack(r, r->message, "{type, species, after}", "{ss s?F}", "species",
                                   &name, "after", &after)
                    ? eco_model_find_species(r->server->model, name, r->error)
                    : -1;
  if (after < 0) return ECO_REFUSE(r, "`after` must be 0 seconds or more");
  size_t count = (size_t)eco_world_census(r->server->world, species).count;
  eco_figure *all = species < 0 ? NULL : ECO_NEW(r->region, eco_figure, count + 1, r->error);
  if (!all || !eco_figures_after(r->server->world, isnan(after) ? NULL : &after, species, all,
                                 count, r->error))
    return false;
  json_t *agents = json_array();
  for (const eco_figure *f = all; f < all + count; f++)
    json_array_append_new(
        agents,
        json_pack("{sI sf sf sf sf sf ss? ss sf}", "id", (json_int_t)f->id, "x", f->x, "y", f->y,
                  "height", f->height, "heading", f->heading, "speed", f->speed, "state",
                  f->state < 0 ? NULL
                               : eco_model_species(r->server->model, species)->states[f->state],
                  "pose", f->pose, "pose_time", f->pose_time));
  return eco_request_reply(
      r, eco_json_joined(eco_bulletin(r->server, "figures"),
                         json_pack("{ss so}", "species", name, "agents", agents)));
}

static void add_stroke(void *strokes, const eco_stroke *s) {
  static const char *const shapes[] = {"box", "line", "dot", "ring"};
  json_array_append_new(strokes, json_pack("{ss ss ss? sf sf sf sf sf sf}", "shape",
                                           shapes[s->shape], "label", s->label, "colour", s->colour,
                                           "x", s->x, "y", s->y, "to_x", s->to_x, "to_y", s->to_y,
                                           "size", s->size, "faded", s->faded));
}

static bool tell_strokes(const eco_request *r) {
  const char *name = NULL;
  json_int_t id = -1;
  if (!eco_request_unpack(r, r->message, "{type, species and id}", "{s?s s?I}", "species", &name,
                          "id", &id))
    return false;
  if (!name != (id < 0)) return ECO_REFUSE(r, "give both a `species` and an `id`, or neither");
  int species = name ? eco_model_find_species(r->server->model, name, r->error) : -1;
  json_t *strokes = json_array();
  if (species >= 0)
    eco_world_draw_mind(r->server->world, species, (uint64_t)id, add_stroke, strokes, r->error);
  if (eco_failed(r->error)) return json_decref(strokes), false;
  for (int i = 0; eco_model_overlay(r->server->model, i); i++)
    eco_world_overlay(r->server->world, i, name ? (uint64_t)id : ECO_ANYONE, add_stroke, strokes);
  return eco_request_reply(r, eco_json_joined(eco_bulletin(r->server, "strokes"),
                                              json_pack("{so}", "strokes", strokes)));
}

const eco_protocol_part eco_hosting_protocol = {
    .requests = (const eco_request_kind[]){{"write", write_values},
                                           {"add_many", add_many},
                                           {"move_many", move_many},
                                           {"remove_many", remove_many},
                                           {"call", call},
                                           {"exude", exude},
                                           {"wall", set_wall},
                                           {"heights", set_heights},
                                           {"park", park},
                                           {"unpark", unpark},
                                           {"reload", eco_request_reload},
                                           {"figures", tell_figures},
                                           {"strokes", tell_strokes},
                                           {0}}};
