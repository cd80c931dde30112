// Walks the stack by the frame sizes in .eh_frame, which costs the walked code nothing: it keeps no frame pointer.
#define _GNU_SOURCE
#include "unwind.h"

#include <link.h>
#include <string.h>
#include <ucontext.h>

// The index of a module's .eh_frame, as linkers write it. Offsets count from its start.
typedef struct {
  uint8_t version, encodings[3];
  int32_t section;
  uint32_t count;
  struct {
    int32_t code, description;
  } functions[];
} Index;

enum { MOST_MODULES = 64 };

static struct {
  uintptr_t start, end;
  const Index *index;
} modules[MOST_MODULES];
static size_t module_count;

const void *rt_last_segment;

static int add_module(struct dl_phdr_info *info, size_t size, void *unused) {
  (void)size, (void)unused;
  uintptr_t start = UINTPTR_MAX, end = 0, last = 0;
  const Index *index = NULL;
  for (const ElfW(Phdr) *segment = info->dlpi_phdr; segment < info->dlpi_phdr + info->dlpi_phnum; segment++) {
    uintptr_t address = info->dlpi_addr + segment->p_vaddr;
    if (segment->p_type == PT_GNU_EH_FRAME) index = (const Index *)address;
    if (segment->p_type == PT_LOAD) start = min_size(start, address), end = address + segment->p_memsz, last = address;
  }
  if (rt_last_segment == NULL) rt_last_segment = (const void *)last;
  if (index != NULL && memcmp(index, "\x01\x1b\x03\x3b", 4) == 0) {
    modules[module_count].start = start, modules[module_count].end = end, modules[module_count].index = index;
    module_count++;
  }
  return module_count == MOST_MODULES;
}

void basalt_prepare_backtraces(void) {
  if (rt_last_segment == NULL) dl_iterate_phdr(add_module, NULL);
}

// Gives the description of the last function that starts at or before an address.
static const uint8_t *find_description(uintptr_t pc) {
  basalt_prepare_backtraces();
  for (size_t m = 0; m < module_count; m++) {
    if (pc < modules[m].start || pc >= modules[m].end) continue;
    const Index *index = modules[m].index;
    size_t low = 0, high = index->count;
    while (low < high) {
      size_t middle = (low + high) / 2;
      if ((uintptr_t)index + (uintptr_t)(intptr_t)index->functions[middle].code <= pc) low = middle + 1;
      else high = middle;
    }
    return low == 0 ? NULL : (const uint8_t *)index + index->functions[low - 1].description;
  }
  return NULL;
}

static uint32_t take_fixed(const uint8_t **at, size_t bytes) {
  uint32_t n = 0;
  memcpy(&n, *at, bytes);
  *at += bytes;
  return n;
}

static int64_t take_leb128(const uint8_t **at, bool is_signed) {
  uint64_t n = 0;
  unsigned shift = 0;
  uint8_t byte;
  do {
    byte = *(*at)++;
    n |= (uint64_t)(byte & 0x7f) << shift % 64;
    shift += 7;
  } while (byte & 0x80);
  return (int64_t)(is_signed && byte & 0x40 && shift < 64 ? n | UINT64_MAX << shift : n);
}

// Where a caller's stack pointer is, and the saved registers relative to that; 0 for one that is not saved.
typedef struct {
  int64_t base, offset, fp, link;
} Layout;

enum { UNKNOWN = -1 };

typedef struct {
  uintptr_t pc, wanted;
  int64_t code_unit, data_unit;
  Layout layout, remembered;
} Interpreter;

static void note_saved(Layout *layout, int64_t reg, int64_t offset) {
  if (reg == BASALT_DWARF_FP) layout->fp = offset;
  if (reg == BASALT_DWARF_LINK) layout->link = offset;
}

