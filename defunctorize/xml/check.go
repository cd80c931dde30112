package xml

import (
	"fmt"
	"slices"
)

// Check reports the first way in which p is not well-formed XML: every variable is bound once and
// used in its scope, every step has its variable's type, and every Jump is in tail position.
func Check(p *Program) error { return check(p, false) }

// CheckSimple is Check for SXML, which also has no polymorphism, exception declarations or
// type-directed primitives.
func CheckSimple(p *Program) error { return check(p, true) }

type scopeState uint8

const (
	unbound scopeState = iota
	inScope
	outOfScope
)

type binding struct {
	state  scopeState
	tyvars []TyvarID
	join   *Join // if the variable is its label
	region int   // of a label: the tail region that may jump to it
}

type checker struct {
	*Program
	simple   bool
	vars     []binding
	exns     []scopeState
	scope    []VarID // the variables in scope, innermost last
	regions  int     // how many tail regions there have been; the steps of one share their continuation
	current  *Val
	enums    []bool // by TyconID
	boolType TypeID
	unitType TypeID
}

type violation struct{ error }

func check(p *Program, simple bool) (err error) {
	c := &checker{
		Program: p, simple: simple,
		vars: make([]binding, len(p.Vars)), exns: make([]scopeState, len(p.Exns)), enums: make([]bool, len(p.Tycons)),
		boolType: p.BoolType(), unitType: p.Types.Tuple(),
	}
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case violation:
			err = cause.error
		default:
			panic(cause)
		}
	}()
	c.tycons()
	for _, dec := range p.Decs {
		c.dec(dec, c.newRegion())
	}
	c.current = nil
	if p.Uncaught != 0 {
		c.expect(c.use(p.Uncaught), p.Types.Arrow(p.ExnType(), c.unitType), "the handler of uncaught exceptions")
	}
	return nil
}

func (c *checker) fail(format string, args ...any) {
	err := fmt.Errorf(format, args...)
	if c.current != nil {
		err = fmt.Errorf("in the binding of %s: %w", c.describe(c.current.Var), err)
		if c.current.Origin != 0 {
			err = fmt.Errorf("%s: %w", c.Origins.Get(c.current.Origin).Span, err)
		}
	}
	panic(violation{err})
}

func (c *checker) describe(v VarID) string {
	if v <= 0 || int(v) >= len(c.Vars) {
		return "an invalid variable"
	}
	if name := c.VarNames()[v]; name != "" {
		return name
	}
	return fmt.Sprintf("%q", c.Vars[v].Name)
}

func (c *checker) expect(actual, expected TypeID, what string) {
	if actual != expected {
		c.fail("%s has type %s, not %s", what, c.TypeString(actual), c.TypeString(expected))
	}
}

func (c *checker) newRegion() int {
	c.regions++
	return c.regions
}

func (c *checker) tycons() {
	for id, tycon := range c.Tycons {
		c.enums[id] = tycon.IsEnum()
		if c.simple && (tycon.Kind == Exn || tycon.Kind == Data && len(tycon.Params) > 0) {
			c.fail("type %s is not simple", tycon.Name)
		}
		for _, con := range tycon.Cons {
			for _, field := range con.Fields {
				c.wellFormed(field.Type)
			}
		}
	}
	if !c.enums[c.Bool] || len(c.Tycons[c.Bool].Cons) != 2 {
		c.fail("bool is not a datatype of two constants")
	}
}

func (c *checker) wellFormed(t TypeID) {
	if t <= 0 || int(t) >= c.Types.Len() {
		c.fail("a type is missing")
	}
	if c.simple && !c.Types.IsGround(t) {
		c.fail("type %s is not ground", c.TypeString(t))
	}
	if tycon := c.TyconOf(t); tycon.Kind == Data && len(tycon.Params) != len(c.Types.Get(t).Args) {
		c.fail("type %s has the wrong number of arguments", c.TypeString(t))
	}
}

func (c *checker) bind(v VarID, tyvars []TyvarID) {
	if v <= 0 || int(v) >= len(c.vars) {
		c.fail("an invalid variable is bound")
	}
	if c.vars[v].state != unbound {
		c.fail("%s is bound twice", c.describe(v))
	}
	if c.simple && len(tyvars) > 0 {
		c.fail("%s is polymorphic", c.describe(v))
	}
	c.wellFormed(c.TypeOf(v))
	c.vars[v] = binding{state: inScope, tyvars: tyvars}
	c.scope = append(c.scope, v)
}

// leave ends the scope of the variables bound since the scope had the given depth.
func (c *checker) leave(depth int) {
	for _, v := range c.scope[depth:] {
		c.vars[v].state = outOfScope
	}
	c.scope = c.scope[:depth]
}

func (c *checker) lookup(v VarID) *binding {
	if v <= 0 || int(v) >= len(c.vars) || c.vars[v].state != inScope {
		c.fail("%s is not in scope", c.describe(v))
	}
	return &c.vars[v]
}

