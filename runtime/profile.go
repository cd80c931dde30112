package runtime

import (
	_ "embed"
	"fmt"
	"strings"
)

//go:embed profile/writer.c
var profileWriter string

// ProfileSource gives C that defines a counter for each of the sorted keys, and adds them to a file at exit.
func ProfileSource(keys []string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "enum { COUNTERS = %d };\nunsigned long long basalt_counts[COUNTERS + 1];\nstatic const char *const keys[] = {\n", len(keys))
	for _, key := range keys {
		text.WriteString(cString(key) + ",\n")
	}
	return text.String() + "0};\n" + profileWriter
}
