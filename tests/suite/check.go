package suite

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"strings"
	"time"
)

// A Mode says what is expected of a folder's programs.
type Mode string

const (
	// ModeOut expects status 0, and NAME.out on standard output.
	ModeOut Mode = "out"
	// ModeOK follows the layout of MLton's regression suite, around NAME.ok.
	ModeOK Mode = "ok"
	// ModeReference follows the layout of OCaml's test suite, around NAME.reference.
	ModeReference Mode = "reference"
	// ModeReject expects the compiler to end with status 1 and a located error.
	ModeReject Mode = "reject"
)

const outExtension = ".out"

// A Checker judges programs. It is safe for concurrent use.
type Checker struct {
	Mode         Mode
	Compiler     Command
	ExtraFlags   []ExtraFlags
	BuildTimeout time.Duration
	BuildMemory  int64 // resident bytes; zero for no bound
	// Runs holds one list of arguments for each run of an executable. Without
	// any, it runs once with no arguments.
	Runs   [][]string
	Limits Limits
	// Emulator, unless it is empty, is the qemu-user command that runs the executables.
	Emulator Command
	// Bare makes ModeOK compile a source file itself, not the .mlb around it.
	Bare bool
}

// ExtraFlags are compiler flags for only the programs whose name matches.
type ExtraFlags struct {
	Names *regexp.Regexp
	Flags []string
}

// Check returns nil if the program behaves as expected, and otherwise why not.
func (c Checker) Check(ctx context.Context, program Program) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	w, err := newWorkspace(program)
	if err != nil {
		return err
	}
	defer w.remove()

	b := c.buildOf(program)
	switch c.Mode {
	case ModeOut:
		_, err := c.checkOut(ctx, w, b)
		return err
	case ModeOK:
		return c.checkOK(ctx, w, b)
	case ModeReference:
		return c.checkReference(ctx, w, b)
	case ModeReject:
		return checkRejected(ctx, w, b)
	}
	return fmt.Errorf("unknown mode %q", c.Mode)
}

// Cost checks a program as ModeOut does, and returns what its build took.
func (c Checker) Cost(ctx context.Context, program Program) (Cost, error) {
	w, err := newWorkspace(program)
	if err != nil {
		return Cost{}, err
	}
	defer w.remove()
	return c.checkOut(ctx, w, c.buildOf(program))
}

func (c Checker) buildOf(program Program) build {
	b := build{command: c.Compiler, extension: program.Extension, timeout: c.BuildTimeout, memory: c.BuildMemory}
	for _, extra := range c.ExtraFlags {
		if extra.Names.MatchString(program.Name) {
			b.command = b.command.With(extra.Flags...)
		}
	}
	return b
}

func (c Checker) checkOut(ctx context.Context, w workspace, b build) (Cost, error) {
	want, err := os.ReadFile(w.program.sibling(outExtension))
	if err != nil {
		return Cost{}, fmt.Errorf("no expected output: %w", err)
	}
	executable, cost, err := w.build(ctx, b)
	if err != nil {
		return Cost{}, err
	}
	return cost, c.eachRun(w, executable, func(p process) error {
		result, err := p.run(ctx)
		if err != nil {
			return err
		}
		if err := result.requireSuccess(); err != nil {
			return err
		}
		return compareOutput(result.stdout, string(want))
	})
}

func (e exit) requireSuccess() error {
	if e.status != 0 {
		return fmt.Errorf("ended with status %d%s", e.status, excerpt(e.stderr))
	}
	return nil
}

// eachRun hands judge one process for each list of arguments, until one fails.
func (c Checker) eachRun(w workspace, executable string, judge func(process) error) error {
	if len(c.Emulator) > 0 {
		var err error
		if executable, err = emulated(c.Emulator, executable); err != nil {
			return err
		}
	}
	runs := c.Runs
	if len(runs) == 0 {
		runs = [][]string{nil}
	}
	for _, args := range runs {
		p, err := w.prepareRun(executable, args, c.Limits)
		if err != nil {
			return err
		}
		if err := judge(p); err != nil {
			return fmt.Errorf("%s: %w", strings.Join(p.args, " "), err)
		}
	}
	return nil
}
