/* Files and folders. */
#include "host/files.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/text.h"

eco_path eco_path_of(const char *format, ...) {
  eco_path path;
  va_list arguments;
  va_start(arguments, format);
  if (vsnprintf(path.text, sizeof path.text, format, arguments) >= ECO_PATH_SIZE)
    path.text[0] = '\0';
  va_end(arguments);
  return path;
}

eco_path eco_path_stem(const char *path) {
  const char *name = eco_path_name(path), *dot = strrchr(name, '.');
  return eco_path_of("%.*s", (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name)), name);
}

eco_path eco_path_folder(const char *path) {
  int length = (int)(eco_path_name(path) - path);
  if (!length) return eco_path_of(".");
  return eco_path_of("%.*s", length > (int)eco_path_root(path) ? length - 1 : length, path);
}

eco_path eco_path_from(const char *folder, const char *path) {
  eco_path base = eco_real_path(folder), relative = {""};
  size_t root = eco_path_root(path);
  if (!root || strncmp(base.text, path, root) != 0) return eco_path_of("%s", path);
  if (base.text[root]) base = eco_path_of("%s/", base.text);
  size_t shared = 0;
  for (size_t i = 0; base.text[i] && base.text[i] == path[i]; i++)
    if (path[i] == '/') shared = i + 1;
  for (const char *at = base.text + shared; *at; at++)
    if (*at == '/') relative = eco_path_of("%s../", relative.text);
  return eco_path_of("%s%s", relative.text, path + shared);
}

eco_path eco_path_unmistakable(const char *path) {
  return eco_path_of("%s%s", eco_path_root(path) ? "" : "./", path);
}

bool eco_same_file(const char *a, const char *b) {
  eco_file_facts one = eco_facts_of(a), other = eco_facts_of(b);
  return one.type && other.type && one.volume == other.volume && one.number == other.number;
}

bool eco_path_exists(const char *path) { return eco_facts_of_entry(path).type != ECO_NO_FILE; }

eco_path eco_path_unused(const char *path) {
  eco_path unused = eco_path_of("%s", path);
  for (int number = 2; eco_path_exists(unused.text); number++)
    unused = eco_path_of("%s-%d", path, number);
  return unused;
}

bool eco_is_file(const char *path) {
  eco_file_type type = eco_facts_of(path).type;
  return type == ECO_PLAIN_FILE || type == ECO_DEVICE;
}

bool eco_is_pipe(const char *path) { return eco_facts_of(path).type == ECO_DEVICE; }

bool eco_file_failed(eco_error *error, eco_status status, const char *verb, const char *path) {
  return eco_fail(error, status, ECO_NOWHERE, "cannot %s %s: %s", verb, path,
                  errno == EBUSY ? "another program has it open" : strerror(errno));
}

bool eco_make_folders(const char *path, eco_error *error) {
  eco_path prefix = eco_path_of("%s/", eco_path_with_slashes(path).text);
  for (char *slash = prefix.text + eco_path_root(prefix.text); (slash = strchr(slash, '/'));
       *slash++ = '/') {
    *slash = '\0';
    if (!eco_path_exists(prefix.text) && !eco_make_folder(prefix.text) && errno != EEXIST)
      return eco_file_failed(error, ECO_IO_FAILED, "make the folder", prefix.text);
  }
  if (eco_path_exists(path) && !eco_is_file(path)) return true;
  return eco_reject(error, ECO_NOWHERE, "`%s` is not a folder", path);
}

bool eco_bytes_add(void *bytes, const char *more, size_t size) {
  eco_bytes *own = bytes;
  if (size >= own->capacity - own->size) {
    size_t capacity = own->size + own->size / 2 + size + 1;
    char *data = realloc(own->data, capacity);
    if (!data) return false;
    own->data = data;
    own->capacity = capacity;
  }
  memcpy(own->data + own->size, more, size);
  own->size += size;
  return true;
}

void eco_bytes_free(eco_bytes *bytes) {
  free(bytes->data);
  *bytes = (eco_bytes){0};
}

FILE *eco_open_stream(const char *path, eco_opening how) {
  int descriptor = eco_open(path, how);
  FILE *stream = descriptor < 0 ? NULL
                                : fdopen(descriptor, how == ECO_TO_READ     ? "rb"
                                                     : how == ECO_TO_UPDATE ? "r+b"
                                                                            : "wb");
  if (!stream && descriptor >= 0) close(descriptor);
  return stream;
}

bool eco_file_read(const char *path, size_t most, eco_bytes *bytes, eco_error *error) {
  FILE *file = eco_open_stream(path, ECO_TO_READ);
  if (!file) return eco_file_failed(error, ECO_BAD_INPUT, "read", path);
  eco_file_facts facts = eco_facts_of_open(fileno(file));
  bool too_large = facts.type == ECO_PLAIN_FILE && (uint64_t)facts.size > most;
  for (; !too_large && !feof(file) && !eco_failed(error); too_large = bytes->size > most) {
    char piece[32768];
    if (!eco_bytes_add(bytes, piece, fread(piece, 1, sizeof piece, file))) eco_out_of_memory(error);
    if (ferror(file)) eco_file_failed(error, ECO_BAD_INPUT, "read", path);
  }
  fclose(file);
  if (too_large)
    eco_reject(error, (eco_site){.file = path}, "the file is too large: the limit is %zu bytes",
               most);
  return !eco_failed(error);
}
