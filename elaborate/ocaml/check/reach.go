package check

import (
	"slices"
	"strings"

	"basalt/elaborate/match"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/ocaml/typed"
	"basalt/elaborate/types"
	"basalt/internal/source"
)

// Package match knows nothing of types, so it may miss values that cannot be: (Int, Bool) of 'a t * 'a t.
// This file searches again with the types. Each constructor that it tries adds its equations, which are
// taken back before the next, so it must never settle an unknown that another attempt could see.

const (
	splitFuel   = 5       // bounds how deeply wildcards are split into constructors
	searchSteps = 200_000 // past these, some value is taken to reach the pattern
)

type searcher struct {
	*checker
	since types.Time
	steps int
}

// column is a part of the value that is sought.
type column struct {
	within typed.Pattern // which it must match; nil matches anything
	t      *types.Type
	fuel   int
}

// form is one way to build a value.
type form struct {
	text   string // as exampleText takes it
	arity  int
	con    *env.Constructor
	record *env.TypeDecl
}

// reaching looks for a value of a type that matches within, and none of the earlier patterns.
func (c *checker) reaching(earlier []typed.Pattern, within typed.Pattern, t *types.Type) (*match.Example, bool) {
	s, rows := searcher{checker: c, since: c.store.Tick()}, make([][]typed.Pattern, len(earlier))
	for i := range earlier {
		rows[i] = earlier[i : i+1]
	}
	values, found := s.search(rows, []column{{within, s.abstracted(t), splitFuel}})
	if !found {
		return nil, false
	}
	return values[0], true
}

func (s *searcher) anyType() *types.Type {
	return s.store.Con(s.store.NewLocal("_", source.Span{}, s.since))
}

// abstracted gives a type with an abstract one for each of its variables and unknowns.
func (s *searcher) abstracted(t *types.Type) *types.Type {
	u, isRow := s.store.NewSubstitution(nil), map[*types.Type]bool{}
	u.Node = func(t *types.Type) *types.Type {
		switch {
		case t.Kind == types.Variant:
			isRow[t.Row().More] = true
		case t.Kind != types.Unknown && t.Kind != types.Var:
		case isRow[t]:
			return s.store.NewVar("", false)
		default:
			return s.anyType()
		}
		return nil
	}
	return u.Type(t)
}

// testsOf gives the alternatives of a pattern, without their names. A nil one matches anything.
func testsOf(pattern typed.Pattern) (tests []typed.Pattern) {
	switch p := pattern.(type) {
	case *typed.AnyPat, *typed.UnpackPat:
		return []typed.Pattern{nil}
	case *typed.VarPat:
		return testsOf(p.Pattern)
	case *typed.OrPat:
		for _, alternative := range p.Alternatives {
			tests = append(tests, testsOf(alternative)...)
		}
		return tests
	}
	return []typed.Pattern{pattern}
}

func tupleForm(arity int) form {
	return form{text: "(%" + strings.Repeat(", %", arity-1) + ")", arity: arity}
}

func recordForm(decl *env.TypeDecl) form {
	return form{text: "{ " + strings.Join(spellings(decl.Fields), " = %; ") + " = % }", arity: len(decl.Fields), record: decl}
}

func constructorForms(list ...*env.Constructor) (forms []form) {
	for _, k := range list {
		forms = append(forms, form{text: k.Name.Text, arity: len(k.Args), con: k})
	}
	return forms
}

const lazyForm = "lazy %"

// formOf gives the top of a pattern and its parts. The form has no text for constants, arrays and extensions.
func formOf(pattern typed.Pattern) (form, []typed.Pattern) {
	parts := typed.Parts(pattern)
	switch p := pattern.(type) {
	case *typed.TuplePat:
		return tupleForm(len(parts)), parts
	case *typed.LazyPat:
		return form{text: lazyForm, arity: 1}, parts
	case *typed.VariantPat:
		return form{text: "`" + p.Tag, arity: len(parts)}, parts
	case *typed.ConstructPat:
		if !p.Constructor.IsExtension() {
			return constructorForms(p.Constructor)[0], parts
		}
	case *typed.RecordPat:
		top := recordForm(p.Fields[0].Field.Record)
		parts = make([]typed.Pattern, top.arity)
		for _, field := range p.Fields {
			parts[field.Field.Index] = field.Pattern
		}
		return top, parts
	}
	return form{}, nil
}

// siblings gives all the forms of the type that a pattern tests, if there is an end to them.
func (s *searcher) siblings(pattern typed.Pattern) (forms []form, all bool) {
	top, _ := formOf(pattern)
	if _, isTag := pattern.(*typed.VariantPat); isTag {
		row, _ := s.store.RowOf(pattern.Base().Type)
		for _, tag := range row.Tags {
			forms = append(forms, form{text: "`" + tag.Name, arity: min(len(tag.Args), 1)})
		}
		return forms, row.Closed
	}
	if top.con != nil {
		return constructorForms(top.con.Type.Constructors...), true
	}
	return []form{top}, top.text != ""
}

