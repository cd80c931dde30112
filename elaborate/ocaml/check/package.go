package check

import (
	"slices"
	"strings"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/ocaml/typed"
	"basalt/elaborate/symbol"
	"basalt/elaborate/types"
	"basalt/internal/diag"
	"basalt/internal/source"
)

// packageType translates (module S with type ...).
func (c *checker) packageType(tree *ast.PackageType, translate func(ast.Type) *types.Type) *types.Type {
	decl, errors := c.lookupModuleType(tree.Name), c.errors
	constraints := slices.Clone(tree.Constraints)
	slices.SortStableFunc(constraints, func(a, b ast.PackageConstraint) int { return strings.Compare(a.Name.String(), b.Name.String()) })
	var names []string
	var args []*types.Type
	valid := decl != nil
	for _, constraint := range constraints {
		name := constraint.Name.String()
		arg := translate(constraint.Type)
		if slices.Contains(names, name) {
			c.errorf(constraint.Name.Span, "the type %s is constrained twice", name)
		} else if decl != nil {
			valid = c.mayConstrainPackage(decl, constraint.Name, arg) && valid
		}
		names, args = append(names, name), append(args, arg)
	}
	if !valid || c.errors > errors {
		return c.store.Invalid
	}
	return c.store.Con(c.world.Package(decl, names).Tycon, args...)
}

func (c *checker) mayConstrainPackage(of *env.ModuleTypeDecl, name *ast.LongName, arg *types.Type) bool {
	d := c.newDraft(&env.Named{Decl: of}, components(name), env.Types, false, name.Span)
	if d == nil {
		return false
	}
	decl := d.item.(*env.TypeDecl)
	switch {
	case len(decl.Params) > 0:
		c.errorf(name.Span, "a package type cannot constrain %s, which has parameters", name)
	case decl.Manifest != nil || decl.Kind != env.Abstract:
		c.report(diag.Errorf(name.Span, "a package type cannot constrain %s, which is not abstract", name).With(decl.Span, "declared here"))
	case decl.Immediacy > c.immediacyOf(arg):
		c.errorf(name.Span, "the type %s must be immediate, and %s is not known to be", name, c.typeText(arg))
	default:
		return true
	}
	return false
}

// packageSignature gives the module type of an expanded package type.
func (c *checker) packageSignature(t *types.Type) env.ModuleType {
	decl := env.DeclOf(t.Tycon)
	var result env.ModuleType = &env.Named{Decl: decl.PackageOf}
	for i, name := range decl.Package.Names {
		var path []*symbol.Symbol
		for step := range strings.SplitSeq(name, ".") {
			path = append(path, c.symbols.Intern(step))
		}
		if d := c.newDraft(result, path, env.Types, false, source.Span{}); d != nil {
			d.item.(*env.TypeDecl).Manifest = t.Args[i]
			result = c.result(d)
		}
	}
	return result
}

// requirePackage gives the module type of what must be a package type, or Invalid. With known, its
// constraints must have no unknowns.
func (c *checker) requirePackage(given *types.Type, at source.Span, known bool) env.ModuleType {
	switch t := c.store.Expand(given); {
	case t.Kind == types.Invalid:
	case t.Kind == types.Unknown:
		c.report(diag.Errorf(at, "the signature of this packed module cannot be inferred").Help("give it, as in `(module M : S)` or `(val m : S)`"))
		c.store.Invalidate(t)
	case t.Kind != types.Con || t.Tycon.Decl().Package == nil:
		c.errorf(at, "this is a packed module where the type is %s", c.typeText(given))
	case known && types.Unknowns(t) != nil:
		c.report(diag.Errorf(at, "the type of this packed module has variables: %s", c.typeText(t)).
			Help("name them with `(type a)`, and write `a` in place of `'a`"))
	default:
		return c.packageSignature(t)
	}
	return env.Invalid{}
}

// pack checks (module expr) at an expected type. The result is expr constrained by the package's signature.
func (c *checker) pack(expr ast.ModuleExpr, expected *types.Type) (typed.ModuleExpr, env.ModuleType) {
	defer c.setApplicative(false)()
	signature := c.requirePackage(expected, expr.Where(), false)
	c.store.Tick()
	body := c.moduleExpr(expr)
	c.require(c.moduleOf(body), signature, diag.Errorf(headOf(expr), "the module does not match its package type"))
	return &typed.ModuleConstraint{ModuleNode: moduleNode(expr.Where(), signature), Body: body}, signature
}

func (c *checker) unpack(tree *ast.Unpack) typed.ModuleExpr {
	errors, expr := c.errors, c.unpackedExpr(tree.Expr)
	if c.errors > errors {
		c.store.Invalidate(expr.Base().Type)
	}
	t := c.requirePackage(expr.Base().Type, tree.Expr.Where(), true)
	c.requireNoFreshTypes(t, tree.Span)
	return &typed.Unpack{ModuleNode: moduleNode(tree.Span, t), Expr: expr}
}

// unpacking is a module that patterns name. There are several if they are alternatives.
type unpacking struct {
	name     ast.Name
	patterns []*typed.UnpackPat
}

// unpackPattern checks (module name). Until unpackModules, the name is a variable that no program can mention.
func (c *checker) unpackPattern(name ast.Name, here typed.Node, s *patternState) typed.Pattern {
	if name.Symbol == nil {
		if c.store.Expand(here.Type).Kind != types.Unknown {
			c.requirePackage(here.Type, name.Span, false)
		}
		return &typed.AnyPat{Node: here}
	}
	c.bindVariable(name, types.Scheme{Body: here.Type}, s)
	at := slices.IndexFunc(s.unpacked, func(u *unpacking) bool { return u.name.Symbol == name.Symbol })
	if at < 0 {
		at, s.unpacked = len(s.unpacked), append(s.unpacked, &unpacking{name: name})
	}
	result := &typed.UnpackPat{Node: here}
	s.unpacked[at].patterns = append(s.unpacked[at].patterns, result)
	return result
}

// unpackModules makes the modules of some patterns, once all is known of their types.
func (c *checker) unpackModules(s *patternState) {
	for _, u := range s.unpacked {
		signature := c.requirePackage(u.patterns[0].Type, u.name.Span, true)
		c.store.Tick()
		module := c.world.NewModule(newMember(u.name), signature)
		for _, p := range u.patterns {
			p.Module = module
		}
		s.items = append(s.items, module)
	}
}

// packages answers unification's questions about package types.
type packages struct {
	checker *checker
	same    map[[2]*types.Tycon]bool
}

func (p *packages) SamePackage(a, b *types.Tycon) bool {
	pair := [2]*types.Tycon{a, b}
	if same, known := p.same[pair]; known {
		return same
	}
	if p.same == nil {
		p.same = map[[2]*types.Tycon]bool{}
	}
	p.same[pair] = true // recursive modules can make a signature mention its own package
	p.same[pair] = p.checker.inequivalence(&env.Named{Decl: env.DeclOf(a).PackageOf}, &env.Named{Decl: env.DeclOf(b).PackageOf}) == ""
	return p.same[pair]
}

// SubPackage allows only coercions that forget types, as the packed module is not copied.
func (p *packages) SubPackage(from, to *types.Type) bool {
	c := p.checker
	c.store.Tick()
	m := &matcher{checker: c, comparesLayouts: true}
	m.module(c.anonymous(c.packageSignature(from)), c.packageSignature(to), source.Span{})
	return len(m.faults) == 0 && !m.reshaped
}
