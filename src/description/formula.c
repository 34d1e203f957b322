/* Reads formulas for typesetting, by precedence climbing. The grammar is that of expr/parse.c. */
#include "description/formula.h"

#include <string.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "schema/units.h"

typedef struct {
  const char *at;
  bool users;
  int depth;
  eco_region *region;
  eco_error *error;
} reader;

/* A longer sign comes before any that it begins with. */
static const struct {
  const char *sign;
  eco_binding binding;
  bool of_templates;
} operators[] = {
    {",", ECO_BINDS_AS_LIST, true},         {"<-", ECO_BINDS_AS_EQUATION, true},
    {"or", ECO_BINDS_AS_OR, false},         {"and", ECO_BINDS_AS_AND, false},
    {"<=", ECO_BINDS_AS_COMPARISON, false}, {">=", ECO_BINDS_AS_COMPARISON, false},
    {"==", ECO_BINDS_AS_COMPARISON, false}, {"!=", ECO_BINDS_AS_COMPARISON, false},
    {"<", ECO_BINDS_AS_COMPARISON, false},  {">", ECO_BINDS_AS_COMPARISON, false},
    {"=", ECO_BINDS_AS_EQUATION, true},     {"+", ECO_BINDS_AS_SUM, false},
    {"-", ECO_BINDS_AS_SUM, false},         {"*", ECO_BINDS_AS_PRODUCT, false},
    {"/", ECO_BINDS_AS_PRODUCT, false},
};

static eco_formula *read_from(reader *r, eco_binding loosest);

static const char *next(reader *r) {
  while (strchr(" \t\r\n", *r->at ? *r->at : '.') || strncmp(r->at, "\xc2\xa0", 2) == 0)
    r->at += *r->at == '\xc2' ? 2 : 1;
  return r->at;
}

static bool comes(reader *r, const char *sign) {
  return strncmp(next(r), sign, strlen(sign)) == 0 && eco_name_length(r->at) <= strlen(sign);
}

static bool accept(reader *r, const char *sign) {
  return comes(r, sign) && (r->at += strlen(sign), true);
}

static const char *since(const reader *r, const char *start) {
  return eco_region_format(r->region, r->error, "%.*s", (int)(r->at - start), start);
}

static eco_formula *make(reader *r, eco_formula_kind kind, eco_binding binding, const char *text) {
  eco_formula *made = ECO_NEW(r->region, eco_formula, 1, r->error);
  if (made) *made = (eco_formula){kind, binding, text, "", "", .users = r->users};
  return eco_failed(r->error) ? NULL : made;
}

static eco_formula *with(reader *r, eco_formula *holder, const eco_formula *argument) {
  return holder && argument && ECO_APPEND(r->region, holder->args, r->error, argument) ? holder
                                                                                       : NULL;
}

/* Up to the closing bracket. */
static eco_formula *read_arguments(reader *r, eco_formula *holder) {
  if (accept(r, ")")) return holder;
  do holder = with(r, holder, read_from(r, ECO_BINDS_AS_EQUATION));
  while (holder && accept(r, ","));
  return accept(r, ")") ? holder : NULL;
}

static eco_formula *read_number(reader *r, size_t digits) {
  const char *start = r->at;
  eco_quantity quantity;
  size_t whole = r->users ? eco_quantity_scan(start, &quantity, ECO_NOWHERE, &(eco_error){0}) : 0;
  r->at += digits;
  eco_formula *number = make(r, ECO_FORMULA_NUMBER, ECO_BINDS_AS_ATOM, since(r, start));
  if (!number) return NULL;
  if (whole > digits) {
    const char *unit = next(r);
    r->at = start + whole;
    number->unit = since(r, unit);
  }
  if (whole > digits || strpbrk(number->text, "eE")) number->binding = ECO_BINDS_AS_PRODUCT;
  return number;
}

