package check

import (
	"slices"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/symbol"
	"basalt/elaborate/types"
	"basalt/internal/diag"
	"basalt/internal/source"
)

// typeItem declares and binds some types, which may mention each other.
func (c *checker) typeItem(item *ast.TypeItem) []*env.TypeDecl {
	decls := c.declareTypes(item.Decls, !item.NonRec)
	for _, decl := range slices.Backward(decls) { // of two constructors or fields with one name, the first is meant
		decl.Tycon.Distinct = decl.Kind == env.Abstract && decl.Manifest == nil
		c.scope.Bind(decl)
	}
	return decls
}

// withTypeDecl gives the declaration of a with constraint.
func (c *checker) withTypeDecl(syntax *ast.TypeDecl) *env.TypeDecl {
	return c.declareTypes([]*ast.TypeDecl{syntax}, false)[0]
}

func (c *checker) declareTypes(list []*ast.TypeDecl, recursive bool) []*env.TypeDecl {
	defer c.endPhrase(c.beginPhrase(list[0].Span))
	defer c.scope.Restore(c.scope.Mark())
	decls, names := make([]*env.TypeDecl, len(list)), nameSet{}
	for i, syntax := range list {
		c.distinct(names, syntax.Name, "type")
		decls[i] = c.world.NewType(env.NewMember(syntax.Name.Symbol, syntax.Name.Span), len(syntax.Params))
		decls[i].Nominal = syntax.Kind != ast.AbstractKind
		if recursive {
			c.scope.Bind(decls[i])
		}
	}
	manifests := make([]*types.Type, len(list))
	for i, syntax := range list {
		manifests[i] = c.defineType(decls[i], syntax, decls)
	}
	for i, decl := range decls {
		decl.Manifest = manifests[i]
	}
	if !c.failed() {
		c.checkTypeGroup(decls, list)
	}
	if c.failed() {
		for _, decl := range decls {
			if decl.Manifest != nil {
				decl.Manifest = c.store.Invalid
			}
		}
	}
	return decls
}

// nameSet holds where each of some names is first declared.
type nameSet map[*symbol.Symbol]source.Span

func (c *checker) distinct(names nameSet, name ast.Name, what string) {
	if first, taken := names[name.Symbol]; taken {
		c.fail(diag.Errorf(name.Span, "the %s %s is declared twice", what, name).With(first, "it is first declared here"))
	}
	names[name.Symbol] = name.Span
}

func (tr *translator) parameters(list []ast.TypeParam) []*types.Type {
	params, names := tr.unknowns(len(list)), nameSet{}
	for i, param := range list {
		if param.Name.Symbol != nil {
			tr.distinct(names, param.Name, "type parameter")
			params[i] = tr.variable(param.Name)
		}
	}
	return params
}

// defineType fills in a declaration but for its manifest, which it gives: none may be expanded until all
// in the group are known.
func (c *checker) defineType(decl *env.TypeDecl, syntax *ast.TypeDecl, group []*env.TypeDecl) (manifest *types.Type) {
	tr := c.newTranslator()
	tr.group = group
	decl.Params, decl.Private = tr.parameters(syntax.Params), syntax.Private
	for _, constraint := range syntax.Constraints {
		c.unify(tr.translate(constraint.Left), tr.translate(constraint.Right), constraint.Span, complaint{"this constraint cannot be met", "left", "right"})
	}
	var parts []*types.Type
	if syntax.Manifest != nil {
		manifest = tr.translate(syntax.Manifest)
		if syntax.Private && syntax.Kind == ast.AbstractKind {
			manifest = c.fixPrivateRow(manifest, syntax, decl)
		}
		parts = append(parts, manifest)
	}
	switch syntax.Kind {
	case ast.RecordKind:
		decl.Kind = env.Record
		parts = append(parts, tr.defineFields(decl, syntax.Fields)...)
	case ast.ExtensibleKind:
		decl.Kind = env.Extensible
	case ast.VariantKind:
		decl.Kind = env.Variant
		names := nameSet{}
		for i, constructor := range syntax.Constructors {
			c.distinct(names, constructor.Name, "constructor")
			con := &env.Constructor{Member: env.Member{Name: constructor.Name.Symbol, Span: constructor.Name.Span}, Type: decl, Index: i}
			parts = append(parts, tr.defineConstructor(con, constructor, decl.Params)...)
			decl.Constructors = append(decl.Constructors, con)
		}
	}
	binder := c.closeDeclaration(decl.Params, parts, syntax.Span)
	for _, con := range decl.Constructors {
		if !con.GADT {
			c.finishConstructor(con, binder)
		}
	}
	return manifest
}

// fixPrivateRow makes the row variable of private [> ...] rigid: it is no free variable, but the type itself.
// So is the variant, where an alias puts it inside itself.
func (c *checker) fixPrivateRow(manifest *types.Type, syntax *ast.TypeDecl, decl *env.TypeDecl) *types.Type {
	written := syntax.Manifest
	for alias, ok := written.(*ast.AliasType); ok; alias, ok = written.(*ast.AliasType) {
		written = alias.Type
	}
	variant, ok := written.(*ast.VariantType)
	if manifest = types.Resolve(manifest); !ok || !variant.Open && !variant.Bounded || manifest.Kind != types.Variant {
		return manifest
	}
	row := manifest.Row()
	if !row.IsFlexible() || slices.ContainsFunc(decl.Params, func(param *types.Type) bool { return slices.Contains(types.Unknowns(param), row.More) }) {
		c.failf(written.Where(), "this private row has no row variable of its own")
		return manifest
	}
	row.More.Kind = types.Var
	u := c.store.NewSubstitution(nil)
	u.Node = func(t *types.Type) *types.Type {
		if t == manifest {
			return c.con(decl, decl.Params...)
		}
		return nil
	}
	for i := range row.Tags {
		row.Tags[i].Args = u.Types(row.Tags[i].Args)
	}
	return c.store.NewVariant(row)
}

