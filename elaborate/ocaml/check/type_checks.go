package check

import (
	"slices"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/types"
	"basalt/internal/diag"
	"basalt/internal/source"
)

// checkTypeGroup checks declarations that are complete but for their variance, and works that out.
func (c *checker) checkTypeGroup(decls []*env.TypeDecl, list []*ast.TypeDecl) {
	if !c.checkWellFounded(decls) {
		return
	}
	for _, check := range c.phrase.later {
		check()
	}
	members := make(map[*types.Tycon]bool, len(decls))
	for _, decl := range decls {
		members[decl.Tycon] = true
	}
	for _, decl := range decls {
		c.checkRegular(decl, members)
	}
	if c.failed() {
		return
	}
	if slices.ContainsFunc(decls, func(decl *env.TypeDecl) bool { return decl.IsConstrained() }) {
		for _, decl := range decls {
			c.checkConstraints(decl, members)
		}
	}
	c.inferVariance(decls, list)
	for i, decl := range decls {
		c.checkUnboxed(decl, list[i])
	}
	for i, decl := range decls {
		c.checkImmediacy(decl, list[i])
		c.checkReexport(decl, list[i].Span)
	}
}

// argumentTypes gives the types that a constructor holds, which are its fields' if it has an inline record.
func argumentTypes(con *env.Constructor) []*types.Type {
	if con.Inline != nil {
		return writtenTypes(con.Inline)
	}
	return con.Args
}

// writtenTypes gives all the types in a declaration.
func writtenTypes(decl *env.TypeDecl) (all []*types.Type) {
	if decl.Manifest != nil {
		all = append(all, decl.Manifest)
	}
	for _, field := range decl.Fields {
		all = append(all, field.Type)
	}
	for _, con := range decl.Constructors {
		if all = append(all, argumentTypes(con)...); con.GADT {
			all = append(all, con.Result)
		}
	}
	return all
}

// checkWellFounded rejects an abbreviation that is inside its own expansion, unless a polymorphic variant is
// between them. It makes such a one Invalid, and reports whether there was none.
func (c *checker) checkWellFounded(decls []*env.TypeDecl) bool {
	// exposed holds the variables that an abbreviation has outside its variants. It is nil while being found.
	exposed := map[*types.Tycon]map[*types.Type]bool{}
	var cyclic *types.Tycon
	var explore func(tycon *types.Tycon) map[*types.Type]bool
	explore = func(tycon *types.Tycon) map[*types.Type]bool {
		if vars, met := exposed[tycon]; met {
			if vars == nil && cyclic == nil {
				cyclic = tycon
			}
			return vars
		}
		exposed[tycon] = nil
		vars := map[*types.Type]bool{}
		var visit func(t *types.Type) bool
		visit = func(t *types.Type) bool {
			if vars[t] {
				return false
			}
			if vars[t] = true; t.Kind != types.Con || t.Tycon.Decl().Manifest == nil {
				return t.Kind != types.Variant
			}
			if len(t.Args) == 0 && t.Tycon.Time < decls[0].Tycon.Time && !c.program.hasRecursion {
				return false // it is older, so it cannot lead back
			}
			inner, d := explore(t.Tycon), t.Tycon.Decl()
			for i, arg := range t.Args {
				if i >= len(d.Params) || inner[types.Resolve(d.Params[i])] || d.IsConstrained() {
					types.Walk(arg, visit)
				}
			}
			return false
		}
		types.Walk(tycon.Decl().Manifest, visit)
		for _, param := range tycon.Decl().Params {
			// Expansion solves the constraints, so there no variant guards a cycle.
			types.Walk(param, func(t *types.Type) bool {
				if t.Kind == types.Con && t.Tycon.Decl().Manifest != nil {
					explore(t.Tycon)
				}
				return true
			})
		}
		exposed[tycon] = vars
		return vars
	}
	for _, decl := range decls {
		if decl.Manifest == nil || c.store.Invalid == types.Resolve(decl.Manifest) {
			continue
		}
		if explore(decl.Tycon); cyclic != nil || c.isEndless(decl) {
			c.report(diag.Errorf(decl.Span, "the type abbreviation %s is cyclic", decl.Name).
				Help("only a variant, a record or a polymorphic variant may hold itself"))
			if decl.Manifest = c.store.Invalid; cyclic != nil {
				cyclic.Decl().Manifest = c.store.Invalid
			}
			return false
		}
	}
	return true
}

