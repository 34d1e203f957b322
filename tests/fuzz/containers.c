/* Fuzzes our share of reading workbooks and HDF5: what the XML means, and pandas' pickle. */
#include <minizip/zip.h>
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "hdf5/pickle.h"
#include "host/unpack.h"
#include "support.h"

static bool take_some(void *context, const char *text, size_t size) {
  (void)text;
  return (*(size_t *)context += size) < 100000;
}

/* Form feeds part the input into the workbook's parts. */
static void pack(const char *path, const char *text) {
  static const char *const parts[] = {"xl/workbook.xml", "xl/_rels/workbook.xml.rels",
                                      "xl/sharedStrings.xml", "xl/styles.xml", "xl/sheet.xml"};
  zipFile zip = zipOpen(path, APPEND_STATUS_CREATE);
  for (int i = 0; i < ECO_COUNT_OF(parts); i++) {
    size_t size = strcspn(text, "\f");
    zipOpenNewFileInZip(zip, parts[i], NULL, NULL, 0, NULL, 0, NULL, 0, 0);
    zipWriteInFileInZip(zip, text, (unsigned)size);
    text += size + (text[size] != 0);
  }
  zipClose(zip, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  char *text = calloc(size + 1, 1);
  if (!text) return 0;
  memcpy(text, data, size);
  fuzz_enter_folder();
  pack("book.xlsx", text);
  eco_xlsx_as_csv("book.xlsx", take_some, &(size_t){0}, &(eco_error){0});

  eco_region region = eco_region_make(NULL);
  eco_unpickle(text, &(int){0}, &region, &(eco_error){0});
  eco_region_free(&region);
  free(text);
  return 0;
}
