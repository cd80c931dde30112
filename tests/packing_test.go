package tests

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"basalt/rssa/report"
	"basalt/tests/suite"
)

var packedPrograms = flag.String("packed", "^(collector-.*|constructions|escape-routes|mlton-collector|mlton-threads-switching)$",
	"which of the programs to run with every allocation packed")

func TestPacking(t *testing.T) {
	basalt := buildBasalt(t)
	for name, test := range map[string]func(*testing.T, string){
		"neighbours": testNeighbours, "example": testPackingExample, "limit": testPackingLimit, "everything": testEverythingPacked,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, basalt)
		})
	}
}

func mustRun(t *testing.T, command string, args ...string) string {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), command, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", command, args, err, output)
	}
	return string(output)
}

func contentOf(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func compiled(t *testing.T, basalt string, args ...string) string {
	t.Helper()
	output := filepath.Join(t.TempDir(), "program")
	mustRun(t, basalt, append([]string{"-check-ir", "-output", output}, args...)...)
	return output
}

func testNeighbours(t *testing.T, basalt string) {
	source := []string{"-default-ann", "allowFFI true", "packing/neighbours.sml"}
	const lines = "new: %[1]s\npromoted: %[1]s\ncompacted: %[1]s\n10000 and 10000 alive\nextended: %[1]s\n"
	want := fmt.Sprintf(lines, "warm together blue together aged together rows together plain apart, intact")
	packed := compiled(t, basalt, append(source, "-packing", "packing/neighbours.packing")...)
	for _, options := range []string{"", "nursery 4k", "max-heap 24m"} {
		if got := mustRun(t, packed, strings.Fields("@basalt "+options+" --")...); got != want {
			t.Errorf("with %q:\n%swant:\n%s", options, got, want)
		}
	}
	if got := mustRun(t, compiled(t, basalt, source...)); strings.Contains(got, "together") || !strings.Contains(got, "blue apart") {
		t.Errorf("the control, without packing:\n%s", got)
	}
}

func testPackingExample(t *testing.T, basalt string) {
	const example = "../docs/examples/mailbox"
	automatic := compiled(t, basalt, "-packing", "auto", example+".sml")
	if chosen := contentOf(t, automatic+".packing"); !strings.HasSuffix(chosen, "\nregion_0: Mailbox.deliver#1\n") {
		t.Errorf("auto chose:\n%s", chosen)
	}
	for _, file := range []string{automatic + ".packing", example + ".packing"} {
		if contentOf(t, compiled(t, basalt, "-packing", file, example+".sml")) != contentOf(t, automatic) {
			t.Errorf("%s gives another executable than auto", file)
		}
	}
	if got := mustRun(t, automatic, "20000"); got != "4018 recent messages; 76887 vowels in the latest\n" {
		t.Errorf("it printed %q", got)
	}
}

// Groups and the old generation count towards max-heap, and what dies in them is given back.
func testPackingLimit(t *testing.T, basalt string) {
	program := compiled(t, basalt, "-packing", "packing/churn.packing", "packing/churn.sml")
	got := mustRun(t, program, "@basalt", "max-heap", "8m", "gc-summary", "--", "10000", "300")
	if !strings.Contains(got, "6000000 cells; 160000 and 160000 bytes") || !regexp.MustCompile(`total bytes allocated: +96,?0\d\d,?\d\d\d\b`).MatchString(got) {
		t.Errorf("under the limit:\n%s", got)
	}
	output, err := exec.CommandContext(t.Context(), program, "@basalt", "max-heap", "8m", "--", "1000000", "1").CombinedOutput()
	if err == nil || !strings.HasPrefix(string(output), "Out of memory") {
		t.Errorf("over the limit: %v\n%s", err, output)
	}
}

// Each program runs with all its allocations in groups, all pretenured, and dealt out among every kind of place.
func testEverythingPacked(t *testing.T, basalt string) {
	programs, err := suite.Find(suite.Filter{}, "programs")
	if err != nil {
		t.Fatal(err)
	}
	wanted := regexp.MustCompile(*packedPrograms)
	for _, program := range slices.DeleteFunc(programs, func(p suite.Program) bool { return !wanted.MatchString(p.Name) }) {
		t.Run(program.Name, func(t *testing.T) {
			t.Parallel()
			ids := allocationIDs(t, basalt, program.Path())
			for _, places := range [][]string{{"a", "b", "c"}, {"old"}, {"a", "", "old", "b", "", "heap", ""}} {
				var text strings.Builder
				for i, id := range ids {
					if place := places[i%len(places)]; place != "" {
						fmt.Fprintf(&text, "%s: %s\n", place, id)
					}
				}
				file := filepath.Join(t.TempDir(), "all.packing")
				if err := os.WriteFile(file, []byte(text.String()), 0o666); err != nil {
					t.Fatal(err)
				}
				checker := suite.Checker{
					Mode: suite.ModeOut, Compiler: suite.Command{basalt, "-check-ir", "-packing", file}, BuildTimeout: 2 * time.Minute,
					Runs: [][]string{nil, {"@basalt", "nursery", "4k", "--"}}, Limits: suite.Limits{Time: time.Minute, Memory: 1024 * suite.Megabyte},
				}
				if err := checker.Check(t.Context(), program); err != nil {
					t.Errorf("in %q: %v", places, err)
				}
			}
		})
	}
}

// allocationIDs lists the places of a program that build objects.
func allocationIDs(t *testing.T, basalt, source string) (ids []string) {
	var allocations report.Report
	text := contentOf(t, compiled(t, basalt, "-keep", "allocs", "-stop", "rssa", source)+".allocs.json")
	if err := json.Unmarshal([]byte(text), &allocations); err != nil {
		t.Fatal(err)
	}
	for _, function := range allocations.Functions {
		for _, a := range function.Allocations {
			if a.Placement != report.Registers {
				ids = append(ids, a.ID)
			}
		}
	}
	if len(ids) == 0 {
		t.Fatal("it allocates nothing")
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
