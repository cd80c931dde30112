package knowncase

import (
	"math"

	"basalt/internal/prim"
	"basalt/ssa/ir"
)

// maxLength bounds the libraries' arrays, even those whose elements take no room.
const maxLength = 1 << 48

// values is what a word may be, read as signed, or which variants some data may be.
type values struct {
	prim.Range
	excluded uint64 // a bit for each of 0 to 63 that it is not
}

func only(value int64) values { return values{Range: prim.Range{Low: value, High: value}} }

func (v values) isOne() bool { return v.Low == v.High }

func (v values) has(value int64) bool {
	return v.Low <= value && value <= v.High && v.excluded>>uint64(value)&1 == 0
}

// without leaves out a value, as far as that can be said, unless it is the only one.
func (v values) without(value int64) values {
	v.excluded |= 1 << uint64(value)
	for v.Low < v.High && (v.Low == value || !v.has(v.Low)) {
		v.Low++
	}
	for v.Low < v.High && (v.High == value || !v.has(v.High)) {
		v.High--
	}
	return v
}

// orderings is a set of the ways in which two words may compare.
type orderings uint8

const (
	less orderings = 1 << iota
	equal
	greater
	anyOrder = less | equal | greater
)

func (o orderings) mirrored() orderings { return o&equal | o&less<<2 | o&greater>>2 }

// holdsWhen gives the orderings that make a comparison true, or zero if op is not one.
func holdsWhen(op prim.Op) (holds orderings, isUnsigned bool) {
	switch op {
	case prim.Eq:
		holds = equal
	case prim.LtS, prim.LtU:
		holds = less
	case prim.LeS, prim.LeU:
		holds = less | equal
	}
	return holds, op == prim.LtU || op == prim.LeU
}

// pair is two variables, the lower first.
type pair [2]int32

// relation is the orderings that a pair cannot have.
type relation struct{ signed, unsigned orderings }

// facts is what is known at one place in a function. Learning is undone on leaving the place.
type facts struct {
	p         *ir.Program
	f         *ir.Func
	defs      []*ir.Stmt
	known     []knowledge
	relations map[pair]relation
	log       []change
}

type knowledge struct {
	values
	isSet bool
}

// change records what a variable was before, or a pair if the variable is zero.
type change struct {
	variable ir.Var
	was      knowledge
	pair     pair
	related  relation
}

func (k *facts) undo(mark int) {
	for ; len(k.log) > mark; k.log = k.log[:len(k.log)-1] {
		if last := &k.log[len(k.log)-1]; last.variable != 0 {
			k.known[last.variable] = last.was
		} else {
			k.relations[last.pair] = last.related
		}
	}
}

func (k *facts) set(v ir.Var, now values) {
	k.log = append(k.log, change{variable: v, was: k.known[v]})
	k.known[v] = knowledge{now, true}
}

// valueOf reads a constant word or the key of a Switch as a member of values.
func valueOf(t ir.TypeID, key uint64) int64 {
	if t.IsWord() {
		return prim.Signed(key, t.Bits())
	}
	return int64(key)
}

func keyOf(t ir.TypeID, value int64) uint64 {
	if t.IsWord() {
		return prim.Truncate(uint64(value), t.Bits())
	}
	return uint64(value)
}

func (k *facts) of(v ir.Var) values {
	c, isConst := k.f.ConstOf(v)
	switch {
	case isConst && c.Type.IsWord():
		return only(valueOf(c.Type, c.Bits))
	case isConst && c.Type != ir.IntInf && c.Static() != 0:
		return only(int64(k.p.Statics[c.Static()].Variant))
	case !isConst && k.known[v].isSet:
		return k.known[v].values
	case c.Type < ir.FirstObjectType:
		return values{Range: prim.FullRange(k.f.Term(v).Width)}
	}
	return values{Range: prim.Range{High: int64(len(k.p.Types[c.Type].Variants) - 1)}}
}

// Definition implements prim.Facts. Algebra is the shrinker's work, so it tells nothing.
func (k *facts) Definition(int32) prim.Expr { return prim.Expr{} }

// Range implements prim.Facts.
func (k *facts) Range(t prim.Term) prim.Range { return k.of(ir.Var(t.Var)).Range }

// run learns what follows from getting past a statement.
func (k *facts) run(stmt *ir.Stmt) {
	k.defs[stmt.Result] = stmt
	switch t := k.f.TypeOf(stmt.Result); {
	case stmt.Op == prim.Guard:
		k.narrow(stmt.Args[0], only(0))
	case stmt.Op == prim.New:
		k.set(stmt.Result, only(int64(stmt.Variant)))
	case stmt.Op == prim.Length:
		k.set(stmt.Result, values{Range: prim.Range{High: maxLength}})
	case stmt.Op.IsScalar() && t.IsWord() && k.f.TypeOf(stmt.Args[0]).IsWord():
		k.set(stmt.Result, k.evaluate(k.f.Expr(stmt)))
	}
}

