package monomorph

import (
	"slices"

	"basalt/defunctorize/xml"
	"basalt/internal/diag"
	"basalt/internal/limit"
	"basalt/internal/origin"
	"basalt/internal/prim"
	"basalt/monomorph/retype"
)

// Monomorphise gives the SXML of p, which it leaves unchanged. It copies each polymorphic value once
// for each list of types at which the program uses it, and drops those that it never uses.
//
//	val ('a) id = fn x => x            val id: int -> int = fn x => x
//	val a = id [int] 1           =>    val id#2: bool -> bool = fn x => x
//	val b = id [bool] true             val a = id 1
//	                                   val b = id#2 true
//
// It assumes that recursion is monomorphic, so the copies are finite in number.
//
// It gives nil if the program has an error that only shows once types are known; Run says which.
func Monomorphise(p *xml.Program) *xml.Program {
	simple, _ := Run(p)
	return simple
}

// Run is Monomorphise, and also reports each type that the program marshals but that cannot be,
// and growth past the limits.
func Run(p *xml.Program) (*xml.Program, []diag.Diagnostic) {
	types := newInstantiator(p)
	types.target.Limits = p.Limits
	m := &monomorphiser{
		Builder:    xml.Builder{Program: types.target},
		source:     p,
		types:      types,
		values:     make([]value, len(p.Vars)),
		exceptions: make([]exception, len(p.Exns)),
		firstRerun: firstRerun(p),
		copies:     make([]int32, len(p.Origins.All())),
	}
	types.refuse = m.refuse
	tooLarge := limit.Catch(func() {
		top := xml.Exp{Decs: p.Decs, Result: p.Uncaught}
		m.exp(&top)
		if m.Decs, m.Uncaught = top.Decs, top.Result; m.refuses {
			m.reportRefusals()
		}
		if len(m.diagnostics) == 0 {
			m.finish()
		}
	})
	if diagnostics := append(m.diagnostics, tooLarge...); len(diagnostics) > 0 {
		return nil, diagnostics
	}
	return m.Program, nil
}

// finish removes what the copies still have that SXML lacks.
func (m *monomorphiser) finish() {
	if m.faults {
		m.types.declareFaults()
	}
	if m.coerces {
		expandPrimitives(m.Program, m.types, true)
		simplify(m.Program, inlineCoercions)
		retype.Run(m.Program, m.types.declared, m.types.integer(64))
		m.types.adoptTycons()
	}
	if id := m.types.builtins[builtinKey{kind: xml.Any}]; id != 0 { // only what is never built still mentions it
		m.Tycons[id].Kind, m.Tycons[id].Cons = xml.Data, []xml.Con{{Name: "any"}}
	}
	expandPrimitives(m.Program, m.types, false)
	if m.source.KeepsHolders {
		keepHolders(m.Program)
	}
}

type monomorphiser struct {
	xml.Builder // of the target
	source      *xml.Program
	types       *instantiator
	// A declaration's copies are made one after another, so these tables need only hold the present one.
	values      []value     // by source variable
	exceptions  []exception // by source exception
	lambdas     int         // how many enclose the code being copied
	firstRerun  xml.Dec     // of the top level
	reruns      bool        // whether that has been reached
	site        *site       // for which the polymorphic code at hand is being copied
	latest      origin.ID   // of the last step that was copied
	copies      []int32     // of each origin
	coerces     bool        // retype is needed
	refuses     bool        // there is a prim.Refuse
	faults      bool        // generated code may raise
	diagnostics []diag.Diagnostic
}

// value is what a source variable stands for: a target variable, or a member of a template.
type value struct {
	copy     xml.VarID
	member   int32
	template *template
	site     *site // of the instance that copy belongs to, if this variable was the first to ask for it
}

// template is a PolyVal or a Fun, which is copied only when its uses are known.
type template struct {
	dec       xml.Dec
	at        int // how many of the other copied declarations go before its copies
	instances []*instance
	byArgs    map[string]*instance
	current   *instance // the one being copied, to which recursive calls go
}

// instance is a template at some types.
type instance struct {
	substitution
	site    site
	group                 // the wanted members, in the order in which they were asked for
	wanted  []int32       // the same, as members of the template
	indices map[int32]int // the inverse of wanted, but for its first
}

// substitution gives target types for some type variables. Any other is free.
type substitution struct {
	tyvars []xml.TyvarID
	args   []xml.TypeID
}

