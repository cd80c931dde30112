// Packing groups, for the collector. See docs/packing.md.
#pragma once

#include "internal.h"

#pragma GCC visibility push(hidden)

// Small objects are copied in blocks of this size, which may run past their end.
enum { COPY_BLOCK = 32 };
// Young chunks are whole pages of this size.
enum { GROUP_PAGE = 512 };

// The part of the nursery's area that the groups allocate in, above what the rest of the program does.
typedef struct {
  char *start;
  size_t bytes, taken;
  uint32_t *owners; // the group of each page that is taken
} GroupSpace;

extern GroupSpace rt_group_space;

static inline bool rt_has_groups(void) { return &basalt_group_count != NULL; }

static inline Group *rt_group_of(const Value *young) {
  return &basalt_groups[rt_group_space.owners[(size_t)((const char *)young - rt_group_space.start) / GROUP_PAGE]];
}

// How much of its area a nursery takes, when a space for groups follows its first `bytes`.
size_t rt_extent_with_groups(size_t bytes);
// Puts that space in place. It moves only while it is empty.
void rt_place_groups(size_t bytes);
// Gives a group a young chunk with room for `bytes`, unless the space is full.
bool rt_take_young_chunk(Group *group, size_t bytes);
// The size that a group's next chunk of the old generation should have, if it is to take `bytes`.
size_t rt_old_chunk_bytes(const Group *group, size_t bytes);
// Makes the pretenured group allocate in a chunk of the old generation.
void rt_give_old_chunk(char *start, size_t bytes);

// Prepares for a minor collection after which, without chunks, the old generation would end by `bound`.
void rt_start_promotion(char *bound);
// Gives a place for a survivor that its group's chunk has no room for. It raises `*top`, the old generation's end.
char *rt_promote_slowly(Group *group, size_t bytes, char **top);
// Empties the young chunks. It turns the growth of the old generation into the bytes that survived.
size_t rt_finish_promotion(size_t growth);
// Gives up the old chunks, whose free ends a major collection is about to close.
void rt_close_old_chunks(void);
// Adds what the groups have allocated to the statistics.
void rt_count_groups(void);

#pragma GCC visibility pop
