/* Where results go. */
#include "cli/folder.h"

#include <errno.h>
#include <sys/stat.h>

/* Making the folder is what claims it, so two runs that start together get one each. */
bool cli_fresh_folder(const char *scenario, eco_path *folder, eco_error *error) {
  eco_path stem = eco_path_stem(scenario);
  if (!eco_make_folders("results", error)) return false;
  for (int number = 1;; number++) {
    *folder = number == 1 ? eco_path_of("results/%s", stem.text)
                          : eco_path_of("results/%s-%d", stem.text, number);
    if (mkdir(folder->text, 0777) == 0) return true;
    if (errno != EEXIST)
      return eco_file_failed(error, ECO_IO_FAILED, "make the folder", folder->text);
  }
}
