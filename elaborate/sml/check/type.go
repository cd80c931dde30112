package check

import (
	"slices"
	"strings"

	"basalt/elaborate/modules"
	"basalt/elaborate/sml/ast"
	"basalt/elaborate/symbol"
	"basalt/elaborate/types"
	"basalt/internal/diag"
)

// scopedTyvar is an explicit type variable that is in scope.
type scopedTyvar struct {
	name *symbol.Symbol
	t    *types.Type
}

func (c *checker) findTyvar(name ast.Name) *types.Type {
	for _, v := range slices.Backward(c.tyvars) {
		if v.name == name.Symbol {
			return v.t
		}
	}
	return nil
}

// pushTyvars brings new type variables into scope, until popTyvars.
func (c *checker) pushTyvars(names []ast.Name) []*types.Type {
	vars := c.store.Slice(len(names))
	for i, name := range names {
		vars[i] = c.store.NewVar(name.Text, strings.HasPrefix(name.Text, "''"))
		c.tyvars = append(c.tyvars, scopedTyvar{name.Symbol, vars[i]})
	}
	return vars
}

func (c *checker) popTyvars(vars []*types.Type) { c.tyvars = c.tyvars[:len(c.tyvars)-len(vars)] }

// typeOver elaborates a type in which params are bound.
func (c *checker) typeOver(params []ast.Name, body ast.Type) ([]*types.Type, *types.Type) {
	c.checkDistinct(params, "type variable")
	vars := c.pushTyvars(params)
	defer c.popTyvars(vars)
	return vars, c.typ(body)
}

func (c *checker) typeFunction(params []ast.Name, body ast.Type) *types.Function {
	return types.NewFunction(c.typeOver(params, body))
}

func (c *checker) scheme(tyvars []ast.Name, body ast.Type) types.Scheme {
	vars, t := c.typeOver(tyvars, body)
	return types.Scheme{Binder: types.NewBinder(vars), Body: t}
}

func (c *checker) typ(t ast.Type) *types.Type {
	switch t := t.(type) {
	case *ast.VarType:
		if v := c.findTyvar(t.Name); v != nil {
			return c.from(v, t.Pos)
		}
		c.Report(diag.Errorf(c.span(t), "unbound type variable %s", t.Text).Help("list it before the type's name, as in `datatype " + t.Text + " t = ...`"))
	case *ast.ConType:
		if c.explaining && c.reportPrefixType(t) {
			break
		}
		args := c.typeList(t.Args)
		named := c.lookupType(t.Tycon)
		if named == nil {
			break
		}
		if arity := named.Function.Arity(); arity == len(args) {
			return c.namedType(t, named, args)
		} else if !named.Function.IsInvalid() {
			d := diag.Errorf(c.span(t), "type %s takes %s, but is given %d", t.Tycon, modules.Count(arity, "argument"), len(args))
			if arity == 1 && len(args) == 0 {
				d = d.Help("the argument goes first, as in `int " + t.Tycon.String() + "`")
			}
			c.Report(d)
		}
	case *ast.TupleType:
		return c.from(c.store.Tuple(c.typeList(t.Elements)), t.Pos)
	case *ast.ArrowType:
		return c.from(c.store.Arrow(c.typ(t.From), c.typ(t.To)), t.Pos)
	case *ast.RecordType:
		labels, order := sortFields(c, t.Fields)
		fields := c.store.Slice(len(order))
		for i, written := range order {
			fields[i] = c.typ(t.Fields[written].Value)
		}
		return c.from(c.store.Record(labels, fields), t.Pos)
	}
	return c.store.Invalid
}

// namedType applies a type's name, which messages will show as it is written here.
func (c *checker) namedType(written *ast.ConType, named *modules.Type, args []*types.Type) *types.Type {
	t := c.store.Apply(named.Function, args)
	if !c.explaining {
		return t
	}
	var alias *types.Alias
	if tc := named.Function.Tycon(); named.Span.File != nil && (tc == nil || tc.Span != named.Span) {
		alias = &types.Alias{Name: written.Tycon.String(), Prefix: c.site.Prefix, Declared: named.Span, Args: args}
	}
	return c.store.From(t, c.span(written), alias)
}

func (c *checker) typeList(list []ast.Type) []*types.Type {
	elaborated := c.store.Slice(len(list))
	for i, t := range list {
		elaborated[i] = c.typ(t)
	}
	return elaborated
}

// sortFields gives a record's labels in order, and where each is written. It reports and drops repeats.
func sortFields[T ast.Node](c *checker, fields []ast.Field[T]) (labels []string, order []int) {
	written := make([]int, len(fields))
	for i := range written {
		written[i] = i
	}
	slices.SortStableFunc(written, func(a, b int) int { return types.CompareLabels(fields[a].Label.Text, fields[b].Label.Text) })
	labels, order = make([]string, 0, len(fields)), written[:0]
	for _, i := range written {
		if label := fields[i].Label; len(labels) > 0 && labels[len(labels)-1] == label.Text {
			c.errorf(label, "label %s occurs twice", label.Text)
		} else {
			labels, order = append(labels, label.Text), append(order, i)
		}
	}
	return labels, order
}
