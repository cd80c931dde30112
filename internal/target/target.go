// Package target names the machines that basalt compiles for. It imports nothing of basalt.
package target

import (
	"errors"
	"runtime"
	"slices"
)

// Machine is a processor and a system.
type Machine uint8

// The machines.
const (
	AMD64Linux Machine = iota
	ARM64Linux
)

// Host gives the machine that the compiler runs on.
func Host() Machine {
	if runtime.GOARCH == ARM64Linux.Arch() {
		return ARM64Linux
	}
	return AMD64Linux
}

// Parse takes "self", a GNU triple, or MLton's ARCH-OS.
func Parse(name string) (Machine, error) {
	if name == "self" {
		return Host(), nil
	}
	for _, m := range []Machine{AMD64Linux, ARM64Linux} {
		if slices.Contains([]string{m.Triple(), m.Processor() + "-unknown-linux-gnu", m.String()}, name) {
			return m, nil
		}
	}
	return Host(), errors.New("expected self, x86_64-linux-gnu (amd64-linux) or aarch64-linux-gnu (arm64-linux)")
}

// Arch is the processor, as MLton, Debian and Go name it.
func (m Machine) Arch() string { return [...]string{"amd64", "arm64"}[m] }

// Processor is the same, as clang and qemu name it.
func (m Machine) Processor() string { return [...]string{"x86_64", "aarch64"}[m] }

// OS is the system, as MLton names it.
func (Machine) OS() string { return "linux" }

// Triple is the name for clang's --target, and of Debian's folders of libraries.
func (m Machine) Triple() string { return m.Processor() + "-linux-gnu" }

func (m Machine) String() string { return m.Arch() + "-" + m.OS() }
