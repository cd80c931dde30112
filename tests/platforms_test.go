package tests

import (
	"debug/elf"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"basalt/internal/target"
)

// platform is a way to build and run programs.
type platform struct {
	machine target.Machine
	clang   string
}

func TestPlatforms(t *testing.T) {
	basalt := buildBasalt(t)
	for _, p := range []platform{{target.ARM64Linux, "clang-19"}, {target.Host(), "clang-16"}, {target.Host(), "clang-22"}} {
		t.Run(p.machine.String()+"/"+p.clang, func(t *testing.T) {
			t.Parallel()
			p.requireTools(t)
			p.testMachine(t, basalt)
			threads := p.build(t, basalt, "programs/mlton-threads-switching.sml")
			if got := p.output(t, threads); got != contentOf(t, "programs/mlton-threads-switching.out") {
				t.Errorf("threads printed:\n%s", got)
			}
			expectInOrder(t, p.output(t, p.build(t, basalt, "-O0", "debug/tree.sml")),
				`raised at debug/tree.sml:13`, `guarded at debug/tree.sml:17`, `toplevel at debug/tree.sml:24`)
		})
	}
	t.Run("refusals", func(t *testing.T) {
		t.Parallel()
		other := target.ARM64Linux
		if target.Host() == other {
			other = target.AMD64Linux
		}
		expectInOrder(t, outputOf(t, basalt, "run", "-target", other.Triple(), "debug/tree.sml"), "run it with qemu-"+other.Processor())
		expectInOrder(t, outputOf(t, basalt, "-target", other.String(), "-show", "path-map"), "TARGET_ARCH "+other.Arch())
		expectInOrder(t, outputOf(t, basalt, "-sysroot", t.TempDir(), "-output", filepath.Join(t.TempDir(), "tree"), "debug/tree.sml"), "no folder usr/include")
	})
}

func (p platform) requireTools(t *testing.T) {
	tools := []string{p.clang}
	if p.machine != target.Host() {
		tools = append(tools, "qemu-"+p.machine.Processor(), p.machine.Triple()+"-gcc", "/usr/lib/"+p.machine.Triple()+"/libgmp.a")
	}
	for _, tool := range tools {
		if _, err := os.Stat(tool); err == nil {
			continue
		}
		if _, err := exec.LookPath(tool); err != nil {
			t.Skip(tool, "is not installed")
		}
	}
}

func (p platform) build(t *testing.T, basalt string, args ...string) string {
	return compiled(t, basalt, append([]string{"-target", p.machine.Triple(), "-cc", p.clang}, args...)...)
}

func (p platform) output(t *testing.T, program string, options ...string) string {
	command := slices.Concat([]string{program, "@basalt", "nursery", "4k"}, options, []string{"--"})
	if p.machine != target.Host() {
		command = slices.Insert(command, 0, "qemu-"+p.machine.Processor())
	}
	return outputOf(t, command[0], command[1:]...)
}

// Without inlining, the calls that the program is about stay calls.
func (p platform) testMachine(t *testing.T, basalt string) {
	program := p.build(t, basalt, "-static", "-inline", "0", "-default-ann", "allowFFI true", "platforms/machine.sml", "platforms/machine.c")
	want := map[target.Machine]string{target.AMD64Linux: "AMD64 ~1\n", target.ARM64Linux: "ARM64 255\n"}[p.machine]
	if got := p.output(t, program, "max-heap", "16m"); got != want+contentOf(t, "platforms/machine.out") {
		t.Errorf("printed:\n%s", got)
	}
	file, err := elf.NewFile(strings.NewReader(contentOf(t, program)))
	if err != nil {
		t.Fatal(err)
	}
	if slices.ContainsFunc(file.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP || p.Type == elf.PT_DYNAMIC }) {
		t.Error("-static gave an executable that needs a loader")
	}
}
