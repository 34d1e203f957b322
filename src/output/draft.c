/* A file that is being written. */
#include "output/draft.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <unistd.h>
#include <zlib.h>

static uint32_t add_to_checksum(uint32_t sum, const char *bytes, size_t size) {
  return (uint32_t)crc32_z(sum, (const Bytef *)bytes, size);
}

/* If the disk fills, the file is cut back so that it does not end in half a row. */
static bool write_bytes(void *context, const char *bytes, size_t size) {
  eco_draft *draft = context;
  for (size_t done = 0; done < size;) {
    ssize_t written =
        write(draft->descriptor, bytes + done, (unsigned)fmin((double)(size - done), INT_MAX));
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) {
      draft->failure = errno;
      (void)!ftruncate(draft->descriptor, (off_t)draft->whole_lines);
      return false;
    }
    done += (size_t)written;
  }
  size_t whole = size;
  while (whole && bytes[whole - 1] != '\n') whole--;
  if (whole) draft->whole_lines = draft->size + (int64_t)whole;
  draft->size += (int64_t)size;
  draft->checksum = add_to_checksum(draft->checksum, bytes, size);
  return true;
}

void eco_draft_begin(eco_draft *draft, int descriptor, const char *path) {
  *draft = (eco_draft){.path = eco_path_of("%s", path), .descriptor = descriptor};
  eco_writer_open(&draft->writer, write_bytes, draft);
}

/* A writer that has failed with no fault of the disk was given up by one who found no memory. */
bool eco_draft_check(const eco_draft *draft, eco_error *error) {
  errno = draft->failure;
  if (draft->failure) return eco_file_failed(error, ECO_IO_FAILED, "write", draft->path.text);
  return !draft->writer.failed || eco_out_of_memory(error);
}

bool eco_draft_flush(eco_draft *draft, bool durable, eco_error *error) {
  if (eco_writer_flush(&draft->writer) && durable && !eco_sync(draft->descriptor))
    draft->failure = errno;
  return eco_draft_check(draft, error);
}

void eco_draft_close(eco_draft *draft) {
  if (draft->descriptor >= 0) close(draft->descriptor);
  draft->descriptor = -1;
}

bool eco_file_is_unchanged(const char *path, int64_t size, uint32_t checksum) {
  FILE *file = eco_facts_of(path).size == size ? eco_open_stream(path, ECO_TO_READ) : NULL;
  if (!file) return false;
  char piece[32768];
  uint32_t sum = 0;
  while (!feof(file) && !ferror(file))
    sum = add_to_checksum(sum, piece, fread(piece, 1, sizeof piece, file));
  fclose(file);
  return sum == checksum;
}
