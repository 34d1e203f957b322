/* A file that a scenario names. */
#include "import/data.h"

#include <string.h>

bool eco_data_add_bytes(void *context, const char *bytes, size_t size) {
  eco_data *data = context;
  char *all = eco_buffer_reserve(&data->bytes, &data->region->allocator, data->size + size + 1, 1,
                                 &(eco_error){0});
  if (all && size) memcpy(all + data->size, bytes, size);
  if (all) all[data->size += size] = 0;
  return all;
}

bool eco_data_add_numbers(eco_data *data, const double *numbers, int count, eco_error *error) {
  for (int i = 0; i < count; i++)
    if (!ECO_APPEND(data->region, data->numbers, error, numbers[i])) return false;
  return true;
}

eco_buffer eco_data_take_bytes(eco_data *data) {
  eco_buffer bytes = data->bytes;
  data->bytes = (eco_buffer){0}, data->size = 0;
  return bytes;
}

bool eco_data_refuse(const eco_data *data, eco_error *error) {
  return eco_reject(error, ECO_NOWHERE, "what is stored of `%.200s` makes no sense", data->name);
}

__attribute__((weak)) bool eco_text_decode(const char *bytes, size_t size, eco_sink *sink,
                                           void *context) {
  return sink(context, bytes, size);
}
