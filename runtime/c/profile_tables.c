// The profiler's containers. They map their own memory, which is no part of the heap's limit.
#define _GNU_SOURCE
#include <errno.h>
#include <string.h>
#include <sys/mman.h>

#include "profile.h"

void *rt_buffer_extend(Buffer *buffer, size_t bytes) {
  if (buffer->used + bytes > buffer->mapped) {
    int saved_errno = errno;
    size_t size = round_up(2 * (buffer->used + bytes), 64 * KB);
    char *moved = buffer->bytes ? mremap(buffer->bytes, buffer->mapped, size, MREMAP_MAYMOVE)
                                : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (moved == MAP_FAILED) rt_out_of_memory();
    buffer->bytes = moved;
    buffer->mapped = size;
    errno = saved_errno;
  }
  buffer->used += bytes;
  return buffer->bytes + buffer->used - bytes;
}

void rt_buffer_append(Buffer *buffer, const void *from, size_t bytes) {
  if (bytes > 0) memcpy(rt_buffer_extend(buffer, bytes), from, bytes);
}

void rt_buffer_free(Buffer *buffer) {
  if (buffer->bytes) munmap(buffer->bytes, buffer->mapped);
  *buffer = (Buffer){0};
}

const void *rt_numbered(const Numbering *numbering, size_t number, size_t *bytes) {
  const size_t *ends = (const size_t *)numbering->ends.bytes;
  size_t start = number > 0 ? ends[number - 1] : 0;
  *bytes = ends[number] - start;
  return *bytes > 0 ? numbering->keys.bytes + start : "";
}

static size_t hash_key(const char *key, size_t bytes) {
  uint64_t hash = bytes;
  for (size_t i = 0; i < bytes; i += sizeof hash) {
    uint64_t word = 0;
    if (bytes - i >= sizeof word) memcpy(&word, key + i, sizeof word);
    else memcpy(&word, key + i, bytes - i);
    hash = (hash ^ word) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 32;
  }
  return hash;
}

// A slot holds a number plus one, or is 0. This gives the key's slot, or the empty one where it belongs.
static uint32_t *find_slot(const Numbering *numbering, const void *key, size_t bytes) {
  uint32_t *slots = (uint32_t *)numbering->slots.bytes;
  for (size_t i = hash_key(key, bytes), mask = numbering->slots.used / sizeof *slots - 1;; i++) {
    uint32_t *slot = &slots[i & mask];
    if (*slot == 0) return slot;
    size_t other_bytes;
    const void *other = rt_numbered(numbering, *slot - 1, &other_bytes);
    if (other_bytes == bytes && memcmp(other, key, bytes) == 0) return slot;
  }
}

static void double_slots(Numbering *numbering) {
  rt_buffer_extend(&numbering->slots, max_size(numbering->slots.used, 4 * KB));
  memset(numbering->slots.bytes, 0, numbering->slots.used);
  for (size_t number = 0, bytes; number < numbering->count; number++) {
    const void *key = rt_numbered(numbering, number, &bytes);
    *find_slot(numbering, key, bytes) = (uint32_t)number + 1;
  }
}

size_t rt_number(Numbering *numbering, const void *key, size_t bytes) {
  if (2 * numbering->count * sizeof(uint32_t) >= numbering->slots.used) double_slots(numbering);
  uint32_t *slot = find_slot(numbering, key, bytes);
  if (*slot == 0) {
    rt_buffer_append(&numbering->keys, key, bytes);
    rt_buffer_append(&numbering->ends, &numbering->keys.used, sizeof(size_t));
    *slot = (uint32_t)++numbering->count;
  }
  return *slot - 1;
}

void rt_numbering_free(Numbering *numbering) {
  rt_buffer_free(&numbering->keys);
  rt_buffer_free(&numbering->ends);
  rt_buffer_free(&numbering->slots);
  numbering->count = 0;
}
