// Packing groups. A group allocates in chunks of its own within the nursery's area, so its objects are young
// like any others, and their address tells their group. Survivors move to the group's chunk of the old
// generation. Compaction keeps order, so there they stay neighbours.
#include "groups.h"

// What the groups' first old chunks take together, and the most that one chunk takes.
#define FIRST_CHUNKS (256 * KB)
#define LARGEST_CHUNK (4 * MB)

GroupSpace rt_group_space;

static size_t worst_old_bytes; // that the running minor collection may leave
static size_t free_before;     // in the old chunks when it started
static size_t abandoned;       // by it, at the ends of old chunks

size_t rt_extent_with_groups(size_t bytes) {
  bytes = round_up(bytes, GROUP_PAGE);
  return 2 * bytes + bytes / GROUP_PAGE * sizeof(uint32_t) + COPY_BLOCK;
}

void rt_place_groups(size_t bytes) {
  GroupSpace *space = &rt_group_space;
  space->bytes = round_up(bytes, GROUP_PAGE);
  space->start = area_start(AREA_NURSERY) + space->bytes;
  space->owners = (uint32_t *)(space->start + space->bytes);
}

static void count(Group *group) {
  rt_statistics.allocated += (size_t)(group->next - group->counted);
  group->counted = group->next;
}

static void allocate_in(Group *group, char *start, char *end) {
  count(group);
  group->counted = group->next = start;
  group->limit = end;
}

void rt_count_groups(void) {
  for (size_t i = 0; i < basalt_group_count; i++) count(&basalt_groups[i]);
}

bool rt_take_young_chunk(Group *group, size_t bytes) {
  GroupSpace *space = &rt_group_space;
  size_t left = space->bytes - space->taken;
  if (bytes > left) return false;
  size_t size = min_size(round_up(max_size(bytes, space->bytes / (2 * basalt_group_count)), GROUP_PAGE), left);
  for (size_t page = 0; page < size / GROUP_PAGE; page++)
    space->owners[space->taken / GROUP_PAGE + page] = (uint32_t)(group - basalt_groups);
  char *start = space->start + space->taken;
  allocate_in(group, start == group->limit ? group->next : start, start + size);
  space->taken += size;
  return true;
}

// Chunks grow with their group, so that their free ends stay a small part of the heap.
size_t rt_old_chunk_bytes(const Group *group, size_t bytes) {
  size_t wanted = max_size(FIRST_CHUNKS / basalt_group_count, group->old_taken / 4);
  size_t most = min_size(LARGEST_CHUNK, rt_memory_limit() / 32 / basalt_group_count);
  return round_up(max_size(min_size(wanted, most), bytes + COPY_BLOCK), GROUP_PAGE);
}

void rt_give_old_chunk(char *start, size_t bytes) {
  Group *group = &basalt_groups[BASALT_PRETENURED];
  allocate_in(group, start == group->limit ? group->next : start, start + bytes);
  group->old_taken += bytes;
}

static size_t free_in_old_chunks(void) {
  size_t bytes = 0;
  for (size_t i = 0; i < basalt_group_count; i++) bytes += (size_t)(basalt_groups[i].old_limit - basalt_groups[i].old_next);
  return bytes;
}

void rt_start_promotion(char *bound) {
  worst_old_bytes = (size_t)(bound - area_start(AREA_OLD));
  free_before = free_in_old_chunks();
  abandoned = 0;
}

char *rt_promote_slowly(Group *group, size_t bytes, char **top) {
  char *start = *top;
  size_t size = rt_old_chunk_bytes(group, bytes), worst = worst_old_bytes + size;
  // A minor collection must not fail, so with no memory for a chunk the object goes with the rest.
  if (!rt_try_grow(AREA_MARKS, rt_mark_bytes(worst)) || !rt_try_grow(AREA_OLD, worst)) {
    *top += bytes;
    return start;
  }
  worst_old_bytes = worst;
  *top += size;
  group->old_taken += size;
  // A chunk ends in room for a copy to overrun. One that follows the last only lengthens it.
  if (group->old_limit == start - COPY_BLOCK) start = group->old_next;
  else abandoned += (size_t)(group->old_limit - group->old_next) + COPY_BLOCK;
  group->old_next = start + bytes;
  group->old_limit = *top - COPY_BLOCK;
  return start;
}

size_t rt_finish_promotion(size_t growth) {
  for (size_t i = BASALT_PRETENURED + 1; i < basalt_group_count; i++) allocate_in(&basalt_groups[i], NULL, NULL);
  rt_group_space.taken = 0;
  return growth + free_before - free_in_old_chunks() - abandoned;
}

void rt_close_old_chunks(void) {
  rt_count_groups();
  for (size_t i = 0; i < basalt_group_count; i++) basalt_groups[i] = (Group){0};
}
