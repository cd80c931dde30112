package check

import (
	"slices"
	"strings"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/ocaml/typed"
	"basalt/elaborate/types"
	"basalt/internal/diag"
	"basalt/internal/source"
	"basalt/internal/spelling"
)

// This file has constructors and records: which one a name means, and the expressions that use them.

// declOf gives the declaration at the head of a type, or nil.
func (c *checker) declOf(t *types.Type) *env.TypeDecl {
	if t = c.store.Expand(t); t.Kind == types.Con {
		return env.DeclOf(t.Tycon)
	}
	return nil
}

// expanded gives the declaration of which another is a second name.
func (c *checker) expanded(decl *env.TypeDecl) *env.TypeDecl {
	if !decl.Abbreviates() {
		return decl
	}
	return c.declOf(c.con(decl, decl.Params...))
}

// chooseConstructor gives the one of the expected type, even out of scope, or else the newest. It reports a nil.
func (c *checker) chooseConstructor(name *ast.LongName, expected *types.Type) *env.Constructor {
	found, ok := c.lookupConstructors(name)
	if !ok {
		return nil
	}
	known := c.declOf(expected)
	if known != nil && known.Kind != env.Abstract {
		if i := slices.IndexFunc(found, func(k *env.Constructor) bool { return c.expanded(k.Type) == known }); i >= 0 {
			return found[i]
		}
		if own := known.Constructor(name.Symbol); own != nil && name.Prefix == nil {
			return own
		}
	}
	switch {
	case len(found) > 0:
		return found[0]
	case known != nil && known.Kind == env.Variant && name.Prefix == nil:
		c.fail(diag.Errorf(name.Span, "the type %s has no constructor %s", c.typeText(expected), name).
			DidYouMean(spelling.Nearest(name.Symbol.Text, spellings(known.Constructors))))
	case c.store.Expand(expected).Kind != types.Invalid:
		c.unbound(env.Constructors, name)
	}
	return nil
}

func spellings[T env.Item](items []T) (texts []string) {
	for _, item := range items {
		texts = append(texts, item.Base().Name.Text)
	}
	return texts
}

// hasArity checks how many arguments a constructor is given.
func (c *checker) hasArity(k *env.Constructor, given int, at source.Span) bool {
	if given == len(k.Args) {
		return true
	}
	d := diag.Errorf(at, "the constructor %s takes %s, but has %s here", k.Name.Text, counted(len(k.Args), "argument"), counted(given, "argument"))
	if len(k.Args) > 1 {
		d = d.Help("write them as `" + k.Name.Text + " (_" + strings.Repeat(", _", len(k.Args)-1) + ")`")
	}
	c.fail(d)
	return false
}

func (c *checker) isListCons(k *env.Constructor) bool {
	return k.Index == 1 && c.expanded(k.Type) == c.world.List
}

func (c *checker) construct(e *ast.Construct, expected *types.Type) typed.Expr {
	k := c.chooseConstructor(e.Name, expected)
	if k == nil {
		return c.abandon(e, expected)
	}
	var args []ast.Expr
	if tuple, ok := e.Arg.(*ast.Tuple); ok && len(k.Args) > 1 {
		args = tuple.Elems
	} else if e.Arg != nil {
		args = []ast.Expr{e.Arg}
	}
	switch {
	case !c.hasArity(k, len(args), e.Span):
		return c.abandon(e, expected)
	case k.Private || k.Type.Private && !k.IsExtension():
		c.failf(e.Span, "the constructor %s is private, so it can only be matched", k.Name.Text)
	case c.isListCons(k):
		return c.conses(e, expected)
	}
	copier := c.store.NewInstance()
	params, t := copier.Types(k.Args), copier.Type(k.Result)
	result := &typed.Construct{Node: c.has(e, t, expected), Constructor: k}
	for i, arg := range args {
		if k.Inline != nil {
			c.requireInlineRecord(arg)
		}
		result.Args = append(result.Args, c.argument(arg, params[i]))
	}
	return result
}

func (c *checker) requireInlineRecord(arg ast.Expr) {
	switch arg.(type) {
	case *ast.Ident, *ast.Record:
		c.inlineRecord = arg
	default:
		c.failf(arg.Where(), "this constructor takes an inline record, which must be written out here")
	}
}

// conses checks a :: b :: tail as one node.
func (c *checker) conses(e *ast.Construct, expected *types.Type) typed.Expr {
	element := c.store.NewUnknown()
	result := &typed.List{Node: c.has(e, c.con(c.world.List, element), expected)}
	for pair := e.Arg.(*ast.Tuple); result.Tail == nil; {
		result.Elems = append(result.Elems, c.argument(pair.Elems[0], element))
		var more *ast.Tuple
		if next, ok := pair.Elems[1].(*ast.Construct); ok && next.Name.Prefix == nil && next.Name.Symbol == e.Name.Symbol {
			more, _ = next.Arg.(*ast.Tuple)
		}
		if more == nil || len(more.Elems) != 2 {
			result.Tail = c.expr(pair.Elems[1], result.Type)
		}
		pair = more
	}
	return result
}

