package check

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"basalt/elaborate/coreml"
	"basalt/elaborate/match"
	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/ocaml/typed"
	"basalt/elaborate/types"
	"basalt/internal/diag"
	"basalt/internal/source"
)

// matching is what judging a match needs to remember from checking its patterns.
type matching struct {
	families    map[*env.TypeDecl]*match.Family
	possible    map[*typed.ConstructPat]*match.Family // for a GADT: the constructors that its type allowed there
	refutations map[typed.Expr]bool                   // whether the pattern of each -> . matches no value at all
}

// emptinessDepth bounds how far a type is unfolded to show that it has no values.
const emptinessDepth = 3

// mayBuild reports whether a constructor could make a value of a type.
func (c *checker) mayBuild(k *env.Constructor, t *types.Type, depth int) bool {
	args := k.Args
	if k.GADT {
		copier := c.store.NewInstance()
		if !c.store.MayEqual(copier.Type(k.Result), t) {
			return false
		}
	}
	if t = c.store.Expand(t); !k.GADT && t.Kind == types.Con {
		args = make([]*types.Type, len(k.Args))
		for i, arg := range k.Args {
			args[i] = c.store.At(&k.Type.Decl, t.Args, arg)
		}
	}
	return !slices.ContainsFunc(args, func(arg *types.Type) bool { return c.isEmpty(arg, depth-1) })
}

// isEmpty reports whether a type plainly has no values.
func (c *checker) isEmpty(t *types.Type, depth int) bool {
	if t = c.store.Expand(t); depth == 0 {
		return false
	}
	switch decl := c.declOf(t); {
	case t.Kind == types.Record:
		return slices.ContainsFunc(t.Args, func(part *types.Type) bool { return c.isEmpty(part, depth) })
	case t.Kind == types.Variant:
		return t.Row().Closed && len(t.Row().Tags) == 0
	case decl != nil && decl.Kind == env.Record:
		return slices.ContainsFunc(decl.Fields, func(f *env.Field) bool { return c.isEmpty(c.fieldScheme(f, t.Args).Body, depth-1) })
	case decl != nil && decl.Kind == env.Variant:
		return !slices.ContainsFunc(decl.Constructors, func(k *env.Constructor) bool { return c.mayBuild(k, t, depth) })
	}
	return false
}

func familyOf(decl *env.TypeDecl, wanted func(*env.Constructor) bool) *match.Family {
	family := &match.Family{}
	for _, k := range decl.Constructors {
		if wanted(k) {
			family.Names, family.Arities = append(family.Names, k.Name.Text), append(family.Arities, len(k.Args))
		}
	}
	return family
}

// noteFamily must come while the equations of the earlier patterns hold, and before those of this one.
func (c *checker) noteFamily(p *typed.ConstructPat) {
	decl := p.Constructor.Type
	if p.Constructor.IsExtension() || len(decl.Params) == 0 && !p.Constructor.GADT || decl == c.world.List {
		return
	}
	if c.possible == nil {
		c.possible = map[*typed.ConstructPat]*match.Family{}
	}
	c.possible[p] = familyOf(decl, func(k *env.Constructor) bool { return c.mayBuild(k, p.Type, emptinessDepth) })
}

func (c *checker) noteRefutation(body typed.Expr, p typed.Pattern) {
	if c.refutations == nil {
		c.refutations = map[typed.Expr]bool{}
	}
	c.refutations[body] = p != nil && c.matchesNothing(p)
}

func (c *checker) matchesNothing(p typed.Pattern) bool {
	parts := typed.Parts(p)
	if _, ok := p.(*typed.OrPat); ok {
		return !slices.ContainsFunc(parts, func(part typed.Pattern) bool { return !c.matchesNothing(part) })
	}
	return parts == nil && c.isEmpty(p.Base().Type, emptinessDepth) || slices.ContainsFunc(parts, c.matchesNothing)
}

