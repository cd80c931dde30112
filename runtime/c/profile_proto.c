// Writes a profile as a message of pprof's profile.proto, with every name in it, so it needs no executable.
#define _GNU_SOURCE
#include <errno.h>
#include <string.h>

#include "backtrace.h"
#include "profile.h"

// The numbers of the fields, by message.
enum { SAMPLE_TYPE = 1, SAMPLE, MAPPING, LOCATION, FUNCTION, STRING_TABLE, PERIOD_TYPE = 11, PERIOD, DEFAULT_SAMPLE_TYPE = 14 };
enum { VALUE_TYPE_TYPE = 1, VALUE_TYPE_UNIT };
enum { SAMPLE_LOCATION = 1, SAMPLE_VALUE, SAMPLE_LABEL };
enum { LABEL_KEY = 1, LABEL_STRING };
enum { MAPPING_ID = 1, MAPPING_FILE = 5, MAPPING_HAS_FUNCTIONS = 7, MAPPING_HAS_INLINE_FRAMES = 10 };
enum { LOCATION_ID = 1, LOCATION_MAPPING, LOCATION_LINE = 4 };
enum { LINE_FUNCTION = 1, LINE_LINE };
enum { FUNCTION_ID = 1, FUNCTION_NAME, FUNCTION_FILE = 4 };

enum { ONLY_MAPPING = 1, MOST_INLINED = 128 };

// Each id is a number of these tables plus one.
typedef struct {
  Buffer *out;
  Buffer message, part; // being built; a part goes in the message
  Numbering strings, addresses, functions;
} Encoder;

static void put_varint(Buffer *to, uint64_t n) {
  for (; n >= 0x80; n >>= 7) *(uint8_t *)rt_buffer_extend(to, 1) = (uint8_t)(n | 0x80);
  *(uint8_t *)rt_buffer_extend(to, 1) = (uint8_t)n;
}

static void put_number(Buffer *to, int field, uint64_t n) {
  put_varint(to, (uint64_t)field << 3);
  put_varint(to, n);
}

static void put_bytes(Buffer *to, int field, const void *bytes, size_t count) {
  put_varint(to, (uint64_t)field << 3 | 2);
  put_varint(to, count);
  rt_buffer_append(to, bytes, count);
}

// Moves a finished message into another.
static void put_message(Buffer *to, int field, Buffer *message) {
  put_bytes(to, field, message->bytes, message->used);
  message->used = 0;
}

static size_t string_index(Encoder *e, const char *text) { return rt_number(&e->strings, text, strlen(text)); }

static void put_column(Encoder *e, int field, Column column) {
  put_number(&e->message, VALUE_TYPE_TYPE, string_index(e, column.name));
  put_number(&e->message, VALUE_TYPE_UNIT, string_index(e, column.unit));
  put_message(e->out, field, &e->message);
}

static size_t name_frames(uintptr_t address, SourceFrame *frames) {
  if (address & IS_PLACE) {
    const Place *place = (const Place *)(address & ~IS_PLACE);
    frames[0] = (SourceFrame){place->function, place->file, (uint32_t)place->line};
    return 1;
  }
  size_t count = basalt_symbolize(address, frames, MOST_INLINED);
  if (count == 0) frames[count++] = (SourceFrame){"(shared library)", "", 0};
  return count;
}

static bool is_source(uintptr_t address) {
  SourceFrame frames[MOST_INLINED];
  size_t count = name_frames(address, frames);
  return address & IS_PLACE || *frames[count - 1].file || *frames[0].file;
}

// Leaves out the frames of the runtime that start the program or catch exceptions.
static bool is_plumbing(uintptr_t address) {
  static const char *const names[] = {"basalt_try", "basalt_main", "basalt_switch_stack"};
  SourceFrame frames[MOST_INLINED];
  name_frames(address, frames);
  for (size_t i = 0; i < sizeof names / sizeof *names; i++)
    if (!*frames[0].file && strcmp(frames[0].function, names[i]) == 0) return true;
  return false;
}

