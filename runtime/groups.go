package runtime

import "fmt"

// GroupsSource gives C that defines so many of basalt.h's Group, each of so many bytes.
func GroupsSource(count, bytes int) string {
	return fmt.Sprintf("_Alignas(8) char basalt_groups[%d];\nconst unsigned long basalt_group_count = %d;\n", count*bytes, count)
}
