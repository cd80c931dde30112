package driver

import (
	"errors"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"basalt/internal/parallel"
	ssair "basalt/ssa/ir"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"basalt": func() { os.Exit(Main(os.Args[1:], os.Stdout, os.Stderr)) }})
}

func TestCommand(t *testing.T) {
	cache := t.TempDir() // shared, so the scripts also race to fill it
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("XDG_CACHE_HOME", cache)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"holds": holds, "await": await},
	})
}

// holds is the script command "holds FOLDER NAME...": the folder has just these entries.
func holds(script *testscript.TestScript, _ bool, args []string) {
	entries, err := os.ReadDir(script.MkAbs(args[0]))
	script.Check(err)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if !slices.Equal(names, args[1:]) {
		script.Fatalf("%s holds %v", args[0], names)
	}
}

// await is the script command "await FILE TEXT": it waits until a background command has written the text.
func await(script *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		if text, _ := os.ReadFile(script.MkAbs(args[0])); strings.Contains(string(text), args[1]) {
			return
		} else if time.Now().After(deadline) {
			script.Fatalf("%s holds only %q", args[0], text)
		}
	}
}

func TestProgressLineMakesWayForMessages(t *testing.T) {
	if startProgress(new(strings.Builder)) != nil {
		t.Error("progress is shown without a terminal")
	}
	var terminal strings.Builder
	p := newProgress(&terminal, time.Hour)
	p.show("inline")
	p.draw()
	say(p, "warning\n")
	p.stop()
	if want := regexp.MustCompile(`basalt: inline \(\d+ s\)\r\x1b\[Kwarning\n(.*\r\x1b\[K)?$`); !want.MatchString(terminal.String()) {
		t.Errorf("the terminal got %q", terminal.String())
	}
}

func TestFaultsNameThePass(t *testing.T) {
	for _, test := range []struct {
		pass pass
		want []string
	}{
		{pass{name: "serial", gives: firstOrder, run: func(*compilation) error { panic("broken") }},
			[]string{"in pass serial: broken\n", "cannot be turned off, but -O0", "driver_test.go"}},
		{pass{name: "spread", gives: firstOrder, need: optional, run: func(*compilation) error {
			parallel.Each(1, func(int) string { return "List.map" }, func(int) { panic("broken") })
			return nil
		}}, []string{"in pass spread, in List.map: broken\n", "add: -disable-pass spread\n"}},
		{pass{name: "careless", gives: firstOrder, run: func(c *compilation) error {
			c.ssa = &ssair.Program{}
			return nil
		}}, []string{"in pass careless: its result is not valid ssa: "}},
	} {
		c := &compilation{options: &options{lastStage: executable, checkIR: true}, stderr: io.Discard}
		fault, ok := errors.AsType[*internalError](c.runPasses([]pass{test.pass}))
		if !ok {
			t.Fatalf("%s gave no internal error", test.pass.name)
		}
		for _, want := range test.want {
			if !strings.Contains(fault.report(), want) {
				t.Errorf("%q is missing from\n%s", want, fault.report())
			}
		}
	}
}

func TestStagesComeInOrder(t *testing.T) {
	var stages []stage
	for _, p := range pipeline(&options{}) {
		if len(stages) == 0 || stages[len(stages)-1] != p.gives {
			if stages = append(stages, p.gives); p.need == optional || int(p.gives) != len(stages)-1 {
				t.Errorf("%s may not start stage %s", p.name, p.gives)
			}
		}
	}
}

func TestEveryFlagIsDocumented(t *testing.T) {
	page, err := os.ReadFile("../docs/command.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range new(options).flags() {
		if !strings.Contains(string(page), strings.TrimSpace("`"+f.name+" "+f.operand)+"`") {
			t.Errorf("docs/command.md lacks %s %s", f.name, f.operand)
		}
	}
	for _, f := range append(new(options).mltonFlags(), idleFlags()...) {
		if !strings.Contains(string(page), "`"+f.name+"`") {
			t.Errorf("docs/command.md lacks %s", f.name)
		}
	}
}
