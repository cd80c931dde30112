package ir

import (
	"fmt"
	"slices"

	"basalt/ssa/ir/cfg"
)

// definition is where a variable is defined: step 1 is a block's parameters, 2 its first statement.
type definition struct {
	block BlockID
	step  int32
}

type funcChecker struct {
	p       *Program
	f       *Func
	id      FuncID
	isInput bool // see checkinput.go

	at          definition // what is being checked
	definitions []definition
	graph       *cfg.Graph[BlockID]
	dominators  *cfg.Dominators[BlockID]
}

// place describes what is being checked, with the names that Print gives.
func (c *funcChecker) place() string {
	out := newPrinter(c.p)
	out.function(c.id)
	out.text = fmt.Appendf(nil, "function %s, block %s", out.funcs[c.id], label(c.at.block))
	if block, i := &c.f.Blocks[c.at.block], int(c.at.step)-2; i >= 0 {
		out.put(", at \"")
		if i < len(block.Stmts) {
			out.stmt(&block.Stmts[i])
		} else {
			out.exit(&block.Exit)
		}
		out.put("\"")
	}
	return string(out.text)
}

// walk visits the parts of every block, and keeps track of where it is.
func (c *funcChecker) walk(params func(*Block), stmt func(*Stmt), exit func(*Exit)) {
	for b := range c.f.Blocks {
		block := &c.f.Blocks[b]
		c.at = definition{block: BlockID(b), step: 1}
		params(block)
		for i := range block.Stmts {
			c.at.step++
			stmt(&block.Stmts[i])
		}
		c.at.step++
		exit(&block.Exit)
	}
}

func (c *funcChecker) function() {
	for _, t := range c.f.Results {
		c.p.checkType(t)
	}
	c.checkStructure()
	c.graph = c.f.CFG()
	c.dominators = c.graph.Dominators()
	c.walk(func(*Block) {}, c.stmt, c.exit)
	if c.isInput {
		c.walk(func(*Block) {}, c.inputStmt, c.inputExit)
	}
}

// owned is the set of lists seen so far, by their first elements.
type owned[T any] map[*T]bool

func (o owned[T]) claim(list []T) {
	if len(list) == 0 {
		return
	}
	if o[&list[0]] {
		violate("a slice is shared with another part of the function")
	}
	o[&list[0]] = true
}

// checkStructure records the definitions, and checks that edges lead to blocks and that nothing is shared.
func (c *funcChecker) checkStructure() {
	c.definitions = make([]definition, len(c.f.Vars))
	vars, stmts, cases := make(owned[Var], c.f.Size()), owned[Stmt]{}, owned[Case]{}
	c.walk(func(block *Block) {
		vars.claim(block.Params)
		stmts.claim(block.Stmts)
		for _, v := range block.Params {
			c.define(v)
		}
	}, func(s *Stmt) {
		if vars.claim(s.Args); s.Result != 0 {
			c.define(s.Result)
		}
	}, func(e *Exit) {
		vars.claim(e.Args)
		cases.claim(e.Cases)
		e.EachTarget(func(to *BlockID) {
			if *to <= 0 || int(*to) >= len(c.f.Blocks) {
				violate("no edge may lead to block %d", *to)
			}
		})
	})
}

func (c *funcChecker) info(v Var) *VarInfo {
	if v <= 0 || int(v) >= len(c.f.Vars) {
		violate("there is no variable %d", v)
	}
	c.p.checkType(c.f.TypeOf(v))
	return &c.f.Vars[v]
}

func (c *funcChecker) define(v Var) {
	if c.info(v).IsConst || c.definitions[v].step != 0 {
		violate("a constant is defined, or a variable is defined twice")
	}
	c.definitions[v] = c.at
}

