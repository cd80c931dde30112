// Package llvmgen translates RSSA to LLVM IR, following its layouts and summaries. It is the only user
// of github.com/llir/llvm, and imports rssa/ir, ssa/ir and internal/.
package llvmgen

import (
	"strconv"

	"basalt/internal/origin"
	"basalt/internal/parallel"
	"basalt/internal/target"
	"basalt/llvmgen/debuginfo"
	rssa "basalt/rssa/ir"
)

// Options steers Emit.
type Options struct {
	Target target.Machine
	// Readable puts the whole program in one chunk, with source names on its variables.
	Readable bool
	// Listed keeps the chunks of an ordinary build, but names their variables and fills in Chunk.Marks.
	Listed bool
	// MostEffort bounds the effort of every chunk.
	MostEffort Effort
	// RuntimeOptions are words that the program reads as if they stood in "@basalt ... --".
	RuntimeOptions []string
	// DebugInfo adds the tables of frame sizes and of lines, which package debuginfo completes after linking.
	DebugInfo bool
	// Stress makes code for a runtime that collects often, and verifies the heap.
	Stress bool
}

// Chunk is an LLVM module that can be compiled apart from the others.
type Chunk struct {
	Name   string
	Text   []byte
	Effort Effort
	// Described says what its lines stand for, if it has debug information.
	Described []debuginfo.Function
	Marks     []origin.Mark
}

// Effort is how hard LLVM should work on a chunk.
type Effort uint8

// The efforts. Each takes about twice the time of the one before, or more.
const (
	// Quick code is compiled as it stands, without register allocation to speak of.
	Quick Effort = iota
	// Plain code gets LLVM's best code generator, and none of its optimizer: SSA has done most of that work.
	Plain
	// Full adds the optimizer, which pays in loops over arrays and reals.
	Full
)

// Emit gives the program's modules. The first also holds its data.
func Emit(p *rssa.Program, options Options) []Chunk {
	whole := newProgram(p, options)
	groups := whole.groups
	chunks := make([]Chunk, len(groups))
	name := func(i int) string { return "chunk" + strconv.Itoa(i) }
	parallel.Each(len(groups), name, func(i int) {
		m := newModule(whole, i)
		if i == 0 {
			m.defineData()
			m.defineEntries()
		}
		for _, id := range groups[i].functions {
			m.defineFunction(id)
		}
		chunks[i] = Chunk{Name: name(i), Text: m.finish(), Effort: groups[i].effort, Described: m.described}
		chunks[i].Marks = m.listing.Marks
	})
	return chunks
}
