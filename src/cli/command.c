/* Parses a command's options, and reads the kinds of value that several commands take. */
#include "cli/command.h"

#include <math.h>
#include <stdlib.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "cli/terminal.h"
#include "host/files.h"
#include "host/shipped.h"
#include "model/model.h"
#include "schema/units.h"

static const cli_option *find_option(const cli_command *command, const char *word,
                                     eco_region *region, eco_error *error) {
  const char *name = eco_region_format(region, error, "%.*s", (int)strcspn(word, "="), word);
  eco_hint hint = eco_hint_for(name);
  for (const cli_option *option = command->options; option && option->name; option++) {
    const char *dashed = eco_region_format(region, error, "--%s", option->name);
    if (eco_same(dashed, name)) return option;
    eco_hint_offer(&hint, dashed);
  }
  eco_reject(error, ECO_NOWHERE, "`%s` has no option `%.80s`%s", command->name, name,
             eco_hint_text(&hint));
  return NULL;
}

/* Takes one option and its value from `words`, and returns how many words that was; 0 on error. */
static int parse_option(cli_call *call, const cli_command *command, int count, char **words,
                        eco_error *error) {
  const cli_option *option = find_option(command, words[0], &call->region, error);
  if (!option) return 0;
  const char *equals = strchr(words[0], '=');
  bool follows = option->value && !equals;
  const char *value = equals                                                    ? equals + 1
                      : follows && count > 1 && strncmp(words[1], "--", 2) != 0 ? words[1]
                                                                                : "";
  if (option->value && !*value)
    return eco_reject(error, ECO_NOWHERE, "--%s needs a value: --%s %s", option->name, option->name,
                      option->value);
  if (!option->value && equals)
    return eco_reject(error, ECO_NOWHERE, "--%s takes no value", option->name);
  if (!option->repeats && cli_value(call, option->name))
    return eco_reject(error, ECO_NOWHERE, "--%s is given twice", option->name);
  return ECO_APPEND(&call->region, call->arguments, error, (cli_argument){option->name, value})
             ? 1 + follows
             : 0;
}

bool cli_parse(cli_call *call, const cli_command *command, int count, char **words,
               eco_error *error) {
  bool options_over = false;
  call->inputs.region = &call->region;
  for (int i = 0, taken; i < count; i += taken) {
    taken = 1;
    if (!options_over && eco_same(words[i], "--"))
      options_over = true;
    else if (!options_over && words[i][0] == '-' && words[i][1])
      taken = parse_option(call, command, count - i, words + i, error);
    else if (ECO_APPEND(&call->region, call->arguments, error, (cli_argument){NULL, words[i]}))
      call->after_dashes += options_over;
    if (eco_failed(error)) return false;
  }
  const char *extra = cli_nth(call, NULL, command->most);
  if (extra)
    return eco_reject(error, ECO_NOWHERE, "`%s` did not expect `%.200s`; see `ecotone %s --help`",
                      command->name, extra, command->name);
  if (command->fewest && !cli_nth(call, NULL, command->fewest - 1))
    return eco_reject(error, ECO_NOWHERE,
                      "usage: ecotone %s %s; `ecotone list` shows what is shipped", command->name,
                      command->operands);
  return true;
}

void cli_print_help(const cli_command *command) {
  printf("Usage: ecotone %s%s%s%s\n\n%s.\n", command->name, *command->operands ? " " : "",
         command->operands, command->options ? " [OPTION]..." : "", command->doc);
  if (command->options) printf("\n");
  for (const cli_option *option = command->options; option && option->name; option++)
    printf("  --%s %-*s %s\n", option->name, 24 - (int)strlen(option->name),
           option->value ? option->value : "", option->doc);
}

const char *cli_nth(const cli_call *call, const char *option, int nth) {
  for (int i = 0; i < call->arguments.count; i++) {
    const char *own = call->arguments.items[i].option;
    if ((own && option ? eco_same(own, option) : own == option) && !nth--)
      return call->arguments.items[i].value;
  }
  return NULL;
}

int cli_operand_count(const cli_call *call) {
  int count = 0;
  for (int i = 0; i < call->arguments.count; i++) count += !call->arguments.items[i].option;
  return count;
}

bool cli_whole(const cli_call *call, const char *option, int64_t least, int64_t most,
               int64_t *value, eco_error *error) {
  const char *text = cli_value(call, option);
  if (!text) return true;
  double number = 0;
  size_t length = eco_number_scan(text, &number);
  if (!length || text[length] || number != floor(number) || number < (double)least ||
      number > (double)most)
    return eco_reject(error, ECO_NOWHERE,
                      "--%s must be a whole number from %s to %s, and `%.80s` is not", option,
                      eco_integer_text(least).text, eco_integer_text(most).text, text);
  *value = (int64_t)number;
  return true;
}

