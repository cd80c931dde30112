package suite

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// emulated gives a script that stands in for an executable, so that a program can start itself again
// even if the kernel knows nothing of the emulator.
func emulated(emulator Command, executable string) (string, error) {
	path, err := exec.LookPath(emulator[0])
	if err != nil {
		return "", err
	}
	quote := func(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "' " }
	// The shell exports PWD, which a program that was given its whole environment would notice.
	text := "#!/bin/sh\nunset PWD\nexec "
	for _, word := range slices.Concat([]string{path}, emulator[1:]) {
		text += quote(word)
	}
	script := filepath.Join(executable+".emulated", filepath.Base(executable))
	if err := os.MkdirAll(filepath.Dir(script), 0o755); err != nil {
		return "", err
	}
	// A child forked now would hold the script open for writing, and so keep it from running.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return script, os.WriteFile(script, []byte(text+`-0 "./${0##*/}" `+quote(executable)+`"$@"`+"\n"), 0o755)
}
