package hoist

import (
	"slices"

	"basalt/internal/prim"
	"basalt/ssa/ir"
)

// growth says how a variable changes from turn to turn.
type growth uint8

const (
	invariant growth = iota + 1 // and it can be computed before the loop
	even                        // by the same amount each turn, if nothing overflows
	irregular
)

// step is what a turn adds to a counter: a small constant, or else a variable from outside the loop.
type step struct {
	constant int64
	variable ir.Var
}

func (s step) exists() bool { return s != step{} }

// rises holds for a variable, which is tested before the loop.
func (s step) rises() bool { return s.constant >= 0 }

func (s step) isOne() bool { return s.constant*s.constant == 1 }

// exitTest is the test that bounds the number of turns.
type exitTest struct {
	counter, limit ir.Var
	inclusive      bool         // whether a turn runs with the counter at the limit
	unsigned       bool         // whether it compares them so
	always         []ir.BlockID // the blocks after it that every turn passes
}

// analyse finds how a loop is counted, if it is, and the checks that it can lose.
func analyse(p *ir.Program, f *ir.Func, g *graph, d *dominators, body []ir.BlockID) *loop {
	l := &loop{
		p: p, f: f, header: body[0], body: body,
		definitions: map[ir.Var]ir.Stmt{}, steps: map[ir.Var]step{}, growths: map[ir.Var]growth{},
	}
	for _, b := range body {
		for _, v := range f.Blocks[b].Params {
			l.definitions[v] = ir.Stmt{}
		}
		for _, s := range f.Blocks[b].Stmts {
			l.definitions[s.Result] = s
		}
	}
	var latches []ir.BlockID
	for _, b := range g.Preds(l.header) {
		if slices.Contains(body, b) {
			latches = append(latches, b)
		} else {
			l.preds = append(l.preds, b)
		}
	}
	l.findCounters(latches)
	spine := slices.DeleteFunc(slices.Clone(body), func(b ir.BlockID) bool {
		return slices.ContainsFunc(latches, func(latch ir.BlockID) bool { return !d.Dominates(b, latch) })
	})
	for i, b := range spine {
		if l.findExitTest(&f.Blocks[b].Exit) {
			l.exit.always = spine[i+1:]
			break
		}
	}
	for _, b := range l.exit.always {
		for _, s := range f.Blocks[b].Stmts {
			if s.Op == prim.Guard && l.isDecidedAtEnds(s.Args[0]) {
				l.conditions = append(l.conditions, s.Args[0])
			}
		}
	}
	return l
}

// findCounters finds the header's parameters to which every turn adds the same.
func (l *loop) findCounters(latches []ir.BlockID) {
	for i, param := range l.f.Blocks[l.header].Params {
		var steps []step
		for _, b := range latches {
			steps = append(steps, l.stepTo(param, l.f.Blocks[b].Exit.Args[i]))
		}
		if steps[0].exists() && len(slices.Compact(steps)) == 1 {
			l.steps[param], l.growths[param] = steps[0], even
			for _, b := range latches {
				if next := l.definitions[l.f.Blocks[b].Exit.Args[i]]; next.Op != next.Op.Unwrapped() {
					l.wrappingSteps = append(l.wrappingSteps, next.Result)
				}
			}
		}
	}
}

// stepTo gives that by which next exceeds counter, if there is one.
func (l *loop) stepTo(counter, next ir.Var) step {
	s := l.definitions[next]
	s.Op = s.Op.Unwrapped()
	if s.Op != prim.Add && s.Op != prim.Sub || s.Args[0] != counter || l.f.TypeOf(counter) < ir.Word32 {
		return step{}
	}
	c, constant := l.f.ConstOf(s.Args[1])
	if _, inside := l.definitions[s.Args[1]]; !constant && !inside && s.Op == prim.Add {
		return step{variable: s.Args[1]}
	}
	shift := 64 - l.f.TypeOf(counter).Bits()
	n := int64(c.Bits) << shift >> shift
	if s.Op == prim.Sub {
		n = -n
	}
	if !constant || n != int64(int16(n)) {
		return step{}
	}
	return step{constant: n}
}