func (c *checker) nameAt(at source.Span, text string) *ast.LongName {
	return &ast.LongName{Span: at, Symbol: c.symbols.Intern(text)}
}

// list checks [a; b], which is of whatever type has the constructor :: here.
func (c *checker) list(e *ast.List, expected *types.Type) typed.Expr {
	cons := c.nameAt(e.Span, "::")
	if k := c.chooseConstructor(cons, expected); c.isListCons(k) {
		element := c.store.NewUnknown()
		result := &typed.List{Node: c.has(e, c.con(c.world.List, element), expected), Elems: make([]typed.Expr, len(e.Elems))}
		for i, elem := range e.Elems {
			result.Elems[i] = c.argument(elem, element)
		}
		return result
	}
	node := ast.Node{Span: e.Span}
	var rest ast.Expr = &ast.Construct{Node: node, Name: c.nameAt(e.Span, "[]")}
	for _, elem := range slices.Backward(e.Elems) {
		rest = &ast.Construct{Node: node, Name: cons, Arg: &ast.Tuple{Node: node, Elems: []ast.Expr{elem, rest}}}
	}
	return c.expr(rest, expected)
}

// chooseFields gives the fields of some names, all of one record: that of a known type if it can, or else the
// newest that has them all and, if complete is set, no others. It reports a nil.
func (c *checker) chooseFields(names []*ast.LongName, known *types.Type, complete bool) []*env.Field {
	first := names[max(0, slices.IndexFunc(names, func(name *ast.LongName) bool { return name.Prefix != nil }))]
	record := c.chooseRecord(first, names, known, complete)
	if record == nil {
		return nil
	}
	fields, seen := make([]*env.Field, len(names)), make([]bool, len(record.Fields))
	for i, name := range names {
		if fields[i] = record.Field(name.Symbol); fields[i] == nil {
			c.fail(diag.Errorf(name.Span, "the record type %s has no field %s", c.typeName(record.Tycon), name.Symbol.Text).
				DidYouMean(spelling.Nearest(name.Symbol.Text, spellings(record.Fields))))
			return nil
		}
		if others, _ := c.lookupFields(name); name.Prefix != nil && !slices.ContainsFunc(others, func(f *env.Field) bool { return c.expanded(f.Record) == c.expanded(record) }) {
			c.failf(name.Span, "%s is not a field of the record type %s", name, c.typeName(record.Tycon))
			return nil
		}
		if seen[fields[i].Index] {
			c.failf(name.Span, "the field %s is given twice", name.Symbol.Text)
			return nil
		}
		seen[fields[i].Index] = true
	}
	return fields
}

func (c *checker) chooseRecord(first *ast.LongName, names []*ast.LongName, known *types.Type, complete bool) *env.TypeDecl {
	found, ok := c.lookupFields(first)
	if !ok {
		return nil
	}
	if decl := c.declOf(known); decl != nil && decl.Kind == env.Record {
		if i := slices.IndexFunc(found, func(f *env.Field) bool { return c.expanded(f.Record) == decl }); i >= 0 {
			return found[i].Record
		}
		if first.Prefix == nil {
			return decl
		}
	}
	if len(found) == 0 {
		if c.store.Expand(known).Kind != types.Invalid {
			c.unbound(env.Fields, first)
		}
		return nil
	}
	for _, exact := range []bool{complete, false} {
		for _, f := range found {
			lacks := func(name *ast.LongName) bool { return f.Record.Field(name.Symbol) == nil }
			if len(found) == 1 || !slices.ContainsFunc(names, lacks) && (!exact || len(f.Record.Fields) == len(names)) {
				return f.Record
			}
		}
	}
	return found[0].Record
}

// instanceOf gives a declared type over new unknowns.
func (c *checker) instanceOf(decl *env.TypeDecl) *types.Type {
	copier := c.store.NewInstance()
	return c.con(decl, copier.Types(decl.Params)...)
}

// fieldScheme gives the type of a field in a record type with some arguments.
func (c *checker) fieldScheme(f *env.Field, args []*types.Type) types.Scheme {
	return types.Scheme{Binder: types.NewBinder(f.Vars), Body: c.store.At(&f.Record.Decl, args, f.Type)}
}

