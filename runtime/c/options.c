// Run-time options: any number of groups "@basalt OPTION ... --" at the start of the command line.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "stress.h"

Options rt_options;
int basalt_argc;
char **basalt_argv;

static bool stopped; // "stop" leaves later groups to the program

// MLton's options that tune only its own collector are accepted, and do nothing.
static const char *const ignored_flags[] = {"gc-messages", "no-load-world", NULL};
static const char *const ignored_settings[] = {
    "copy-generational-ratio", "copy-ratio", "grow-ratio", "hash-cons", "live-ratio", "mark-compact-ratio",
    "mark-compact-generational-ratio", "may-page-heap", "nursery-ratio", "ram-slop", "stack-current-grow-ratio",
    "stack-current-max-reserved-ratio", "stack-current-permit-reserved-ratio", "stack-current-shrink-ratio",
    "stack-max-reserved-ratio", "stack-shrink-ratio", "use-mmap", NULL};

static _Noreturn void refuse(const char *problem, const char *word) {
  fprintf(stderr, "run-time options: %s: %s\n", problem, word);
  exit(1);
}

static bool is(const char *word, const char *name) { return strcmp(word, name) == 0; }

static bool among(const char *word, const char *const *names) {
  while (*names && !is(word, *names)) names++;
  return *names;
}

static size_t parse_size(const char *text) {
  static const char units[] = "kKmMgG";
  char *end;
  double bytes = strtod(text, &end);
  const char *unit = *end ? strchr(units, *end) : NULL;
  if (unit) {
    bytes *= (double)(KB << 10 * ((unit - units) / 2));
    end++;
  }
  if (*end || !(bytes >= 1 && bytes < 1e18)) refuse("expected a size such as 512k, 100m or 2.5g", text);
  return (size_t)bytes;
}

static size_t parse_count(const char *text) {
  char *end;
  long long count = strtoll(text, &end, 10);
  if (*end || count < 1 || count > INT32_MAX) refuse("expected a whole number from 1 to 2147483647", text);
  return (size_t)count;
}

static const char *setting(const char *const *option) {
  if (!option[1] || is(option[1], "--")) refuse("a value must follow", option[0]);
  return option[1];
}

// Gives the number of words before the "--" or the end.
static int parse_group(const char *const *words) {
  int i = 0;
  for (; words[i] && !is(words[i], "--"); i++) {
    const char *word = words[i];
    if (is(word, "gc-summary")) rt_options.summary = true;
    else if (is(word, "stop")) stopped = true;
    else if (is(word, "max-heap") || is(word, "fixed-heap")) rt_options.max_heap = parse_size(setting(&words[i++]));
    else if (is(word, "max-stack")) rt_options.max_stack = parse_size(setting(&words[i++]));
    else if (is(word, "nursery")) rt_options.nursery = round_up(parse_size(setting(&words[i++])), sizeof(Value));
    else if (rt_stress_setting(word)) *rt_stress_setting(word) = parse_count(setting(&words[i++]));
    else if (among(word, ignored_settings)) setting(&words[i++]);
    else if (!among(word, ignored_flags)) refuse("unknown option", word);
  }
  return i;
}

void rt_parse_options(int argc, char **argv) {
  parse_group(basalt_options);
  int first = 1;
  while (!stopped && first < argc && (is(argv[first], "@basalt") || is(argv[first], "@MLton"))) {
    int end = first + 1 + parse_group((const char *const *)&argv[first + 1]);
    if (end == argc) refuse("no -- closes", argv[first]);
    first = end + 1;
  }
  argv[first - 1] = argv[0];
  basalt_argv = &argv[first - 1];
  basalt_argc = argc - first + 1;
}
