// What the collector knows of -stress, which compiles the runtime with BASALT_STRESS. Without it, all this is nothing.
#pragma once

#include "internal.h"

#ifdef BASALT_STRESS

// Compiled code counts this down at each limit check, and takes the slow path once it is 0.
extern int64_t basalt_stress_countdown;
// Ends a region, in place of moving the allocation pointer back to `mark`, and gives the new one.
char *basalt_stress_release(char *next, char *mark);
// Overwrites memory that nothing may read again.
void basalt_stress_poison(Value *start, size_t bytes);

#pragma GCC visibility push(hidden)

// Gives the setting that a run-time option names, or null.
size_t *rt_stress_setting(const char *option);

static inline bool rt_stress_due(void) { return basalt_stress_countdown <= 0; }
// Counts an allocation that the runtime makes, and says whether to collect first.
static inline bool rt_stress_count(void) { return --basalt_stress_countdown <= 0; }

// Starts a collection, and says whether it is to be a major one.
bool rt_stress_begin(char *old_top, bool major_anyway);
void rt_stress_after_minor(void);
void rt_stress_after_major(char *old_top, char *top_before);
// Ends a collection that must leave `bytes` free in the nursery.
void rt_stress_end(size_t bytes);

// stress_verify.c

// Stops the program unless the heap is sound. Young objects lie from `young_start` on. Unless `whole`, it looks only at
// what a minor collection would. It gives the work done, in pointers.
size_t rt_verify_heap(char *young_start, char *old_top, bool whole);
// Notes that no pointer may lead to this part of the nursery, until the next verification has ended.
void rt_verify_released(char *start, char *end);

#pragma GCC visibility pop

#else

static inline size_t *rt_stress_setting(const char *option) { return (void)option, NULL; }
static inline bool rt_stress_due(void) { return false; }
static inline bool rt_stress_count(void) { return false; }
static inline bool rt_stress_begin(char *old_top, bool major_anyway) { return (void)old_top, major_anyway; }
static inline void rt_stress_after_minor(void) {}
static inline void rt_stress_after_major(char *old_top, char *top_before) { (void)old_top, (void)top_before; }
static inline void rt_stress_end(size_t bytes) { (void)bytes; }

#endif
