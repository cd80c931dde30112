package llvmgen

import (
	"github.com/llir/llvm/ir"

	"basalt/internal/origin"
)

// attribution notes which statement each instruction of a function was built for. It is nil unless
// Options.Listed is set.
type attribution struct {
	listing     *origin.Listing
	function    origin.ID
	origins     map[ir.LLStringer]origin.ID
	block, inst int // the first instruction that is yet to be claimed
}

func (m *module) attribute(function origin.ID) *attribution {
	if !m.options.Listed {
		return nil
	}
	return &attribution{listing: &m.listing, function: function, origins: map[ir.LLStringer]origin.ID{}}
}

// claim gives an origin to all that has been added to f since the last claim.
func (a *attribution) claim(f *ir.Func, from origin.ID) {
	if a == nil {
		return
	}
	note := func(inst ir.LLStringer) {
		if _, claimed := a.origins[inst]; !claimed {
			a.origins[inst] = from
		}
	}
	for ; ; a.block, a.inst = a.block+1, 0 {
		block := f.Blocks[a.block]
		for ; a.inst < len(block.Insts); a.inst++ {
			note(block.Insts[a.inst])
		}
		if block.Term != nil {
			note(block.Term)
		}
		if a.block == len(f.Blocks)-1 {
			return
		}
	}
}

// mark reports on the line that starts at offset: that of inst, or else the first of the function or the one after it.
func (a *attribution) mark(kind origin.MarkKind, offset int, inst ir.LLStringer) {
	switch {
	case a == nil:
	case kind == origin.Code:
		a.listing.Mark(kind, offset, a.origins[inst])
	default:
		a.listing.Mark(kind, offset, a.function)
	}
}
