package coreml

import (
	"fmt"
	"slices"
)

// fault is the panic by which checking stops.
type fault string

func failf(format string, args ...any) { panic(fault(fmt.Sprintf(format, args...))) }

// Check reports the first fault in the scoping or the types of a program.
func Check(p *Program) (err error) {
	c := &checker{
		Program: p, normalizer: newNormalizer(p), templates: map[TemplateID]*Template{}, free: map[TypeID][]TyvarID{},
		vars: make([]state, len(p.Vars)), cons: make([]state, len(p.Cons)), tyvars: make([]int, p.TyvarLimit),
	}
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case fault:
			err = fmt.Errorf("after %s: %s", p.Vars[c.latest].Name, cause)
		default:
			panic(cause)
		}
	}()
	c.bool, c.exn, c.unit = c.construct(p.Bool, nil, nil), c.construct(p.Exn, nil, nil), c.normal.Intern(Type{Kind: RecordType})
	c.decs(p.Decs)
	c.expect("the handler of uncaught exceptions", c.use(p.Uncaught, nil), c.arrow(c.exn, c.unit))
	for _, tycon := range p.Tycons {
		c.tycon(tycon)
	}
	return nil
}

// state says whether a variable or constructor may be used.
type state uint8

const (
	unbound state = iota
	visible
	recursive // inside its own Fun
	expired
)

type checker struct {
	*Program
	*normalizer
	bool, exn, unit TypeID // normal, as are all types that the checker passes around
	vars, cons      []state
	tyvars          []int    // how many enclosing binders have each
	scope           []*state // what is visible, in order of binding
	templates       map[TemplateID]*Template
	free            map[TypeID][]TyvarID
	latest          VarID // named, to place a fault
}

func (c *checker) bind(s *state, name string) {
	if *s != unbound {
		failf("%q is bound twice", name)
	}
	*s, c.scope = visible, append(c.scope, s)
}

func (c *checker) bindVar(v VarID) {
	if c.bind(&c.vars[v], c.Vars[v].Name); c.Vars[v].Name != "" {
		c.latest = v
	}
}

// scoped runs check, and then ends the scope of what it bound.
func (c *checker) scoped(check func()) {
	mark := len(c.scope)
	check()
	for _, s := range c.scope[mark:] {
		*s = expired
	}
	c.scope = c.scope[:mark]
}

// under runs check with some type variables in scope.
func (c *checker) under(tyvars []TyvarID, check func()) {
	for _, v := range tyvars {
		c.tyvars[v]++
	}
	check()
	for _, v := range tyvars {
		c.tyvars[v]--
	}
}

func (c *checker) freeTyvars(id TypeID) []TyvarID {
	free, known := c.free[id]
	if !known {
		t := c.Types.Get(id)
		if t.Kind == VarType {
			free = append(free, t.Tyvar)
		}
		for _, arg := range t.Args {
			free = append(free, c.freeTyvars(arg)...)
		}
		slices.Sort(free)
		free = slices.Compact(free)
		c.free[id] = free
	}
	return free
}

// typ checks that a type is well scoped, and gives its normal form.
func (c *checker) typ(id TypeID) TypeID {
	if id <= 0 || int(id) >= c.Types.Len() {
		failf("a type is missing")
	}
	c.inScope(c.freeTyvars(id))
	return c.normalize(id, nil)
}

func (c *checker) inScope(tyvars []TyvarID) {
	for _, v := range tyvars {
		if c.tyvars[v] == 0 {
			failf("type variable %d is not in scope", v)
		}
	}
}

func (c *checker) arrow(from, to TypeID) TypeID {
	return c.normal.Intern(Type{Kind: ArrowType, Args: []TypeID{from, to}})
}

func (c *checker) expect(what string, found, wanted TypeID) {
	if found == wanted {
		return
	}
	shown := &Program{Types: c.normal}
	for _, n := range c.nominals {
		shown.Tycons = append(shown.Tycons, c.Tycons[n.tycon])
	}
	w := &printer{Program: shown, tycons: newNamer(), tyvars: map[TyvarID]string{}}
	failf("%s has type %s, not %s", what, w.typ(found), w.typ(wanted))
}

func (c *checker) tycon(tycon Tycon) {
	c.under(tycon.Params, func() {
		if tycon.Kind == Alias {
			c.typ(tycon.Definition)
		}
		for i, id := range tycon.Cons {
			con := c.Cons[id]
			if con.Kind != DataCon || con.Index != i || !slices.Equal(con.Tyvars, tycon.Params) {
				failf("constructor %s does not agree with its datatype", con.Name)
			}
			for _, field := range con.Fields {
				c.typ(field.Type)
			}
		}
	})
}

func (c *checker) decs(decs []Dec) {
	for _, dec := range decs {
		switch dec := dec.(type) {
		case *Val:
			c.val(dec)
		case *Fun:
			c.fun(dec)
		case *Exception:
			con := c.Cons[dec.Con]
			c.bind(&c.cons[dec.Con], con.Name)
			c.expect("exception "+con.Name, c.typ(con.Type), c.exn)
			for _, field := range con.Fields {
				c.typ(field.Type)
			}
		case *Template:
			c.template(dec)
		case *Apply:
			c.apply(dec)
		default:
			failf("a declaration is missing")
		}
	}
}

func (c *checker) val(dec *Val) {
	c.under(dec.Tyvars, func() {
		t := c.exp(dec.Exp)
		if dec.Failure != nil {
			c.exp(dec.Failure)
		}
		c.bindPat(dec.Pat, t, dec.Tyvars)
	})
}