// use gives the type of an operand.
func (c *checker) use(v VarID) TypeID { return c.instance(v, nil) }

func (c *checker) instance(v VarID, args []TypeID) TypeID {
	bound := c.lookup(v)
	if bound.join != nil {
		c.fail("label %s is used as a value", c.describe(v))
	}
	if len(bound.tyvars) != len(args) {
		c.fail("%s takes %d type arguments, not %d", c.describe(v), len(bound.tyvars), len(args))
	}
	return c.Types.Substitute(c.TypeOf(v), bound.tyvars, args)
}

// exp checks an expression of type t, with params in scope, whose tail is in the given region.
func (c *checker) exp(e *Exp, t TypeID, region int, params ...VarID) {
	depth, owner, tail := len(c.scope), c.current, e.Tail()
	for _, param := range params {
		c.bind(param, nil)
	}
	for _, dec := range e.Decs {
		if dec == Dec(tail) {
			c.dec(dec, region)
		} else {
			c.dec(dec, c.newRegion())
		}
	}
	c.current = owner
	c.expect(c.use(e.Result), t, "the result")
	c.leave(depth)
	for _, dec := range e.Decs {
		if dec, ok := dec.(*Exception); ok {
			c.exns[dec.Exn] = outOfScope
		}
	}
}

func (c *checker) dec(dec Dec, region int) {
	switch dec := dec.(type) {
	case *Val:
		c.current = dec
		if dec.Var <= 0 || int(dec.Var) >= len(c.vars) {
			c.fail("there is no such variable")
		}
		c.wellFormed(c.TypeOf(dec.Var))
		c.rhs(dec.Rhs, c.TypeOf(dec.Var), region)
		c.bind(dec.Var, nil)
	case *PolyVal:
		c.current = &Val{Var: dec.Var}
		if c.simple {
			c.fail("SXML has no PolyVal")
		}
		c.exp(&dec.Body, c.TypeOf(dec.Var), region)
		c.bind(dec.Var, dec.Tyvars)
	case *Fun:
		c.fun(dec)
	case *Exception:
		if c.simple || dec.Exn <= 0 || int(dec.Exn) >= len(c.exns) || c.exns[dec.Exn] != unbound {
			c.fail("an exception declaration is invalid, repeated or in SXML")
		}
		c.exns[dec.Exn] = inScope
	default:
		c.fail("a declaration is missing")
	}
}

func (c *checker) fun(dec *Fun) {
	if len(dec.Vars) != len(dec.Lambdas) || c.simple && len(dec.Tyvars) > 0 {
		c.fail("a group of functions is polymorphic in SXML, or has not one lambda for each variable")
	}
	for _, v := range dec.Vars {
		c.bind(v, nil)
	}
	for i, lambda := range dec.Lambdas {
		c.current = &Val{Var: dec.Vars[i], Origin: lambda.Origin}
		c.lambda(lambda, c.TypeOf(dec.Vars[i]))
	}
	for i, v := range dec.Vars {
		c.vars[v].tyvars = dec.TyvarsOf(i)
	}
}

func (c *checker) shape(t TypeID, kind TypeKind, what string) []TypeID {
	if c.Types.Get(t).Kind != kind {
		c.fail("%s is not the type of %s", c.TypeString(t), what)
	}
	return c.Types.Get(t).Args
}

func (c *checker) lambda(lambda *Lambda, t TypeID) {
	arrow := c.shape(t, ArrowType, "a function")
	c.exp(&lambda.Body, arrow[1], c.newRegion(), lambda.Param)
	c.expect(c.TypeOf(lambda.Param), arrow[0], "the parameter")
}

