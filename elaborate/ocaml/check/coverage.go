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

// matching is what judging matches remembers.
type matching struct {
	families map[*env.TypeDecl]*match.Family
}

// coverage shows patterns to package match. Every pattern is a constructor, but for arrays and alternatives.
type coverage struct {
	*checker
	cons   []match.Con
	ids    map[conKey]coreml.ConID
	closed []*types.Type // variants that count as having only the tags that are matched or present
	tags   map[*types.Type]*match.Family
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
	case *typed.TuplePat, *typed.LazyPat, *typed.RecordPat:
		top, parts := formOf(p)
		return v.only(top.text, parts...)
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
	decl := p.Constructor.Type
	if c.families == nil {
		c.families = map[*env.TypeDecl]*match.Family{}
	}
	if c.families[decl] == nil {
		family := &match.Family{Names: spellings(decl.Constructors)}
		for _, k := range decl.Constructors {
			family.Arities = append(family.Arities, len(k.Args))
		}
		c.families[decl] = family
	}
	return c.families[decl]
}

// tagFamily gives the tags that a variant may have, or nil if there is no end to them.
func (v *coverage) tagFamily(t *types.Type) *match.Family {
	if family, known := v.tags[types.Resolve(t)]; known {
		return family
	}
	family := v.newTagFamily(t)
	v.tags[types.Resolve(t)] = family
	return family
}

func (v *coverage) newTagFamily(t *types.Type) *match.Family {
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
	v := &coverage{checker: c, ids: map[conKey]coreml.ConID{}, tags: map[*types.Type]*match.Family{}, closed: closed}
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
func (c *checker) judge(at source.Span, t *types.Type, cases []*typed.Case) bool {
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
		switch _, refutes := k.Body.(*typed.Unreachable); {
		case refutes && !unused && k.Body.Base().Type != c.store.Invalid:
			if value, found := c.reaching(patterns[:i], k.Pattern, t); found {
				c.fail(diag.Errorf(k.Pattern.Base().Span, "this case cannot be refuted").Detail("it may be reached by: %s", exampleText(value, false)))
			}
		case unused && !refutes:
			c.warn(redundantCase, diag.Warningf(k.Pattern.Base().Span, "this case is never taken"))
		}
	}
	if result.Missing != nil && c.silenced&partialMatch == 0 {
		value, found := c.reaching(patterns, nil, t)
		if !found {
			return true
		}
		if hasGADT(patterns...) {
			result.Missing[0] = value
		}
		d := diag.Warningf(at, "this match is not exhaustive").Detail("it misses: %s", exampleText(result.Missing[0], false))
		if len(sure) < len(cases) {
			d = d.Detail("cases with `when` are not counted")
		}
		c.warn(partialMatch, d)
	}
	return result.Exhaustive
}

// hasGADT reports whether some patterns have a constructor of a GADT.
func hasGADT(patterns ...typed.Pattern) bool {
	return slices.ContainsFunc(patterns, func(p typed.Pattern) bool {
		built, ok := p.(*typed.ConstructPat)
		return ok && built.Constructor.GADT || hasGADT(typed.Parts(p)...)
	})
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
