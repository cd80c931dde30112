package driver

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
)

// startedByTools lists the processes that the tools writing to a work folder have started, such as clang's linker.
// Killing a tool leaves these running. A process group for each tool would hide them all from Ctrl-Z.
// It needs /proc, and finds nothing without.
func startedByTools(workFolder string) (started []int) {
	children := map[int][]int{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if process, err := strconv.Atoi(entry.Name()); err == nil {
			parent := parentOf(process)
			children[parent] = append(children[parent], process)
		}
	}
	for _, child := range children[os.Getpid()] { // some may be a shell's, from before it became basalt
		if words, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", child)); bytes.Contains(words, []byte(workFolder)) {
			started = append(started, children[child]...)
		}
	}
	for i := 0; i < len(started); i++ {
		started = append(started, children[started[i]]...)
	}
	return started
}

// parentOf gives 0 for a process that has ended.
func parentOf(process int) (parent int) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", process))
	var state string
	_, _ = fmt.Sscan(string(status[bytes.LastIndexByte(status, ')')+1:]), &state, &parent)
	return parent
}