func (c *checker) rhs(rhs Rhs, t TypeID, region int) {
	switch rhs := rhs.(type) {
	case *Instance:
		c.expect(c.instance(rhs.Var, rhs.TypeArgs), t, "the instance")
	case *Scalar:
		c.scalar(t, rhs.Bits)
	case *BigInt:
		if c.TyconOf(t).Kind != IntInf || rhs.Value == nil {
			c.fail("a big integer has no value, or type %s", c.TypeString(t))
		}
	case *Bytes:
		element := c.TyconOf(c.element(t))
		if !element.IsWord() && element.Kind != Real || len(rhs.Data)%element.Bytes() != 0 {
			c.fail("%d bytes are not a value of type %s", len(rhs.Data), c.TypeString(t))
		}
	case *Lambda:
		c.lambda(rhs, t)
	case *App:
		arrow := c.shape(c.use(rhs.Func), ArrowType, "a function")
		c.expect(c.use(rhs.Arg), arrow[0], "the argument")
		c.expect(arrow[1], t, "the call")
	case *Record:
		fields := c.shape(t, RecordType, "a record")
		c.operands(rhs.Fields, len(fields), func(i int) TypeID { return fields[i] })
	case *Select:
		fields := c.shape(c.use(rhs.Record), RecordType, "a record")
		c.inRange(rhs.Index, len(fields), "field")
		c.expect(fields[rhs.Index], t, "the field")
	case *MakeVector:
		element := c.element(t)
		c.operands(rhs.Elements, len(rhs.Elements), func(int) TypeID { return element })
	case *Construct:
		c.operands(rhs.Fields, len(c.con(t, rhs.Con).Fields), func(i int) TypeID { return c.FieldType(t, rhs.Con, i) })
	case *GetField:
		c.expect(c.field(rhs.Object, rhs.Con, rhs.Index).Type, t, "the field")
	case *SetField:
		field := c.field(rhs.Object, rhs.Con, rhs.Index)
		if !field.Mutable {
			c.fail("an immutable field is set")
		}
		c.expect(c.use(rhs.Value), field.Type, "the value")
		c.expect(c.unitType, t, "an assignment")
	case *Case:
		c.cases(rhs, t, region)
	case *Join:
		c.join(rhs, t, region)
	case *Jump:
		label := c.lookup(rhs.Label)
		if label.join == nil || label.region != region {
			c.fail("the jump to %s is not in tail position of a join with that label", c.describe(rhs.Label))
		}
		params := label.join.Params
		c.operands(rhs.Args, len(params), func(i int) TypeID { return c.TypeOf(params[i]) })
	case *Raise:
		c.expect(c.use(rhs.Exn), c.ExnType(), "the exception")
	case *Handle:
		c.exp(&rhs.Body, t, c.newRegion())
		c.exp(&rhs.Handler, t, c.newRegion(), rhs.Exn)
		c.expect(c.TypeOf(rhs.Exn), c.ExnType(), "the exception")
	case *Prim:
		if c.simple && rhs.Op.IsTypeDirected() {
			c.fail("SXML has no %s", rhs.Op)
		}
		c.prim(rhs, t)
	default:
		c.fail("the step is missing")
	}
}

func (c *checker) operands(vars []VarID, count int, expected func(int) TypeID) {
	if len(vars) != count {
		c.fail("there are %d operands, not %d", len(vars), count)
	}
	for i, v := range vars {
		c.expect(c.use(v), expected(i), "an operand")
	}
}

func (c *checker) inRange(index, count int, what string) {
	if index < 0 || index >= count {
		c.fail("there is no %s %d", what, index)
	}
}

func (c *checker) scalar(t TypeID, bits uint64) {
	tycon := c.TyconOf(t)
	if !tycon.IsWord() && tycon.Kind != Real || bits>>(8*tycon.Bytes()) != 0 {
		c.fail("%#x is not a value of type %s", bits, c.TypeString(t))
	}
}

func (c *checker) element(vector TypeID) TypeID {
	if c.TyconOf(vector).Kind != Vector {
		c.fail("%s is not the type of a vector", c.TypeString(vector))
	}
	return c.Types.Get(vector).Args[0]
}

func (c *checker) con(t TypeID, con int) *Con {
	cons := c.ConsOf(t)
	c.inRange(con, len(cons), "constructor")
	if c.TyconOf(t).Kind == Exn && c.exns[con] != inScope {
		c.fail("exception %s is not in scope", cons[con].Name)
	}
	return &cons[con]
}

// field gives a field of object, with its type at that of object.
func (c *checker) field(object VarID, con, index int) Field {
	t := c.use(object)
	fields := c.con(t, con).Fields
	c.inRange(index, len(fields), "field")
	return Field{Type: c.FieldType(t, con, index), Mutable: fields[index].Mutable}
}

func (c *checker) cases(rhs *Case, t TypeID, region int) {
	test := c.use(rhs.Test)
	tycon := c.TyconOf(test)
	if !tycon.IsWord() && tycon.Kind != Data && tycon.Kind != Exn {
		c.fail("a case tests a value of type %s", c.TypeString(test))
	}
	keys := make([]uint64, len(rhs.Arms))
	for i, arm := range rhs.Arms {
		if keys[i] = arm.Key; tycon.IsWord() {
			c.scalar(test, arm.Key)
		} else {
			c.con(test, int(arm.Key))
		}
	}
	slices.Sort(keys)
	if tycon.Kind != Exn && len(slices.Compact(keys)) != len(rhs.Arms) {
		c.fail("two arms have one key")
	}
	if len(rhs.Arms) == 0 && rhs.Default == nil {
		c.fail("a case has no arms")
	}
	Children(rhs, func(e *Exp) { c.exp(e, t, region) })
}

func (c *checker) join(rhs *Join, t TypeID, region int) {
	c.exp(&rhs.Target, t, region, rhs.Params...)
	depth := len(c.scope)
	c.bind(rhs.Label, nil)
	c.vars[rhs.Label].join, c.vars[rhs.Label].region = rhs, region
	c.expect(c.TypeOf(rhs.Label), t, "the label")
	c.exp(&rhs.Body, t, region)
	c.leave(depth)
}
