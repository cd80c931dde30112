package driver

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// mockClang makes empty objects. When its arguments match $WHEN, it first runs $THEN.
const mockClang = `#!/bin/sh
[ "$1" = --version ] && exec echo 'clang version 19.1.0'
case "$*" in $WHEN) eval "$THEN";; esac
while [ $# -gt 1 ]; do [ "$1" = -o ] && : > "$2"; shift; done
exit 0
`

// Patterns for $WHEN.
const (
	whenRuntime = "*runtime/c/*"
	whenModule  = "*-x ir*"
	whenLinking = "*--gc-sections*"
)

// doomedBuild is a build, in a folder of its own, that is not to replace out/program.
type doomedBuild struct {
	*testing.T
	*exec.Cmd
	messages strings.Builder
}

func newDoomedBuild(t *testing.T, when, then string, args ...string) *doomedBuild {
	b := &doomedBuild{T: t, Cmd: exec.Command("basalt", append([]string{"-O0", "-cc", "./clang", "-output", "out/program"}, args...)...)}
	b.Dir, b.Stderr = t.TempDir(), &b.messages
	writeFiles(t, b.Dir, map[string]string{"clang": mockClang, "a.sml": "val x = 1", "out/program": "old", "tmp/old": ""})
	b.Env = append(os.Environ(), "WHEN="+when, "THEN="+then, "TMPDIR="+b.path("tmp"), "XDG_CACHE_HOME="+b.path("cache"))
	return b
}

func (b *doomedBuild) path(name string) string { return filepath.Join(b.Dir, name) }

func (b *doomedBuild) checkTidy() {
	b.Helper()
	if text, _ := os.ReadFile(b.path("out/program")); string(text) != "old" {
		b.Errorf("the output is now %q", text)
	}
	must(b.T, filepath.WalkDir(b.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && strings.Contains(entry.Name(), "basalt-") {
			b.Errorf("%s is left", path)
		}
		return err
	}))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("it never happened that %s", what)
		}
	}
}

func TestToolsThatFail(t *testing.T) {
	for _, when := range []string{whenRuntime, whenModule, whenLinking} {
		for then, want := range map[string]string{
			`echo half > "$TMPDIR/half"; echo No space left on device >&2; exit 1`: "clang failed (exit status 1):\nNo space left on device",
			"kill -KILL $$": "clang failed (signal: killed)",
		} {
			b := newDoomedBuild(t, when, then, "a.sml")
			_ = b.Cmd.Run()
			if got := b.messages.String(); b.ProcessState.ExitCode() != userError || !strings.Contains(got, want) || strings.Count(got, "error: ") != 1 {
				t.Errorf("%s at %s: %v, and %q", then, when, b.ProcessState, got)
			}
			b.checkTidy()
		}
	}
}

func TestClosedStandardErrorLeavesNothing(t *testing.T) {
	b := newDoomedBuild(t, "*", `echo a warning >&2; case "$*" in `+whenLinking+") exit 1;; esac", "a.sml")
	reader, writer, err := os.Pipe()
	must(t, err)
	must(t, reader.Close())
	b.Stderr = writer
	if b.Cmd.Run() == nil {
		t.Error("the build succeeded")
	}
	must(t, writer.Close())
	b.checkTidy()
}

// Each build is held at one stage, by a pipe that it reads or by a tool whose child waits.
func TestSignalsAtEachStage(t *testing.T) {
	const stall = `mkdir once 2> /dev/null || exec sleep 100; sh -c 'echo $$ >> children; exec sleep 100'`
	for _, stage := range []struct {
		name, when string
		args       []string
	}{
		{"front end", "never", []string{"pipe.sml"}},
		{"optimizer", "never", []string{"-profile-use", "pipe.sml", "a.sml"}},
		{"runtime", whenRuntime, []string{"a.sml"}},
		{"llvm", whenModule, []string{"a.sml"}},
		{"link", whenLinking, []string{"a.sml"}},
	} {
		for _, sent := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
			t.Run(stage.name+"/"+sent.String(), func(t *testing.T) {
				if signal.Ignored(sent) {
					t.Skip("the build would inherit that the signal is ignored")
				}
				b := newDoomedBuild(t, stage.when, stall, stage.args...)
				must(t, syscall.Mkfifo(b.path("pipe.sml"), 0o666))
				must(t, b.Start())
				eventually(t, "the stage began", func() bool {
					if pipe, err := os.OpenFile(b.path("pipe.sml"), os.O_WRONLY|syscall.O_NONBLOCK, 0); err == nil {
						t.Cleanup(func() { _ = pipe.Close() })
						return true
					}
					children, _ := os.ReadFile(b.path("children"))
					return len(children) > 0
				})
				must(t, b.Process.Signal(sent))
				_ = b.Wait()
				if got := b.messages.String(); b.ProcessState.Sys().(syscall.WaitStatus).Signal() != sent || got != "basalt: error: interrupted\n" {
					t.Fatalf("%v, and %q", b.ProcessState, got)
				}
				b.checkTidy()
				children, _ := os.ReadFile(b.path("children"))
				for child := range strings.FieldsSeq(string(children)) {
					eventually(t, "the tool's child ended", func() bool {
						status, err := os.ReadFile(fmt.Sprintf("/proc/%s/stat", child))
						return err != nil || strings.Contains(string(status), ") Z ")
					})
				}
			})
		}
	}
}