// findExitTest reports whether an exit leaves the loop once a counter reaches an invariant limit.
func (l *loop) findExitTest(e *ir.Exit) bool {
	if e.Kind != ir.Switch || len(e.Cases) != 1 || slices.Contains(l.body, e.Cases[0].Target) == slices.Contains(l.body, e.Target) {
		return false
	}
	tested, staysOnMatch := e.Args[0], slices.Contains(l.body, e.Cases[0].Target)
	if step := l.steps[tested]; step.exists() {
		l.exit = exitTest{counter: tested, limit: l.f.NewConst(ir.Const{Type: l.f.TypeOf(tested), Bits: e.Cases[0].Key})}
		return !staysOnMatch && step.isOne()
	}
	s := l.definitions[tested]
	if !isOrdering(s.Op) && s.Op != prim.Eq {
		return false
	}
	holds := staysOnMatch == (e.Cases[0].Key == 1)
	for side, counter := range s.Args {
		step, limit := l.steps[counter], s.Args[1-side]
		if !step.exists() || l.growthOf(limit) != invariant {
			continue
		}
		if l.exit = (exitTest{counter: counter, limit: limit}); s.Op == prim.Eq {
			return !holds && step.isOne()
		}
		l.exit.inclusive = (s.Op == prim.LeS || s.Op == prim.LeU) == holds
		l.exit.unsigned = isUnsigned(s.Op)
		staysBelow := (side == 0) == holds
		return staysBelow == step.rises()
	}
	return false
}

func isUnsigned(op prim.Op) bool { return op == prim.LtU || op == prim.LeU }

func isOrdering(op prim.Op) bool { return op == prim.LtS || op == prim.LeS || isUnsigned(op) }

// overflowTest gives the test that goes with an operation, or zero.
func overflowTest(op prim.Op) prim.Op {
	switch op.Unwrapped() {
	case prim.Add:
		return prim.AddOverflows
	case prim.Sub:
		return prim.SubOverflows
	case prim.Mul:
		return prim.MulOverflows
	}
	return 0
}

func (l *loop) growthOf(v ir.Var) growth {
	s, inside := l.definitions[v]
	if !inside {
		return invariant
	}
	if l.growths[v] == 0 {
		l.growths[v] = l.growthOfResult(&s)
	}
	return l.growths[v]
}

func (l *loop) growthOfResult(s *ir.Stmt) growth {
	if s.Op == 0 {
		return irregular
	}
	evens := 0
	for _, v := range s.Args {
		switch l.growthOf(v) {
		case irregular:
			return irregular
		case even:
			evens++
		}
	}
	switch op := s.Op.Unwrapped(); {
	case evens == 0 && l.canRunEarly(s):
		return invariant
	case evens == 0:
	case op == prim.Add, op == prim.Sub, op == prim.Mul && evens == 1,
		op == prim.ResizeS && l.f.TypeOf(s.Result) >= l.f.TypeOf(s.Args[0]):
		return even
	}
	return irregular
}

// canRunEarly reports whether a statement may run before the loop, given that no operand is a placeholder.
func (l *loop) canRunEarly(s *ir.Stmt) bool {
	switch effects := l.p.Effects(l.f, s); s.Op {
	case prim.Get:
		return effects&prim.Reads == 0 && len(l.p.Types[l.f.TypeOf(s.Args[0])].Variants) == 1
	case prim.GlobalGet:
		return effects&prim.Reads == 0
	case prim.QuotU:
		divisor, constant := l.f.ConstOf(s.Args[1])
		return constant && divisor.Bits != 0
	default:
		return effects == 0 && (s.Op.IsScalar() || s.Op == prim.Length || s.Op == prim.Same)
	}
}

// isDecidedAtEnds reports whether a condition that is false on the first and last turns is false on all.
func (l *loop) isDecidedAtEnds(condition ir.Var) bool {
	if l.growthOf(condition) == invariant {
		return true
	}
	s := l.definitions[condition]
	regular := func(v ir.Var) bool { return l.growthOf(v) != irregular }
	switch s.Op {
	case prim.Or:
		return l.isDecidedAtEnds(s.Args[0]) && l.isDecidedAtEnds(s.Args[1])
	case prim.MulOverflows:
		return regular(s.Args[0]) && regular(s.Args[1]) && (l.growthOf(s.Args[0]) == invariant || l.growthOf(s.Args[1]) == invariant)
	case prim.AddOverflows, prim.SubOverflows, prim.LtS, prim.LeS, prim.LtU, prim.LeU:
		return regular(s.Args[0]) && regular(s.Args[1])
	}
	return false
}
