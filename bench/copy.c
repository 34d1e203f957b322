/* Times copying a grid of 1,024 by 1,024 floats back and forth, and prints it as `ecotone run`
 * would. */
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { CELLS = 1024 * 1024, COPIES = 2000 };

int main(void) {
  static float grids[2][CELLS];
  void *(*volatile copy)(void *, const void *, size_t) = memcpy;
  memset(grids, 1, sizeof grids);
  clock_t began = clock();
  for (int i = 0; i < COPIES; i++) copy(grids[i % 2], grids[1 - i % 2], sizeof grids[0]);
  printf("{\"seconds\": %f, \"agent_steps\": %d}\n", (double)(clock() - began) / CLOCKS_PER_SEC,
         COPIES);
}
