package ir

import (
	"strings"

	"basalt/internal/prim"
)

// This file holds the rules that only Read checks. The front end keeps them by construction, and later
// passes rely on them.

// longestStatic bounds a static vector whose elements have no fields, and so cost the text nothing.
const longestStatic = 1 << 40

func (p *Program) checkInputDeclarations(at *part) {
	for i := 1; i < len(p.Statics); i++ {
		if *at = (part{kind: staticPart, index: i}); uint64(p.Statics[i].Length) > longestStatic {
			violate("its length is out of range")
		}
	}
	for i, foreign := range p.Foreigns {
		*at = part{kind: foreignPart, index: i}
		if strings.HasPrefix(foreign.Symbol, "llvm.") || strings.ContainsFunc(foreign.Symbol, func(r rune) bool { return r <= ' ' }) {
			violate("%q is not the name of a C symbol", foreign.Symbol)
		}
	}
	defined := map[string]bool{}
	define := func(symbol string) {
		if defined[symbol] {
			violate("the C symbol %s is defined twice", symbol)
		}
		defined[symbol] = true
	}
	for i, s := range p.Exports {
		*at = part{kind: exportPart, index: i}
		checkExport(s)
		define(s.Name)
	}
	for id, f := range p.Funcs {
		if *at = (part{kind: codePart, index: id}); !f.Entry {
			continue
		}
		if FuncID(id) == p.Main || !cIdentifier.MatchString(f.Name) {
			violate("an entry needs a name that C allows, and cannot be the main function")
		}
		define(f.Name)
	}
}

func (c *funcChecker) inputExit(e *Exit) {
	switch {
	case e.IsCall() && c.p.Funcs[e.Callee].Entry:
		violate("only C may call an entry")
	case e.Kind == Switch && len(e.Cases) == 0 && e.Target == 0:
		violate("the switch leads nowhere; write unreachable")
	}
}

func (c *funcChecker) inputStmt(s *Stmt) {
	p, result := c.p, c.f.TypeOf(s.Result)
	operand := func(i int) TypeID { return c.f.TypeOf(s.Args[i]) }
	needWords := func(t TypeID) {
		if p.scalarElementSize(t) != 8 || p.Fields(t, 0)[0].Type != Word64 {
			violate("%s needs an array(w64), not %s", s.Op, p.Types[t].Name)
		}
	}
	switch s.Op {
	case prim.IntInfLimbs, prim.Capture, prim.Suspend, prim.Switch:
		needWords(result)
	case prim.IntInfFromLimbs:
		needWords(operand(0))
	case prim.BytesGet, prim.BytesSet:
		for _, field := range p.Fields(operand(0), 0) {
			if !field.Type.IsScalar() {
				violate("%s needs an array of scalars", s.Op)
			}
		}
	case prim.ByteSwap:
		if result == Bool {
			violate("a bool has no bytes to swap")
		}
	case prim.Address:
		if p.Foreigns[s.Index].Symbol == "" {
			violate("a foreign with no name has no address")
		}
	case prim.WeakGet, prim.WeakAlive:
		c.match("further operand", s.Args[1:])
	}
	if s.Op >= prim.Count && s.Op != prim.NoteRaise {
		violate("%s is only for the compiler's own use", s.Op)
	}
	if info := s.Op.Info(); s.Index != 0 && s.Op < prim.New && info.Result != prim.Element && s.Op != prim.ArraySet {
		violate("%s takes no field number", s.Op)
	}
}
