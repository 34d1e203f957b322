/* Reads a floor plan that is drawn in characters. */
#include "space/text_map.h"

#include "base/text.h"

/* A run of solid characters lengthens the block just north of it, if that is as wide. */
static bool add_run(eco_text_map *map, eco_region *region, eco_map_block run, eco_error *error) {
  for (eco_map_block *block = map->blocks.items; block < ECO_END(map->blocks); block++)
    if (block->west == run.west && block->east == run.east && block->south == run.north)
      return block->south = run.south, true;
  return ECO_APPEND(region, map->blocks, error, run);
}

static bool read_row(eco_text_map *map, eco_region *region, const eco_node *node, const char *row,
                     int number, eco_error *error) {
  int south = map->rows - 1 - number;
  for (int column = 0; row[column] && row[column] != '\n';) {
    int solid = (int)strspn(row + column, "#");
    eco_map_block block = {column, column + solid, south, south + 1};
    if (solid && !add_run(map, region, block, error)) return false;
    if (strchr("Gg", row[column]) && !ECO_APPEND(region, map->gates, error, block)) return false;
    if (!strchr("#Gg. ", row[column]))
      return eco_reject(error, (eco_site){node->site.file, node->site.line + 1 + number, 1},
                        "character %d of this row of the map is not `#`, `.`, `G` or a space",
                        column + 1);
    column += solid ? solid : 1;
  }
  return true;
}

bool eco_text_map_measure(const eco_node *node, int *columns, int *rows, eco_error *error) {
  *columns = *rows = 0;
  for (const char *row = node->text; row[strspn(row, " \n")]; ++*rows) {
    int length = (int)strcspn(row, "\n"), drawn = length;
    while (drawn && row[drawn - 1] == ' ') drawn--;
    if (*columns < drawn) *columns = drawn;
    row += length + (row[length] != 0);
  }
  return *rows >= 2 || eco_reject(error, node->site,
                                  "a map needs two rows or more; write `map: |`, and then each row "
                                  "on a line of its own");
}

bool eco_text_map_read(eco_text_map *map, eco_region *region, const eco_node *node,
                       eco_error *error) {
  *map = (eco_text_map){0};
  if (!eco_text_map_measure(node, &map->columns, &map->rows, error)) return false;
  const char *row = node->text;
  for (int number = 0; number < map->rows; number++, row += strcspn(row, "\n") + 1)
    if (!read_row(map, region, node, row, number, error)) return false;
  return true;
}
