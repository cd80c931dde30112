package check

import (
	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/ocaml/typed"
	"basalt/elaborate/types"
	"basalt/internal/diag"
)

// exceptionDecl declares and binds an exception.
func (c *checker) exceptionDecl(syntax *ast.ConstructorDecl) *env.Constructor {
	defer c.endPhrase(c.beginPhrase(syntax.Span))
	con := c.extension(c.world.Exn, &ast.ExtensionItem{}, syntax)
	c.scope.Bind(con)
	return con
}

// extensionItem declares and binds constructors of an extensible type.
func (c *checker) extensionItem(item *ast.ExtensionItem) (cons []*env.Constructor) {
	defer c.endPhrase(c.beginPhrase(item.Span))
	decl := c.lookupType(item.Name)
	switch {
	case decl == nil:
		return nil
	case decl.Kind != env.Extensible:
		c.fail(diag.Errorf(item.Name.Span, "the type %s is not extensible", item.Name).With(decl.Span, "it is not declared with `= ..`"))
		return nil
	case len(item.Params) != decl.Tycon.Arity:
		c.failf(item.Name.Span, "the type %s has %s, but this gives it %d", item.Name, counted(decl.Tycon.Arity, "parameter"), len(item.Params))
		return nil
	}
	names := nameSet{}
	for _, syntax := range item.Constructors {
		c.distinct(names, syntax.Name, "constructor")
		if decl.Private && syntax.Rebind == nil && !c.inSignature {
			c.failf(syntax.Span, "the type %s is private, so it cannot be extended", item.Name)
		}
		cons = append(cons, c.extension(decl, item, syntax))
	}
	for _, con := range cons {
		if !c.failed() {
			c.checkExtensionVariance(con, item)
		}
		c.scope.Bind(con)
	}
	return cons
}

func (c *checker) extension(decl *env.TypeDecl, item *ast.ExtensionItem, syntax *ast.ConstructorDecl) *env.Constructor {
	con := &env.Constructor{Member: env.NewMember(syntax.Name.Symbol, syntax.Name.Span), Type: decl, Index: -1, Private: item.Private}
	tr := c.newTranslator()
	params := tr.parameters(item.Params)
	instance := c.store.NewInstance()
	for i, declared := range instance.Types(decl.Params) {
		c.store.Unify(params[i], declared)
	}
	if syntax.Rebind != nil && c.rebind(con, syntax.Rebind) {
		return con
	}
	if parts := tr.defineConstructor(con, syntax, params); !con.GADT {
		c.finishConstructor(con, c.closeDeclaration(params, parts, syntax.Span))
	}
	return con
}

// rebind makes a constructor another name for an earlier one.
func (c *checker) rebind(con *env.Constructor, name *ast.LongName) bool {
	original := c.chooseConstructor(name, c.store.NewUnknown())
	switch {
	case original == nil:
	case !original.IsExtension() || c.expanded(original.Type) != c.expanded(con.Type):
		c.failf(name.Span, "the constructor %s is of the type %s, not an extension of %s", name, c.typeName(original.Type.Tycon), c.typeName(con.Type.Tycon))
	case original.Private && !con.Private:
		c.failf(name.Span, "the constructor %s is private", name)
	default:
		con.Rebind, con.GADT, con.Inline = original, original.GADT, original.Inline
		con.Binder, con.Args, con.Result = original.Binder, original.Args, original.Result
		if con.Type != original.Type {
			con.Result = c.con(con.Type, types.Resolve(con.Result).Args...)
		}
		return true
	}
	return false
}

func (c *checker) extensionName(e *ast.ExtensionName, expected *types.Type) typed.Expr {
	k := c.chooseConstructor(e.Name, c.store.NewUnknown())
	if k == nil {
		return c.abandon(e, expected)
	}
	if !k.IsExtension() {
		c.fail(diag.Errorf(e.Name.Span, "%s is not a constructor of an extensible type", e.Name))
		return c.abandon(e, expected)
	}
	return &typed.Construct{Node: c.has(e, c.con(c.world.ExtensionConstructor), expected), Constructor: k, Itself: true}
}
