package check

import (
	"slices"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/typed"
	"basalt/elaborate/types"
)

// This file has the expressions of polymorphic variants, and decides which of those the patterns of a match close.

// tagType gives an open variant with one tag, and the type of that tag's argument if it has one.
func (c *checker) tagType(tag types.Tag) (variant, arg *types.Type) {
	if !tag.Constant {
		arg = c.store.NewUnknown()
		tag.Args = []*types.Type{arg}
	}
	return c.store.NewVariant(types.Row{Tags: []types.Tag{tag}}), arg
}

// admitTag makes the type of a phrase a variant with a tag, and gives the type of the tag's argument if it has one.
func (c *checker) admitTag(name ast.Name, tag types.Tag, here typed.Node, clash string) *types.Type {
	tag.Name = name.String()
	if arg, present := c.store.PresentTag(here.Type, tag.Name); present && (arg == nil) == tag.Constant {
		return arg
	}
	c.noteTag(tag.Name)
	t, arg := c.tagType(tag)
	c.expect(clash, here.Span, t, here.Type)
	return arg
}

func (c *checker) variant(e *ast.Variant, expected *types.Type) typed.Expr {
	result := &typed.Variant{Node: typed.Node{Span: e.Span, Type: expected}, Tag: e.Tag.String()}
	arg := c.admitTag(e.Tag, types.Tag{Present: true, Constant: e.Arg == nil}, result.Node, expressionClash)
	if e.Arg != nil {
		result.Arg = c.argument(e.Arg, arg)
	}
	return result
}

// namesTag reports whether a pattern, or a part of its tuple, is a polymorphic variant.
func namesTag(tree ast.Pattern) bool {
	switch p := tree.(type) {
	case *ast.VariantPat, *ast.TypePat:
		return true
	case *ast.AliasPat:
		return namesTag(p.Pattern)
	case *ast.OrPat:
		return slices.ContainsFunc(p.Alternatives, namesTag)
	case *ast.TuplePat:
		return slices.ContainsFunc(p.Elems, namesTag)
	}
	return false
}

// loosen forgets the closed variants of a type that may yet lose tags, since a pattern may name others.
func (c *checker) loosen(t *types.Type) *types.Type {
	u := c.store.NewSubstitution(nil)
	u.Node = func(t *types.Type) *types.Type {
		if t.IsFlexibleVariant() && t.Row().Closed {
			return c.store.NewUnknown()
		}
		if t.Kind != types.Record {
			return t
		}
		return nil
	}
	return u.Type(t)
}

// flexibleRow gives the node of a polymorphic variant whose bounds may still change, or nil.
func (c *checker) flexibleRow(t *types.Type) *types.Type {
	if t = c.store.Expand(t); t.IsFlexibleVariant() {
		return t
	}
	return nil
}

// settleTags closes each variant of which the patterns take no tags but those that they name. The named tags of
// the others become present.
func (c *checker) settleTags(patterns []typed.Pattern, tags []*typed.VariantPat) {
	var rows []*types.Type
	for _, p := range tags {
		if row := c.flexibleRow(p.Type); row != nil && !slices.Contains(rows, row) {
			rows = append(rows, row)
		}
	}
	if rows == nil {
		return
	}
	closed := map[*types.Type]bool{}
	c.findUncovered(patterns, closed)
	if len(closed) < len(rows) && c.coversAssuming(patterns, rows) {
		for i, row := range rows {
			closed[row] = closed[row] || !c.coversAssuming(patterns, slices.Delete(slices.Clone(rows), i, i+1))
		}
	}
	for _, node := range rows {
		row := node.Row()
		if closed[node] {
			row.Closed, row.Tags = true, slices.DeleteFunc(row.Tags, func(tag types.Tag) bool { return !tag.Present && !tag.Matched })
		}
		for i := range row.Tags {
			tag := &row.Tags[i]
			tag.Present, tag.Matched = tag.Present || tag.Matched && !row.Closed, false
		}
		c.store.Reshape(node, row)
	}
}

// findUncovered notes the variants that stand where no pattern has a wildcard, there or above.
func (c *checker) findUncovered(column []typed.Pattern, uncovered map[*types.Type]bool) {
	type place struct {
		head  string
		index int
	}
	below := map[place][]typed.Pattern{}
	var rows []*types.Type
	for column = slices.Clone(column); len(column) > 0; column = column[1:] {
		head := ""
		switch p := column[0].(type) {
		case *typed.AnyPat, *typed.VarPat, *typed.OrPat:
			if typed.Parts(p) == nil {
				return
			}
			column = append(column, typed.Parts(p)...)
			continue
		case *typed.RecordPat:
			for _, field := range p.Fields {
				at := place{index: field.Field.Index}
				below[at] = append(below[at], field.Pattern)
			}
			continue
		case *typed.VariantPat:
			head, rows = p.Tag, append(rows, c.flexibleRow(p.Type))
		case *typed.ConstructPat:
			head = p.Constructor.Name.Text
		}
		for i, part := range typed.Parts(column[0]) {
			below[place{head, i}] = append(below[place{head, i}], part)
		}
	}
	for _, row := range rows {
		if row != nil {
			uncovered[row] = true
		}
	}
	for _, parts := range below {
		c.findUncovered(parts, uncovered)
	}
}

// noteTag tells unification of any tag of the program that comparison could not tell from this one.
func (c *checker) noteTag(name string) {
	hash := typed.TagHash(name)
	if others := c.program.tagsByHash[hash]; !slices.Contains(others, name) {
		for _, other := range others {
			c.store.KeepApart(other, name)
		}
		c.program.tagsByHash[hash] = append(others, name)
	}
}
