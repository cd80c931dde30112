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

// This file has constructors: which one a name means, and the expressions that use them.

// declOf gives the declaration at the head of a type, or nil.
func (c *checker) declOf(t *types.Type) *env.TypeDecl {
	if t = c.store.Expand(t); t.Kind == types.Con {
		return env.DeclOf(t.Tycon)
	}
	return nil
}

// nearestDefinition gives the first declaration with constructors or fields that a type expands to. It must have one.
func (c *checker) nearestDefinition(t *types.Type) *env.TypeDecl {
	for t = types.Resolve(t); ; t = c.store.ExpandOnce(t) {
		if decl := env.DeclOf(t.Tycon); decl != nil && decl.Kind != env.Abstract {
			return decl
		}
	}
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
	k := c.bestConstructor(name, expected)
	if k != nil && k.IsExtension() {
		c.noteNeed(k)
	}
	return k
}

func (c *checker) bestConstructor(name *ast.LongName, expected *types.Type) *env.Constructor {
	found, ok := c.lookupConstructors(name)
	if !ok {
		return nil
	}
	known := c.declOf(expected)
	if known != nil && known.Kind != env.Abstract {
		if i := slices.IndexFunc(found, func(k *env.Constructor) bool { return c.expanded(k.Type) == known }); i >= 0 {
			return found[i]
		}
		if own := c.nearestDefinition(expected).Constructor(name.Symbol); own != nil && name.Prefix == nil {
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