func (k *facts) evaluate(e prim.Expr) values {
	if truth, decided := k.compare(e); decided {
		return only(truth)
	}
	for i, arg := range e.Args {
		if !arg.IsConst() && k.f.TypeOf(ir.Var(arg.Var)).IsWord() {
			if known := k.of(ir.Var(arg.Var)); known.isOne() {
				e.Args[i].Var, e.Args[i].Bits = 0, prim.Truncate(uint64(known.Low), int(arg.Width))
			}
		}
	}
	if e = prim.Simplify(e, k); e.Op == 0 {
		return values{Range: e.Args[0].Range(k)}
	}
	return values{Range: e.Range(k)}
}

// compare decides a comparison from relations and excluded values, which ranges do not show.
func (k *facts) compare(e prim.Expr) (truth int64, decided bool) {
	holds, isUnsigned := holdsWhen(e.Op)
	x, y := e.Args[0], e.Args[1]
	switch {
	case holds == 0 || x.IsConst():
		return 0, false
	case y.IsConst():
		return 0, e.Op == prim.Eq && !k.of(ir.Var(x.Var)).has(y.Range(k).Low)
	case x.Var > y.Var:
		x, y, holds = y, x, holds.mirrored()
	}
	related := k.relations[pair{x.Var, y.Var}]
	possible := anyOrder &^ related.signed
	if isUnsigned {
		possible = anyOrder &^ related.unsigned
	}
	if possible&holds == 0 {
		return 0, true
	}
	return -1, possible&^holds == 0
}

// narrow learns that a variable is among some values, and what that says of those it was computed from.
// A contradiction means dead code, in which nothing is learnt.
func (k *facts) narrow(v ir.Var, among values) {
	before := k.of(v)
	now := values{Range: before.Meet(among.Range), excluded: before.excluded | among.excluded}
	if now.Low > now.High || now == before || k.f.Vars[v].IsConst {
		return
	}
	k.set(v, now)
	def := k.defs[v]
	switch {
	case def == nil:
	case def.Op == prim.ResizeS && k.f.TypeOf(def.Args[0]) < k.f.TypeOf(v):
		k.narrow(def.Args[0], now)
	case k.f.TypeOf(v) == ir.Bool && now.isOne():
		k.assume(def, now.Low != 0)
	}
}

func (k *facts) assume(test *ir.Stmt, truth bool) {
	if test.Op == prim.Xor && k.f.Vars[test.Args[1]].IsConst {
		if truth == (k.f.Vars[test.Args[1]].Bits != 0) {
			k.narrow(test.Args[0], only(0))
		} else {
			k.narrow(test.Args[0], only(-1))
		}
		return
	}
	holds, isUnsigned := holdsWhen(test.Op)
	if holds == 0 {
		return
	}
	if !truth {
		holds ^= anyOrder
	}
	x, y := test.Args[0], test.Args[1]
	if holds&less == 0 {
		x, y, holds = y, x, holds.mirrored()
	}
	// Now x is at most y, or else they merely differ.
	ruledOut := anyOrder &^ holds
	related := relation{signed: ruledOut, unsigned: ruledOut}
	switch {
	case test.Op == prim.Eq:
	case isUnsigned && k.of(y).Low >= 0:
		k.narrow(x, values{Range: prim.Range{High: math.MaxInt64}})
	case isUnsigned:
		related.signed &= equal
	case k.of(x).Low < 0:
		related.unsigned &= equal
	}
	k.relate(x, y, related)
	k.order(x, y, anyOrder&^related.signed)
	k.order(y, x, anyOrder&^related.signed.mirrored())
}

func (k *facts) relate(x, y ir.Var, ruledOut relation) {
	if k.f.Vars[x].IsConst || k.f.Vars[y].IsConst {
		return
	}
	if x > y {
		x, y, ruledOut = y, x, relation{ruledOut.signed.mirrored(), ruledOut.unsigned.mirrored()}
	}
	key := pair{int32(x), int32(y)}
	before := k.relations[key]
	k.log = append(k.log, change{pair: key, related: before})
	k.relations[key] = relation{before.signed | ruledOut.signed, before.unsigned | ruledOut.unsigned}
}

// order narrows x, given how it may compare with y as a signed word.
func (k *facts) order(x, y ir.Var, possible orderings) {
	now, other := k.of(x), k.of(y)
	if possible&greater == 0 {
		if now.High = min(now.High, other.High); possible&equal == 0 && now.High == other.High && now.Low < now.High {
			now.High--
		}
	}
	if possible&less == 0 {
		if now.Low = max(now.Low, other.Low); possible&equal == 0 && now.Low == other.Low && now.Low < now.High {
			now.Low++
		}
	}
	if possible == less|greater && other.isOne() {
		now = now.without(other.Low)
	}
	k.narrow(x, now)
}