// exp replaces a source expression by its copy.
func (m *monomorphiser) exp(e *xml.Exp) {
	var templates []*template
	copied := m.Block(func() xml.VarID {
		for _, dec := range e.Decs {
			m.reruns = m.reruns || dec == m.firstRerun
			switch dec := dec.(type) {
			case *xml.Val:
				m.val(dec)
			case *xml.PolyVal:
				templates = append(templates, m.declare(dec, []xml.VarID{dec.Var}))
			case *xml.Fun:
				templates = append(templates, m.declare(dec, dec.Vars))
			case *xml.Exception:
				m.declareException(dec.Exn)
			}
		}
		result := e.Result
		if result != 0 {
			m.use(&result)
		}
		return result
	})
	if len(templates) > 0 {
		copied.Decs = m.insertInstances(copied.Decs, templates)
	}
	*e = copied
}

func (m *monomorphiser) declare(dec xml.Dec, vars []xml.VarID) *template {
	t := &template{dec: dec, at: len(m.Code)}
	for i, v := range vars {
		m.values[v] = value{template: t, member: int32(i)}
	}
	return t
}

// insertInstances goes from the last template to the first, since copying one may ask for instances of earlier ones.
func (m *monomorphiser) insertInstances(decs []xml.Dec, templates []*template) []xml.Dec {
	copies := make([][]xml.Dec, len(templates))
	for i, t := range slices.Backward(templates) {
		for _, t.current = range t.instances {
			m.types.with(t.current.tyvars, t.current.args, func() { copies[i] = append(copies[i], m.instantiate(t)...) })
		}
	}
	merged := make([]xml.Dec, 0, len(decs)+len(templates))
	done := 0
	for i, t := range templates {
		merged = append(append(merged, decs[done:t.at]...), copies[i]...)
		done = t.at
	}
	return append(merged, decs[done:]...)
}

// instantiate copies the current instance of t.
func (m *monomorphiser) instantiate(t *template) []xml.Dec {
	in := t.current
	if len(in.args) > 0 {
		defer func(outer *site) { m.site = outer }(m.site)
		m.site = &in.site
	}
	if poly, ok := t.dec.(*xml.PolyVal); ok {
		body := poly.Body
		m.exp(&body)
		if tail := body.Tail(); tail != nil {
			tail.Var = in.Vars[0]
			return body.Decs
		}
		return append(body.Decs, &xml.Val{Var: in.Vars[0], Rhs: &xml.Instance{Var: body.Result}})
	}
	for i := 0; i < len(in.wanted); i++ { // copying a member may want more
		lambda := m.rhs(t.dec.(*xml.Fun).Lambdas[in.wanted[i]])
		in.Lambdas = append(in.Lambdas, lambda.(*xml.Lambda))
	}
	return in.split()
}

// substitution gives what a use of a member at some target types says of the template's type variables.
// The members of a group may list different ones, so theirs are sorted and leave free ones out: then equal meanings look equal.
func (m *monomorphiser) substitution(of value, args []xml.TypeID) substitution {
	fun, isFun := of.template.dec.(*xml.Fun)
	if !isFun {
		return substitution{of.template.dec.(*xml.PolyVal).Tyvars, args}
	} else if fun.Own == nil {
		return substitution{fun.Tyvars, args}
	}
	var s substitution
	for i, tyvar := range fun.Own[of.member] {
		if args[i] != m.types.free {
			at, _ := slices.BinarySearch(s.tyvars, tyvar)
			s.tyvars, s.args = slices.Insert(s.tyvars, at, tyvar), slices.Insert(s.args, at, args[i])
		}
	}
	return s
}

// instance finds or adds an instance of t.
func (t *template) instance(s substitution) *instance {
	if len(t.instances) > 0 && slices.Equal(t.instances[0].args, s.args) && slices.Equal(t.instances[0].tyvars, s.tyvars) {
		return t.instances[0]
	}
	key := ""
	if len(t.instances) > 0 {
		key = idsKey(s.tyvars) + idsKey(s.args)
		if known := t.byArgs[key]; known != nil {
			return known
		}
		if t.byArgs == nil {
			t.byArgs = map[string]*instance{}
		}
	}
	added := &instance{substitution: s}
	if t.byArgs != nil {
		t.byArgs[key] = added
	}
	t.instances = append(t.instances, added)
	return added
}

// want gives the index in the group of a member of the template, which it adds if that is new.
func (in *instance) want(member int32) int {
	if len(in.wanted) == 0 {
		in.wanted = append(in.wanted, member)
	}
	index, known := in.indices[member]
	if !known && member != in.wanted[0] {
		if in.indices == nil {
			in.indices = map[int32]int{}
		}
		index, in.wanted = len(in.wanted), append(in.wanted, member)
		in.indices[member] = index
	}
	return index
}

