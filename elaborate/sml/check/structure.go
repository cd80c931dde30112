package check

import (
	"basalt/elaborate/annotation"
	"basalt/elaborate/coreml"
	"basalt/elaborate/modules"
	"basalt/elaborate/sml/ast"
	"basalt/elaborate/symbol"
	"basalt/elaborate/types"
	"basalt/internal/diag"
)

// moduleDecs elaborates declarations outside any expression. A run of core ones is one phrase for
// the purposes of overloading.
func (c *checker) moduleDecs(decs []ast.Dec) {
	for _, dec := range decs {
		if ast.IsCore(dec) {
			c.coreDec(dec)
			c.settleAt(annotation.Dec)
			continue
		}
		c.settleAt(annotation.Strdec)
		c.moduleDec(dec)
		c.settleAt(annotation.Strdec)
	}
	c.settleAt(annotation.Strdec)
}

func (c *checker) moduleDec(dec ast.Dec) {
	c.blame(dec)
	switch dec := dec.(type) {
	case *ast.LocalDec:
		c.localDec(dec, c.moduleDecs)
	case *ast.StructureDec:
		bindTogether(c, dec.Binds, modules.StructureSpace, func(bind ast.StructureBind) (ast.Name, modules.Binding) {
			if deferred := c.deferredAlias(bind.Body); deferred != nil {
				return bind.Name, deferred
			}
			outer := c.site.Prefix
			c.site.Prefix = within(outer, bind.Name)
			env := c.strExp(bind.Body)
			c.site.Prefix = outer
			return bind.Name, env
		}, c.scope.Mark())
	case *ast.SignatureDec:
		bindTogether(c, dec.Binds, modules.SignatureSpace, func(bind ast.SignatureBind) (ast.Name, modules.Binding) {
			return bind.Name, c.signature(bind.Sig)
		}, c.scope.Mark())
	case *ast.FunctorDec:
		bindTogether(c, dec.Binds, modules.FunctorSpace, func(bind ast.FunctorBind) (ast.Name, modules.Binding) {
			return bind.Name, c.functor(bind)
		}, c.scope.Mark())
	}
}

func (c *checker) strExp(exp ast.StrExp) *modules.Env {
	mark := c.scope.Mark()
	switch exp := exp.(type) {
	case *ast.Ident:
		return c.lookupStructure(exp)
	case *ast.Struct:
		c.moduleDecs(exp.Decs)
		return c.scope.Structure(mark, c.site.Functor)
	case *ast.LetStr:
		defer c.scope.Pop(mark)
		c.moduleDecs(exp.Decs)
		return c.strExp(exp.Body)
	case *ast.Ascription:
		actual, sig := c.strExp(exp.Body), c.signature(exp.Sig)
		c.blame(exp)
		headline := diag.Errorf(c.span(exp), "the structure does not match its signature")
		return c.site.Ascribe(actual, sig, exp.Opaque, host{c, exp.Pos}, headline)
	case *ast.FunctorApp:
		functor, known := c.lookupName(exp.Functor, modules.FunctorSpace).(*modules.Functor)
		if argument := c.strExp(exp.Arg); known {
			c.blame(exp)
			headline := diag.Errorf(c.span(exp), "the argument does not match the parameter of %s", exp.Functor.Text)
			seen, result, dec := c.site.Apply(functor, argument, host{c, exp.Pos}, headline)
			c.forceUsed(seen)
			c.decs = append(c.decs, dec)
			return result
		}
	}
	return modules.Broken()
}

func (c *checker) functor(bind ast.FunctorBind) *modules.Functor {
	c.settle()
	site, decs, mark := c.site, c.decs, c.scope.Mark()
	functor, draft := site.NewFunctor(bind.Name.Text)
	prefix := ""
	if bind.Param.Symbol != nil {
		prefix = within("", bind.Param)
	}
	parameter := functor.Enter(draft.Close(drafter{c, draft}.sigExp(bind.Sig, prefix)))
	if bind.Param.Symbol != nil {
		c.scope.Bind(modules.Name{Symbol: bind.Param.Symbol, Space: modules.StructureSpace}, c.define(bind.Param, modules.StructureSpace, parameter))
	} else {
		c.scope.Open(parameter)
	}
	c.site.Functor, c.site.Prefix, c.decs = functor, within("", bind.Name), nil
	result := c.strExp(bind.Body)
	c.settle()
	c.forceUsed(result)
	c.scope.Pop(mark)
	c.site, c.decs = site, append(decs, functor.Leave(c.decs, result))
	return functor
}

// host serves the matching of a structure, at a place, against a signature.
type host struct {
	*checker
	at ast.Pos
}

func (h host) Instantiate(scheme types.Scheme) (*types.Type, types.Instance) {
	return h.solver.Instantiate(scheme)
}

func (h host) Coerce(name *symbol.Symbol, value *modules.Value, scheme types.Scheme) modules.Ref {
	v := h.builder.NewVar(h.qualify(name.Text), scheme)
	val := &coreml.Val{Pat: typed(h.checker, scheme.Body, &coreml.VarPat{Var: v}), Exp: h.value(value, h.at), Droppable: true}
	h.store.Unify(scheme.Body, h.typeOf(val.Exp))
	h.builder.Bind(&val.Tyvars, scheme.Binder)
	h.decs = append(h.decs, val)
	return h.site.VarRef(v)
}
