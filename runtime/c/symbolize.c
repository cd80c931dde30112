// Looks addresses up in the table of places, which llvmgen/debuginfo adds to the executable.
#include <string.h>

#include "unwind.h"

// Code from this address up to the next row's is at a place. Place 0 is nowhere.
typedef struct {
  uint32_t address, place;
} Row;

typedef struct {
  uint32_t function, file; // offsets into the strings
  uint32_t line, caller;
} Place;

// The rows are followed by the places, and those by the strings.
typedef struct {
  char magic[8];
  uint32_t row_count, place_count;
  Row rows[];
} Table;

size_t basalt_symbolize(uintptr_t address, SourceFrame *frames, size_t most) {
  basalt_prepare_backtraces();
  const Table *table = rt_last_segment;
  if (memcmp(table->magic, "MLplaces", sizeof table->magic) != 0) return 0;
  const Place *places = (const Place *)(table->rows + table->row_count);
  const char *strings = (const char *)(places + table->place_count);
  size_t low = 0, high = table->row_count, count = 0;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (table->rows[middle].address <= address) low = middle + 1;
    else high = middle;
  }
  for (uint32_t at = low == 0 ? 0 : table->rows[low - 1].place; at != 0 && count < most; at = places[at].caller)
    frames[count++] = (SourceFrame){strings + places[at].function, strings + places[at].file, places[at].line};
  return count;
}
