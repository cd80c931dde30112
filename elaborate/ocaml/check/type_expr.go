package check

import (
	"slices"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/symbol"
	"basalt/elaborate/types"
	"basalt/internal/diag"
)

// translator turns type expressions into types. Each type variable is an unknown.
type translator struct {
	*checker
	vars  map[*symbol.Symbol]*types.Type
	added []*symbol.Symbol // to vars
	group []*env.TypeDecl  // being declared, so their constraints are not known yet
}

// newTranslator starts a scope of type variables.
func (c *checker) newTranslator() *translator {
	return &translator{checker: c, vars: map[*symbol.Symbol]*types.Type{}}
}

// inPhrase runs translate with the type variables of the whole item. One that is new joins those afterwards,
// unless it then stands for a type that cannot leave this place, as in type a. (a list as 'b) -> 'b.
func (c *checker) inPhrase(translate func(*translator)) {
	if c.phrase.vars == nil {
		c.phrase.vars = map[*symbol.Symbol]*types.Type{}
	}
	tr := &translator{checker: c, vars: c.phrase.vars}
	translate(tr)
	for _, name := range tr.added {
		if v := tr.vars[name]; v != nil && (mentionsVar(v) || c.store.Confine(v, c.phrase.named) != nil) {
			delete(tr.vars, name)
		}
	}
}

func mentionsVar(t *types.Type) (found bool) {
	types.Walk(t, func(part *types.Type) bool { found = found || part.Kind == types.Var; return !found })
	return found
}

// annotation gives the type that is written in an expression or a pattern.
func (c *checker) annotation(tree ast.Type) (t *types.Type) {
	c.inPhrase(func(tr *translator) { t = tr.translate(tree) })
	return t
}

// valueScheme gives the type of a val or an external.
func (c *checker) valueScheme(t ast.Type) types.Scheme {
	defer c.endPhrase(c.beginPhrase(t.Where()))
	vars, body := c.newTranslator().polymorphic(t)
	for _, unknown := range types.Unknowns(body) {
		if vars != nil && unknown.VarName() != "" {
			c.failf(t.Where(), "the type variable '%s is not among those that are listed", unknown.VarName())
		}
	}
	if c.failed() {
		return types.Scheme{Body: c.store.Invalid}
	}
	return types.Scheme{Binder: c.solver.Generalize(c.phrase.start, body), Body: body}
}

func (tr *translator) translate(t ast.Type) *types.Type {
	switch t := t.(type) {
	case *ast.AnyType:
		return tr.store.NewUnknown()
	case *ast.VarType:
		return tr.variable(t.Name)
	case *ast.ArrowType:
		param := tr.translate(t.Param)
		if t.Label.Optional {
			param = tr.con(tr.world.Option, param)
		}
		return tr.from(tr.store.LabelledArrow(labelOf(t.Label), param, tr.translate(t.Result)), t.Span)
	case *ast.TupleType:
		return tr.from(tr.store.Tuple(tr.translateAll(t.Elems)), t.Span)
	case *ast.ConType:
		return tr.from(tr.applied(t), t.Span)
	case *ast.AliasType:
		alias := tr.variable(t.Name)
		body := tr.translate(t.Type)
		tr.unify(alias, body, t.Span, complaint{"this type cannot be '" + t.Name.String(), "'" + t.Name.String() + " is", "this is"})
		return body
	case *ast.VariantType:
		return tr.variant(t)
	case *ast.PackageType:
		return tr.packageType(t, tr.translate)
	case *ast.OpenType:
		m := tr.lookupStructure(t.Module)
		if m == nil {
			return tr.store.Invalid
		}
		defer tr.scope.Restore(tr.scope.Mark())
		tr.scope.Open(m)
		return tr.translate(t.Type)
	}
	tr.failf(t.Where(), "a polymorphic type is allowed only for a field, or for a variable that let binds")
	return tr.store.Invalid
}