// isEndless finds the cycles that constraints make, by taking a type out of a variant.
func (c *checker) isEndless(decl *env.TypeDecl) bool {
	const patience = 1000
	t := decl.Manifest
	for range patience {
		if t = c.store.ExpandOnce(t); t == nil {
			return false
		}
		if t.Tycon == decl.Tycon {
			return true
		}
	}
	return false
}

// checkRegular rejects an abbreviation that recurs at other arguments, whose expansion would be infinite.
func (c *checker) checkRegular(decl *env.TypeDecl, members map[*types.Tycon]bool) {
	if decl.Manifest == nil || len(decl.Params) == 0 {
		return
	}
	var expanding []*types.Tycon
	var visit func(t *types.Type) bool
	visit = func(t *types.Type) bool {
		switch {
		case t.Kind != types.Con || !members[t.Tycon] || c.failed():
		case t.Tycon == decl.Tycon:
			if !slices.EqualFunc(t.Args, decl.Params, func(arg, param *types.Type) bool { return c.store.Unify(arg, param) == nil }) {
				c.fail(diag.Errorf(decl.Span, "the recursive abbreviation %s is not regular", decl.Name).
					Detail("it is declared as %s, and used within itself at other arguments", c.typeText(c.con(decl, decl.Params...))))
			}
		case t.Tycon.Decl().Manifest != nil && !slices.Contains(expanding, t.Tycon):
			expanding = append(expanding, t.Tycon)
			types.Walk(c.store.At(t.Tycon.Decl(), t.Args, t.Tycon.Decl().Manifest), visit)
			expanding = expanding[:len(expanding)-1]
		}
		return true
	}
	types.Walk(decl.Manifest, visit)
}

// checkConstraints checks the uses of a group's types, whose constraints were not known when they were read.
func (c *checker) checkConstraints(decl *env.TypeDecl, members map[*types.Tycon]bool) {
	for _, part := range append(writtenTypes(decl), decl.Params...) {
		types.Walk(part, func(t *types.Type) bool {
			if t.Kind == types.Con && members[t.Tycon] && t.Tycon.Decl().IsConstrained() {
				instance := c.store.NewInstance()
				params := instance.Types(t.Tycon.Decl().Params)
				for i, param := range params {
					c.unify(param, t.Args[i], decl.Span, wrongType("a use of "+t.Tycon.Name+" in this declaration does not meet its constraint"))
				}
			}
			return true
		})
	}
}

// checkReexport checks type t = M.t = A | B.
func (c *checker) checkReexport(decl *env.TypeDecl, at source.Span) {
	if decl.Kind == env.Abstract || decl.Manifest == nil || c.failed() {
		return
	}
	if reason := c.incoherence(decl); reason != "" {
		c.fail(diag.Errorf(at, "this definition does not match that of %s", c.typeText(decl.Manifest)).Detail("%s", reason))
	}
}

// existentials gives the variables of a constructor that are not in its result.
func existentials(con *env.Constructor) []*types.Type {
	if !con.GADT || con.Binder == nil {
		return nil
	}
	hidden := slices.Clone(con.Binder.Vars)
	types.Walk(con.Result, func(t *types.Type) bool {
		if i := slices.Index(hidden, t); i >= 0 {
			hidden = slices.Delete(hidden, i, i+1)
		}
		return true
	})
	return hidden
}
