/* Files on Linux and macOS. */
#include "host/os/disk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "host/files.h"

eco_path eco_path_with_slashes(const char *path) { return eco_path_of("%s", path); }
size_t eco_path_root(const char *path) { return *path == '/'; }

const char *eco_path_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

eco_path eco_real_path(const char *path) {
  eco_path real;
  return realpath(path, real.text) ? real : (eco_path){""};
}

static eco_file_facts facts_from(int failure, const struct stat *status) {
  if (failure) return (eco_file_facts){.type = ECO_NO_FILE};
  return (eco_file_facts){S_ISREG(status->st_mode)   ? ECO_PLAIN_FILE
                          : S_ISDIR(status->st_mode) ? ECO_FOLDER
                          : S_ISLNK(status->st_mode) ? ECO_LINK
                                                     : ECO_DEVICE,
                          status->st_size, (uint64_t)status->st_dev, status->st_ino};
}

eco_file_facts eco_facts_of(const char *path) {
  struct stat status;
  return facts_from(stat(path, &status), &status);
}

eco_file_facts eco_facts_of_entry(const char *path) {
  struct stat status;
  return facts_from(lstat(path, &status), &status);
}

eco_file_facts eco_facts_of_open(int descriptor) {
  struct stat status;
  return facts_from(fstat(descriptor, &status), &status);
}

int eco_open(const char *path, eco_opening how) {
  static const int flags[] = {[ECO_TO_READ] = O_RDONLY,
                              [ECO_TO_WRITE] = O_WRONLY,
                              [ECO_TO_CREATE] = O_WRONLY | O_CREAT | O_EXCL,
                              [ECO_TO_UPDATE] = O_RDWR | O_CREAT | O_NOFOLLOW};
  return open(path, flags[how] | O_CLOEXEC, 0666);
}

bool eco_sync(int descriptor) { return fsync(descriptor) == 0; }

bool eco_try_lock(int descriptor) {
  return flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

bool eco_rename(const char *from, const char *to) { return rename(from, to) == 0; }
bool eco_remove_file(const char *path) { return unlink(path) == 0; }
bool eco_make_folder(const char *path) { return mkdir(path, 0777) == 0; }
bool eco_remove_empty_folder(const char *path) { return rmdir(path) == 0; }

bool eco_each_in_folder(const char *folder, eco_name_visitor *visit, void *context) {
  DIR *list = opendir(folder);
  bool going = true;
  for (const struct dirent *entry; list && going && (entry = readdir(list));)
    if (!eco_same(entry->d_name, ".") && !eco_same(entry->d_name, ".."))
      going = visit(context, entry->d_name);
  if (list) closedir(list);
  return going;
}