func (tr *translator) translateAll(list []ast.Type) []*types.Type {
	all := tr.store.Slice(len(list))
	for i, t := range list {
		all[i] = tr.translate(t)
	}
	return all
}

func (tr *translator) variable(name ast.Name) *types.Type {
	if name.Symbol.Text[0] == '_' {
		tr.failf(name.Span, "the name of a type variable cannot start with _")
	}
	v := tr.vars[name.Symbol]
	if v == nil {
		v = tr.store.NewUnknownAt(tr.store.Now(), name.Symbol.Text)
		tr.vars[name.Symbol], tr.added = v, append(tr.added, name.Symbol)
	}
	return v
}

func (tr *translator) applied(t *ast.ConType) *types.Type {
	decl := tr.lookupType(t.Name)
	if decl == nil {
		return tr.store.Invalid
	}
	args, arity := tr.translateAll(t.Args), decl.Tycon.Arity
	if len(args) == 1 && arity > 1 {
		if _, isAny := t.Args[0].(*ast.AnyType); isAny {
			args = tr.unknowns(arity)
		}
	}
	if len(args) != arity {
		tr.fail(diag.Errorf(t.Span, "the type %s takes %s, but is given %d", t.Name, counted(arity, "argument"), len(args)).
			With(decl.Span, "it is declared here"))
		return tr.store.Invalid
	}
	if arity > 0 && decl.IsConstrained() && !slices.Contains(tr.group, decl) {
		instance := tr.store.NewInstance()
		for i, param := range instance.Types(decl.Params) {
			meet := func() {
				tr.unify(param, args[i], t.Args[min(i, len(t.Args)-1)].Where(), wrongType("this type does not meet the constraint of "+t.Name.String()))
			}
			if types.Resolve(param).Kind != types.Unknown && tr.mayAbbreviate(args[i]) {
				tr.phrase.later = append(tr.phrase.later, meet)
			} else {
				meet()
			}
		}
	}
	return tr.con(decl, args...)
}

// mayAbbreviate reports whether a type is one of the group whose expansion is not known yet.
func (tr *translator) mayAbbreviate(t *types.Type) bool {
	return slices.ContainsFunc(tr.group, func(decl *env.TypeDecl) bool { return decl.Tycon == types.Resolve(t).Tycon && !decl.Nominal })
}

// polymorphic translates a type that may be 'a 'b. body, and gives its rigid variables too.
func (tr *translator) polymorphic(t ast.Type) (vars []*types.Type, body *types.Type) {
	poly, ok := t.(*ast.PolyType)
	if !ok {
		return nil, tr.translate(t)
	}
	vars = tr.quantified(poly.Vars, func() []*types.Type {
		body = tr.translate(poly.Body)
		return []*types.Type{body}
	})
	return vars, body
}

// quantified runs translate with some names bound, and makes rigid variables of them. They are younger than
// the unknowns in the types that it gives, so none of those can become one.
func (tr *translator) quantified(names []ast.Name, translate func() []*types.Type) (vars []*types.Type) {
	outside := tr.store.Now()
	inside := tr.store.Tick()
	hidden, bound := make([]*types.Type, len(names)), make([]*types.Type, len(names))
	for i, name := range names {
		hidden[i], bound[i] = tr.vars[name.Symbol], tr.store.NewUnknownAt(inside, name.Symbol.Text)
		tr.vars[name.Symbol] = bound[i]
	}
	results := translate()
	for i, name := range slices.Backward(names) {
		tr.vars[name.Symbol] = hidden[i]
	}
	for i, name := range names {
		v := types.Resolve(bound[i])
		if v.Kind == types.Variant {
			v = v.Row().More
		}
		if v.Kind != types.Unknown || v.Made() < inside {
			tr.failf(name.Span, "'%s must stand for any type, but here it is bound to %s", name, tr.typeText(bound[i]))
			continue
		}
		v.Kind = types.Var
		vars = append(vars, v)
	}
	for _, result := range results {
		vars = append(vars, quantifyRows(result, func(t *types.Type) bool { return slices.Contains(vars, t) })...)
		for _, unknown := range types.Unknowns(result) {
			tr.store.Confine(unknown, outside)
		}
	}
	return vars
}

