package llvmgen

import (
	rssa "basalt/rssa/ir"
	ssa "basalt/ssa/ir"
)

// program is what all the modules of a program agree on. They share it, and never change it.
type program struct {
	*rssa.Program
	*machine
	options Options
	// roundingMode says whether the rounding mode may change.
	roundingMode bool
	entryCounts  []ssa.Count // by function

	// Symbols come from source names and contents, never from ids.
	functionNames, globalNames, shapeNames []string
	statics                                []staticObject

	conventions   []convention
	overflowWords int // the most that any call passes outside registers

	groups   []group // by chunk
	chunkOf  []int   // by function
	isShared []bool  // by function: whether another chunk calls it
}

func newProgram(p *rssa.Program, options Options) *program {
	whole := &program{Program: p, machine: machineOf(options.Target), options: options, roundingMode: p.SetsRoundingMode(), entryCounts: p.EntryCounts()}
	whole.chooseSymbols()
	whole.groupFunctions()
	whole.layOutStatics()
	whole.chooseConventions()

	whole.chunkOf, whole.isShared = make([]int, len(p.Funcs)), make([]bool, len(p.Funcs))
	for chunk, group := range whole.groups {
		for _, id := range group.functions {
			whole.chunkOf[id] = chunk
		}
	}
	for _, root := range p.Roots() {
		whole.isShared[root] = whole.chunkOf[root] != 0
	}
	for id, f := range p.Funcs {
		f.EachCall(func(_ ssa.BlockID, call *ssa.Exit) {
			if whole.chunkOf[call.Callee] != whole.chunkOf[id] {
				whole.isShared[call.Callee] = true
			}
		})
	}
	return whole
}
