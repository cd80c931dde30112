// Check builds the programs of any folders, and holds them to their expected
// output or their expected errors.
//
//	go run ./tests/cmd/check -flags -check-ir tests/programs
//	go run ./tests/cmd/check -mode reject tests/reject
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"basalt/tests/suite"
)

// modeExpect needs no compiler, so it is not one of a suite.Checker.
const modeExpect suite.Mode = "expect"

func main() {
	os.Exit(suite.Main("check", run, os.Args[1:], os.Stdout, os.Stderr))
}

func run(ctx context.Context, flags *flag.FlagSet, args []string, stdout io.Writer) (failed int, err error) {
	if len(args) == 2 && args[0] == "-judge" { // how modeExpect starts this command for each file
		return 0, judgeFile(args[1], stdout)
	}
	checker := suite.Checker{Mode: suite.ModeOut}
	options := suite.NewOptions(flags, suite.Limits{Time: time.Minute, Memory: 1024 * suite.Megabyte})
	declareFlags(flags, &checker)
	jobs := flags.Int("j", runtime.NumCPU(), "programs to check at once")
	verbose := flags.Bool("v", false, "list the programs that pass, too")
	programs, err := options.Programs(flags, args)
	if err != nil {
		return 0, err
	}
	if *jobs < 1 {
		return 0, errors.New("-j must be at least 1")
	}
	if checker.Mode == modeExpect {
		return checkExpectTests(ctx, programs, options.Limits().Time, *verbose, stdout)
	}
	if checker.Compiler, err = options.Compiler(); err != nil {
		return 0, err
	}
	checker.BuildTimeout, checker.Limits = options.BuildTimeout, options.Limits()

	verdicts, wait := checkAll(ctx, checker, programs, *jobs)
	defer wait()
	passed, outOfScope := 0, 0
	for i, program := range programs {
		switch err := <-verdicts[i]; {
		case ctx.Err() != nil:
			return failed, ctx.Err()
		case errors.Is(err, suite.ErrNoTest):
		case errors.Is(err, suite.ErrOutOfScope):
			if outOfScope++; *verbose {
				_, _ = fmt.Fprintf(stdout, "skip %s: %v\n", program.Path(), err)
			}
		case err != nil:
			failed++
			_, _ = fmt.Fprintf(stdout, "FAIL %s: %v\n", program.Path(), err)
		default:
			if passed++; *verbose {
				_, _ = fmt.Fprintf(stdout, "ok   %s\n", program.Path())
			}
		}
	}
	summary := fmt.Sprintf("%d passed, %d failed", passed, failed)
	if checker.Mode == suite.ModeReference {
		summary += fmt.Sprintf(", %d out of scope", outOfScope)
	}
	_, err = fmt.Fprintln(stdout, summary)
	return failed, err
}

func declareFlags(flags *flag.FlagSet, checker *suite.Checker) {
	flags.Func("mode", "`mode`: out (NAME.out, the default), ok (MLton's regression layout), reject, or OCaml's reference or expect", func(value string) error {
		checker.Mode = suite.Mode(value)
		if !slices.Contains([]suite.Mode{suite.ModeOut, suite.ModeOK, suite.ModeReject, suite.ModeReference, modeExpect}, checker.Mode) {
			return errors.New("want out, ok, reject, reference or expect")
		}
		return nil
	})
	flags.Func("args", "run each executable with these `arguments`; repeat for further runs", func(value string) error {
		args, err := suite.SplitWords(value)
		checker.Runs = append(checker.Runs, args)
		return err
	})
	flags.Func("flags-for", "`regexp=flags`: compiler flags for the programs whose name matches; repeatable", func(value string) error {
		pattern, line, found := strings.Cut(value, "=")
		if !found {
			return errors.New("want REGEXP=FLAGS")
		}
		names, patternErr := regexp.Compile(pattern)
		words, wordsErr := suite.SplitWords(line)
		checker.ExtraFlags = append(checker.ExtraFlags, suite.ExtraFlags{Names: names, Flags: words})
		return errors.Join(patternErr, wordsErr)
	})
	flags.Func("emulator", "run each executable under this qemu-user `command`", func(value string) (err error) {
		checker.Emulator, err = suite.SplitWords(value)
		return err
	})
	flags.BoolVar(&checker.Bare, "bare", false, "in mode ok, compile each file itself, without the usual .mlb around it")
}

// checkAll gives each program a channel for its verdict, so that verdicts print
// in a stable order. wait returns once the workers have cleaned up.
func checkAll(ctx context.Context, checker suite.Checker, programs []suite.Program, jobs int) (verdicts []chan error, wait func()) {
	pending := make(chan int, len(programs))
	for i := range programs {
		verdicts = append(verdicts, make(chan error, 1))
		pending <- i
	}
	close(pending)
	var workers sync.WaitGroup
	for range jobs {
		workers.Go(func() {
			for i := range pending {
				verdicts[i] <- checker.Check(ctx, programs[i])
			}
		})
	}
	return verdicts, workers.Wait
}
