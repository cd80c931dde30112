// Package specialize copies each higher-order function for each of its uses, so that the flow analysis
// sees one lambda where it would have seen all that any caller passes. It imports defunctorize/xml.
//
//	fun map = fn f => ... map ...           fun map = fn f => ... map ...
//	val a = map double                =>    fun map' = fn f => ... map' ...
//	val b = map show                        val a = map' double
//	                                        val b = map show
//
// Declarations are visited last to first, so a function is copied after everything that uses it has been:
// each copy of a sort gets a merge of its own. A recursive group is copied whole, and its calls of itself
// stay inside the copy. Budgets bound the growth, which could otherwise be exponential.
package specialize

import (
	"slices"

	"basalt/defunctorize/xml"
	"basalt/internal/tuning"
)

// Limits bounds the copying. Sizes count declarations, as xml.Size does.
type Limits struct {
	// Small is the size up to which a function is copied however many uses it has.
	Small int
	// PerFunction is the most that the copies of a larger function may add up to.
	PerFunction int
	// SmallTotal and LargeTotal are the most that all the copies of each kind may add up to. They are
	// apart so that large functions, which come first, leave something for the library's loops.
	SmallTotal, LargeTotal int
}

// LimitsFor gives the limits that suit a program of some size.
func LimitsFor(size int, l *tuning.Limits) Limits {
	return Limits{Small: l.SpecializeSmall, PerFunction: l.SpecializeFunction, SmallTotal: l.SpecializeSmallTotal + size, LargeTotal: l.SpecializeLargeTotal + size/8}
}

// Run specializes an SXML program in place, within the usual limits.
func Run(p *xml.Program) { Within(p, LimitsFor(xml.Size(p.Decs), p.Limits)) }

// Within is Run with other limits.
func Within(p *xml.Program, limits Limits) {
	s := &specializer{program: p, left: limits, copier: xml.NewCopier(p), kinds: newKinds(p), uses: map[xml.VarID][]*xml.VarID{}}
	p.Decs = s.decs(p.Decs)
}

type specializer struct {
	program *xml.Program
	left    Limits
	copier  *xml.Copier
	kinds   *kinds
	uses    map[xml.VarID][]*xml.VarID // of the higher-order variables whose declarations are yet to be visited
}

func (s *specializer) use(v *xml.VarID) {
	if s.kinds.isHigherOrder(s.program.TypeOf(*v)) {
		s.uses[*v] = append(s.uses[*v], v)
	}
}

func (s *specializer) takeUses(v xml.VarID) []*xml.VarID {
	if !s.kinds.isHigherOrder(s.program.TypeOf(v)) {
		return nil
	}
	uses := s.uses[v]
	delete(s.uses, v)
	return uses
}

func (s *specializer) exp(e *xml.Exp) {
	s.use(&e.Result)
	e.Decs = s.decs(e.Decs)
}

func (s *specializer) decs(decs []xml.Dec) []xml.Dec {
	result := make([]xml.Dec, 0, len(decs))
	for _, dec := range slices.Backward(decs) {
		first := len(result)
		result = append(result, dec)
		switch dec := dec.(type) {
		case *xml.Fun:
			result = s.appendCopies(result, dec, dec.Vars)
		case *xml.Val:
			switch rhs := dec.Rhs.(type) {
			case *xml.Lambda:
				result = s.appendCopies(result, dec, []xml.VarID{dec.Var})
			case *xml.Instance:
				if s.bypass(dec.Var, rhs.Var) {
					result = result[:first]
				}
			default:
				xml.Operands(rhs, s.use)
			}
		}
		for _, version := range result[first:] {
			xml.DecChildren(version, s.exp)
		}
	}
	slices.Reverse(result)
	return result
}

// bypass gives the uses of an alias to what it stands for, if it is higher-order, and reports whether it is.
func (s *specializer) bypass(alias, original xml.VarID) bool {
	if !s.kinds.isHigherOrder(s.program.TypeOf(alias)) {
		return false
	}
	for _, use := range s.takeUses(alias) {
		*use = original
		s.use(use)
	}
	return true
}

// appendCopies copies a declaration of functions for every use but one, if that is worth it and affordable.
func (s *specializer) appendCopies(result []xml.Dec, dec xml.Dec, vars []xml.VarID) []xml.Dec {
	type memberUse struct {
		member int
		place  *xml.VarID
	}
	var uses []memberUse
	for member, v := range vars {
		for _, place := range s.takeUses(v) {
			uses = append(uses, memberUse{member, place})
		}
	}
	if len(uses) < 2 {
		return result
	}
	for _, use := range uses[1:][:s.afford(dec, len(uses)-1)] {
		copied := s.copier.Dec(dec)
		if fun, ok := copied.(*xml.Fun); ok {
			*use.place = fun.Vars[use.member]
		} else {
			*use.place = copied.(*xml.Val).Var
		}
		result = append(result, copied)
	}
	return result
}

// afford takes as many of the wanted copies from the budget as it will. A large function gets all or none.
func (s *specializer) afford(dec xml.Dec, wanted int) int {
	limit := max(s.left.Small, min(s.left.PerFunction, s.left.LargeTotal)/wanted)
	size := sizeUpTo(dec, limit+1)
	switch {
	case size > limit:
		return 0
	case size > s.left.Small:
		s.left.LargeTotal -= wanted * size
		return wanted
	}
	copies := min(wanted, s.left.SmallTotal/size)
	s.left.SmallTotal -= copies * size
	return copies
}

// sizeUpTo stops counting at the limit, so that nested functions are not each measured whole.
func sizeUpTo(dec xml.Dec, limit int) int {
	size := 1
	xml.DecChildren(dec, func(e *xml.Exp) {
		for i := 0; i < len(e.Decs) && size < limit; i++ {
			size += sizeUpTo(e.Decs[i], limit-size)
		}
	})
	return size
}
