package generator

import (
	"strings"
	"testing"
	"time"

	"basalt/tests/generator/sml"
	"basalt/tests/generator/tree"
	"basalt/tests/suite"
	"basalt/tests/suite/suitetest"
)

func text(program *tree.Program) string { return sml.Print([]*tree.Program{program}) }

func TestSeedDecidesTheProgram(t *testing.T) {
	for seed := range uint64(200) {
		program := Generate(seed, true)
		if text(program) != text(Generate(seed, true)) {
			t.Fatalf("seed %d gave two programs", seed)
		}
		if !closed(program) {
			t.Errorf("seed %d uses a name that it does not bind", seed)
		}
		if strings.Contains(text(program), "Int64") {
			t.Errorf("seed %d is not portable", seed)
		}
	}
}

func TestShrinkKeepsTheFailure(t *testing.T) {
	before, after := 0, 0
	for seed := range uint64(40) {
		program := Generate(seed, false)
		fails := func() bool { return strings.Contains(text(program), "Array.update") }
		if !fails() {
			continue
		}
		size := func() int { return nodes(&expr{Decls: program.Decls}) }
		before += size()
		Shrink(program, fails)
		after += size()
		if !fails() || !closed(program) {
			t.Errorf("seed %d shrank to\n%s", seed, text(program))
		}
	}
	if before == 0 || after > before/5 {
		t.Errorf("%d nodes shrank to %d", before, after)
	}
}

func TestHuntBlamesOneProgram(t *testing.T) {
	for name, fault := range map[string]string{"printed": "echo wrong", "status 3": "exit 3"} {
		t.Run(name, func(t *testing.T) {
			script := func(programs []*tree.Program) string {
				lines := []string{}
				for _, program := range programs {
					lines = append(lines, "echo 'program '")
					if program.Seed == 5 {
						lines = append(lines, `case "$flags" in *-O0*) ;; *) `+fault+";; esac")
					}
				}
				return strings.Join(lines, "\n") + "\n"
			}
			compiler, err := suite.ParseCommand(suitetest.Compiler(t))
			if err != nil {
				t.Fatal(err)
			}
			hunt := Hunt{Language: Language{".sml", script}, Compiler: compiler, ShrinkTime: time.Minute}
			finding := hunt.batch(t.Context(), 1, 6, nil)
			if finding == nil || len(finding.Seeds) != 1 || finding.Seeds[0] != 5 || !strings.Contains(finding.Problem, name) {
				t.Errorf("got %v, want seed 5 and %q", finding, name)
			}
		})
	}
}
