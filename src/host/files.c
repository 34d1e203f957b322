/* Files and folders. */
#include "host/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"
#include "ecotone/ecotone.h"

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
  const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path,
             *dot = strrchr(name, '.');
  return eco_path_of("%.*s", (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name)), name);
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

bool eco_check_writable(const char *path, bool may_replace, eco_error *error) {
  const char *slash = strrchr(path, '/');
  if (eco_path_exists(path) && (!may_replace || !eco_is_file(path)))
    return eco_reject(error, ECO_NOWHERE, "`%s` is already there; choose another name%s", path,
                      eco_is_file(path) ? ", or add --force to replace it" : "");
  eco_path folder = slash ? eco_path_of("%.*s", (int)(slash - path) + 1, path) : eco_path_of(".");
  return eco_make_folders(folder.text, error) &&
         (access(folder.text, W_OK) == 0 || eco_file_failed(error, ECO_BAD_INPUT, "write", path));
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

/* If the disk fills, the file is cut back so that it does not end in half a row. */
static bool write_bytes(void *context, const char *bytes, size_t size) {
  eco_output *output = context;
  for (size_t done = 0; done < size;) {
    ssize_t written = write(output->descriptor, bytes + done, size - done);
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) {
      output->failure = errno;
      (void)!ftruncate(output->descriptor, (off_t)output->whole_bytes);
      return false;
    }
    done += (size_t)written;
  }
  size_t whole = size;
  while (whole && bytes[whole - 1] != '\n') whole--;
  if (whole) output->whole_bytes = lseek(output->descriptor, 0, SEEK_CUR) - (off_t)(size - whole);
  return true;
}

static bool is_draft(const eco_output *output) {
  return !eco_same(output->path.text, output->draft.text);
}

static bool open_as(eco_output *output, const char *path, eco_path draft, eco_error *error) {
  output->path = eco_path_of("%s", path);
  output->draft = draft;
  output->failure = 0;
  output->whole_bytes = 0;
  eco_writer_open(&output->writer, write_bytes, output);
  output->descriptor = open(draft.text, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  return output->descriptor >= 0 || eco_file_failed(error, ECO_IO_FAILED, "write", path);
}

/* A device or a pipe is written to as it is, never replaced. */
bool eco_output_open(eco_output *output, const char *path, bool drafted, eco_error *error) {
  struct stat status;
  bool exists = stat(path, &status) == 0, special = exists && !S_ISREG(status.st_mode);
  return open_as(output, path,
                 eco_path_of("%s%s", path, !special && (exists || drafted) ? ".partial" : ""),
                 error);
}

void eco_output_divert(eco_output *output, const char *folder) {
  const char *slash = strrchr(output->path.text, '/');
  if (is_draft(output))
    output->path = eco_path_of("%s/%s", folder, slash ? slash + 1 : output->path.text);
}

bool eco_output_check(const eco_output *output, eco_error *error) {
  errno = output->failure;
  return !output->failure || eco_file_failed(error, ECO_IO_FAILED, "write", output->path.text);
}

bool eco_output_close(eco_output *output, eco_error *error) {
  if (output->descriptor < 0) return true;
  eco_writer_flush(&output->writer);
  if (is_draft(output) && fsync(output->descriptor) != 0 && !output->failure)
    output->failure = errno;
  if (close(output->descriptor) != 0 && !output->failure) output->failure = errno;
  output->descriptor = -1;
  return eco_output_check(output, error);
}

bool eco_output_keep(const eco_output *output, eco_error *error) {
  return !is_draft(output) || rename(output->draft.text, output->path.text) == 0 ||
         eco_file_failed(error, ECO_IO_FAILED, "replace", output->path.text);
}

void eco_output_discard(const eco_output *output) {
  if (is_draft(output)) unlink(output->draft.text);
}

bool eco_outputs_finish(eco_output *outputs, int count, eco_error *error) {
  for (int i = 0; i < count; i++) eco_output_close(&outputs[i], error);
  for (int i = 0; i < count; i++)
    if (eco_failed(error) || !eco_output_keep(&outputs[i], error)) eco_output_discard(&outputs[i]);
  return !eco_failed(error);
}

bool eco_output_finish(eco_output *output, eco_error *error) {
  return eco_outputs_finish(output, 1, error);
}

/* The draft's name is this process's own, since a cluster's tasks may all write one plan at once.
 */
bool eco_file_write(const char *path, const char *bytes, size_t size, eco_error *error) {
  eco_output output;
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  if (!open_as(&output, path, eco_path_of("%s.%d-%ld.partial", path, (int)getpid(), now.tv_nsec),
               error))
    return false;
  eco_write_bytes(&output.writer, bytes, size);
  return eco_output_finish(&output, error);
}

static bool to_writer(void *writer, const char *bytes, size_t size) {
  eco_write_bytes(writer, bytes, size);
  return true; /* the output reports a failure, with its cause */
}

typedef bool saver(const eco_world *world, eco_sink *sink, void *context, eco_error *error);

static bool save_as(saver *save, const eco_world *world, const char *path, eco_error *error) {
  eco_error_clear(error);
  eco_output output;
  if (!eco_output_open(&output, path, true, error)) return false;
  save(world, to_writer, &output.writer, error);
  return eco_output_finish(&output, error);
}

bool eco_world_save_file(const eco_world *world, const char *path, eco_error *error) {
  return save_as(eco_world_save, world, path, error);
}

bool eco_world_save_replay_file(const eco_world *world, const char *path, eco_error *error) {
  return save_as(eco_world_save_replay, world, path, error);
}

bool eco_folder_write(const char *folder, const eco_folder_file *files, int count,
                      const void *subject, eco_error *error) {
  eco_output *outputs = calloc((size_t)count, sizeof *outputs);
  if (!outputs) return eco_out_of_memory(error);
  int opened = 0;
  for (; opened < count && !eco_failed(error); opened++) {
    eco_output *own = &outputs[opened];
    if (!eco_output_open(own, eco_path_of("%s/%s", folder, files[opened].name).text, true, error))
      break;
    files[opened].write(&own->writer, subject);
    if (own->writer.failed && eco_output_check(own, error)) eco_out_of_memory(error);
  }
  eco_outputs_finish(outputs, opened, error);
  free(outputs);
  return !eco_failed(error);
}