bool cli_time(const cli_call *call, const char *option, double *value, eco_error *error) {
  const char *text = cli_value(call, option);
  if (!text) return true;
  eco_quantity time;
  eco_error ignored = {0};
  size_t length = eco_quantity_scan(text, &time, ECO_NOWHERE, &ignored);
  if (!length || text[length] || !eco_dimensions_agree(time.dimension, ECO_TIME))
    return eco_reject(error, ECO_NOWHERE,
                      "--%s must be a time such as 90s, 20min, 6h or 2days, and `%.80s` is not",
                      option, text);
  *value = time.value;
  return true;
}

const char *cli_name_and_value(cli_call *call, const char *option, int nth, const char *example,
                               const char **value, eco_error *error) {
  const char *text = cli_nth(call, option, nth);
  size_t length = eco_name_length(text);
  if (!length || length > ECO_MAX_NAME || text[length] != '=' || !text[length + 1])
    return eco_reject(error, ECO_NOWHERE, "--%s must be like %s, and `%.80s` is not", option,
                      example, text),
           NULL;
  *value = text + length + 1;
  return eco_region_format(&call->region, error, "%.*s", (int)length, text);
}

bool cli_either(const cli_call *call, const char *one, const char *other, eco_error *error) {
  return !cli_value(call, one) || !cli_value(call, other) ||
         eco_reject(error, ECO_NOWHERE, "give --%s or --%s, not both", one, other);
}

bool cli_world_options(cli_call *call, const eco_model *model, eco_world_options *options,
                       eco_error *error) {
  *options = eco_world_defaults();
  options->simd = getenv("ECOTONE_SIMD");
  eco_setting *settings = ECO_NEW(&call->region, eco_setting, call->arguments.count, error);
  if (!settings) return false;
  options->settings = settings;
  for (const char *text; (text = cli_nth(call, "set", options->setting_count));
       options->setting_count++) {
    const char *equals = strchr(text, '=');
    if (!equals)
      return eco_reject(error, ECO_NOWHERE, "--set needs NAME=VALUE, and `%.80s` has no =", text);
    const char *name =
        eco_region_format(&call->region, error, "%.*s", (int)strcspn(text, " ="), text);
    eco_setting *setting = &settings[options->setting_count];
    int index = eco_failed(error) ? -1 : eco_parameter_find(model, name, ECO_NOWHERE, error);
    if (index < 0 ||
        !eco_parameter_check_typed(&model->parameters.items[index], equals + 1, ECO_NOWHERE,
                                   error) ||
        !eco_model_read_setting(model, name, equals + 1, setting, error)) {
      eco_error_locate(error, (eco_site){.file = eco_path_of("--set %.200s", text).text});
      return false;
    }
  }
  const char *seed = cli_value(call, "seed");
  return !seed || eco_seed_read(seed, &options->seed, ECO_NOWHERE, error);
}

void cli_warn_if_shadowed(const char *folder, const char *name) {
  if (!eco_is_file(name) && eco_shipped_find(folder, name) &&
      eco_is_file(eco_path_of("%s.yaml", name).text))
    fprintf(stderr,
            "ecotone: warning: this is the shipped `%s`; to use your own file, write %s.yaml\n",
            name, name);
}

void cli_warn(cli_call *call, const eco_error *warning) {
  eco_site site = warning->line ? eco_site_of_error(warning) : ECO_NOWHERE;
  if (eco_warnings_add(&call->warnings, site, warning->message, &call->region, &(eco_error){0}))
    cli_report("warning", warning);
}

eco_model *cli_load(cli_call *call, const char *name, eco_error *error) {
  cli_warn_if_shadowed("scenarios", name);
  eco_model *model = eco_model_load(name, NULL, error);
  for (int i = 0; model && eco_model_warning(model, i); i++)
    cli_warn(call, eco_model_warning(model, i));
  if (!model || eco_inputs_add_model(&call->inputs, model, error)) return model;
  eco_model_destroy(model);
  return NULL;
}

void cli_print_data_accounts(const eco_model *model) {
  for (int i = 0; i < model->library.data.count; i++) {
    const eco_data *data = model->library.data.items[i];
    if (!data->account) continue;
    printf("\n"), cli_print(data->name), printf(" is "), cli_print(data->account), printf(".\n");
  }
}

eco_folder *cli_open_folder(cli_call *call, const eco_result_set *set, const char *name,
                            eco_error *error) {
  const char *out = cli_value(call, "out");
  eco_path usual = eco_path_of("results/%s", eco_path_stem(name).text);
  return eco_folder_open((eco_folder_request){out ? out : usual.text, set, &call->inputs,
                                              cli_value(call, "force"), .fresh = !out},
                         error);
}

bool cli_open_file(cli_call *call, eco_output_file *file, const char *path,
                   const eco_file_kind *kind, eco_error *error) {
  return eco_output_file_open(
      file, (eco_file_request){path, kind, &call->inputs, cli_value(call, "force")}, error);
}
