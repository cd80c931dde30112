package generator

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"

	"basalt/tests/suite"
)

// A build is one way to compile and run a batch.
type build struct {
	compiler suite.Command
	args     []string
}

func (b build) String() string {
	return strings.TrimSpace(strings.Join(b.compiler, " ") + ", run with: " + strings.Join(b.args, " "))
}

func (h *Hunt) basalt(nursery string, flags ...string) build {
	return build{h.Compiler.With(append(flags, "-no-cache")...), []string{"@basalt", "nursery", nursery, "--"}}
}

func (h *Hunt) reference() build { return h.basalt("4m", "-O0", "-debug", "false") }

func (h *Hunt) optimized(nursery string) build { return h.basalt(nursery, "-check-ir") }

// scrambled leaves out some of the optional passes and moves some thresholds.
func (h *Hunt) scrambled(seed uint64, passes []string) build {
	r := rand.New(rand.NewPCG(seed, 1))
	flags := []string{"-check-ir"}
	oneIn := 2 + r.IntN(8)
	for _, pass := range passes {
		if r.IntN(oneIn) == 0 {
			flags = append(flags, "-disable-pass", pass)
		}
	}
	for _, threshold := range []string{
		"-inline 0", "-inline 400", "-hoist-turns 1", "-split-functions-size 100 -split-functions-part 40",
		"-flatten-small-fields 2", "-flatten-small-fields 12", "-closure-switch-size 1", "-roots-named 2",
	} {
		if r.IntN(5) == 0 {
			flags = append(flags, strings.Fields(threshold)...)
		}
	}
	return h.basalt("32k", flags...)
}

// optionalPasses asks the compiler for their names.
func optionalPasses(ctx context.Context, compiler suite.Command) ([]string, error) {
	listing, err := exec.CommandContext(ctx, compiler[0], "-list-passes").Output()
	if err != nil {
		return nil, fmt.Errorf("listing the passes: %w", err)
	}
	var passes []string
	for line := range strings.Lines(string(listing)) {
		if words := strings.Fields(line); len(words) > 3 && words[3] == "optional" && !slices.Contains(passes, words[1]) {
			passes = append(passes, words[1])
		}
	}
	return passes, nil
}
