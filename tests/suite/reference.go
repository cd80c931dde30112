package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// What ModeReference finds, besides passing and failing.
var (
	ErrOutOfScope = errors.New("out of scope")
	ErrNoTest     = errors.New("not a test that runs")
)

var outOfScope = regexp.MustCompile(`not supported|unbound module (?:Stdlib\.)?` +
	`(?:Effect|Domain|Mutex|Condition|Semaphore|Thread|Event|Oo|Callback|Dynlink|Runtime_events|Camlinternal\w+)\b`)

// IsOutOfScope reports whether an error names a feature or a library module of OCaml that basalt leaves out.
func IsOutOfScope(message string) bool { return outOfScope.MatchString(message) }

var (
	testHeader    = regexp.MustCompile(`(?s)\(\*\s*TEST(?:_BELOW.*\(\*\s*TEST)?\b(.*?)\*\)`)
	doesNotRun    = regexp.MustCompile(`\b(?:expect|toplevel|toplevel\.opt)\s*;|ocaml\w+_exit_status|setup-[\w.]+-build-env`)
	runAction     = regexp.MustCompile(`\b(?:run|native|bytecode)\s*;`)
	usesTesting   = regexp.MustCompile(`include\s+testing\b`)
	headerSetting = regexp.MustCompile(`(\w+)\s*\+?=\s*"([^"]*)"`)
	sourceFolder  = regexp.MustCompile(`\$\{test_(?:source|build)_directory\}/?`)
)

// checkReference follows a test's TEST header, in which the first value of each variable counts.
func (c Checker) checkReference(ctx context.Context, w workspace, b build) error {
	text, _ := os.ReadFile(w.program.Path())
	header := testHeader.FindSubmatch(text)
	if header == nil || doesNotRun.Match(header[1]) && !runAction.Match(header[1]) {
		return ErrNoTest
	}
	settings := map[string]string{}
	for _, setting := range slices.Backward(headerSetting.FindAllSubmatch(header[1], -1)) {
		settings[string(setting[1])] = sourceFolder.ReplaceAllString(string(setting[2]), "")
	}
	modules := strings.Fields(settings["modules"] + " " + settings["all_modules"])
	if slices.ContainsFunc(modules, func(name string) bool { return filepath.Ext(name) == ".c" }) {
		return fmt.Errorf("%w: it has C stubs", ErrOutOfScope)
	}
	if usesTesting.Match(header[1]) {
		modules = slices.Insert(modules, 0, testingLibrary(w.program.Folder))
	}
	b.command = b.command.With(slices.DeleteFunc(modules, func(name string) bool { return name == w.program.Name+b.extension })...)
	executable, _, err := w.build(ctx, b)
	if err != nil {
		if IsOutOfScope(err.Error()) {
			return fmt.Errorf("%w: %w", ErrOutOfScope, err)
		}
		return err
	}
	// With no such file, the test must print nothing.
	want, _ := os.ReadFile(filepath.Join(w.program.Folder, cmp.Or(settings["reference"], w.program.Name+".reference")))
	status, _ := strconv.Atoi(settings["exit_status"])
	arguments, err := SplitWords(settings["arguments"])
	if err != nil {
		return err
	}
	runs := [][]string{arguments}
	for i, first := range c.Runs {
		runs = append(runs[:i], slices.Concat(first, arguments))
	}
	c.Runs = runs
	return c.eachRun(w, executable, func(p process) error {
		p.mergeStderr = true
		result, err := p.run(ctx)
		if err != nil {
			return err
		}
		if result.status != status {
			return fmt.Errorf("ended with status %d, not %d%s", result.status, status, excerpt(result.stdout))
		}
		return compareOutput(result.stdout, string(want))
	})
}

// testingLibrary finds the suite's own module Testing, in a lib folder beside one of those above a test's.
func testingLibrary(folder string) string {
	const name = "lib/testing.ml"
	for folder, _ = filepath.Abs(folder); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if path := filepath.Join(folder, name); isFile(path) {
			return path
		}
	}
	return name
}