// quantifyRows makes rigid, and gives, the row variable of each variant in t that mentions something bound:
// that variant differs from one instance to the next.
func quantifyRows(t *types.Type, isBound func(*types.Type) bool) (rows []*types.Type) {
	types.Walk(t, func(t *types.Type) bool {
		if t.IsFlexibleVariant() {
			mentions := false
			types.Walk(t, func(part *types.Type) bool { mentions = mentions || isBound(part); return !mentions })
			if more := t.Row().More; mentions {
				more.Kind, rows = types.Var, append(rows, more)
			}
		}
		return !t.IsGround()
	})
	return rows
}

func (tr *translator) variant(t *ast.VariantType) *types.Type {
	row := types.Row{Closed: !t.Open}
	at := map[string]int{}
	add := func(tag types.Tag, field *ast.RowField) {
		tag.Present = !t.Bounded || slices.ContainsFunc(t.Present, func(name ast.Name) bool { return name.Symbol.Text == tag.Name })
		if tag.Present && (len(tag.Args) > 1 || tag.Constant && len(tag.Args) > 0) {
			tr.failf(field.Span, "the tag `%s is present, so it cannot have a conjunction of types", tag.Name)
			tag.Constant, tag.Args = false, tag.Args[:1]
		}
		if i, repeated := at[tag.Name]; !repeated {
			at[tag.Name], row.Tags = len(row.Tags), append(row.Tags, tag)
		} else if earlier := row.Tags[i]; earlier.Constant != tag.Constant || len(earlier.Args) != len(tag.Args) {
			tr.failf(field.Span, "the tag `%s is given twice, with different arguments", tag.Name)
		} else {
			for j, arg := range tag.Args {
				tr.unify(earlier.Args[j], arg, field.Span, complaint{"the tag `" + tag.Name + " is given twice, with different arguments", "first", "then"})
			}
		}
	}
	for _, field := range t.Fields {
		if field.Inherit == nil {
			tr.noteTag(field.Tag.Symbol.Text)
			add(types.Tag{Name: field.Tag.Symbol.Text, Constant: field.Constant, Args: tr.translateAll(field.Args)}, field)
			continue
		}
		for _, tag := range tr.exactTags(tr.translate(field.Inherit), field) {
			add(tag, field)
		}
	}
	for _, name := range t.Present {
		if _, allowed := at[name.Symbol.Text]; !allowed {
			tr.failf(name.Span, "the tag `%s must be present, but is not among those that are allowed", name)
		}
	}
	result := tr.store.NewVariant(row)
	if a, b, found := tr.store.Collision(row); found {
		tr.failf(t.Span, "the tags `%s and `%s have the same hash; rename one", a, b)
	}
	return result
}

// exactTags gives the tags of a type that is included in a variant, or named in a pattern.
func (c *checker) exactTags(t *types.Type, at ast.Syntax) []types.Tag {
	if expanded := c.store.Expand(t); expanded.Kind == types.Variant && expanded.Row().IsExact() {
		return expanded.Row().Tags
	} else if expanded.Kind != types.Invalid {
		c.failf(at.Where(), "the type %s is not an exact polymorphic variant, or not yet known to be one", c.typeText(t))
	}
	return nil
}

// localType declares the a of (type a), which is abstract from a time on.
func (c *checker) localType(name ast.Name, since types.Time) *env.TypeDecl {
	decl := c.world.NewType(env.NewMember(name.Symbol, name.Span), 0)
	decl.Tycon.Local, decl.Tycon.Time = true, since
	c.scope.Bind(decl)
	return decl
}