static void put_sample(Encoder *e, size_t number, int64_t data) {
  size_t bytes;
  const Stack *stack = rt_numbered(&rt_profile.stacks, number, &bytes);
  const double *row = profile_row(number);
  if (stack->data != data || (row[0] == 0 && row[1] == 0 && row[rt_profile.kind->main_column] == 0)) return;
  size_t depth = (bytes - offsetof(Stack, frames)) / sizeof *stack->frames;
  size_t outermost = depth;
  while (outermost > 0 && !is_source(stack->frames[outermost - 1])) outermost--;
  for (size_t i = 0; i < (outermost ? outermost : depth); i++)
    if (!is_plumbing(stack->frames[i]))
      put_number(&e->message, SAMPLE_LOCATION, 1 + rt_number(&e->addresses, &stack->frames[i], sizeof *stack->frames));
  for (size_t i = 0; i < MOST_COLUMNS && rt_profile.kind->columns[i].name; i++)
    put_number(&e->message, SAMPLE_VALUE, (uint64_t)(row[i] + 0.5));
  if (stack->label) {
    put_number(&e->part, LABEL_KEY, string_index(e, rt_profile.kind->label));
    put_number(&e->part, LABEL_STRING, string_index(e, stack->label));
    put_message(&e->message, SAMPLE_LABEL, &e->part);
  }
  put_message(e->out, SAMPLE, &e->message);
}

static void put_location(Encoder *e, size_t number) {
  size_t bytes;
  SourceFrame frames[MOST_INLINED];
  size_t count = name_frames(*(const uintptr_t *)rt_numbered(&e->addresses, number, &bytes), frames);
  put_number(&e->message, LOCATION_ID, 1 + number);
  put_number(&e->message, LOCATION_MAPPING, ONLY_MAPPING);
  for (size_t i = 0; i < count; i++) {
    size_t names[] = {string_index(e, frames[i].function), string_index(e, frames[i].file)};
    put_number(&e->part, LINE_FUNCTION, 1 + rt_number(&e->functions, names, sizeof names));
    put_number(&e->part, LINE_LINE, frames[i].line);
    put_message(&e->message, LOCATION_LINE, &e->part);
  }
  put_message(e->out, LOCATION, &e->message);
}

// With no system name, pprof does not take the name for C++'s and cut what is in brackets.
static void put_function(Encoder *e, size_t number) {
  size_t bytes;
  const size_t *names = rt_numbered(&e->functions, number, &bytes);
  put_number(&e->message, FUNCTION_ID, 1 + number);
  put_number(&e->message, FUNCTION_NAME, names[0]);
  put_number(&e->message, FUNCTION_FILE, names[1]);
  put_message(e->out, FUNCTION, &e->message);
}

static void put_heading(Encoder *e) {
  const Kind *kind = rt_profile.kind;
  for (size_t i = 0; i < MOST_COLUMNS && kind->columns[i].name; i++) put_column(e, SAMPLE_TYPE, kind->columns[i]);
  put_column(e, PERIOD_TYPE, kind->columns[kind->main_column]);
  put_number(e->out, PERIOD, (uint64_t)rt_profile.period);
  put_number(e->out, DEFAULT_SAMPLE_TYPE, string_index(e, kind->columns[kind->main_column].name));
  put_number(&e->message, MAPPING_ID, ONLY_MAPPING);
  put_number(&e->message, MAPPING_FILE, string_index(e, program_invocation_short_name));
  for (int field = MAPPING_HAS_FUNCTIONS; field <= MAPPING_HAS_INLINE_FRAMES; field++) put_number(&e->message, field, true);
  put_message(e->out, MAPPING, &e->message);
}

void rt_encode_profile(Buffer *out, int64_t data) {
  Encoder e = {.out = out};
  string_index(&e, ""); // the format wants it first
  put_heading(&e);
  for (size_t i = 0; i < rt_profile.stacks.count; i++) put_sample(&e, i, data);
  for (size_t i = 0; i < e.addresses.count; i++) put_location(&e, i);
  for (size_t i = 0; i < e.functions.count; i++) put_function(&e, i);
  for (size_t i = 0, bytes; i < e.strings.count; i++) {
    const void *text = rt_numbered(&e.strings, i, &bytes);
    put_bytes(out, STRING_TABLE, text, bytes);
  }
  rt_buffer_free(&e.message);
  rt_buffer_free(&e.part);
  rt_numbering_free(&e.strings);
  rt_numbering_free(&e.addresses);
  rt_numbering_free(&e.functions);
}
