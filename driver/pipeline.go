package driver

import (
	"basalt/closureconv"
	"basalt/monomorph"
	"basalt/monomorph/specialize"
	"basalt/rssa"
	"basalt/rssa/region"
	"basalt/ssa/clearglobals"
	"basalt/ssa/constants"
	"basalt/ssa/cse"
	"basalt/ssa/exits"
	"basalt/ssa/flatten"
	"basalt/ssa/hoist"
	"basalt/ssa/inline"
	"basalt/ssa/inlinerefs"
	"basalt/ssa/invariant"
	"basalt/ssa/knowncase"
	"basalt/ssa/localflatten"
	"basalt/ssa/localref"
	"basalt/ssa/promote"
	"basalt/ssa/shrink"
	"basalt/ssa/sink"
	"basalt/ssa/splitfuncs"
	"basalt/ssa/splittypes"
	"basalt/ssa/unused"
	"basalt/ssa/wraps"
)

// pipeline is the whole compiler. A program means the same without any of the optional rows.
func pipeline(o *options) []pass {
	var kinds flatten.Options // each flatten-* row that runs allows one
	allow := func(kind *bool) step { return func(*compilation) error { *kind = true; return nil } }
	flattenAllowed := func(c *compilation) error { flatten.Program(c.ssa, kinds); return nil }
	return []pass{
		{"elaborate", coreML, required, (*compilation).elaborate, "parse, and check types and modules"},
		{"defunctorize", polyXML, required, (*compilation).defunctorize, "expand functors and compile matches"},

		{"monomorphise", simpleXML, required, (*compilation).monomorphise, "copy each value and datatype per type"},
		{"inline-tiny", simpleXML, optional, onXML(monomorph.InlineTiny), "operators become primitives before anything is copied"},
		{"drop-unused", simpleXML, optional, onXML(monomorph.DropUnused), "so that only real uses are counted"},
		{"survey", simpleXML, required, (*compilation).surveySource, "for -keep allocs and -packing, while functions are as written"},
		{"specialize", simpleXML, optional, onXML(specialize.Run), "a higher-order function per use, before flows merge"},
		{"uncurry", simpleXML, optional, onXML(closureconv.Uncurry), "one call for all the arguments, where a copy gets them"},
		{"drop-unused", simpleXML, optional, onXML(monomorph.DropUnused), "curried wrappers are mostly dead"},
		{"inline-once", simpleXML, optional, onXML(monomorph.InlineOnce), "each copy has one use, and then needs no closure"},
		{"drop-unused", simpleXML, optional, onXML(monomorph.DropUnused), "dead code would blur the flow analysis"},

		{"cfa", controlFlow, required, (*compilation).analyzeFlow, "find the sets of lambdas, and what each captures"},
		{"closureconv", firstOrder, required, (*compilation).convertClosures, "sets become datatypes, and calls become switches"},
		{"profile", firstOrder, required, (*compilation).applyProfile, "add counters or counts, while branches are still the source's"},
		{"shrink", firstOrder, optional, onSSA(shrink.Program), "every later pass expects tidy code"},
		{"loops", firstOrder, optional, onSSA(inline.Loops), "a loop is no longer recursive, and its invariant arguments show"},
		{"inline-leaves", firstOrder, optional, onSSA(inline.Leaves), "so that the flow analyses see each use apart"},
		{"invariant-calls", firstOrder, optional, onSSA(invariant.Run), "while they are still calls"},
		{"contify", firstOrder, optional, onSSA(inline.Contify), "inner loops and functions with one call join their callers"},
		{"local-ref", firstOrder, optional, onSSA(localref.Run), "the closures that held these refs have gone with them"},
		{"split-types", firstOrder, optional, onSSA(splittypes.Program), "the next passes keep their facts by type"},
		{"constants", firstOrder, optional, onSSA(constants.Program), "removes branches and builds static data"},
		{"unused", firstOrder, optional, onSSA(unused.Program), "drops what constants made useless"},

		{"known-case", firstOrder, optional, onSSA(knowncase.Run), "functions are measured next, so first make them small"},
		{"contify", firstOrder, optional, onSSA(inline.Contify), "dead calls have gone"},
		{"inline", firstOrder, optional, inlining(inline.Functions), "while objects are whole, so that fresh arguments show"},
		{"prune-exits", firstOrder, optional, onSSA(exits.Prune), "handlers that inlining left without a raise"},
		{"local-flatten", firstOrder, optional, onSSA(localflatten.Run), "tuples and options at the joins that inlining made"},
		{"local-ref", firstOrder, optional, onSSA(localref.Run), "before promote, as a variable beats a global"},
		{"cse", firstOrder, optional, onSSA(cse.Run), "repeated tests become one variable"},
		{"known-case", firstOrder, optional, onSSA(knowncase.Run), "which is then tested once"},

		{"split-types", firstOrder, optional, onSSA(splittypes.Program), "inlined copies no longer share types"},
		{"constants", firstOrder, optional, onSSA(constants.Program), "nor arguments"},
		{"unused", firstOrder, optional, onSSA(unused.Program), "flattening decides by the fields that are left"},
		{"promote", firstOrder, optional, onSSA(promote.Program), "a ref made once becomes a global"},
		{"inline-refs", firstOrder, optional, onSSA(inlinerefs.Recursive), "into linked nodes, before flattening dissolves those"},
		{"flatten-tuples", firstOrder, optional, allow(&kinds.Tuples), "lets flatten treat small tuples as values"},
		{"flatten-sums", firstOrder, optional, allow(&kinds.Sums), "and small sums as a tag and fields"},
		{"flatten-arrays", firstOrder, optional, allow(&kinds.Arrays), "and lay pointer-free tuples inline in arrays"},
		{"flatten-large", firstOrder, optional, allow(&kinds.Large), "and flatten larger values where that saves allocation"},
		{"flatten", firstOrder, optional, flattenAllowed, "all kinds at once, since each changes the sizes of the others"},
		{"split-types", firstOrder, optional, onSSA(splittypes.Program), "what shared a tuple's type may not meet at all"},
		{"constants", firstOrder, optional, onSSA(constants.Program), "tags and fields are now separate values"},
		{"promote", firstOrder, optional, onSSA(promote.Program), "refs that were fields of global records"},
		{"inline-refs", firstOrder, optional, onSSA(inlinerefs.Program), "after flattening, when owners are settled"},
		{"unused", firstOrder, optional, onSSA(unused.Program), "flat fields can now go one by one"},

		{"loops", firstOrder, optional, onSSA(inline.Loops), "dropped results make more calls tail calls"},
		{"contify", firstOrder, optional, onSSA(inline.Contify), "and give more calls one continuation"},
		{"inline", firstOrder, optional, inlining(inline.Functions), "flat functions are smaller"},
		{"inline-recursive", firstOrder, optional, inlining(inline.Recursive), "once only, at its final size"},
		{"inline-base-cases", firstOrder, optional, inlining(inline.BaseCases), "of the calls that are left, in those and in larger recursions"},
		{"prune-exits", firstOrder, optional, onSSA(exits.Prune), "again, after inlining"},
		{"local-flatten", firstOrder, optional, onSSA(localflatten.Run), "large objects that flatten left boxed"},
		{"local-ref", firstOrder, optional, onSSA(localref.Run), "refs that flat closures no longer hold"},
		{"cse", firstOrder, optional, onSSA(cse.Run), "loads of flat fields and promoted refs"},
		{"near-raises", firstOrder, optional, onSSA(exits.ReturnNearRaises), "once inlining has settled which calls remain"},
		{"known-case", firstOrder, optional, onSSA(knowncase.Run), "tags of flat sums, and flags of raises"},
		{"unused", firstOrder, optional, onSSA(unused.Program), "parameters and fields whose last use has just gone"},
		{"sink", firstOrder, optional, onSSA(sink.Run), "late, since it would hide common subexpressions"},
		{"late-wraps", firstOrder, optional, onSSA(wraps.Run), "after known-case, which does more with arithmetic that wraps"},
		{"hoist-checks", firstOrder, optional, onSSA(hoist.Run), "after all that moves code, which would not heed its marks"},
		{"clear-globals", firstOrder, required, onSSA(clearglobals.Program), "space safety; last, or its stores would be dropped"},
		{"split-functions", firstOrder, optional, onSSA(splitfuncs.Run), "what follows, LLVM above all, is superlinear in a function's size"},

		{"lower", represented, required, (*compilation).lower, "choose layouts and summarise the call graph"},
		{"loop-constructions", represented, optional, onRSSA(rssa.LoopConstructions), "needs offsets, and would hide immutability from SSA"},
		{"packing", represented, required, (*compilation).applyPackingFile, "a file's placements, which escape analysis then respects"},
		{"escape-stack", represented, optional, onRSSA(rssa.PlaceOnStack), "an object that dies with its frame goes in it"},
		{"escape-region", represented, optional, onRSSA(region.Insert), "of the rest, free at once what dies with a call or a turn of a loop"},
		{"packing-auto", represented, required, (*compilation).choosePacking, "groups, among what is left in the heap"},
		{"report", represented, required, (*compilation).writeReports, "placements are settled, and the code is still plain"},
		{"count-stack", represented, onRequest, onRSSA(rssa.CountStack), "adds the bytes of stack objects to gc-summary"},
		{"sampling", represented, required, (*compilation).addSampling, "for -profile, of the code as it will run"},
		{"polls", represented, required, onRSSA(rssa.InsertPolls), "if there are signal handlers; once no more loops can appear"},
		{"limit-checks", represented, required, onRSSA(rssa.InsertLimitChecks), "say where the collector may run"},
		{"barriers", represented, required, onRSSA(rssa.InsertBarriers), "a store to an object newer than that needs none"},
		{"roots", represented, required, onRSSA(rssa.InsertRoots), "save what is live across each collection"},

		{"llvmgen", llvmIR, required, (*compilation).emitLLVM, "translate to chunks of LLVM IR"},
		{"llvm", assembly, required, (*compilation).runLLVM, "compile the chunks side by side"},
		{"link", executable, required, (*compilation).link, "add the runtime, and put the output in place"},
	}
}
