package tests

import (
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"basalt/tests/suite"
)

// stressedPrograms have roots in every place, regions, stack objects, weak pointers, threads and callbacks.
const stressedPrograms = "^(callbacks|collector-old-to-young|datatype-layouts|escape-routes|mlton-collector|mlton-threads-continuations|ocaml-boxed-fallback|ocaml-weak)$"

func TestStress(t *testing.T) {
	basalt := buildBasalt(t)
	for name, test := range map[string]func(*testing.T, string){
		"programs": testStressedPrograms, "groups": testStressedGroups, "damage": testDamage, "interval": testInterval,
	} {
		t.Run(name, func(t *testing.T) { test(t, basalt) })
	}
}

func testStressedPrograms(t *testing.T, basalt string) {
	programs, err := suite.Find(suite.Filter{}, "programs", "stress")
	if err != nil {
		t.Fatal(err)
	}
	checker := suite.Checker{
		Mode: suite.ModeOut, Compiler: suite.Command{basalt, "-stress", "-default-ann", "allowFFI true"}, BuildTimeout: 2 * time.Minute,
		Runs: [][]string{{"@basalt", "stress-double", "500", "--"}}, Limits: suite.Limits{Time: time.Minute, Memory: 1024 * suite.Megabyte},
	}
	sanitized := checker
	sanitized.Compiler, sanitized.Runs = suite.Command{basalt, "-sanitize", "-default-ann", "allowFFI true"}, nil
	wanted := regexp.MustCompile(stressedPrograms)
	for _, program := range programs {
		if !wanted.MatchString(program.Name) {
			continue
		}
		for mode, checker := range map[string]suite.Checker{"stress": checker, "sanitize": sanitized} {
			t.Run(mode+"/"+program.Name, func(t *testing.T) {
				err := checker.Check(t.Context(), program)
				if err != nil && strings.Contains(err.Error(), "cannot find clang's sanitizers") {
					t.Skip(err)
				} else if err != nil {
					t.Error(err)
				}
			})
		}
	}
}

func testStressedGroups(t *testing.T, basalt string) {
	program := compiled(t, basalt, "-stress", "-packing", "packing/churn.packing", "packing/churn.sml")
	if got := mustRun(t, program, "@basalt", "stress-double", "500", "--", "10000", "3"); !strings.Contains(got, "60000 cells; 160000 and 160000 bytes") {
		t.Errorf("it printed %q", got)
	}
}

func testDamage(t *testing.T, basalt string) {
	program := compiled(t, basalt, "-stress", "-default-ann", "allowFFI true", "stress/damage.sml")
	if got := mustRun(t, program, "none"); got != "2\n" {
		t.Errorf("undamaged, it printed %q", got)
	}
	for damage, want := range map[string]string{"barrier": "not remembered", "overlap": "overlaps another", "length": "runs past the end"} {
		output, err := exec.CommandContext(t.Context(), program, damage).CombinedOutput()
		if err == nil || !strings.HasPrefix(string(output), "heap verification failed") || !strings.Contains(string(output), want) {
			t.Errorf("%s: %v\n%s", damage, err, output)
		}
	}
}

func testInterval(t *testing.T, basalt string) {
	source := []string{"-default-ann", "allowFFI true", "stress/callbacks.sml"}
	program := compiled(t, basalt, append(source, "-stress")...)
	collections := func(interval string) (minor, major int) {
		summary := mustRun(t, program, "@basalt", "stress", interval, "gc-summary", "--")
		counts := regexp.MustCompile(`collections: (\d+)`).FindAllStringSubmatch(summary, 2)
		minor, _ = strconv.Atoi(counts[0][1])
		major, _ = strconv.Atoi(counts[1][1])
		return minor, major
	}
	every, major := collections("1")
	if tenth, _ := collections("10"); every < 1000 || major < every/8 || tenth < every/12 || tenth > every/8 {
		t.Errorf("%d collections, %d of them major, and %d at every tenth allocation", every, major, tenth)
	}
	if ordinary := contentOf(t, compiled(t, basalt, source...)); regexp.MustCompile("_stress_|rt_verify|stress-double").MatchString(ordinary) {
		t.Error("an ordinary executable has a part of the stress mode")
	}
}
