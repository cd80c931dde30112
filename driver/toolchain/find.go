// Package toolchain turns LLVM IR into an executable with clang and lld, and keeps the compiled runtime
// in the user's cache folder. It knows nothing of ML, and imports only internal/.
package toolchain

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"basalt/internal/target"
)

const (
	oldestClang    = 16
	preferredClang = 19 // the one that basalt is tested and tuned with
	newestClang    = 30

	installHint = "on Debian or Ubuntu, run: sudo apt-get install clang-19 lld-19 libgmp-dev"
)

// Toolchain is a clang and an lld.
type Toolchain struct {
	clang, linker string
	machine       target.Machine
	machineFlags  []string // the flags that ForMachine chose
	processor     []string // the flags that Target chose
	identity      string   // changes whenever clang or the processor does
}

// Find locates the tools without running them. If clang is empty, it looks along PATH.
func Find(clang string) (*Toolchain, error) {
	var path string
	if clang != "" {
		if path = firstFound(clang); path == "" {
			return nil, fmt.Errorf("cannot find the clang that -cc names: %s", clang)
		}
	} else if path = firstFound(versionedNames("clang")...); path == "" {
		return nil, fmt.Errorf("cannot find clang, version %d or later; %s", oldestClang, installHint)
	}
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(resolved)
	if err != nil {
		return nil, err
	}
	linker := findLinker(path)
	if linker == "" {
		return nil, errors.New("cannot find the linker lld; " + installHint)
	}
	identity := fmt.Sprintln(resolved, info.Size(), info.ModTime().UnixNano())
	return &Toolchain{clang: path, linker: linker, machine: target.Host(), identity: identity}, nil
}

// findLinker prefers the lld that belongs to a clang, if there is one.
func findLinker(clang string) string {
	names := versionedNames("ld.lld")
	if resolved, err := filepath.EvalSymlinks(clang); err == nil && clang != "" {
		names = append([]string{filepath.Join(filepath.Dir(resolved), "ld.lld")}, names...)
	}
	return firstFound(names...)
}

// versionedNames gives the names that a tool of LLVM goes by, best first.
func versionedNames(tool string) []string {
	var names []string
	for version := preferredClang; version <= newestClang; version++ {
		names = append(names, tool+"-"+strconv.Itoa(version))
	}
	for version := preferredClang - 1; version >= oldestClang; version-- {
		names = append(names, tool+"-"+strconv.Itoa(version))
	}
	return append(names, tool)
}

func firstFound(names ...string) string {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			if path, err = filepath.Abs(path); err == nil {
				return path
			}
		}
	}
	return ""
}

// checkVersion starts clang, so it is done only before compiling the runtime: a cached one vouches for its clang.
func (t *Toolchain) checkVersion(ctx context.Context) error {
	output, err := exec.CommandContext(ctx, t.clang, "--version").Output()
	if err != nil {
		return fmt.Errorf("cannot run %s: %w", t.clang, err)
	}
	_, text, _ := strings.Cut(string(output), "clang version ")
	var major int
	if _, err := fmt.Sscanf(text, "%d", &major); err != nil {
		return fmt.Errorf("%s is not clang; %s", t.clang, installHint)
	}
	if major < oldestClang {
		return fmt.Errorf("%s is version %d, and basalt needs %d or later; %s", t.clang, major, oldestClang, installHint)
	}
	return nil
}