// fieldValue checks what is put in a field, which may have to be polymorphic.
func (c *checker) fieldValue(e ast.Expr, scheme types.Scheme) (typed.Expr, *types.Type) {
	rigid := c.store.Skolemize(scheme)
	checked := c.argument(e, rigid.Body)
	c.requireGeneral(checked, rigid)
	return checked, rigid.Body
}

// requireGeneral applies the relaxed value restriction to an expression that must have a polymorphic type.
func (c *checker) requireGeneral(e typed.Expr, scheme types.Scheme) {
	if scheme.Binder == nil || c.isValue(e) {
		return
	}
	start := c.store.Tick()
	t, instance := c.solver.Instantiate(scheme)
	c.store.Weaken(t, start-1)
	if slices.ContainsFunc(instance.Args(), func(arg *types.Type) bool { return arg.Made() < start }) {
		c.fail(diag.Errorf(e.Base().Span, "this expression may make something mutable, so it cannot have the polymorphic type %s", c.typeText(scheme.Body)).
			Help("if it is a function, write out its parameter"))
	}
}

// recordOperand checks an expression whose fields are used.
func (c *checker) recordOperand(e ast.Expr) (typed.Expr, *types.Type) {
	c.inlineRecord = e
	return c.infer(e)
}

func (c *checker) record(e *ast.Record, expected *types.Type) typed.Expr {
	result, known := &typed.Record{}, expected
	var from *types.Type
	if e.From != nil {
		if result.From, from = c.recordOperand(e.From); c.declOf(expected) == nil {
			known = from
		}
	}
	names := make([]*ast.LongName, len(e.Fields))
	for i, field := range e.Fields {
		names[i] = field.Name
	}
	fields := c.chooseFields(names, known, e.From == nil)
	if fields == nil {
		return c.abandon(e, expected)
	}
	decl := fields[0].Record
	if decl.Private {
		c.failf(e.Span, "the type %s is private, so its records cannot be built here", c.typeName(decl.Tycon))
	}
	t := c.instanceOf(decl)
	args, given := t.Args, make([]ast.Expr, len(decl.Fields))
	result.Node = c.has(e, t, expected)
	for i, f := range fields {
		given[f.Index] = e.Fields[i].Expr
	}
	var source []*types.Type
	if from != nil {
		old := c.instanceOf(decl)
		source = old.Args
		c.has(e.From, from, old)
	}
	var missing []string
	for i, f := range decl.Fields {
		scheme := c.fieldScheme(f, args)
		field := typed.FieldExpr{Field: f, Type: scheme.Body}
		switch {
		case given[i] != nil:
			field.Expr, field.Type = c.fieldValue(given[i], scheme)
		case from != nil:
			c.expect("the field "+f.Name.Text+" is kept, so it cannot change its type", e.From.Where(), c.fieldScheme(f, source).Body, scheme.Body)
		default:
			missing = append(missing, f.Name.Text)
		}
		result.Fields = append(result.Fields, field)
	}
	if missing != nil {
		c.failf(e.Span, "this record lacks %s: %s", counted(len(missing), "field"), strings.Join(missing, ", "))
	}
	return result
}

// access checks the record of e.name, and gives the field with its type there; or a nil field after an error.
func (c *checker) access(e ast.Expr, name *ast.LongName) (typed.Expr, *env.Field, types.Scheme) {
	record, t := c.recordOperand(e)
	fields := c.chooseFields([]*ast.LongName{name}, t, false)
	if fields == nil {
		return nil, nil, types.Scheme{}
	}
	instance := c.instanceOf(fields[0].Record)
	args := instance.Args
	c.has(e, t, instance)
	return record, fields[0], c.fieldScheme(fields[0], args)
}

func (c *checker) field(e *ast.Field, expected *types.Type) typed.Expr {
	record, f, scheme := c.access(e.Record, e.Name)
	if f == nil {
		return c.abandon(e, expected)
	}
	t, _ := c.solver.Instantiate(scheme)
	return &typed.Field{Node: c.has(e, t, expected), Record: record, Field: f}
}

func (c *checker) setField(e *ast.SetField, expected *types.Type) typed.Expr {
	record, f, scheme := c.access(e.Record, e.Name)
	switch {
	case f == nil:
		return c.abandon(e, expected)
	case !f.Mutable:
		c.fail(diag.Errorf(e.Name.Span, "the field %s is not mutable", f.Name.Text).With(f.Span, "declared here").Help("declare it `mutable`"))
	case f.Record.Private:
		c.failf(e.Name.Span, "the type %s is private, so its fields cannot be assigned here", c.typeName(f.Record.Tycon))
	}
	value, _ := c.fieldValue(e.Value, scheme)
	return &typed.SetField{Node: c.has(e, c.con(c.world.Unit), expected), Record: record, Field: f, Value: value}
}
