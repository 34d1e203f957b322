/* Running tasks on the host's parallel-for, or on this thread when there is none. */
#ifndef ECO_BASE_JOBS_H
#define ECO_BASE_JOBS_H

#include "ecotone/core.h"

/* Below this many agents, waking other threads costs more than it saves. */
enum { ECO_AGENTS_WORTH_THREADS = 2048 };

static inline int eco_jobs_workers_for(const eco_jobs *jobs, int agents) {
  return jobs && agents >= ECO_AGENTS_WORTH_THREADS ? jobs->workers : 1;
}

static inline void eco_jobs_run(const eco_jobs *jobs, int agents, eco_task *task, void *data,
                                int count) {
  if (eco_jobs_workers_for(jobs, agents) > 1)
    jobs->run(jobs->context, task, data, count);
  else
    for (int index = 0; index < count; index++) task(data, index, 0);
}

#endif