static eco_formula *read_name(reader *r) {
  const char *start = r->at;
  r->at += !r->users && *r->at == '~';
  if (!eco_name_length(r->at)) return NULL;
  r->at += eco_name_length(r->at);
  while (*r->at == '.' && eco_name_length(r->at + 1)) r->at += 1 + eco_name_length(r->at + 1);
  r->at += !r->users && *r->at == '\'';
  eco_formula *name =
      make(r, r->users ? ECO_FORMULA_NAME : ECO_FORMULA_SYMBOL, ECO_BINDS_AS_ATOM, since(r, start));
  if (!name || !accept(r, "(")) return name;
  name->kind = ECO_FORMULA_CALL;
  if (!read_arguments(r, name)) return NULL;
  name->source = since(r, start);
  return name;
}

static eco_formula *read_whole(reader *r) {
  const char *start = r->at;
  eco_formula *whole = read_from(r, ECO_BINDS_AS_LIST);
  return whole && !*next(r) ? whole : make(r, ECO_FORMULA_WORDS, ECO_BINDS_AS_ATOM, start);
}

static eco_formula *read_quoted(reader *r) {
  const char *start = r->at;
  r->at += strcspn(start, "\"");
  const char *text = since(r, start);
  if (!accept(r, "\"") || eco_failed(r->error)) return NULL;
  return read_whole(&(reader){text, true, .region = r->region, .error = r->error});
}

static eco_formula *read_atom(reader *r) {
  double value;
  size_t digits = eco_number_scan(next(r), &value);
  if (digits) return read_number(r, digits);
  if (!r->users && accept(r, "\"")) return read_quoted(r);
  if (!accept(r, "(")) return read_name(r);
  eco_formula *tuple = read_arguments(r, make(r, ECO_FORMULA_TUPLE, ECO_BINDS_AS_ATOM, ""));
  return tuple && tuple->args.count == 1 ? (eco_formula *)tuple->args.items[0] : tuple;
}

static eco_formula *prefixed(reader *r, const char *sign, eco_binding binding, eco_binding within) {
  eco_formula *made = make(r, ECO_FORMULA_OPERATOR, binding, sign);
  return with(r, made, read_from(r, within));
}

static eco_formula *read_operand(reader *r) {
  if (accept(r, "not")) return prefixed(r, "not", ECO_BINDS_AS_NOT, ECO_BINDS_AS_NOT);
  if (accept(r, "-")) return prefixed(r, "-", ECO_BINDS_AS_PRODUCT, ECO_BINDS_AS_POWER);
  if (accept(r, "+")) return read_from(r, ECO_BINDS_AS_POWER);
  eco_formula *base = read_atom(r);
  if (!base || !accept(r, "^")) return base;
  eco_formula *power = with(r, make(r, ECO_FORMULA_OPERATOR, ECO_BINDS_AS_POWER, "^"), base);
  return with(r, power, read_from(r, ECO_BINDS_AS_POWER));
}

static int next_operator(reader *r) {
  for (int i = 0; i < ECO_COUNT_OF(operators); i++)
    if (!(r->users && operators[i].of_templates) && comes(r, operators[i].sign)) return i;
  return -1;
}

/* Gives NULL for what is not a formula. */
static eco_formula *read_from(reader *r, eco_binding loosest) {
  if (r->depth > 8 * ECO_MAX_NESTING) return NULL;
  r->depth++;
  eco_formula *left = read_operand(r);
  for (int i; left && (i = next_operator(r)) >= 0 && operators[i].binding >= loosest;) {
    accept(r, operators[i].sign);
    left = with(r, make(r, ECO_FORMULA_OPERATOR, operators[i].binding, operators[i].sign), left);
    left = with(r, left, read_from(r, (eco_binding)(operators[i].binding + 1)));
  }
  r->depth--;
  return left;
}

const eco_formula *eco_formula_read(const char *text, eco_region *region, eco_error *error) {
  return read_whole(&(reader){text, true, .region = region, .error = error});
}

const eco_formula *eco_formula_read_template(const char *text, eco_region *region,
                                             eco_error *error) {
  return read_whole(&(reader){text, false, .region = region, .error = error});
}
