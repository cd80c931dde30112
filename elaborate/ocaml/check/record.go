package check

import (
	"slices"
	"strings"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/ocaml/typed"
	"basalt/elaborate/types"
	"basalt/internal/diag"
	"basalt/internal/spelling"
)

// This file has records: which one some fields mean, and the expressions and patterns that use them.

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
			return c.nearestDefinition(known)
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

func (c *checker) recordPattern(p *ast.RecordPat, here typed.Node, s *patternState) typed.Pattern {
	names, parts := make([]*ast.LongName, len(p.Fields)), make([]ast.Pattern, len(p.Fields))
	for i, field := range p.Fields {
		names[i], parts[i] = field.Name, field.Pattern
	}
	fields := c.chooseFields(names, here.Type, false)
	if fields == nil {
		return c.skipped(here, s, parts...)
	}
	t, result := c.instanceOf(fields[0].Record), &typed.RecordPat{Node: here}
	args := t.Args
	c.expect(patternClash, p.Span, t, here.Type)
	for _, f := range slices.SortedFunc(slices.Values(fields), func(a, b *env.Field) int { return a.Index - b.Index }) {
		scheme, first := c.fieldScheme(f, args), len(s.values)
		start := c.store.Tick()
		instance, _ := c.solver.Instantiate(scheme)
		result.Fields = append(result.Fields, typed.FieldPat{Field: f, Pattern: c.pattern(parts[slices.Index(fields, f)], instance, s)})
		for i := first; scheme.Binder != nil && s.alternatives == 0 && i < len(s.values); i++ {
			s.values[i].Scheme.Binder = c.solver.Generalize(start, s.values[i].Scheme.Body)
		}
	}
	return result
}