// Runs DWARF's call frame instructions as far as the wanted address. It fails at any that ordinary code does not need.
static bool interpret(Interpreter *in, const uint8_t *at, const uint8_t *end) {
  enum {
    NOP = 0x00, ADVANCE1 = 0x02, ADVANCE2 = 0x03, ADVANCE4 = 0x04, SAME_VALUE = 0x08, REMEMBER = 0x0a, RECALL = 0x0b,
    SET_BASE_AND_OFFSET = 0x0c, SET_BASE = 0x0d, SET_OFFSET = 0x0e, ARGUMENTS_SIZE = 0x2e,
    SAVED_WIDE = 0x05, RESTORED_WIDE = 0x06, SIGNS_LINK = 0x2d,
    ADVANCE = 0x40, SAVED = 0x80, RESTORED = 0xc0, // these have an operand in their low bits
  };
  Layout *layout = &in->layout;
  while (at < end && in->pc <= in->wanted) {
    uint8_t code = *at++, operand = code & 0x3f;
    switch (code >= ADVANCE ? code - operand : code) {
    case NOP:
    case SIGNS_LINK: break;
    case ADVANCE: in->pc += operand * (uintptr_t)in->code_unit; break;
    case ADVANCE1:
    case ADVANCE2:
    case ADVANCE4: in->pc += take_fixed(&at, 1u << (code - ADVANCE1)) * (uintptr_t)in->code_unit; break;
    case SAVED: note_saved(layout, operand, take_leb128(&at, false) * in->data_unit); break;
    case RESTORED: note_saved(layout, operand, 0); break;
    case SAVED_WIDE: {
      int64_t reg = take_leb128(&at, false);
      note_saved(layout, reg, take_leb128(&at, false) * in->data_unit);
      break;
    }
    case RESTORED_WIDE:
    case SAME_VALUE: note_saved(layout, take_leb128(&at, false), 0); break;
    case REMEMBER: in->remembered = *layout; break;
    case RECALL: *layout = in->remembered, in->remembered.base = UNKNOWN; break;
    case SET_BASE_AND_OFFSET: layout->base = take_leb128(&at, false), layout->offset = take_leb128(&at, false); break;
    case SET_BASE: layout->base = take_leb128(&at, false); break;
    case SET_OFFSET: layout->offset = take_leb128(&at, false); break;
    case ARGUMENTS_SIZE: take_leb128(&at, false); break;
    default: return false;
    }
  }
  return true;
}

static bool find_layout(uintptr_t pc, Layout *layout) {
  const uint8_t *at = find_description(pc);
  if (at == NULL) return false;
  const uint8_t *end = at + 4;
  end += take_fixed(&at, 4);
  const uint8_t *common = at;
  common -= take_fixed(&at, 4);
  Interpreter in = {.pc = (uintptr_t)at, .wanted = pc, .remembered.base = UNKNOWN};
  in.pc += (uintptr_t)(int32_t)take_fixed(&at, 4);
  if (pc - in.pc >= take_fixed(&at, 4)) return false;

  const uint8_t *common_end = common + 4;
  common_end += take_fixed(&common, 4);
  const char *augmentation = (const char *)common + 5; // after an id and a version
  if (augmentation[0] != 'z') return false;
  common = (const uint8_t *)augmentation + strlen(augmentation) + 1;
  in.code_unit = take_leb128(&common, false);
  in.data_unit = take_leb128(&common, true);
  common++; // the column of the return address
  int64_t common_extra = take_leb128(&common, false), extra = take_leb128(&at, false);
  bool understood = interpret(&in, common + common_extra, common_end) && interpret(&in, at + extra, end);
  *layout = in.layout;
  return understood && (layout->base == BASALT_DWARF_SP || layout->base == BASALT_DWARF_FP);
}

volatile uint64_t rt_rules[CACHED_RULES];

Rule rt_find_rule(uintptr_t pc) {
  Layout layout;
  if (!find_layout(pc, &layout)) return (Rule){0};
  Rule rule = {.pc = pc, .known = true, .from_fp = layout.base == BASALT_DWARF_FP, .words = (uint64_t)layout.offset / WORD,
               .fp = (uint64_t)-layout.fp / WORD, .link = (uint64_t)-layout.link / WORD};
  if (rule.words * WORD != layout.offset || rule.fp * WORD != -layout.fp || rule.link * WORD != -layout.link) return (Rule){0};
  if (rule.pc == pc) *cached_rule(pc) = rule.whole; // only the executable lies so low
  return rule;
}

static size_t walk(Cursor frame, uintptr_t *addresses, size_t most) {
  size_t count = 0;
  for (bool more = true; more && count < most; more = rt_unwind(&frame)) addresses[count++] = frame.pc;
  return count;
}

size_t basalt_backtrace(uintptr_t *addresses, size_t most) { return walk(CALLERS_FRAME(), addresses, most); }

size_t basalt_backtrace_from(const void *context, uintptr_t *addresses, size_t most) {
  const mcontext_t *registers = &((const ucontext_t *)context)->uc_mcontext;
  return walk((Cursor){BASALT_INTERRUPTED_FRAME(registers), {0}}, addresses, most);
}
