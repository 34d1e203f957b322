/* A shard's file: results appended as checksummed records. It has one writer, needs no locks to be
 * read, and loses at most its last record in a crash, so it is safe on a shared file system. */
#ifndef ECO_STUDY_SHARD_H
#define ECO_STUDY_SHARD_H

#include "output/folder.h"
#include "study/runner.h"

typedef struct eco_shard_file eco_shard_file;

/* Opens the shard's file in the folder, to carry on where it ends. */
eco_shard_file *eco_shard_open(const char *folder, const eco_study *study, eco_shard shard,
                               eco_error *error);
void eco_shard_close(eco_shard_file *file);
eco_keeper eco_shard_keeper(eco_shard_file *file);
int64_t eco_shard_failures(const eco_shard_file *file); /* among those it had when opened */

/* Gives `keeper` what it lacks from every shard's file in the folder, and commits. */
bool eco_shards_merge(const char *folder, const eco_study *study, eco_keeper keeper,
                      eco_error *error);

/* Both fail while a shard is at work. The second has them all removed at the folder's next commit.
 */
bool eco_shards_check_idle(eco_folder *folder, eco_error *error);
bool eco_shards_drop(eco_folder *folder, eco_error *error);

#endif
