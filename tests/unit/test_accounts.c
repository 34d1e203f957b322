/* Every part gives an account of itself, and of each of its keys, for a model's description. */
#include "description/inventory.h"
#include "model/model.h"
#include "report/reference.h"
#include "support.h"

typedef struct {
  eco_catalogue seen;
  int faults;
  bool quiet;
} audit;

static void complain(audit *a, const eco_table *table, const char *what) {
  if (!a->quiet) print_error("the account of `%s` says nothing of %s\n", table->name, what);
  a->faults++;
}

/* As a placeholder, in a test, or among what is omitted. */
static bool is_named_in(const eco_statement *statement, const char *key) {
  if (statement->topic == ODD_OMITTED) return eco_text_mentions(statement->text, key);
  for (const char *at = statement->text; (at = strstr(at, key)); at++)
    if (at > statement->text && strchr("{,", at[-1]) && eco_name_length(at) == strlen(key))
      return true;
  return false;
}

static bool tells(const eco_table *table, const char *key) {
  for (const eco_table *section = table; section; section = eco_next_section(table, section))
    for (const eco_statement *own = section->account; own && own->topic; own++)
      if (is_named_in(own, key)) return true;
  return false;
}

static bool any_part_tells(const eco_table *family, const char *key) {
  ECO_EACH_PART(part, family) if (tells(*part, key)) return true;
  return false;
}

/* One that has more than a phrase finds its own place in the description. */
static bool speaks_for_itself(const eco_table *table) {
  for (const eco_statement *own = table->account; own && own->topic; own++)
    if (own->topic != ODD_PHRASE) return true;
  ECO_EACH_PART(part, table) if (speaks_for_itself(*part)) return true;
  return false;
}

static void check_table(audit *a, const eco_table *table, const eco_table *family);

static void check_key(audit *a, const eco_key *key, const eco_table *table,
                      const eco_table *family) {
  if (key->prose || eco_same(key->name, "like")) return;
  if (key->table) check_table(a, key->table, NULL);
  bool told = tells(table, key->name) || tells(family, key->name) ||
              any_part_tells(table, key->name) ||
              (key->table && (key->alone || speaks_for_itself(key->table)));
  if (!told) complain(a, table, key->name);
}

static void check_table(audit *a, const eco_table *table, const eco_table *family) {
  for (int i = 0; i < a->seen.count; i++)
    if (a->seen.tables[i] == table) return;
  a->seen.tables[a->seen.count++] = table;
  if (!table->account) complain(a, table, "itself");
  if (eco_statement_on(table, ODD_SUPPLEMENT)) return;
  ECO_EACH_KEY(key, table) check_key(a, key, table, family);
  ECO_EACH_PART(part, table) check_table(a, *part, table);
}

TEST(every_part_tells_of_itself_and_of_every_key) {
  audit a = {0};
  check_table(&a, &eco_scenario_table, NULL);
  assert_int_equal(a.faults, 0);
  assert_true(a.seen.count > 100);
}

TEST(silence_is_noticed) {
  const eco_key keys[] = {{"pace", ECO_EXPRESSION, .doc = ""}, {0}};
  const eco_table mute = {.name = "mute"},
                  vague = {"vague", .keys = keys, .account = ECO_ONLY_A_PHRASE("at some pace")},
                  frank = {"frank", .keys = keys, .account = ECO_ONLY_A_PHRASE("at {pace}")};
  const eco_table *tables[] = {&mute, &vague, &frank};
  for (int i = 0; i < ECO_COUNT_OF(tables); i++) {
    audit a = {.quiet = true};
    check_table(&a, tables[i], NULL);
    assert_int_equal(a.faults, tables[i] != &frank);
  }
}

RUN_TESTS(CASE(every_part_tells_of_itself_and_of_every_key), CASE(silence_is_noticed))
