/* Writes a text as YAML. It is apart from yaml.c, since libecotone has that and no jansson. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "host/json.h"
#include "host/yaml.h"

const char *eco_yaml_quoted(const char *text, eco_region *region, eco_error *error) {
  if (*text && eco_name_length(text) == strlen(text) && !eco_same_ignoring_case(text, "null"))
    return text;
  json_t *string = eco_json_text(text);
  char *quoted = json_dumps(string, JSON_ENCODE_ANY);
  const char *kept =
      quoted ? eco_region_format(region, error, "%s", quoted) : (eco_out_of_memory(error), "");
  free(quoted), json_decref(string);
  return kept;
}
