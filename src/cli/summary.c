/* What a run prints when it ends. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/number.h"
#include "cli/job.h"
#include "cli/terminal.h"
#include "report/page.h"
#include "report/usage.h"

static void print_idle_rules(const cli_job *j) {
  enum { MOST_SHOWN = 6 };
  eco_usage usage;
  int idle = 0;
  for (int i = 0; eco_world_usage(j->world, i, &usage); i++) {
    const char *complaint = eco_usage_complaint(&usage);
    if (!complaint || idle++ >= MOST_SHOWN) continue;
    printf("%sWarning: the %s rule `%s` %s%s (", idle > 1 ? "" : "\n",
           eco_model_species(j->model, usage.species)->name, usage.rule,
           usage.considered ? "" : "was ", complaint);
    cli_print(usage.file);
    printf(":%d)\n", usage.line);
  }
  if (idle > MOST_SHOWN) printf("%d more never fired; the report lists them.\n", idle - MOST_SHOWN);
}

static int by_time(const void *a, const void *b) {
  double one = ((const eco_timing *)a)->seconds, other = ((const eco_timing *)b)->seconds;
  return (one < other) - (one > other);
}

static void print_profile(const cli_job *j) {
  const double least_shown = 0.005;
  ECO_LIST(eco_timing) all = {0};
  double total = 0, rest = 0;
  for (eco_timing one; eco_world_timing(j->world, all.count, &one) &&
                       ECO_APPEND(&j->call->region, all, &(eco_error){0}, one);)
    total += one.seconds;
  if (!all.items || total == 0) return;
  qsort(all.items, (size_t)all.count, sizeof *all.items, by_time);
  printf("\n  %-22s %-18s %9s %6s\n", "Stage", "Species", "Seconds", "Share");
  for (const eco_timing *one = all.items; one < ECO_END(all); one++) {
    if (one->seconds < least_shown * total)
      rest += one->seconds;
    else
      printf("  %-22s %-18s %9.3f %5.1f%%\n", one->stage, one->species, one->seconds,
             100 * one->seconds / total);
  }
  printf("  %-41s %9.3f %5.1f%%\n", "the rest", rest, 100 * rest / total);
}

void cli_job_print_summary(const cli_job *j) {
  eco_world_info about = eco_world_about(j->world);
  const char *title = eco_model_about(j->model)->title;
  cli_print(*title ? title : j->account.scenario);
  printf(", seed %s: %s steps, %s simulated%s\n\n", j->account.seed,
         eco_friendly((double)about.steps).text,
         eco_friendly_time(about.time, eco_time_unit_for(about.time)).text,
         j->account.ending == ECO_INTERRUPTED ? " (interrupted)" : "");
  for (int i = 0; eco_model_species(j->model, i); i++) {
    eco_census census = eco_world_census(j->world, i);
    printf("  %-22s %10" PRId64 " alive, from %" PRId64 "\n", eco_model_species(j->model, i)->name,
           census.count, census.count - census.births + census.deaths);
  }
  for (int i = 0; eco_model_event_kind(j->model, i); i++)
    printf("  %-22s %10" PRId64 " events\n", eco_model_event_kind(j->model, i),
           eco_world_event_total(j->world, i));
  for (int i = 0; eco_model_measure(j->model, i); i++) {
    double value = j->account.measures[i];
    printf("  %-22s %10s at the end\n", eco_model_measure(j->model, i)->name,
           value == value ? eco_friendly(value).text : "none");
  }
  cli_print_data_accounts(j->model);
  print_idle_rules(j);
  print_profile(j);
  printf("\n%s agent-steps in %s s (%s, %d thread%s); hash %016" PRIx64 "\n",
         eco_friendly((double)about.agent_steps).text, eco_number_text(j->account.seconds, 2).text,
         about.simd, j->account.threads, j->account.threads == 1 ? "" : "s",
         eco_world_hash(j->world));
}
