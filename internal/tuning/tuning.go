// Package tuning holds the optimizer's thresholds. One table gives each its flag, default, range and meaning.
// A program carries its Limits, so a pass reads p.Limits.Name. It imports nothing of basalt.
package tuning

import (
	"fmt"
	"strconv"
)

// Limits is a value for each threshold; Table says what they mean. Any values in range give a correct program.
type Limits struct {
	TinySize, InlineDepth, InlineSmallProgram, InlineInSmall, InlineInLarge, InlineLeaf, InlineGrowth, InlineTrivial, InlineCopies, InlineRefsWalk int
	InlineBaseCase, InlineBaseGrowth                                                                                                               int
	SpecializeSmall, SpecializeFunction, SpecializeSmallTotal, SpecializeLargeTotal                                                                int
	UncurryArity                                                                                                                                   int
	PieceSize, FlowSplitParts                                                                                                                      int
	ClosureSwitch, SpreadFields                                                                                                                    int
	ShrinkRounds                                                                                                                                   int
	InvariantChain, InvariantCalls                                                                                                                 int
	SplitTypesSize, SplitWhole, SplitPart, SplitValues, SplitBundle, SplitArguments                                                                int
	KnownCaseRounds, KnownCaseCopied                                                                                                               int
	LocalFlattenNesting, LocalFlattenFields, LocalRefNesting                                                                                       int
	FlattenSmall, FlattenElementBytes, FlattenLarge, FlattenVariants                                                                               int
	NearRaisesSize                                                                                                                                 int
	SinkSteps                                                                                                                                      int
	HoistLoopSize, HoistTurns                                                                                                                      int
	ClearStores, ClearLeast                                                                                                                        int
	FrameBytes, RecursiveFrameBytes, StackNesting                                                                                                  int
	EagerReloads, NamedAtJoin                                                                                                                      int
	TinyProgram, SmallProgram, LeastChunk, MeanChunk, LargestChunk                                                                                 int
	LargestFull, LargestPlain, SizePerComputation                                                                                                  int
}

// Threshold is a row of the table.
type Threshold struct {
	Flag                 string
	Value                *int
	Default, Least, Most int
	Meaning              string
}

