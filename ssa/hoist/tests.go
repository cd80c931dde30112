package hoist

import (
	"slices"

	"basalt/internal/prim"
	"basalt/ssa/ir"
)

// tester writes the tests that stand before a loop. Each goes to the original loop if it fails.
type tester struct {
	*loop
	current, failed ir.BlockID
	initial         []ir.Var // the values of the header's parameters
	lastTurn        ir.Var   // counted from 0

	values map[valueKey]ir.Var
	noWrap map[ir.Var]bool // the loop's arithmetic that has been tested at both ends
}

// end is the first or the last turn.
type end bool

const (
	firstTurn end = false
	lastTurn  end = true
)

type valueKey struct {
	v  ir.Var
	at end
}

func newTester(l *loop, start ir.BlockID) *tester {
	t := &tester{
		loop: l, current: start, failed: l.f.NewBlock(), initial: l.f.Blocks[start].Params,
		values: map[valueKey]ir.Var{}, noWrap: map[ir.Var]bool{},
	}
	l.f.Blocks[t.failed].Exit = ir.Jump(l.header, slices.Clone(t.initial)...)
	return t
}

func (t *tester) emit(op prim.Op, result ir.TypeID, args ...ir.Var) ir.Var {
	return t.add(ir.Stmt{Op: op, Args: args}, result)
}

func (t *tester) add(s ir.Stmt, result ir.TypeID) ir.Var {
	s.Result = t.f.NewVar(result, "")
	t.f.Blocks[t.current].Stmts = append(t.f.Blocks[t.current].Stmts, s)
	return s.Result
}

func (t *tester) failIf(condition ir.Var) {
	next := t.f.NewBlock()
	t.f.Blocks[t.current].Exit = ir.If(condition, t.failed, next)
	t.current = next
}

func (t *tester) constantLike(v ir.Var, n int64) ir.Var {
	typ := t.f.TypeOf(v)
	return t.f.NewConst(ir.Const{Type: typ, Bits: prim.Truncate(uint64(n), typ.Bits())})
}

func (t *tester) failIfBelow(v ir.Var, n int64) {
	t.failIf(t.emit(prim.LtS, ir.Bool, v, t.constantLike(v, n)))
}

// exact does arithmetic that must neither overflow nor wrap.
func (t *tester) exact(op prim.Op, x, y ir.Var) ir.Var {
	t.failIf(t.emit(overflowTest(op), ir.Bool, x, y))
	result := t.emit(op.Unwrapped(), t.f.TypeOf(x), x, y)
	if op != op.Unwrapped() {
		t.failIf(t.emit(prim.Xor, ir.Bool, t.emit(prim.Eq, ir.Bool, result, t.emit(prim.Wrap63, ir.Word64, result)), t.f.NewConst(ir.Const{Type: ir.Bool, Bits: 1})))
	}
	return result
}

func (t *tester) testAll() {
	t.countTurns()
	for _, condition := range t.conditions {
		t.test(condition, firstTurn)
		t.test(condition, lastTurn)
	}
	// Steps that wrap at 63 bits are no guard's business, but the turns are counted as if they did not.
	for _, step := range t.wrappingSteps {
		t.value(step, lastTurn)
	}
	// What the guards protect is now known to fit.
	for _, b := range t.exit.always {
		for _, s := range t.f.Blocks[b].Stmts {
			if overflowTest(s.Op) != 0 && t.growthOf(s.Result) == even && slices.ContainsFunc(t.conditions, func(c ir.Var) bool {
				return t.definitions[c].Op == overflowTest(s.Op) && slices.Equal(t.definitions[c].Args, s.Args)
			}) {
				t.noWrap[s.Result] = true
			}
		}
	}
}

func (t *tester) countTurns() {
	step := t.steps[t.exit.counter]
	low, high := t.value(t.exit.counter, firstTurn), t.value(t.exit.limit, firstTurn)
	if step < 0 {
		low, high = high, low
	}
	if t.exit.unsigned {
		t.failIfBelow(low, 0)
	}
	stride, distance := max(step, -step), t.exact(prim.Sub, high, low)
	t.failIfBelow(distance, int64(t.p.Limits.HoistTurns)*stride)
	if !t.exit.inclusive {
		distance = t.emit(prim.Sub, t.f.TypeOf(distance), distance, t.constantLike(distance, 1))
	}
	t.lastTurn = t.emit(prim.QuotU, t.f.TypeOf(distance), distance, t.constantLike(distance, stride))
	// A counter that wrapped round would go on past the last turn.
	final := t.exact(prim.Add, t.value(t.exit.counter, lastTurn), t.constantLike(low, step))
	if t.exit.unsigned {
		t.failIfBelow(final, 0)
	}
}

func (t *tester) test(condition ir.Var, at end) {
	if t.growthOf(condition) == invariant {
		t.failIf(t.value(condition, at))
		return
	}
	s := t.definitions[condition]
	if s.Op == prim.Or {
		t.test(s.Args[0], at)
		t.test(s.Args[1], at)
		return
	}
	x, y := t.value(s.Args[0], at), t.value(s.Args[1], at)
	t.failIf(t.emit(s.Op, ir.Bool, x, y))
	// The smaller operand of a false unsigned comparison is y; if x is not negative, neither is that.
	if isUnsigned(s.Op) && t.definitions[s.Args[0]].Op != prim.Length {
		t.failIfBelow(x, 0)
	}
}

// value computes what a variable of the loop will be at one end.
func (t *tester) value(v ir.Var, at end) ir.Var {
	s, inside := t.definitions[v]
	if !inside {
		return v
	}
	key := valueKey{v, at && t.growthOf(v) == even}
	if t.values[key] == 0 {
		t.values[key] = t.compute(v, s, key.at)
	}
	return t.values[key]
}

func (t *tester) compute(v ir.Var, s ir.Stmt, at end) ir.Var {
	if s.Op == 0 {
		initial := t.initial[slices.Index(t.f.Blocks[t.header].Params, v)]
		if at == firstTurn {
			return initial
		}
		turns := t.emit(prim.ResizeS, t.f.TypeOf(v), t.lastTurn)
		if t.f.TypeOf(v) < t.f.TypeOf(t.lastTurn) {
			t.failIf(t.emit(prim.LtS, ir.Bool, t.constantLike(t.lastTurn, 1<<(t.f.TypeOf(v).Bits()-1)-1), t.lastTurn))
		}
		return t.exact(prim.Add, initial, t.exact(prim.Mul, turns, t.constantLike(v, t.steps[v])))
	}
	s.Args = slices.Clone(s.Args)
	for i, arg := range s.Args {
		if s.Args[i] = t.value(arg, at); s.Op == prim.Get || s.Op == prim.Length {
			t.failIf(t.emit(prim.Same, ir.Bool, s.Args[i], t.f.NewConst(ir.Const{Type: t.f.TypeOf(arg)})))
		}
	}
	if overflowTest(s.Op) != 0 && t.growthOf(v) == even {
		t.noWrap[v] = true
		return t.exact(s.Op, s.Args[0], s.Args[1])
	}
	return t.add(s, t.f.TypeOf(v))
}
