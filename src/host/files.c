/* Files and folders. */
#include "host/files.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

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

const char *eco_path_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

eco_path eco_path_folder(const char *path) {
  int length = (int)(eco_path_name(path) - path);
  return length ? eco_path_of("%.*s", length > 1 ? length - 1 : 1, path) : eco_path_of(".");
}

eco_path eco_path_from(const char *folder, const char *path) {
  eco_path base, relative = {""};
  if (*path != '/' || !realpath(folder, base.text)) return eco_path_of("%s", path);
  if (base.text[1]) base = eco_path_of("%s/", base.text);
  size_t shared = 0;
  for (size_t i = 0; base.text[i] && base.text[i] == path[i]; i++)
    if (path[i] == '/') shared = i + 1;
  for (const char *at = base.text + shared; *at; at++)
    if (*at == '/') relative = eco_path_of("%s../", relative.text);
  return eco_path_of("%s%s", relative.text, path + shared);
}

bool eco_same_file(const char *a, const char *b) {
  struct stat one, other;
  return stat(a, &one) == 0 && stat(b, &other) == 0 && one.st_dev == other.st_dev &&
         one.st_ino == other.st_ino;
}

bool eco_path_exists(const char *path) {
  struct stat status;
  return lstat(path, &status) == 0;
}

eco_path eco_path_unused(const char *path) {
  eco_path unused = eco_path_of("%s", path);
  for (int number = 2; eco_path_exists(unused.text); number++)
    unused = eco_path_of("%s-%d", path, number);
  return unused;
}

bool eco_is_file(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

bool eco_is_pipe(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && !S_ISDIR(status.st_mode) && !S_ISREG(status.st_mode);
}

bool eco_file_failed(eco_error *error, eco_status status, const char *verb, const char *path) {
  return eco_fail(error, status, ECO_NOWHERE, "cannot %s %s: %s", verb, path, strerror(errno));
}

bool eco_make_folders(const char *path, eco_error *error) {
  eco_path prefix = eco_path_of("%s/", path);
  for (char *slash = prefix.text; *slash && (slash = strchr(slash + 1, '/'));) {
    *slash = '\0';
    if (mkdir(prefix.text, 0777) != 0 && errno != EEXIST)
      return eco_file_failed(error, ECO_IO_FAILED, "make the folder", prefix.text);
    *slash = '/';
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

bool eco_file_read(const char *path, size_t most, eco_bytes *bytes, eco_error *error) {
  FILE *file = fopen(path, "rb");
  if (!file) return eco_file_failed(error, ECO_BAD_INPUT, "read", path);
  struct stat status;
  bool too_large = fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode) &&
                   (uint64_t)status.st_size > most;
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