// Table describes the fields of l, in the order of the pipeline.
func (l *Limits) Table() []Threshold {
	return []Threshold{
		{"-inline-tiny-size", &l.TinySize, 3, 0, 32, "the most steps in a function that inline-tiny inlines everywhere"},
		{"-inline-once-depth", &l.InlineDepth, 24, 1, 200, "how deeply inline-tiny and inline-once nest the functions that they inline"},
		{"-specialize-small", &l.SpecializeSmall, 80, 0, 1 << 20, "the size up to which a higher-order function is copied however many uses it has"},
		{"-specialize-function", &l.SpecializeFunction, 2000, 0, 1 << 20, "the most that the copies of a larger function add up to"},
		{"-specialize-small-total", &l.SpecializeSmallTotal, 20000, 0, 1 << 20, "the most that all copies of small functions add up to, beyond the program's size"},
		{"-specialize-large-total", &l.SpecializeLargeTotal, 6000, 0, 1 << 20, "the same for large functions, beyond an eighth of the program's size"},
		{"-uncurry-arity", &l.UncurryArity, 8, 2, 64, "the most curried parameters that are taken at once"},
		{"-cfa-piece-size", &l.PieceSize, 250, 1, 1 << 20, "the steps after which a piece of the top level ends at the next call"},
		{"-cfa-split-parts", &l.FlowSplitParts, 256, 0, 1 << 20, "the most constructors and fields of a datatype that the flow analysis splits"},
		{"-closure-switch-size", &l.ClosureSwitch, 3, 1, 1024, "the largest set of lambdas that each call switches over for itself"},
		{"-closure-spread-fields", &l.SpreadFields, 16, 0, 256, "the widest tuple that a function takes as separate parameters"},

		{"-shrink-rounds", &l.ShrinkRounds, 12, 2, 100, "the most rounds of the shrinker on one function"},
		{"-inline-small-program", &l.InlineSmallProgram, 60000, 0, 1 << 29, "the statements up to which a program is small, for the next two"},
		{"-inline-in-small", &l.InlineInSmall, 130, 0, 1 << 20, "what -inline is in a small program, unless it is given"},
		{"-inline-in-large", &l.InlineInLarge, 60, 0, 1 << 20, "what -inline is in a large program, unless it is given"},
		{"-inline-leaf-cost", &l.InlineLeaf, 14, 0, 1000, "the highest cost of a function that inline-leaves inlines"},
		{"-inline-growth", &l.InlineGrowth, 2500, 0, 1 << 20, "the statements past which a function takes in only trivial callees"},
		{"-inline-trivial", &l.InlineTrivial, 8, 0, 100, "the most statements in a trivial callee"},
		{"-inline-copies", &l.InlineCopies, 20, 0, 1000, "how many times -inline a callee's copies may cost before its budget is halved"},
		{"-inline-base-case", &l.InlineBaseCase, 12, 0, 1000, "the highest cost of a way through a recursion that inline-base-cases copies"},
		{"-inline-base-growth", &l.InlineBaseGrowth, 4, 0, 1000, "how many times -inline those copies may add to a function, in statements"},
		{"-invariant-chain", &l.InvariantChain, 16, 0, 1000, "the most statements of a loop that go into a remembered call's arguments"},
		{"-invariant-calls", &l.InvariantCalls, 16, 0, 1000, "the most calls that one function remembers"},
		{"-split-types-size", &l.SplitTypesSize, 200, 0, 1 << 20, "the most variants and fields, together, of a type that is split"},
		{"-known-case-rounds", &l.KnownCaseRounds, 4, 0, 100, "how many joins in a row a jump is threaded through"},
		{"-known-case-copied", &l.KnownCaseCopied, 10, 0, 1000, "the most statements that are copied to save a test"},
		{"-local-flatten-nesting", &l.LocalFlattenNesting, 4, 0, 100, "how many levels of objects one run of local-flatten takes apart"},
		{"-local-flatten-fields", &l.LocalFlattenFields, 24, 0, 1000, "the most fields that stand for one parameter of a block"},
		{"-local-ref-nesting", &l.LocalRefNesting, 3, 0, 100, "how deep inside other local objects a local ref is found"},
		{"-inline-refs-walk", &l.InlineRefsWalk, 200, 0, 1 << 20, "the most blocks that inline-refs searches for the lifetime of one variable"},
		{"-flatten-small-fields", &l.FlattenSmall, 4, 1, 32, "the most fields of a type that is flat everywhere"},
		{"-flatten-element-bytes", &l.FlattenElementBytes, 128, 8, 512, "the most bytes of a pointer-free tuple that lies inline in arrays"},
		{"-flatten-large-fields", &l.FlattenLarge, 32, 1, 256, "the most fields of a type that is flat anywhere"},
		{"-flatten-large-variants", &l.FlattenVariants, 8, 0, 256, "the most variants of a sum that is flat in some places only"},
		{"-near-raises-size", &l.NearRaisesSize, 4000, 0, 1 << 20, "the most statements between a handler and raises that count as near"},
		{"-sink-steps", &l.SinkSteps, 16, 0, 1000, "the most switches that a statement sinks past"},
		{"-hoist-loop-size", &l.HoistLoopSize, 250, 0, 1 << 20, "the most statements of a loop that is copied to lose its checks"},
		{"-hoist-turns", &l.HoistTurns, 6, 1, 1000, "the fewest turns for which that copy runs"},
		{"-split-functions-size", &l.SplitWhole, 4000, 8, 1 << 29, "the most statements of a function that is left whole"},
		{"-split-functions-part", &l.SplitPart, 800, 8, 1 << 20, "the statements at which a part of a larger one is full"},
		{"-split-functions-values", &l.SplitValues, 32, 0, 1 << 20, "how many values a part hands on before it bundles them in tuples"},
		{"-split-functions-bundle", &l.SplitBundle, 3, 2, 100, "the fewest values in such a tuple"},
		{"-split-functions-arguments", &l.SplitArguments, 8, 0, 1000, "the most arguments between parts, for each statement of the function"},
		{"-clear-globals-stores", &l.ClearStores, 4096, 0, 1 << 20, "the stores that clear globals, shared equally among them"},
		{"-clear-globals-least", &l.ClearLeast, 8, 1, 1000, "the stores that each global gets in any case"},

		{"-escape-frame-bytes", &l.FrameBytes, 1024, 0, 16384, "the most bytes of objects in one frame"},
		{"-escape-recursive-bytes", &l.RecursiveFrameBytes, 128, 0, 1024, "the same in a recursive function"},
		{"-escape-nesting", &l.StackNesting, 3, 0, 8, "how deeply objects on the stack may point to one another"},
		{"-roots-eager", &l.EagerReloads, 8, 0, 1000, "the most pointers that a join reloads ahead of their use"},
		{"-roots-named", &l.NamedAtJoin, 24, 0, 1000, "the most live pointers at a join for which each is placed on its own"},
		{"-chunk-tiny-program", &l.TinyProgram, 1500, 0, 1 << 29, "the statements up to which a program is one chunk"},
		{"-chunk-small-program", &l.SmallProgram, 8000, 0, 1 << 29, "the statements up to which it is two, both with LLVM's optimizer"},
		{"-chunk-least", &l.LeastChunk, 3000, 1, 1 << 20, "the fewest statements in a chunk of a larger program"},
		{"-chunk-mean", &l.MeanChunk, 7000, 1, 1 << 20, "the mean size of such a chunk"},
		{"-chunk-largest", &l.LargestChunk, 16000, 1, 1 << 20, "the size at which a chunk always ends"},
		{"-llvm-full-size", &l.LargestFull, 6000, 0, 1 << 29, "the most statements of a function that gets LLVM's optimizer"},
		{"-llvm-plain-size", &l.LargestPlain, 40000, 0, 1 << 29, "the most statements of one that gets its better code generator"},
		{"-llvm-loop-worth", &l.SizePerComputation, 100, 0, 1 << 20, "the statements for which an array access or real operation in a loop earns LLVM's optimizer"},
	}
}

// Defaults gives the limits of a build that sets none.
func Defaults() *Limits {
	l := new(Limits)
	for _, t := range l.Table() {
		*t.Value = t.Default
	}
	return l
}

// Set gives the threshold the value that text spells.
func (t Threshold) Set(text string) error {
	n, err := strconv.Atoi(text)
	if err != nil || n < t.Least || n > t.Most {
		return fmt.Errorf("expected a whole number from %d to %d", t.Least, t.Most)
	}
	*t.Value = n
	return nil
}
