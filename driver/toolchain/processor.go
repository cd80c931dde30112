package toolchain

import (
	"bytes"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

// processorSetting is what clang makes of -march, on the command line that -v shows.
var processorSetting = regexp.MustCompile(`-(target-cpu|target-feature|tune-cpu) \S+`)

// Target makes the tools compile the program and the runtime for a processor that clang knows, or "native".
func (t *Toolchain) Target(processor string) error {
	// Fusing a multiplication with an addition would change how the result is rounded.
	flags := []string{t.processorFlag(processor), "-ffp-contract=off"}
	output, err := exec.Command(t.clang, slices.Concat(t.machineFlags, flags, []string{"-v", "-fsyntax-only", "-x", "c", "-"})...).CombinedOutput()
	if _, list, unknown := strings.Cut(string(output), "valid target CPU values are: "); unknown {
		list, _, _ = strings.Cut(list, "\n")
		return fmt.Errorf("-march %q: clang knows no such processor; expected native, %s", processor, list)
	} else if err != nil {
		return fmt.Errorf("-march %q: clang failed (%w):\n%s", processor, err, bytes.TrimSpace(output))
	}
	// Machines that share a cache may mean different things by "native".
	t.processor, t.identity = flags, t.identity+fmt.Sprintln(processorSetting.FindAllString(string(output), -1))
	return nil
}

// sameProcessorCheck is C that goes with a program built for a given processor. If that has wide vectors, the
// program links only with a runtime that saves them, which matters when it is linked by a later command.
const sameProcessorCheck = `
#ifdef __AVX__
extern const char basalt_needs_the_same_march_to_link;
__attribute__((used, retain)) static const void *const needed = &basalt_needs_the_same_march_to_link;
#endif
`