// split gives all the forms of a type that no pattern tests, if to try them might show that it has no values.
func (s *searcher) split(t *types.Type) (forms []form, all bool) {
	switch t, decl := s.store.Expand(t), s.declOf(t); {
	case t.Kind == types.Record:
		return []form{tupleForm(len(t.Args))}, true
	case t.Kind == types.Variant:
		return nil, t.Row().Closed && len(t.Row().Tags) == 0
	case decl != nil && decl.Kind == env.Record:
		return []form{recordForm(decl)}, true
	case decl != nil && decl.Kind == env.Variant:
		isPlain := func(k *env.Constructor) bool { return !k.GADT }
		return constructorForms(decl.Constructors...), len(decl.Constructors) == 1 || !slices.ContainsFunc(decl.Constructors, isPlain)
	}
	return nil, false
}

// search gives a value for each column, such that together they match none of the rows.
func (s *searcher) search(rows [][]typed.Pattern, columns []column) ([]*match.Example, bool) {
	if s.steps += 1 + len(rows); len(columns) == 0 || s.steps > searchSteps {
		return make([]*match.Example, len(columns)), len(rows) == 0 || len(columns) > 0
	}
	var tested typed.Pattern
	var others [][]typed.Pattern
	for _, row := range rows {
		if !slices.ContainsFunc(row, func(p typed.Pattern) bool { return testsOf(p)[0] != nil }) {
			return nil, false
		}
		for _, test := range testsOf(row[0]) {
			if test == nil {
				others = append(others, row[1:])
			} else {
				tested = test
			}
		}
	}
	for _, within := range testsOf(columns[0].within) {
		first := columns[0]
		top, parts := formOf(within)
		forms, all := []form{top}, top.text != ""
		if within == nil && tested != nil {
			forms, all = s.siblings(tested)
		} else if within == nil && first.fuel > 0 {
			if forms, all = s.split(first.t); len(forms) > 1 {
				first.fuel = 0
			}
			first.fuel--
		}
		if !all {
			if values, found := s.search(others, columns[1:]); found {
				return slices.Insert(values, 0, nil), true
			}
			continue
		}
		for _, each := range forms {
			if values, found := s.attempt(each, parts, rows, first, columns[1:]); found {
				return values, true
			}
		}
	}
	return nil, false
}

// attempt is search, for values of one form in the first column, whose parts match within unless that is nil.
func (s *searcher) attempt(top form, within []typed.Pattern, rows [][]typed.Pattern, first column, rest []column) ([]*match.Example, bool) {
	defer s.store.Retract(s.store.Equations())
	partTypes, possible := s.partTypes(top, first.t)
	if !possible {
		return nil, false
	}
	if top.text == lazyForm {
		first.fuel = 0 // a lazy value exists even if its contents cannot
	}
	columns := make([]column, top.arity)
	for i := range columns {
		if columns[i].fuel = first.fuel; within != nil {
			columns[i].within = within[i]
		}
		if i < len(partTypes) && types.Unknowns(partTypes[i]) == nil {
			columns[i].t = partTypes[i]
		} else {
			columns[i].t = s.anyType()
		}
	}
	var inner [][]typed.Pattern
	for _, row := range rows {
		for _, test := range testsOf(row[0]) {
			if own, parts := formOf(test); test == nil {
				inner = append(inner, slices.Concat(make([]typed.Pattern, top.arity), row[1:]))
			} else if own.text == top.text && own.arity == top.arity {
				inner = append(inner, slices.Concat(parts, row[1:]))
			}
		}
	}
	values, found := s.search(inner, append(columns, rest...))
	if !found {
		return nil, false
	}
	value := &match.Example{Form: match.ConForm, Name: top.text, Parts: values[:top.arity]}
	return slices.Concat([]*match.Example{value}, values[top.arity:]), true
}

// partTypes gives what is known of the types inside a value of some form, and whether a type has such values.
func (s *searcher) partTypes(top form, t *types.Type) (parts []*types.Type, possible bool) {
	var whole *types.Type
	switch {
	case top.con != nil:
		parts, whole, _ = s.instantiateConstructor(top.con, source.Span{}, s.since)
	case top.record != nil:
		copier := s.store.NewInstance()
		whole = s.con(top.record, copier.Types(top.record.Params)...)
		for _, field := range top.record.Fields {
			parts = append(parts, copier.Type(field.Type))
		}
	case top.text[0] == '`':
		if row, ok := s.store.RowOf(t); ok && row.Find(top.text[1:]) != nil {
			parts = row.Find(top.text[1:]).Args
		}
		return parts, true
	case top.text == lazyForm:
		parts = s.unknowns(1)
		whole = s.con(s.world.Lazy, parts[0])
	default:
		parts = s.unknowns(top.arity)
		whole = s.store.Tuple(parts)
	}
	clash := s.store.Refine(whole, t, s.since)
	if clash != nil && !clash.IsCertain() {
		return nil, true
	}
	return parts, clash == nil
}
