package runtime

import (
	"fmt"
	"strings"
)

// These give the C that starts the profiler of c/profile.h, and so brings it into a program.

// Place mirrors c/profile.h. One with no function is absent.
type Place struct {
	Function, File string
	Line           int
}

// Counted mirrors c/profile_count.c.
type Counted struct {
	At, Callee Place
	Way        string
}

const profilerStart = "__attribute__((constructor)) static void basalt_start_profiler(void) { %s; }\n"

// TimeProfilerSource starts -profile time.
func TimeProfilerSource() string {
	return "void basalt_profile_time(void);\n" + fmt.Sprintf(profilerStart, "basalt_profile_time()")
}

// MemoryProfilerSource starts -profile alloc or heap, in a program whose samples give these types by number.
func MemoryProfilerSource(kind string, types []string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "void basalt_profile_%s(const char *const *);\nstatic const char *const basalt_sampled_types[] = {\n", kind)
	for _, name := range types {
		text.WriteString(cString(name) + ",\n")
	}
	return text.String() + "0};\n" + fmt.Sprintf(profilerStart, "basalt_profile_"+kind+"(basalt_sampled_types)")
}

// CountProfilerSource defines the counters of -profile count, and starts it.
func CountProfilerSource(counters []Counted) string {
	var text strings.Builder
	fmt.Fprintf(&text, `unsigned long long basalt_counts[%d + 1];
void basalt_profile_count(const void *, void *, unsigned long);
static const struct { struct { const char *function, *file; int line; } at, callee; const char *way; } basalt_counted[] = {
`, len(counters))
	place := func(p Place) string { return fmt.Sprintf("{%s, %s, %d}", cString(p.Function), cString(p.File), p.Line) }
	for _, c := range counters {
		fmt.Fprintf(&text, "{%s, %s, %s},\n", place(c.At), place(c.Callee), cString(c.Way))
	}
	return text.String() + "{0}};\n" + fmt.Sprintf(profilerStart, fmt.Sprintf("basalt_profile_count(basalt_counted, basalt_counts, %d)", len(counters)))
}

// cString gives a C literal for any bytes, or null for none.
func cString(s string) string {
	if s == "" {
		return "0"
	}
	literal := []byte{'"'}
	for _, c := range []byte(s) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' || c == '?' {
			literal = fmt.Appendf(literal, `\%03o`, c)
		} else {
			literal = append(literal, c)
		}
	}
	return string(append(literal, '"'))
}
