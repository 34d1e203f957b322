/* Writes, as tokens, every document that a scenario loads. hashes.c reads them where there is no
 * YAML library. Usage: portable_dump SCENARIO */
#include <stdio.h>

#include "base/text.h"
#include "host/load.h"
#include "schema/document.h"

static void put(int kind, const char *text) { printf("%d %zu %s\n", kind, strlen(text), text); }

static void dump(const eco_node *node) {
  static const int kinds[] = {[ECO_NODE_NULL] = ECO_TOKEN_NULL,
                              [ECO_NODE_TEXT] = ECO_TOKEN_TEXT,
                              [ECO_NODE_LIST] = ECO_TOKEN_LIST,
                              [ECO_NODE_MAP] = ECO_TOKEN_MAP};
  put(kinds[node->kind], node->text);
  for (int i = 0; i < node->count; i++) {
    if (node->entries[i].key) dump(node->entries[i].key);
    dump(node->entries[i].value);
  }
  if (node->kind >= ECO_NODE_LIST) put(ECO_TOKEN_END, "");
}

static eco_document *load(void *context, const char *name, const char *from, eco_error *error) {
  (void)context;
  eco_document *document = eco_load_document("scenarios", name, from, error);
  if (document) dump(eco_document_root(document)), put(-1, "");
  return document;
}

int main(int count, char **words) {
  eco_error error = {.message = "usage: portable_dump SCENARIO"};
  eco_model *model =
      count == 2 ? eco_model_compile(words[1], &(eco_loader){load, NULL}, NULL, &error) : NULL;
  if (!model) fprintf(stderr, "%s\n", error.message);
  eco_model_destroy(model);
  return !model;
}
