package driver

import (
	"bytes"
	"errors"
	testflag "flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"basalt/internal/prim"
	"basalt/internal/source"
	"basalt/internal/tuning"
	ssair "basalt/ssa/ir"
	"basalt/ssa/ssatest"
)

var rounds = testflag.Int("rounds", 1, "how many times over to run the seeded tests of orders, thresholds and edited SSA")

func TestThresholdsAreDocumented(t *testing.T) {
	want := "| flag | default | range | meaning |\n|---|---|---|---|\n"
	for _, row := range tuning.Defaults().Table() {
		want += fmt.Sprintf("| `%s` | %d | %d to %d | %s |\n", row.Flag, row.Default, row.Least, row.Most, row.Meaning)
	}
	if !strings.Contains(readFile(t, "../docs/optimizer.md"), want+"\n") {
		t.Errorf("docs/optimizer.md should hold:\n%s", want)
	}
}

func TestPrimitivesAreDocumented(t *testing.T) {
	page := readFile(t, "../docs/back-end.md")
	for op := prim.Add; op < prim.Count; op++ {
		if !op.IsTypeDirected() && !strings.Contains(page, "`"+op.String()+"`") && !strings.Contains(page, "`"+op.String()+" ") {
			t.Errorf("docs/back-end.md does not mention %s", op)
		}
	}
}

// expectOutput builds a source with the flags, and runs it.
func expectOutput(t *testing.T, want, source string, flags ...string) {
	folder, messages := t.TempDir(), new(bytes.Buffer)
	executable := filepath.Join(folder, "program")
	if err := (&compilation{stderr: messages}).execute(append(flags, "-check-ir", "-no-cache", "-output", executable, source), io.Discard); err != nil {
		t.Fatalf("%v\n%s\nwith %s", err, messages, strings.Join(flags, " "))
	}
	run := exec.Command(executable)
	run.Dir = folder
	if got, err := run.Output(); err != nil || string(got) != want {
		t.Errorf("wrong output (%v) with %s", err, strings.Join(flags, " "))
	}
}

func sourceOf(program string) string { return "../tests/programs/" + program + ".sml" }

func outputOf(t *testing.T, program string) string {
	return readFile(t, "../tests/programs/"+program+".out")
}

func samplePrograms() []string {
	return []string{"hoisted-checks", "exceptions", "closures", "escape-routes", "continuations", "datatype-layouts"}
}

func randomOrder(random *rand.Rand) []string {
	movable, order := movablePasses(pipeline(new(options))), make([]string, 1+random.IntN(40))
	for i := range order {
		order[i] = movable[random.IntN(len(movable))].name
	}
	if random.IntN(4) == 0 {
		order[random.IntN(len(order))] = defaultOrder
	}
	return order
}

// Even seeds leave the thresholds alone. Odd ones move each to an end of its range, or near its default.
func TestAnyOrderAndThresholds(t *testing.T) {
	programs := samplePrograms()
	for seed := range *rounds * len(programs) {
		program := programs[(seed+seed/len(programs))%len(programs)]
		t.Run(fmt.Sprint(program, "-", seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			flags := []string{"-O1", "-ssa-passes", strings.Join(randomOrder(random), ",")}
			for _, row := range tuning.Defaults().Table() {
				if seed%2 == 1 && !strings.HasPrefix(row.Flag, "-chunk") { // tiny chunks would start a clang each
					values := []int{row.Least, row.Most, row.Default, max(row.Least, row.Default/3)}
					flags = append(flags, row.Flag, fmt.Sprint(values[random.IntN(len(values))]))
				}
			}
			expectOutput(t, outputOf(t, program), sourceOf(program), flags...)
		})
	}
}

// This needs no LLVM, so it can afford many more orders.
func TestAnyOrderOnRandomPrograms(t *testing.T) {
	for seed := range *rounds * 10 {
		o := &options{inline: 60}
		random := rand.New(rand.NewPCG(uint64(seed), 2))
		var steps []func(*ssair.Program)
		for _, p := range choosePasses(movablePasses(pipeline(o)), randomOrder(random)) {
			steps = append(steps, func(program *ssair.Program) {
				if err := p.run(&compilation{options: o, ssa: program}); err != nil {
					t.Fatal(err)
				}
			})
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			ssatest.Random(t, 2, steps...)
			ssatest.RandomData(t, 4, steps...)
		})
	}
}

func TestKeptSSACompiles(t *testing.T) {
	for program, level := range map[string]string{"reals": "-O2", "mlton-threads-switching": "-O2", "hoisted-checks": "-O2", "exceptions": "-O0"} {
		t.Run(program, func(t *testing.T) {
			kept := filepath.Join(t.TempDir(), "kept")
			if err := (&compilation{stderr: io.Discard}).execute([]string{level, "-keep", "ssa", "-stop", "ssa", "-output", kept, sourceOf(program)}, io.Discard); err != nil {
				t.Fatal(err)
			}
			expectOutput(t, outputOf(t, program), kept+".ssa", "-O1")
		})
	}
}

func TestBackEndExamples(t *testing.T) {
	small := filepath.Join(t.TempDir(), "small.ssa")
	if err := os.WriteFile(small, []byte(strings.Split(readFile(t, "../docs/back-end.md"), "```")[1]), 0o666); err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]string{small: "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "../docs/examples/sum.ssa": "15000150000\n"} {
		expectOutput(t, want, file)
		expectOutput(t, want, file, "-ssa-passes", "minimal")
	}
}

// An edit that the checker accepts may mean anything, even nothing, but every pass must cope with it.
func TestEditedSSANeverBreaksAPass(t *testing.T) {
	token := regexp.MustCompile(`-?\d+:\w+|[$%]?[\w#.]+`)
	file := filepath.Join(t.TempDir(), "edited.ssa")
	seeds := []string{readFile(t, "../docs/examples/sum.ssa"), readFile(t, "testdata/every-primitive.ssa")}
	for i, text := range seeds {
		seeds[i] = regexp.MustCompile(`//.*`).ReplaceAllString(text, "")
	}
	for seed := range *rounds * 36 {
		random, text := rand.New(rand.NewPCG(uint64(seed), 1)), seeds[min(seed%4, 1)]
		places := token.FindAllStringIndex(text, -1)
		for edits, tries := 0, 0; edits < 1+seed%12 && tries < 400; tries++ {
			at, from := places[random.IntN(len(places))], places[random.IntN(len(places))]
			if text[max(0, at[0]-2):at[0]] != text[max(0, from[0]-2):from[0]] { // so that a type replaces a type, and so on
				continue
			}
			edited := text[:at[0]] + text[from[0]:from[1]] + text[at[1]:]
			if _, faults := ssair.Read(source.NewFile("", edited)); faults == nil {
				text, places, edits = edited, token.FindAllStringIndex(edited, -1), edits+1
			}
		}
		flags := [][]string{{"-O2"}, {"-O0"}, {"-ssa-passes", "minimal"}}[seed%3]
		err := errors.Join(os.WriteFile(file, []byte(text), 0o666), (&compilation{stderr: io.Discard}).execute(slices.Concat(flags, []string{"-check-ir", "-stop", "ll", file}), io.Discard))
		if crash, ok := errors.AsType[*internalError](err); ok {
			t.Fatalf("seed %d: %s\n%s", seed, crash.report(), text)
		} else if err != nil {
			t.Fatal(err)
		}
	}
}