// lookup gives the copy of v at args, which are source types. The source type of that use is t.
func (m *monomorphiser) lookup(v xml.VarID, args []xml.TypeID, t xml.TypeID) xml.VarID {
	bound := m.values[v]
	if bound.template == nil {
		return bound.copy
	}
	in := bound.template.current
	if in == nil {
		in = bound.template.instance(m.substitution(bound, m.types.all(args)))
	}
	index := in.want(bound.member)
	if index == len(in.Vars) {
		in.Vars = append(in.Vars, m.NewVar(m.source.Vars[v].Name, m.types.of(t)))
	}
	if in == bound.template.current {
		in.use(index)
	}
	return in.Vars[index]
}

func (m *monomorphiser) use(v *xml.VarID) { *v = m.lookup(*v, nil, m.source.TypeOf(*v)) }

func (m *monomorphiser) bind(v *xml.VarID) {
	original := m.source.Vars[*v]
	m.values[*v] = value{copy: m.NewVar(original.Name, m.types.of(original.Type))}
	*v = m.values[*v].copy
}

func (m *monomorphiser) instanceValue(use *xml.Instance, t xml.TypeID) value {
	of := m.values[use.Var].template
	if of == nil {
		return m.values[use.Var]
	}
	before := len(of.instances)
	found := value{copy: m.lookup(use.Var, use.TypeArgs, t)}
	if len(of.instances) > before {
		found.site = &of.instances[before].site
		found.site.within = m.site
	}
	return found
}

func (m *monomorphiser) val(val *xml.Val) {
	m.count(val)
	if use, ok := val.Rhs.(*xml.Instance); ok {
		m.values[val.Var] = m.instanceValue(use, m.source.TypeOf(val.Var))
		return
	}
	if call, ok := val.Rhs.(*xml.App); ok {
		for _, operand := range [...]xml.VarID{call.Func, call.Arg} {
			if s := m.values[operand].site; s != nil && s.origin == 0 {
				s.origin = val.Origin
			}
		}
	}
	copied := &xml.Val{Var: val.Var, Rhs: m.rhs(val.Rhs), Origin: val.Origin}
	if step, ok := copied.Rhs.(*xml.Prim); ok && step.Op == prim.Coerce && m.TypeOf(step.Args[0]) == m.types.of(m.source.TypeOf(val.Var)) {
		m.values[val.Var] = value{copy: step.Args[0]}
		return
	}
	m.bind(&copied.Var)
	m.fitConstructors(copied)
	m.Code = append(m.Code, copied)
}

func (m *monomorphiser) rhs(rhs xml.Rhs) xml.Rhs {
	if _, ok := rhs.(*xml.Lambda); ok {
		m.lambdas++
		defer func() { m.lambdas-- }()
	}
	rhs = xml.Clone(rhs)
	xml.Operands(rhs, m.use)
	xml.Binders(rhs, m.bind)
	xml.Children(rhs, m.exp)
	return rhs
}

// fitConstructors renumbers the exceptions that a copied step names, and asks for the fields of its constructors.
func (m *monomorphiser) fitConstructors(val *xml.Val) {
	switch rhs := val.Rhs.(type) {
	case *xml.Construct:
		if identity := m.constructor(m.TypeOf(val.Var), &rhs.Con); identity != 0 {
			rhs.Fields = append(rhs.Fields, identity)
		}
	case *xml.GetField:
		m.constructor(m.TypeOf(rhs.Object), &rhs.Con)
	case *xml.SetField:
		m.constructor(m.TypeOf(rhs.Object), &rhs.Con)
	case *xml.Case:
		if m.isExn(m.TypeOf(rhs.Test)) {
			val.Rhs = m.exceptionCase(rhs, m.TypeOf(val.Var))
		}
	case *xml.Prim:
		switch rhs.Op {
		case prim.Marshal:
			m.requireMarshallable(m.TypeOf(rhs.Args[0]))
			m.faults = m.faults || m.source.MarshalsByValue
		case prim.Unmarshal:
			m.requireMarshallable(m.TypeOf(val.Var))
		case prim.Refuse:
			m.refuses = true
		case prim.Coerce, prim.FieldOf:
			m.coerces, m.faults = true, true
		case prim.Compare, prim.PartialEq, prim.PartialNe, prim.PartialLt, prim.PartialLe, prim.PartialGt, prim.PartialGe:
			m.faults = true
		}
		if rhs.Op == prim.Coerce {
			return
		}
		m.types.needAllFields(m.TypeOf(val.Var))
		for _, arg := range rhs.Args {
			m.types.needAllFields(m.TypeOf(arg))
		}
	}
}

// constructor makes con a usable constructor of the target type t. For a generative exception it gives the identity.
func (m *monomorphiser) constructor(t xml.TypeID, con *int) xml.VarID {
	if !m.isExn(t) {
		m.types.needFields(t, *con)
		return 0
	}
	exn := m.exceptions[*con]
	*con = exn.con
	return exn.identity
}