func (c *funcChecker) use(vars []Var) {
	for i, v := range vars {
		if info := c.info(v); info.IsConst {
			c.p.checkConst(Const{Type: info.Type, Bits: info.Bits}, len(c.p.Statics))
			continue
		}
		switch def := c.definitions[v]; {
		case !c.graph.Reachable(c.at.block):
		case def.step == 0:
			violate("operand %d is never defined", i+1)
		case !c.dominators.Dominates(def.block, c.at.block), def.block == c.at.block && def.step >= c.at.step:
			violate("the definition of operand %d does not dominate it", i+1)
		}
	}
}

func typesOf(f *Func, vars []Var) []TypeID {
	types := make([]TypeID, len(vars))
	for i, v := range vars {
		types[i] = f.TypeOf(v)
	}
	return types
}

// match checks that the variables have the types.
func (c *funcChecker) match(what string, vars []Var, types ...TypeID) {
	if len(vars) != len(types) {
		violate("%d %ss are there, not %d", len(vars), what, len(types))
	}
	for i, v := range vars {
		if c.f.TypeOf(v) != types[i] {
			c.p.checkSameType(fmt.Sprint(what, " ", i+1), c.f.TypeOf(v), types[i])
		}
	}
}

func (c *funcChecker) exit(e *Exit) {
	c.use(e.Args)
	hasTarget := e.Kind == Goto || e.Kind == Switch || e.Kind == Call
	if e.Target != 0 && !hasTarget || e.Handler != 0 && e.Kind != Call || len(e.Cases) > 0 && e.Kind != Switch {
		violate("it has an edge that its kind does not allow")
	}
	switch e.Kind {
	case Unreachable:
		c.match("operand", e.Args)
	case Goto:
		if e.Target == 0 {
			violate("no edge may lead to block 0")
		}
		c.match("argument", e.Args, typesOf(c.f, c.f.Blocks[e.Target].Params)...)
	case Switch:
		c.switchExit(e)
	case Call, TailCall:
		c.call(e)
	case Return:
		c.match("result", e.Args, c.f.Results...)
	case Raise:
		c.match("operand", e.Args, c.p.Exn)
	default:
		violate("unknown kind of exit")
	}
}

func (c *funcChecker) switchExit(e *Exit) {
	if len(e.Args) != 1 {
		violate("a switch needs one operand")
	}
	t := c.f.TypeOf(e.Args[0])
	if !t.IsWord() && c.p.kindOf(t) != DataKind {
		violate("the operand is neither a word nor data")
	}
	keys := make([]uint64, len(e.Cases))
	for i, branch := range e.Cases {
		if keys[i] = branch.Key; t.IsWord() {
			c.p.checkConst(Const{Type: t, Bits: branch.Key}, 0)
		} else if branch.Key >= uint64(len(c.p.Types[t].Variants)) {
			violate("there is no variant %d", branch.Key)
		}
	}
	if slices.Sort(keys); len(slices.Compact(keys)) < len(e.Cases) {
		violate("a key is repeated")
	}
	e.EachTarget(func(to *BlockID) { c.match("target's parameter", c.f.Blocks[*to].Params) })
}

func (c *funcChecker) call(e *Exit) {
	if e.Callee < 0 || int(e.Callee) >= len(c.p.Funcs) || e.Callee == c.p.Main {
		violate("the callee is the main function, or no function")
	}
	callee := c.p.Funcs[e.Callee]
	c.match("argument", e.Args, typesOf(callee, callee.Params())...)
	if e.Target != 0 {
		c.match("target's parameter", c.f.Blocks[e.Target].Params, callee.Results...)
	}
	if e.Handler != 0 {
		c.match("handler's parameter", c.f.Blocks[e.Handler].Params, c.p.Exn)
	}
	if e.Kind == TailCall && !slices.Equal(callee.Results, c.f.Results) &&
		slices.ContainsFunc(callee.Blocks, func(b Block) bool { return b.Exit.Kind == Return }) {
		violate("the callee returns other results than the caller")
	}
}
