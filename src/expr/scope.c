/* The names that an expression may use. */
#include "expr/scope.h"

#include "base/limits.h"
#include "expr/program.h"
#include "expr/substitute.h"

void eco_scope_define(eco_graph *graph, eco_scope *scope, const char *prefix, const char *name,
                      eco_expr expr, eco_dimension dimension) {
  if (prefix) name = eco_region_format(graph->region, graph->error, "%s.%s", prefix, name);
  eco_scope_define_value(graph, scope, name, (eco_value){expr, .dimension = dimension});
}

void eco_scope_define_value(eco_graph *graph, eco_scope *scope, const char *name, eco_value value) {
  if (ECO_APPEND(graph->region, scope->symbols, graph->error, (eco_symbol){name, value, false}))
    eco_name_index_put(&scope->index, name, scope->symbols.count - 1, graph->region, graph->error);
}

const eco_symbol *eco_scope_find(const eco_scope *scope, const char *name) {
  for (; scope; scope = scope->outer)
    for (int i = eco_name_index_get(&scope->index, name); i >= 0; i--)
      if (i < scope->symbols.count && eco_same(scope->symbols.items[i].name, name))
        return &scope->symbols.items[i];
  return NULL;
}

static eco_value by_proxy(eco_graph *graph, const eco_proxy *proxy, eco_value value) {
  eco_program program;
  eco_swap swaps[ECO_MAX_COLUMNS];
  eco_program_compile(&program, graph, &value.expr, 1, ECO_INDIVIDUAL);
  for (int i = 0; i < program.columns.count; i++)
    swaps[i] = (eco_swap){eco_leaf(graph, ECO_OP_COLUMN, (uint64_t)program.columns.items[i]),
                          proxy->column(proxy->context, program.columns.items[i])};
  eco_substitute(graph, &value.expr, 1, swaps, program.columns.count);
  return value;
}

bool eco_scope_find_by_proxy(eco_graph *graph, const eco_scope *scope, const char *name,
                             eco_value *value) {
  for (; scope; scope = scope->outer)
    for (int i = 0; i < scope->proxies.count; i++) {
      const eco_proxy *proxy = &scope->proxies.items[i];
      size_t length = strlen(proxy->prefix);
      const eco_symbol *symbol = strncmp(name, proxy->prefix, length) == 0 && name[length] == '.'
                                     ? eco_scope_find(proxy->names, name + length + 1)
                                     : NULL;
      if (symbol) return *value = by_proxy(graph, proxy, symbol->value), true;
    }
  return false;
}

static bool share_prefix(const char *a, const char *b) {
  size_t length = strcspn(a, ".");
  return strcspn(b, ".") == length && strncmp(a, b, length) == 0;
}

/* For `herd.size` or `herd`, offers only what `herd` has. */
void eco_scope_offer(const eco_scope *scope, eco_hint *hint) {
  for (int any_prefix = 0; any_prefix < 2 && !hint->count; any_prefix++)
    for (const eco_scope *at = scope; at; at = at->outer)
      for (int i = 0; i < at->symbols.count; i++) {
        const eco_symbol *symbol = &at->symbols.items[i];
        bool wanted = any_prefix ? !strchr(symbol->name, '.') || strchr(hint->wrong, '.')
                                 : share_prefix(symbol->name, hint->wrong);
        if (wanted && eco_scope_find(scope, symbol->name) == symbol)
          eco_hint_offer(hint, symbol->name);
      }
}

void eco_scope_define_all(eco_graph *graph, eco_scope *scope, const eco_scope *others) {
  for (int i = 0; i < others->symbols.count; i++)
    eco_scope_define_value(graph, scope, others->symbols.items[i].name,
                           others->symbols.items[i].value);
}
