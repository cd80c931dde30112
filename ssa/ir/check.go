package ir

import (
	"cmp"
	"fmt"

	"basalt/internal/prim"
)

// violation is how the checker unwinds from the first broken rule.
type violation string

func violate(format string, args ...any) { panic(violation(fmt.Sprintf(format, args...))) }

// part names a declaration, or a step of a function. The zero part is the whole program.
type part struct {
	kind  partKind
	index int
	code  definition
}

type partKind uint8

const (
	typePart partKind = iota + 1
	staticPart
	globalPart
	foreignPart
	exportPart
	codePart
)

func (p *Program) describe(at part) string {
	switch at.kind {
	case typePart:
		return "type " + p.Types[at.index].Name
	case staticPart:
		return fmt.Sprint("static ", at.index)
	case globalPart:
		return "global " + p.Globals[at.index].Name
	case codePart:
		return "function " + p.Funcs[at.index].Name
	}
	return "program"
}

// fault is a broken rule, and its place.
type fault struct {
	at             part
	place, message string
}

func (f *fault) Error() string { return f.place + ": " + f.message }

// firstViolation runs check, and gives any violation the place that where then names.
func firstViolation(check func(), where func() (part, string)) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case violation:
			at, place := where()
			err = &fault{at, place, string(cause)}
		default:
			panic(cause)
		}
	}()
	check()
	return nil
}

// Check reports the first way in which the program breaks the rules of this package: its declarations,
// types, edges and dominance. Passes edit in place, so it also rejects a list of variables, statements
// or cases that is used twice. Of unreachable blocks it checks all but dominance.
func Check(p *Program) error { return check(p, false) }

func check(p *Program, isInput bool) error {
	var at part
	declarations := func() {
		if p.checkDeclarations(&at); isInput {
			p.checkInputDeclarations(&at)
		}
	}
	if err := firstViolation(declarations, func() (part, string) { return at, p.describe(at) }); err != nil {
		return err
	}
	errs := make([]error, len(p.Funcs))
	p.EachFunc(func(id FuncID, f *Func) {
		c := &funcChecker{p: p, f: f, id: id, isInput: isInput}
		errs[id] = firstViolation(c.function, func() (part, string) { return part{codePart, int(id), c.at}, c.place() })
	})
	return cmp.Or(errs...)
}

// kindOf gives a type's kind, or zero if there is no such type.
func (p *Program) kindOf(t TypeID) Kind {
	if t <= 0 || int(t) >= len(p.Types) {
		return 0
	}
	return p.Types[t].Kind
}

func (p *Program) hasVariant(t TypeID, variant int32) bool {
	return p.kindOf(t) != 0 && variant >= 0 && int(variant) < len(p.Types[t].Variants)
}

// scalarElementSize gives the bytes in an element of an array of single scalars, and otherwise zero.
func (p *Program) scalarElementSize(t TypeID) int {
	if p.kindOf(t) != ArrayKind || !p.hasVariant(t, 0) {
		return 0
	}
	if fields := p.Fields(t, 0); len(fields) == 1 && fields[0].Type.IsScalar() {
		return (fields[0].Type.Bits() + 7) / 8
	}
	return 0
}

func (p *Program) checkType(t TypeID) {
	if p.kindOf(t) == 0 {
		violate("there is no type %d", t)
	}
}

func (p *Program) checkSameType(what string, got, want TypeID) {
	if got != want {
		names := newPrinter(p).types
		violate("%s has type %s, not %s", what, entry(names, got), entry(names, want))
	}
}

func (p *Program) checkDeclarations(at *part) {
	if len(p.Types) < int(FirstObjectType) {
		violate("the base types are missing")
	}
	if p.kindOf(p.Exn) != DataKind {
		violate("exceptions are not data")
	}
	if p.Main < 0 || int(p.Main) >= len(p.Funcs) {
		violate("there is no main function")
	}
	for t := FirstObjectType; int(t) < len(p.Types); t++ {
		*at = part{kind: typePart, index: int(t)}
		p.checkObjectType(&p.Types[t])
	}
	for i := 1; i < len(p.Statics); i++ {
		*at = part{kind: staticPart, index: i}
		p.checkStatic(i)
	}
	for i, global := range p.Globals {
		*at = part{kind: globalPart, index: i}
		p.checkType(global.Type)
	}
	for id, f := range p.Funcs {
		*at = part{kind: codePart, index: id}
		if len(f.Blocks) == 0 || len(f.Vars) == 0 {
			violate("there is no entry block or no variable 0")
		}
		for _, v := range f.Params() {
			if v <= 0 || int(v) >= len(f.Vars) {
				violate("there is no variable %d", v)
			}
		}
		if (FuncID(id) == p.Main || f.Entry) && len(f.Params())+len(f.Results) > 0 {
			violate("the main function, or an entry, takes or gives something")
		}
	}
}

func (p *Program) checkObjectType(t *Type) {
	switch {
	case t.Kind != DataKind && t.Kind != ArrayKind && t.Kind != WeakKind:
		violate("it is not an object type")
	case t.Kind != DataKind && (len(t.Variants) != 1 || t.Variants[0].HasMutableField()):
		violate("an array or weak pointer needs one variant, with no field marked mutable")
	case t.Kind == WeakKind && len(t.Variants[0].Fields) != 1:
		violate("a weak pointer needs one field")
	}
	for _, variant := range t.Variants {
		for _, field := range variant.Fields {
			p.checkType(field.Type)
		}
	}
}

func (p *Program) checkStatic(index int) {
	s := &p.Statics[index]
	if !p.hasVariant(s.Type, s.Variant) || p.kindOf(s.Type) == WeakKind {
		violate("it is not a variant of data, or a vector")
	}
	if p.Types[s.Type].Variants[s.Variant].HasMutableField() {
		violate("it is mutable")
	}
	fields := p.Fields(s.Type, s.Variant)
	count := len(fields)
	if p.kindOf(s.Type) == ArrayKind {
		count *= s.Length
	}
	if s.Bytes != "" {
		if count = 0; len(s.Bytes) != s.Length*p.scalarElementSize(s.Type) {
			violate("its %d bytes are not %d scalar elements", len(s.Bytes), s.Length)
		}
	}
	if len(s.Fields) != count {
		violate("it has %d fields, not %d", len(s.Fields), count)
	}
	for i, c := range s.Fields {
		p.checkSameType("a field", c.Type, fields[i%len(fields)].Type)
		p.checkConst(c, index)
	}
}

// checkConst checks a constant that may refer to the statics before limit.
func (p *Program) checkConst(c Const, limit int) {
	switch index := c.Static(); {
	case c.Type.IsScalar():
		if c.Bits != prim.Truncate(c.Bits, c.Type.Bits()) {
			violate("the constant %#x is wider than %d bits", c.Bits, c.Type.Bits())
		}
	case index == 0:
	case index < 0 || index >= limit:
		violate("static %d is not yet defined", index)
	case c.Type != IntInf:
		p.checkSameType("a static", p.Statics[index].Type, c.Type)
	case p.scalarElementSize(p.Statics[index].Type) != 8:
		violate("the limbs of an integer are not a vector of 64-bit words")
	}
}