// closeDeclaration generalizes the variables of the parameters, and checks that the parts have no others.
func (c *checker) closeDeclaration(params, parts []*types.Type, at source.Span) *types.Binder {
	binder := c.solver.Generalize(c.phrase.start, params...)
	for _, part := range parts {
		if unknowns := types.Unknowns(part); len(unknowns) > 0 {
			d := diag.Errorf(at, "this declaration has a type variable that is not one of its parameters")
			if name := unknowns[0].VarName(); name != "" {
				d = diag.Errorf(at, "the type variable '%s is not a parameter of this declaration", name)
			}
			c.fail(d.Detail("it is in %s", c.typeText(part)))
			c.store.Invalidate(part)
		}
	}
	return binder
}

// defineFields gives a record its fields, and gives their types.
func (tr *translator) defineFields(decl *env.TypeDecl, list []*ast.FieldDecl) (parts []*types.Type) {
	names := nameSet{}
	for i, syntax := range list {
		tr.distinct(names, syntax.Name, "field")
		field := &env.Field{Member: env.Member{Name: syntax.Name.Symbol, Span: syntax.Name.Span}, Record: decl, Index: i, Mutable: syntax.Mutable}
		field.Vars, field.Type = tr.polymorphic(syntax.Type)
		decl.Fields, parts = append(decl.Fields, field), append(parts, field.Type)
	}
	return parts
}

// defineConstructor fills in a constructor. Unless it is a GADT's, which has its own variables, it gives the
// types in it, and must be finished once those are closed.
func (tr *translator) defineConstructor(con *env.Constructor, syntax *ast.ConstructorDecl, params []*types.Type) []*types.Type {
	if syntax.Result == nil {
		con.Result = tr.con(con.Type, params...)
		return tr.defineArguments(con, syntax)
	}
	own := tr.newTranslator()
	own.group, con.GADT = tr.group, true
	var parts []*types.Type
	own.quantified(syntax.Vars, func() []*types.Type {
		parts = own.defineArguments(con, syntax)
		con.Result = own.translate(syntax.Result)
		return nil
	})
	if result := types.Resolve(con.Result); result.Tycon != con.Type.Tycon {
		if result.Kind != types.Invalid {
			tr.failf(syntax.Result.Where(), "the constructor %s must make the type %s, not %s", syntax.Name, con.Type.Name, tr.typeText(result))
		}
		con.Result = tr.con(con.Type, tr.unknowns(len(params))...)
	}
	for name, v := range own.vars {
		if v != nil && len(syntax.Vars) > 0 && types.Resolve(v).Kind == types.Unknown {
			tr.failf(syntax.Span, "the type variable '%s is not among those that %s lists", name, syntax.Name)
		}
	}
	binder := tr.solver.Generalize(tr.phrase.start, append(parts, con.Result)...)
	if binder != nil && con.Inline != nil {
		for _, field := range con.Inline.Fields {
			binder.Vars = slices.DeleteFunc(binder.Vars, func(v *types.Type) bool { return slices.Contains(field.Vars, v) })
		}
		binder = types.NewBinder(binder.Vars)
	}
	tr.finishConstructor(con, binder)
	return nil
}

func (tr *translator) defineArguments(con *env.Constructor, syntax *ast.ConstructorDecl) []*types.Type {
	if len(syntax.Fields) == 0 {
		con.Args = tr.translateAll(syntax.Args)
		return slices.Clip(con.Args)
	}
	con.Inline = tr.world.NewType(env.NewMember(con.Name, con.Span), 0)
	con.Inline.Kind, con.Inline.Nominal, con.Inline.InlineOf = env.Record, true, con
	con.Inline.Tycon.Time, con.Inline.Private = tr.phrase.start, con.Private || !con.IsExtension() && con.Type.Private
	return tr.defineFields(con.Inline, syntax.Fields)
}

func (c *checker) finishConstructor(con *env.Constructor, binder *types.Binder) {
	if con.Binder = binder; con.Inline == nil {
		return
	}
	if binder != nil {
		con.Inline.Params, con.Inline.Tycon.Arity = binder.Vars, len(binder.Vars)
	}
	con.Args = []*types.Type{c.con(con.Inline, con.Inline.Params...)}
}

// mayBeSameType reports whether two variants or records are so alike that one may be a re-export of the other.
func mayBeSameType(a, b *types.Tycon) bool {
	x, y := env.DeclOf(a), env.DeclOf(b)
	if x == nil || y == nil {
		return true
	}
	return x.Kind == y.Kind && x.Kind != env.Abstract &&
		slices.EqualFunc(x.Constructors, y.Constructors, func(p, q *env.Constructor) bool { return p.Name == q.Name && len(p.Args) == len(q.Args) }) &&
		slices.EqualFunc(x.Fields, y.Fields, func(p, q *env.Field) bool { return p.Name == q.Name && p.Mutable == q.Mutable })
}