// coverage shows patterns to package match. Every pattern is a constructor, but for arrays and alternatives.
type coverage struct {
	*checker
	cons   []match.Con
	ids    map[conKey]coreml.ConID
	closed []*types.Type // variants that count as having only the tags that are matched or present
	chars  *match.Family
}

// conKey tells apart the constructors that have no family.
type conKey struct {
	text      string
	exception *env.Constructor
}

func (v *coverage) TypeOf(coreml.Node) *types.Type  { return nil }
func (v *coverage) ConOf(id coreml.ConID) match.Con { return v.cons[id] }

func (v *coverage) built(key conKey, family *match.Family, parts ...typed.Pattern) coreml.Pat {
	id, known := v.ids[key]
	if !known || family != nil {
		id, v.cons = coreml.ConID(len(v.cons)), append(v.cons, match.Con{Name: key.text, Family: family})
		v.ids[key] = id
	}
	return &coreml.ConPat{Con: id, Fields: v.all(parts)}
}

// only gives the pattern of a type with one form, whose text has _ for each part.
func (v *coverage) only(form string, parts ...typed.Pattern) coreml.Pat {
	return v.built(conKey{text: form}, &match.Family{Names: []string{form}, Arities: []int{len(parts)}}, parts...)
}

func (v *coverage) all(parts []typed.Pattern) []coreml.Pat {
	pats := make([]coreml.Pat, len(parts))
	for i, part := range parts {
		pats[i] = v.pat(part)
	}
	return pats
}

func (v *coverage) char(code byte) coreml.Pat {
	if v.chars == nil {
		v.chars = &match.Family{Arities: make([]int, 256)}
		for i := range 256 {
			v.chars.Names = append(v.chars.Names, charText(byte(i+'a')))
		}
	}
	return v.built(conKey{text: v.chars.Names[code-'a']}, v.chars)
}

func charText(code byte) string {
	if code < ' ' || code > '~' || code == '\'' || code == '\\' {
		return fmt.Sprintf(`'\%03d'`, code)
	}
	return "'" + string(rune(code)) + "'"
}

func (v *coverage) pat(tree typed.Pattern) coreml.Pat {
	switch p := tree.(type) {
	case *typed.VarPat:
		return v.pat(p.Pattern)
	case *typed.ConstantPat:
		switch value := p.Value; value.Kind {
		case ast.Char:
			return v.char(byte(value.Int))
		case ast.String:
			return v.built(conKey{text: strconv.Quote(value.Text)}, nil)
		case ast.Float:
			return v.built(conKey{text: fmt.Sprint(value.Float)}, nil)
		default:
			return v.built(conKey{text: strconv.FormatInt(value.Int, 10)}, nil)
		}
	case *typed.RangePat:
		or := &coreml.OrPat{}
		for code := int(p.Low); code <= int(p.High); code++ {
			or.Alternatives = append(or.Alternatives, v.char(byte(code)))
		}
		return or
	case *typed.TuplePat:
		return v.only("(%"+strings.Repeat(", %", len(p.Elems)-1)+")", p.Elems...)
	case *typed.LazyPat:
		return v.only("lazy %", p.Pattern)
	case *typed.RecordPat:
		fields := p.Fields[0].Field.Record.Fields
		parts := make([]typed.Pattern, len(fields))
		for _, field := range p.Fields {
			parts[field.Field.Index] = field.Pattern
		}
		return v.only("{ "+strings.Join(spellings(fields), " = %; ")+" = % }", parts...)
	case *typed.ConstructPat:
		if k := p.Constructor; k.IsExtension() {
			return v.built(conKey{k.Name.Text, k}, nil, p.Args...)
		}
		return v.built(conKey{text: p.Constructor.Name.Text}, v.family(p), p.Args...)
	case *typed.VariantPat:
		return v.built(conKey{text: "`" + p.Tag}, v.tagFamily(p.Type), typed.Parts(p)...)
	case *typed.ArrayPat:
		return &coreml.VectorPat{Elements: v.all(p.Elems)}
	case *typed.OrPat:
		return &coreml.OrPat{Alternatives: v.all(p.Alternatives)}
	}
	return &coreml.WildPat{}
}

