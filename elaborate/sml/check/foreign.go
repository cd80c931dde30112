package check

import (
	"regexp"
	"slices"
	"strings"

	"basalt/elaborate/annotation"
	"basalt/elaborate/coreml"
	"basalt/elaborate/modules"
	"basalt/elaborate/sml/ast"
	"basalt/elaborate/sml/lexer"
	"basalt/elaborate/types"
	"basalt/internal/cexport"
	"basalt/internal/origin"
	"basalt/internal/prim"
)

var foreignAttributes = map[lexer.Kind]string{
	lexer.Import:  "cdecl stdcall external private public pure impure reentrant",
	lexer.Export:  "cdecl stdcall private public",
	lexer.Address: "external private public",
	lexer.Symbol:  "alloc external private public",
}

var cIdentifier = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_.$]*$`)

// foreign elaborates _prim and the expressions of the C interface.
func (c *checker) foreign(exp *ast.Foreign) coreml.Exp {
	f := foreign{checker: c, exp: exp, errorsBefore: c.errors}
	t := types.Resolve(c.typ(exp.Type))
	f.checkAttributes()
	if exp.Keyword != lexer.Prim && !exp.Indirect && !cIdentifier.MatchString(exp.Name) {
		c.errorf(exp, "%q is not the name of a C function or variable", exp.Name)
	}
	if c.errors > f.errorsBefore || t.Kind == types.Invalid {
		return typed(c, t, &coreml.Record{})
	}
	f.at = c.origin(exp.Pos)
	f.target = &prim.Foreign{Symbol: exp.Name, Pure: f.has("pure"), Reentrant: f.has("runtime")}
	seen := c.revealed(t)
	switch result := f.elaborate(seen, t); {
	case result == nil:
		return c.invalid()
	case c.store.Unify(seen, t) != nil:
		return typed(c, t, &coreml.Let{Body: result})
	default:
		return result
	}
}

func (f foreign) has(attribute string) bool {
	return slices.ContainsFunc(f.exp.Attributes, func(a ast.Name) bool { return a.Text == attribute })
}

func (f foreign) checkAttributes() {
	allowed := strings.Fields(foreignAttributes[f.exp.Keyword])
	if f.exp.Keyword == lexer.Import && f.annotations.Features.Has(annotation.Prim) {
		allowed = append(allowed, "runtime")
	}
	for _, attribute := range f.exp.Attributes {
		if !slices.Contains(allowed, attribute.Text) || attribute.Text == "alloc" && f.exp.Indirect {
			f.errorf(attribute, "%s has no attribute %s", f.exp.Keyword, attribute.Text)
		}
	}
	for _, rivals := range [][]string{{"cdecl", "stdcall"}, {"external", "private", "public"}, {"pure", "impure", "reentrant"}, {"alloc", "external"}} {
		if rivals = slices.DeleteFunc(rivals, func(a string) bool { return !f.has(a) }); len(rivals) > 1 {
			f.errorf(f.exp, "the attributes %s and %s do not go together", rivals[0], rivals[1])
		}
	}
}

// unsealed gives the type that an opaque one hides, or else the type itself.
func (c *checker) unsealed(t *types.Type) *types.Type {
	for t = types.Resolve(t); t.Kind == types.Con && modules.Reveal(t.Tycon) != nil; {
		t = types.Resolve(c.store.Apply(modules.Reveal(t.Tycon), t.Args))
	}
	return t
}

// revealed expands the opaque types among a function's arguments and results, which C sees through.
func (c *checker) revealed(t *types.Type) *types.Type {
	switch t = c.unsealed(t); {
	case t.Kind == types.Arrow:
		return c.store.Arrow(c.revealed(t.Args[0]), c.revealed(t.Args[1]))
	case t.IsTuple():
		fields := c.store.Slice(len(t.Args))
		for i, field := range t.Args {
			fields[i] = c.revealed(field)
		}
		return c.store.Tuple(fields)
	}
	return t
}

// foreign is a foreign expression being elaborated. Its methods give nil after an error.
type foreign struct {
	*checker
	exp    *ast.Foreign
	target *prim.Foreign
	at     origin.ID

	errorsBefore int
}

// elaborate gives the expression at type t, which is the written type revealed.
func (f foreign) elaborate(t, written *types.Type) coreml.Exp {
	switch {
	case f.exp.Keyword == lexer.Export:
		return f.export(t, written)
	case f.exp.Keyword == lexer.Prim:
		return f.primitive(t)
	case f.exp.Keyword == lexer.Address:
		f.checkPointer(t)
		return f.address(t)
	case !f.exp.Indirect && f.exp.Keyword == lexer.Import:
		return f.call(t, nil)
	case !f.exp.Indirect:
		variable := f.variable(t, f.address(f.builtins.sized["word64"]))
		if variable != nil && f.has("alloc") {
			getter := f.unsealed(f.unsealed(written).Args[0])
			f.declare(cexport.Symbol{Variable: true, Type: f.cType(getter.Args[1])})
		}
		return variable
	case !f.isFunction(t):
		return nil
	}
	f.checkPointer(t.Args[0])
	pointer, through := f.temporary(t.Args[0]), f.call
	if f.exp.Keyword == lexer.Symbol {
		through = f.variable
	}
	if body := through(types.Resolve(t.Args[1]), f.builder.Use(pointer)); body != nil {
		return f.lambda(pointer, t.Args[0], body, f.at)
	}
	return nil
}

func (f foreign) isFunction(t *types.Type) bool {
	if t.Kind != types.Arrow {
		f.errorf(f.exp.Type, "%s needs a function type here, not %s", f.exp.Keyword, f.typeText(t))
	}
	return t.Kind == types.Arrow
}

func (f foreign) node(op prim.Op, t *types.Type, args ...coreml.Exp) *coreml.Prim {
	node := typed(f.checker, t, &coreml.Prim{Op: op, Args: args, Origin: f.at})
	if op == prim.CCall || op == prim.Address {
		node.Foreign = f.target
	}
	return node
}

func (f foreign) address(t *types.Type) coreml.Exp { return f.node(prim.Address, t) }

// function gives the function of type t that applies op to first and then to its argument, or to
// that tuple's components if spread is set.
func (f foreign) function(op prim.Op, t *types.Type, spread bool, first ...coreml.Exp) coreml.Exp {
	apply := func(args []coreml.Exp) coreml.Exp { return f.node(op, t.Args[1], append(first, args...)...) }
	return f.abstract(t.Args[0], f.at, func(arg coreml.Exp) coreml.Exp {
		if spread {
			return f.spread(arg, apply)
		}
		return apply([]coreml.Exp{arg})
	})
}

func (f foreign) primitive(t *types.Type) coreml.Exp {
	op, ok := prim.Named(f.exp.Name)
	if !ok || op >= prim.New {
		f.errorf(f.exp, "there is no primitive %q", f.exp.Name)
		return nil
	}
	if !f.isFunction(t) {
		return nil
	}
	n, from := len(op.Info().Params), types.Resolve(t.Args[0])
	if n != 1 && (!from.IsTuple() || len(from.Args) != n) {
		f.errorf(f.exp.Type, "primitive %s takes %s", op, modules.Count(n, "operand"))
		return nil
	}
	return f.function(op, t, n != 1)
}

// call gives the function that calls C, through pointer unless that is nil.
func (f foreign) call(t *types.Type, pointer coreml.Exp) coreml.Exp {
	if !f.isFunction(t) {
		return nil
	}
	from, to := types.Resolve(t.Args[0]), types.Resolve(t.Args[1])
	for _, param := range components(from) {
		f.checkC(param)
	}
	if len(components(to)) > 0 {
		f.checkC(to)
	}
	switch {
	case f.has("reentrant"):
		if pointer == nil {
			pointer = f.address(f.builtins.sized["word64"])
		}
		return f.abstract(from, f.at, func(arg coreml.Exp) coreml.Exp {
			if !from.IsTuple() {
				return f.reentrantCall(pointer, []coreml.Exp{arg}, to)
			}
			return f.spread(arg, func(args []coreml.Exp) coreml.Exp { return f.reentrantCall(pointer, args, to) })
		})
	case pointer == nil:
		return f.function(prim.CCall, t, from.IsTuple())
	}
	return f.function(prim.CCall, t, from.IsTuple(), pointer)
}

// variable gives the getter and the setter of the C variable at an address.
func (f foreign) variable(t *types.Type, address coreml.Exp) coreml.Exp {
	s := f.store
	contents := s.NewUnknown()
	if !f.unify(s.Pair(s.Arrow(s.Unit, contents), s.Arrow(contents, s.Unit)), t, f.exp.Type.At(), complaint{"_symbol needs the type of a getter and a setter", "expected", "found"}) {
		return nil
	}
	if f.checkC(contents); f.isObject(contents) {
		f.errorf(f.exp.Type, "a C variable cannot hold a value of type %s, which the collector moves", f.typeText(contents))
	}
	getter := f.abstract(s.Unit, f.at, func(coreml.Exp) coreml.Exp { return f.load(contents, address) })
	setter := f.abstract(contents, f.at, func(value coreml.Exp) coreml.Exp { return f.storeAt(address, value) })
	return f.tupleOf([]coreml.Exp{getter, setter}, f.at)
}

// isHidden reports whether t's representation is not known until functors are expanded.
func isHidden(t *types.Type) bool {
	return t.Kind == types.Invalid || t.Kind == types.Con && t.Tycon.Kind >= coreml.Alias
}

func (f foreign) checkPointer(t *types.Type) {
	if t = types.Resolve(t); !isHidden(t) && t.Tycon != f.builtins.sized["word64"].Tycon {
		f.errorf(f.exp.Type, "%s is not the type of a C pointer", f.typeText(t))
	}
}

// isObject reports whether t is an array, a vector or a ref, which C sees as the address of its contents.
func (f foreign) isObject(t *types.Type) bool {
	t = types.Resolve(t)
	return t.Kind == types.Con && (t.Tycon.Kind == coreml.Array || t.Tycon.Kind == coreml.Vector || t.Tycon == f.builtins.ref)
}

// checkC reports a type that C cannot see.
func (f foreign) checkC(t *types.Type) {
	scalar := types.Resolve(t)
	if f.isObject(scalar) {
		if scalar = types.Resolve(scalar.Args[0]); scalar.Kind == types.Var && f.annotations.Features.Has(annotation.Prim) {
			return
		}
	}
	if !isHidden(scalar) && scalar.Tycon != f.builtins.bool.Tycon && (scalar.Kind != types.Con || scalar.Tycon.Bits == 0) {
		f.errorf(f.exp.Type, "type %s cannot be passed between ML and C here", f.typeText(t))
	}
}
