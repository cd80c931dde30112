package hoist

import (
	"slices"

	"basalt/internal/prim"
	"basalt/ssa/ir"
)

// tester writes the tests that stand before a loop. Each goes to the original loop if it fails.
type tester struct {
	*loop
	code        []ir.Stmt // in which a Guard with no exception is a test
	fewestTurns int       // that repay the tests
	initial     []ir.Var  // the values of the header's parameters
	lastTurn    ir.Var    // counted from 0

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

func newTester(l *loop, initial []ir.Var, fewestTurns int) *tester {
	return &tester{loop: l, initial: initial, fewestTurns: fewestTurns, values: map[valueKey]ir.Var{}, noWrap: map[ir.Var]bool{}}
}

// placeAt writes the tests from the start of a block on, and gives the block that is reached if all pass.
func (t *tester) placeAt(b ir.BlockID) ir.BlockID {
	failed := t.f.NewBlock()
	t.f.Blocks[failed].Exit = ir.Jump(t.header, slices.Clone(t.initial)...)
	for _, s := range t.code {
		if s.Op != prim.Guard {
			t.f.Blocks[b].Stmts = append(t.f.Blocks[b].Stmts, s)
			continue
		}
		next := t.f.NewBlock()
		t.f.Blocks[b].Exit, b = ir.If(s.Args[0], failed, next), next
	}
	return b
}

func (t *tester) emit(op prim.Op, result ir.TypeID, args ...ir.Var) ir.Var {
	return t.add(ir.Stmt{Op: op, Args: args}, result)
}

func (t *tester) add(s ir.Stmt, result ir.TypeID) ir.Var {
	s.Result = t.f.NewVar(result, "")
	t.code = append(t.code, s)
	return s.Result
}

func (t *tester) failIf(condition ir.Var) {
	t.code = append(t.code, ir.Stmt{Op: prim.Guard, Args: []ir.Var{condition}})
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
		t.failIf(t.emit(prim.AddOverflows, ir.Bool, result, result))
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

// stepOf gives what a turn adds to a counter.
func (t *tester) stepOf(counter ir.Var) ir.Var {
	if step := t.steps[counter]; step.variable == 0 {
		return t.constantLike(counter, step.constant)
	}
	return t.steps[counter].variable
}

func (t *tester) countTurns() {
	counter, typ := t.exit.counter, t.f.TypeOf(t.exit.counter)
	step, stride := t.steps[counter], t.stepOf(counter)
	low, high := t.value(counter, firstTurn), t.value(t.exit.limit, firstTurn)
	if !step.rises() {
		low, high, stride = high, low, t.constantLike(counter, -step.constant)
	}
	if t.exit.unsigned {
		t.failIfBelow(low, 0)
	}
	t.failIfBelow(stride, 1)
	distance := t.exact(prim.Sub, high, low)
	t.failIf(t.emit(prim.LtS, ir.Bool, distance, t.exact(prim.Mul, stride, t.constantLike(counter, int64(t.fewestTurns)))))
	if !t.exit.inclusive {
		if t.fewestTurns == 0 {
			t.failIfBelow(distance, 1)
		}
		distance = t.emit(prim.Sub, typ, distance, t.constantLike(counter, 1))
	}
	if t.lastTurn = distance; !step.isOne() {
		t.lastTurn = t.emit(prim.QuotU, typ, distance, stride)
	}
	// A counter that wrapped round would go on past the last turn.
	final := t.exact(prim.Add, t.value(t.exit.counter, lastTurn), t.stepOf(counter))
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
		return t.exact(prim.Add, initial, t.exact(prim.Mul, turns, t.stepOf(v)))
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