func (c *checker) family(p *typed.ConstructPat) *match.Family {
	if family := c.possible[p]; family != nil {
		return family
	}
	decl := p.Constructor.Type
	if c.families == nil {
		c.families = map[*env.TypeDecl]*match.Family{}
	}
	if c.families[decl] == nil {
		c.families[decl] = familyOf(decl, func(*env.Constructor) bool { return true })
	}
	return c.families[decl]
}

// tagFamily gives the tags that a variant may have, or nil if there is no end to them.
func (v *coverage) tagFamily(t *types.Type) *match.Family {
	row, ok := v.store.RowOf(t)
	assumed := slices.Contains(v.closed, v.store.Expand(t))
	if !ok || !row.Closed && !assumed {
		return nil
	}
	family := &match.Family{}
	for _, tag := range row.Tags {
		if !assumed || tag.Present || tag.Matched {
			family.Names, family.Arities = append(family.Names, "`"+tag.Name), append(family.Arities, min(len(tag.Args), 1))
		}
	}
	return family
}

func (c *checker) cover(patterns []typed.Pattern, closed []*types.Type) match.Result {
	v := &coverage{checker: c, ids: map[conKey]coreml.ConID{}, closed: closed}
	rules := make([][]coreml.Pat, len(patterns))
	for i, p := range patterns {
		rules[i] = []coreml.Pat{v.pat(p)}
	}
	if len(rules) == 0 {
		return match.Result{Missing: []*match.Example{nil}}
	}
	return match.Check(v, rules, false)
}

func (c *checker) coversAssuming(patterns []typed.Pattern, closed []*types.Type) bool {
	return c.cover(patterns, closed).Exhaustive
}

// judge warns of what a match misses and of the cases that it never takes, and reports whether it is exhaustive.
func (c *checker) judge(at source.Span, cases []*typed.Case) bool {
	var sure []*typed.Case
	var patterns []typed.Pattern
	for _, k := range cases {
		if k.Guard == nil {
			sure, patterns = append(sure, k), append(patterns, k.Pattern)
		}
	}
	result := c.cover(patterns, nil)
	for i, k := range sure {
		_, unused := slices.BinarySearch(result.Redundant, i)
		switch isEmpty, refutes := c.refutations[k.Body]; {
		case refutes && !isEmpty && !unused:
			c.failf(k.Pattern.Base().Span, "this case cannot be refuted: a value may reach it")
		case unused && !refutes:
			c.warn(redundantCase, diag.Warningf(k.Pattern.Base().Span, "this case is never taken"))
		}
	}
	if result.Missing != nil {
		d := diag.Warningf(at, "this match is not exhaustive").Detail("it misses: %s", exampleText(result.Missing[0], false))
		if len(sure) < len(cases) {
			d = d.Detail("cases with `when` are not counted")
		}
		c.warn(partialMatch, d)
	}
	return result.Exhaustive
}

func exampleText(e *match.Example, nested bool) string {
	if e == nil {
		return "_"
	}
	parts := make([]string, len(e.Parts))
	for i, part := range e.Parts {
		parts[i] = exampleText(part, true)
	}
	text := e.Name
	switch {
	case e.Form == match.ExceptionForm:
		return "<any other>"
	case e.Form == match.VectorForm:
		return "[|" + strings.Join(parts, "; ") + "|]"
	case len(parts) == 0:
		return text
	case strings.Contains(text, "%"):
		pieces := strings.Split(text, "%")
		for i, part := range parts {
			pieces[i] += part
		}
		return strings.Join(pieces, "")
	case text == "::":
		text = strings.Join(parts, " :: ")
	case len(parts) == 1:
		text += " " + parts[0]
	default:
		text += " (" + strings.Join(parts, ", ") + ")"
	}
	if nested {
		return "(" + text + ")"
	}
	return text
}
