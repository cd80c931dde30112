// Writes the trace of a raise as lines of text.
#define _GNU_SOURCE
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "backtrace.h"
#include "raises.h"

enum { MOST_LINES = 60, DEEPEST_INLINING = 256 };

// A frame, and how many times in a row it occurs.
typedef struct {
  SourceFrame frame;
  size_t times;
  size_t cycle, cycle_times; // it ends a group of this many steps, which occurs this many times
} Step;

typedef struct {
  Step steps[MOST_LINES];
  size_t count;
  bool is_cut;
} Path;

static bool is_library(const SourceFrame *frame) { return strncmp(frame->file, "$(SML_LIB)", strlen("$(SML_LIB)")) == 0; }

static bool is_same(const SourceFrame *a, const SourceFrame *b) {
  return a->function == b->function && a->file == b->file && a->line == b->line;
}

// Of adjacent frames of the library only the outermost is kept, which is the one that the user called.
static void add_step(Path *path, SourceFrame frame, size_t times) {
  Step *last = path->count > 0 && path->steps[path->count - 1].cycle == 0 ? &path->steps[path->count - 1] : NULL;
  if (last != NULL && is_library(&last->frame) && is_library(&frame)) last->frame = frame;
  else if (last != NULL && is_same(&last->frame, &frame)) last->times += times;
  else if (path->count == MOST_LINES) path->is_cut = true;
  else path->steps[path->count++] = (Step){.frame = frame, .times = is_library(&frame) ? 1 : times};
}

static void add_run(Path *path, uintptr_t address, size_t repeats) {
  SourceFrame frames[DEEPEST_INLINING];
  Path group = {0};
  for (size_t i = 0, count = basalt_symbolize(address, frames, DEEPEST_INLINING); i < count; i++)
    if (frames[i].file[0] != '\0') add_step(&group, frames[i], 1);
  if (group.count <= 1 || repeats == 1) {
    for (size_t i = 0; i < group.count && !path->is_cut; i++) add_step(path, group.steps[i].frame, group.steps[i].times * repeats);
  } else if (path->count + group.count <= MOST_LINES) {
    group.steps[group.count - 1].cycle = group.count, group.steps[group.count - 1].cycle_times = repeats;
    memcpy(path->steps + path->count, group.steps, group.count * sizeof(Step));
    path->count += group.count;
  } else {
    group.is_cut = true;
  }
  path->is_cut |= group.is_cut;
}

static Path path_of(uint64_t ticket) {
  Path path = {0};
  const Trace *trace = rt_kept_trace(ticket);
  for (size_t i = 0; trace != NULL && i < trace->count && !path.is_cut; i++) add_run(&path, trace->runs[i].address, trace->runs[i].repeats);
  path.is_cut |= trace != NULL && trace->is_cut;
  return path;
}

static char *lines[2 * MOST_LINES + 4];
static size_t line_count;

static void clear_lines(void) {
  for (; line_count > 0; lines[line_count] = NULL) free(lines[--line_count]);
}

__attribute__((format(printf, 1, 2))) static void add_line(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *line;
  if (vasprintf(&line, format, arguments) >= 0) lines[line_count++] = line;
  va_end(arguments);
}

static void add_lines(const Path *path, const char *indent) {
  for (const Step *step = path->steps; step < path->steps + path->count; step++) {
    const SourceFrame *frame = &step->frame;
    if (step->times == 1) add_line("%s%s at %s:%u", indent, frame->function, frame->file, frame->line);
    else add_line("%s%s at %s:%u (%zu times)", indent, frame->function, frame->file, frame->line, step->times);
    if (step->cycle > 0) add_line("%s(the last %zu lines, %zu times)", indent, step->cycle, step->cycle_times);
  }
  if (path->is_cut && path->count > 0) add_line("%s...", indent);
}

char **basalt_raise_history(uint64_t ticket) {
  Path path = path_of(ticket);
  clear_lines();
  add_lines(&path, "");
  return lines;
}

char **basalt_raise_report(uint64_t ticket) {
  Path path = path_of(ticket);
  clear_lines();
  if (path.count == 0) return lines;
  const SourceFrame *place = &path.steps[path.count > 1 && is_library(&path.steps[0].frame)].frame;
  add_line("  raised at %s:%u", place->file, place->line);
  add_line("  backtrace:");
  add_lines(&path, "    ");
  return lines;
}
