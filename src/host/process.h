/* Other programs, and the clock. */
#ifndef ECO_HOST_PROCESS_H
#define ECO_HOST_PROCESS_H

#include "host/files.h"
#include "host/os/process.h"

typedef struct {
  char text[1024]; /* the start of what it printed */
  bool succeeded;
} eco_reply;

/* As eco_process_read, for a program that has little to say. */
bool eco_process_run(const char *const *words, bool overheard, eco_reply *reply, eco_error *error);

/* A clock that never goes back. */
double eco_seconds(void);

/* Sleeps for less than a second. */
void eco_nap(double seconds);

#endif
