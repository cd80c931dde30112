package toolchain

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"basalt/internal/target"
)

// ForMachine makes the tools build for a machine, which need not be this one. A sysroot, unless it is empty, is
// a folder of that machine's files: a whole system, or only some packages unpacked to add to those installed.
func (t *Toolchain) ForMachine(machine target.Machine, sysroot string) error {
	t.machine = machine
	if machine != target.Host() {
		t.machineFlags = []string{"--target=" + machine.Triple()}
	}
	if sysroot != "" {
		root, err := filepath.Abs(sysroot)
		if err != nil {
			return err
		}
		headers := filepath.Join(root, "usr", "include")
		if _, err := os.Stat(headers); err != nil {
			return fmt.Errorf("-sysroot %q: it has no folder usr/include", sysroot)
		}
		if _, err := os.Stat(filepath.Join(headers, "stdio.h")); err == nil {
			t.machineFlags = append(t.machineFlags, "--sysroot="+root)
		} else {
			t.machineFlags = append(t.machineFlags, "--start-no-unused-arguments",
				"-isystem", filepath.Join(headers, machine.Triple()), "-isystem", headers,
				"-L", filepath.Join(root, "usr", "lib", machine.Triple()), "--end-no-unused-arguments")
		}
	}
	t.identity += fmt.Sprintln(t.machineFlags)
	return nil
}

// clangCommand gives the start of every command that runs clang.
func (t *Toolchain) clangCommand() []string { return append([]string{t.clang}, t.machineFlags...) }

// machineRuntimeFlags gives what the runtime needs to behave alike on every processor.
func (t *Toolchain) machineRuntimeFlags() []string {
	switch {
	case t.machine == target.ARM64Linux:
		return append([]string{"-fsigned-char", "-ffp-contract=off"}, t.processor...)
	case t.processor != nil:
		// LLVM would end a preserve_all function by clearing the upper halves of the vectors that it has just restored.
		return append([]string{"-mno-vzeroupper"}, t.processor...)
	}
	return nil
}

// processorFlag gives clang's flag for an operand of -march. On arm64 it has one for versions and one for products.
func (t *Toolchain) processorFlag(processor string) string {
	if t.machine == target.ARM64Linux && !strings.HasPrefix(processor, "armv") {
		return "-mcpu=" + processor
	}
	return "-march=" + processor
}

// explainMissing turns a tool's complaint of a missing library into the command that installs it.
func (t *Toolchain) explainMissing(err error) error {
	if err == nil {
		return nil
	}
	shows := func(symptoms ...string) string {
		if i := slices.IndexFunc(symptoms, func(s string) bool { return strings.Contains(err.Error(), s) }); i >= 0 {
			return symptoms[i]
		}
		return ""
	}
	gmp := shows("unable to find library -lgmp", "'gmp.h' file not found")
	libc := shows("fatal error: 'bits/", "fatal error: 'gnu/stubs", "'stdio.h' file not found", "cannot open crt", "unable to find library -lgcc")
	arch, cross := t.machine.Arch(), t.machine != target.Host()
	switch {
	case gmp != "" && cross:
		return fmt.Errorf("cannot find the GMP library for %[1]s (%[2]s); on Debian, run: sudo dpkg --add-architecture %[1]s && "+
			"sudo apt-get update && sudo apt-get install libgmp-dev:%[1]s", arch, gmp)
	case gmp != "":
		return fmt.Errorf("cannot find the GMP library (%s); %s", gmp, installHint)
	case libc != "" && cross:
		return fmt.Errorf("cannot find the C library for %[1]s; on Debian or Ubuntu, run: sudo apt-get install libc6-dev-%[1]s-cross gcc-%[2]s",
			arch, strings.ReplaceAll(t.machine.Triple(), "_", "-"))
	}
	return err
}
