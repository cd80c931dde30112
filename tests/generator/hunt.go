package generator

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"basalt/tests/generator/tree"
	"basalt/tests/suite"
)

// smallBatch is how many programs make an executable so small that all of it gets LLVM's optimizer.
const smallBatch = 10

// A Language is a printer of programs. Each program's output starts with the line "program SEED".
type Language struct {
	Extension string
	Print     func([]*tree.Program) string
}

// A Hunt compares builds of generated programs with their builds at -O0. It is not for concurrent use.
type Hunt struct {
	Language Language
	Compiler suite.Command // basalt
	Peer     suite.Command // an independent compiler, or nil
	Portable bool          // as for Generate
	Limits   suite.Limits  // of one run
	// ShrinkTime bounds the shrinking of one finding.
	ShrinkTime time.Duration
	// CPU is the processor time of all builds and runs so far.
	CPU time.Duration
}

// A Finding is a build that failed, or printed something else than -O0 did.
type Finding struct {
	Seeds   []uint64 // more than one if the programs fail only together
	Build   string
	Problem string
	Source  string // shrunk
}

func (f Finding) String() string {
	return fmt.Sprintf("seeds %v: %s\n  built by %s", f.Seeds, f.Problem, f.Build)
}

// Batch puts the programs of count seeds into one executable, and returns the first finding, or nil.
func (h *Hunt) Batch(ctx context.Context, first uint64, count int) (*Finding, error) {
	passes, err := optionalPasses(ctx, h.Compiler)
	if err != nil {
		return nil, err
	}
	return h.batch(ctx, first, count, passes), ctx.Err()
}

func (h *Hunt) batch(ctx context.Context, first uint64, count int, passes []string) *Finding {
	programs := make([]*tree.Program, count)
	for i := range programs {
		programs[i] = Generate(first+uint64(i), h.Portable)
	}
	want, err := h.output(ctx, h.reference(), programs)
	if err != nil {
		return h.investigate(ctx, h.reference(), programs, nil, err)
	}
	type trial struct {
		build build
		count int
	}
	trials := []trial{{h.optimized("4k"), count}, {h.scrambled(first, passes), count}}
	if count > smallBatch {
		trials = append(trials, trial{h.optimized("1m"), smallBatch})
	}
	if h.Peer != nil {
		trials = append(trials, trial{build{compiler: h.Peer}, count})
	}
	for _, t := range trials {
		if suspect, problem := h.compare(ctx, t.build, programs[:t.count], want); problem != nil {
			return h.investigate(ctx, t.build, programs[:t.count], suspect, problem)
		}
	}
	return nil
}

// output returns what each program printed.
func (h *Hunt) output(ctx context.Context, b build, programs []*tree.Program) ([]string, error) {
	source := suite.Source{Text: h.Language.Print(programs), Extension: h.Language.Extension}
	text, cpu, err := source.Output(ctx, b.compiler, b.args, h.Limits)
	h.CPU += cpu
	if err != nil {
		return nil, err
	}
	sections := strings.Split(text, "program ")[1:]
	if len(sections) != len(programs) {
		return nil, fmt.Errorf("%d of %d programs ran", len(sections), len(programs))
	}
	return sections, nil
}

// compare returns what is wrong with a build, and the program to blame if that shows.
func (h *Hunt) compare(ctx context.Context, b build, programs []*tree.Program, want []string) (suspect []*tree.Program, problem error) {
	got, err := h.output(ctx, b, programs)
	if err != nil {
		return nil, err
	}
	for i := range got {
		if got[i] != want[i] {
			return programs[i : i+1], fmt.Errorf("printed %q, but %q at -O0", got[i], want[i])
		}
	}
	return nil, nil
}

// investigate narrows a failure to as few programs as it can, and shrinks them.
func (h *Hunt) investigate(ctx context.Context, b build, programs, suspect []*tree.Program, problem error) *Finding {
	ctx, cancel := context.WithTimeout(ctx, h.ShrinkTime)
	defer cancel()
	inReference := slices.Equal(b.compiler, h.reference().compiler)
	fails := func(programs []*tree.Program) bool {
		if len(programs) == 0 || ctx.Err() != nil {
			return false
		}
		want, err := h.output(ctx, h.reference(), programs)
		if (err != nil) != inReference {
			return false
		} else if !inReference {
			_, err = h.compare(ctx, b, programs, want)
		}
		if err == nil || ctx.Err() != nil {
			return false
		}
		problem = err
		return true
	}
	for len(programs) > 1 {
		parts := [][]*tree.Program{suspect, programs[:len(programs)/2], programs[len(programs)/2:]}
		at := slices.IndexFunc(parts, fails)
		if at < 0 {
			break
		}
		programs, suspect = parts[at], nil
	}
	finding := &Finding{Build: b.String()}
	for _, program := range programs {
		finding.Seeds = append(finding.Seeds, program.Seed)
		if ctx.Err() == nil {
			Shrink(program, func() bool { return fails(programs) })
		}
	}
	finding.Problem, finding.Source = problem.Error(), h.Language.Print(programs)
	return finding
}