// variable binds a variable, which must have the given type variables and type.
func (c *checker) variable(v VarID, tyvars []TyvarID, t TypeID) {
	if c.bindVar(v); !slices.Equal(c.Vars[v].Tyvars, tyvars) {
		failf("%q does not have the type variables of its declaration", c.Vars[v].Name)
	}
	c.expect("a variable", c.typ(c.Vars[v].Type), t)
}

func (c *checker) fun(dec *Fun) {
	c.under(dec.Tyvars, func() {
		for i, v := range dec.Vars {
			c.inScope(c.Vars[v].Tyvars)
			c.variable(v, c.Vars[v].Tyvars, c.typ(dec.Lambdas[i].Type))
			c.vars[v] = recursive
		}
		for _, lambda := range dec.Lambdas {
			c.exp(lambda)
		}
	})
	for _, v := range dec.Vars {
		c.under(c.Vars[v].Tyvars, func() { c.typ(c.Vars[v].Type) })
		c.vars[v] = visible
	}
}

// use gives the type of a variable at some type arguments.
func (c *checker) use(v VarID, args []TypeID) TypeID {
	tyvars := c.Vars[v].Tyvars
	switch c.vars[v] {
	case visible:
	case recursive:
		tyvars = nil
	default:
		failf("%q is not in scope", c.Vars[v].Name)
	}
	if len(args) != len(tyvars) {
		failf("%q is used with %d type arguments, not %d", c.Vars[v].Name, len(args), len(tyvars))
	}
	return c.substitute(c.normalize(c.Vars[v].Type, nil), tyvars, args)
}

// fields gives the types of the fields of a constructor, as it is in an instance, when it builds a t.
func (c *checker) fields(id ConID, in *instance, t TypeID) []TypeID {
	con := c.Cons[id]
	if in == nil && con.Kind != DataCon && c.cons[id] != visible {
		failf("constructor %s is not in scope", con.Name)
	}
	own, vars := c.normalize(con.Type, in), c.variables(con.Tyvars)
	args, actuals := slices.Clone(vars), c.normal.Get(t).Args
	for i, arg := range c.normal.Get(own).Args {
		if at := slices.Index(vars, arg); at >= 0 && i < len(actuals) {
			args[at] = actuals[i]
		}
	}
	c.expect("constructor "+con.Name, c.substitute(own, con.Tyvars, args), t)
	fields := make([]TypeID, len(con.Fields))
	for i, field := range con.Fields {
		fields[i] = c.substitute(c.normalize(field.Type, in), con.Tyvars, args)
	}
	return fields
}

func (c *checker) template(t *Template) {
	for i, id := range t.Params.Tycons {
		if c.positions[id] = i; c.Tycons[id].Kind != Parameter || c.Tycons[id].Template != t.ID {
			failf("type %s is not a parameter of %s", c.Tycons[id].Name, t.Name)
		}
	}
	c.scoped(func() {
		for _, v := range t.Params.Vars {
			c.bindVar(v)
		}
		for _, con := range t.Params.Cons {
			c.bind(&c.cons[con], c.Cons[con].Name)
		}
		c.decs(t.Body)
	})
	c.templates[t.ID] = t
}

func (c *checker) apply(a *Apply) {
	t, in := c.templates[a.Template], c.instanceOf(a, nil)
	if t == nil {
		failf("the template of %s is not declared", a.Name)
	}
	if len(a.Args.Tycons) != len(t.Params.Tycons) || len(a.Args.Cons) != len(t.Params.Cons) || len(a.Args.Vars) != len(t.Params.Vars) {
		failf("%s does not give %s an actual for each parameter", a.Name, t.Name)
	}
	for _, e := range a.Exports.Tycons {
		c.results[e.Outer] = result{a, e.Inner}
	}
	for i, actual := range a.Args.Tycons {
		if c.under(actual.Params, func() { c.typ(actual.Body) }); len(actual.Params) != len(c.Tycons[t.Params.Tycons[i]].Params) {
			failf("%s gives %s a type of the wrong arity", a.Name, t.Name)
		}
	}
	for i, v := range a.Args.Vars {
		c.sameVar(v, t.Params.Vars[i], in)
	}
	for i, con := range a.Args.Cons {
		c.sameCon(con, t.Params.Cons[i], in)
	}
	for _, e := range a.Exports.Vars {
		if c.bindVar(e.Outer); c.vars[e.Inner] != expired {
			failf("%s exports %q, which %s does not bind", a.Name, c.Vars[e.Inner].Name, t.Name)
		}
		c.sameVar(e.Outer, e.Inner, in)
	}
	for _, e := range a.Exports.Cons {
		c.bind(&c.cons[e.Outer], c.Cons[e.Outer].Name)
		c.sameCon(e.Outer, e.Inner, in)
	}
}

// sameVar checks that a variable in scope has the type that a template's variable has in an instance.
func (c *checker) sameVar(outer, inner VarID, in *instance) {
	v := c.Vars[inner]
	c.expect(c.Vars[outer].Name, c.use(outer, c.variables(v.Tyvars)), c.normalize(v.Type, in))
}

func (c *checker) sameCon(outer, inner ConID, in *instance) {
	t := c.normalize(c.Cons[inner].Type, in)
	if !slices.Equal(c.fields(outer, nil, t), c.fields(inner, in, t)) {
		failf("constructor %s does not have the fields of its counterpart in the template", c.Cons[outer].Name)
	}
}
