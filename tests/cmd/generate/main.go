// Generate hunts for miscompiles: it builds random programs in several ways, and
// compares what they print. It takes no folder.
//
//	go run ./tests/cmd/generate -seed 1 -count 1000 -peer mlton
//	go run ./tests/cmd/generate -seed 7 -count 1 -print
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"basalt/tests/generator"
	"basalt/tests/generator/ocaml"
	"basalt/tests/generator/sml"
	"basalt/tests/generator/tree"
	"basalt/tests/suite"
)

func main() {
	os.Exit(suite.Main("generate", run, os.Args[1:], os.Stdout, os.Stderr))
}

func run(ctx context.Context, flags *flag.FlagSet, args []string, stdout io.Writer) (failed int, err error) {
	hunt := generator.Hunt{
		Language: generator.Language{Extension: ".sml", Print: sml.Print},
		Limits:   suite.Limits{Memory: 2048 * suite.Megabyte},
	}
	flags.Usage = func() {
		_, _ = fmt.Fprintln(flags.Output(), "usage: generate [flags]")
		flags.PrintDefaults()
	}
	compiler := flags.String("compiler", "bin/basalt", "basalt's `command`")
	flags.Func("peer", "an independent compiler's `command`; without {exe} and {src} in it, \"-output {exe} {src}\" is added",
		func(line string) (err error) {
			hunt.Peer, err = suite.ParseCommand(line)
			return err
		})
	flags.BoolFunc("ocaml", "write OCaml, not Standard ML", func(string) error {
		hunt.Language = generator.Language{Extension: ".ml", Print: ocaml.Print}
		return nil
	})
	flags.BoolVar(&hunt.Portable, "portable", false, "leave out Int64 and Word64, for a peer without them")
	flags.DurationVar(&hunt.Limits.Time, "timeout", time.Minute, "time allowed for one run")
	flags.DurationVar(&hunt.ShrinkTime, "shrink", 5*time.Minute, "time allowed for shrinking one finding")
	seed := flags.Uint64("seed", 1, "the first program's seed")
	count := flags.Int("count", 1000, "programs to try")
	batch := flags.Int("batch", 100, "programs in one executable")
	most := flags.Int("findings", 10, "stop after this many findings")
	keep := flags.String("keep", ".", "`folder` for the programs that fail")
	onlyPrint := flags.Bool("print", false, "print the programs, and build nothing")
	if err := flags.Parse(args); err != nil {
		return 0, err
	}
	if *count < 1 || *batch < 1 || *most < 1 || flags.NArg() > 0 {
		return 0, errors.New("want only flags, with -count, -batch and -findings at least 1")
	}
	if *onlyPrint {
		programs := make([]*tree.Program, *count)
		for i := range programs {
			programs[i] = generator.Generate(*seed+uint64(i), hunt.Portable)
		}
		_, err := io.WriteString(stdout, hunt.Language.Print(programs))
		return 0, err
	}
	if hunt.Compiler, err = suite.ParseCommand(*compiler); err != nil {
		return 0, err
	}
	for done := 0; done < *count && failed < *most; {
		size := min(*batch, *count-done)
		finding, err := hunt.Batch(ctx, *seed+uint64(done), size)
		if err != nil {
			return failed, err
		}
		if finding != nil {
			failed++
			path := filepath.Join(*keep, fmt.Sprint("seed-", finding.Seeds[0], hunt.Language.Extension))
			_, _ = fmt.Fprintf(stdout, "FAIL %s: %v\n", path, finding)
			if err := os.WriteFile(path, []byte(finding.Source), 0o644); err != nil {
				return failed, err
			}
		}
		done += size
		_, _ = fmt.Fprintf(stdout, "%d of %d programs, %d findings, %.3f s of processor time each\n",
			done, *count, failed, hunt.CPU.Seconds()/float64(done))
	}
	return failed, nil
}
