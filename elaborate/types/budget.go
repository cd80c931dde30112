package types

import (
	"basalt/internal/diag"
	"basalt/internal/limit"
	"basalt/internal/source"
)

// budget stops inference, which a few lines can make doubly exponential, before it fills the memory.
type budget struct {
	// Place is the declaration to blame if a limit is passed now.
	Place source.Span

	spent, allowed int
}

const partsPerTycon = 3

const doublingAdvice = "a chain of functions, abbreviations or signatures, each of which uses the one before it twice, doubles at each step"

// AllowFor raises the limit for some bytes of source, so that mere length never passes it.
func (b *budget) AllowFor(bytes int) { b.allowed += limit.TypePartsPerByte * bytes }

// StartUnit lets a compilation unit of some bytes make as much as a whole program may, whatever others have made.
func (b *budget) StartUnit(bytes int) {
	b.allowed = max(b.allowed, b.spent+limit.TypeParts)
	b.AllowFor(bytes)
}

// Spend counts new parts of types or signatures. A part is about the size of a Type.
func (b *budget) Spend(parts int) {
	if b.spent += parts; b.spent > b.allowed {
		b.exceed("the types and signatures up to here are too large: they have more than %d parts", b.allowed)
	}
}

func (b *budget) checkDepth(depth int) {
	if depth > limit.TypeDepth {
		b.exceed("a type here is nested more than %d deep", limit.TypeDepth)
	}
}

func (b *budget) exceed(format string, most int) {
	limit.Exceed(diag.Errorf(b.Place, format, most).Detail(doublingAdvice))
}
