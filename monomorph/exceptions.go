package monomorph

import (
	"slices"

	"basalt/defunctorize/xml"
	"basalt/internal/prim"
)

// exception is a copy of an exception declaration: a constructor of the datatype exn.
//
// A declaration outside every lambda runs at most once, so the constructor alone tells its values from
// all others. One inside a lambda, or that a continuation may run again, makes a new exception each time
// that it runs: it allocates an identity, which its values carry in a last field.
type exception struct {
	con      int
	identity xml.VarID // zero if there is none
}

func (m *monomorphiser) isExn(t xml.TypeID) bool { return m.Types.Get(t).Tycon == m.Exn }

func (m *monomorphiser) declareException(id xml.ExnID) {
	source := m.source.Exns[id]
	con := xml.Con{Name: source.Name, Fields: m.types.fields(source.Fields), Spread: source.Spread, Tag: source.Tag}
	exn := exception{con: len(m.Tycons[m.Exn].Cons)}
	if con.Tag >= 0 {
		con.Tag = int32(exn.con)
	}
	if m.lambdas > 0 || m.reruns {
		exn.identity = m.Emit(m.identityType(), &xml.Construct{Fields: []xml.VarID{m.Emit(m.types.integer(64), &xml.Scalar{})}})
		m.Vars[exn.identity].Name = source.Name
		con.Fields = append(con.Fields, xml.Field{Type: m.identityType()})
	}
	m.Tycons[m.Exn].Cons = append(m.Tycons[m.Exn].Cons, con)
	m.exceptions[id] = exn
}

// identityType gives a type like int ref. It holds zero until prim.ExnNumber is used.
func (m *monomorphiser) identityType() xml.TypeID {
	if m.types.identity == 0 {
		con := xml.Con{Name: "Identity", Fields: []xml.Field{{Type: m.types.integer(64), Mutable: true}}}
		tycon := xml.Tycon{Name: "identity", Kind: xml.Data, Cons: []xml.Con{con}}
		m.types.identity = m.Types.Apply(m.types.newTycon(tycon, datatypeCopy{complete: true}))
	}
	return m.types.identity
}

// exceptionCase turns a copied Case on source exceptions, of type t, into one on the datatype.
// An arm for a generative exception goes to the default unless the identities are the same.
func (m *monomorphiser) exceptionCase(cases *xml.Case, t xml.TypeID) xml.Rhs {
	var label xml.VarID
	toDefault := func() xml.VarID {
		if label == 0 {
			label = m.NewVar("other", t)
		}
		return m.Jump(label)
	}
	var arms []xml.Arm
	seen := map[uint64]bool{}
	for _, arm := range cases.Arms {
		if seen[arm.Key] {
			continue
		}
		seen[arm.Key] = true
		exn := m.exceptions[arm.Key]
		if exn.identity != 0 && cases.Default != nil {
			arm.Body = m.Block(func() xml.VarID {
				last := len(m.Tycons[m.Exn].Cons[exn.con].Fields) - 1
				same := m.Test(prim.Same, m.GetField(cases.Test, exn.con, last), exn.identity)
				matched := []xml.Arm{{Key: xml.True, Body: arm.Body}, {Key: xml.False, Body: m.Block(toDefault)}}
				return m.Emit(t, &xml.Case{Test: same, Arms: matched})
			})
		}
		arms = append(arms, xml.Arm{Key: uint64(exn.con), Body: arm.Body})
	}
	cases.Arms = arms
	if label == 0 {
		return cases
	}
	join := &xml.Join{Label: label, Target: *cases.Default}
	*cases.Default = m.Block(toDefault)
	join.Body = m.Block(func() xml.VarID { return m.Emit(t, cases) })
	return join
}

// A fault is an exception that generated code raises, with a message.
type fault int

const (
	mistyped fault = iota
	unsupported
	faultCount
)

// declareFaults finds those exceptions by name. If one is not declared, nothing can tell it from a new one.
func (in *instantiator) declareFaults() {
	message := []xml.Field{{Type: in.text()}}
	for f, name := range [faultCount]string{mistyped: "Failure", unsupported: "Invalid_argument"} {
		cons := &in.target.Tycons[in.target.Exn].Cons
		in.faults[f] = slices.IndexFunc(*cons, func(con xml.Con) bool { return con.Name == name && slices.Equal(con.Fields, message) })
		if in.faults[f] < 0 {
			in.faults[f] = len(*cons)
			*cons = append(*cons, xml.Con{Name: name, Fields: slices.Clone(message), Tag: int32(len(*cons))})
		}
	}
}

// raise emits a fault, as a step of type t.
func (x *expander) raise(t xml.TypeID, f fault, message string) xml.VarID {
	text := x.text(message)
	return x.Emit(t, &xml.Raise{Exn: x.Emit(x.ExnType(), &xml.Construct{Con: x.types.faults[f], Fields: []xml.VarID{text}})})
}

// exnNameRule expands prim.ExnName to a case over every exception.
type exnNameRule struct{}

func (exnNameRule) inline(*expander, []xml.VarID) xml.VarID { return 0 }

func (exnNameRule) define(x *expander, args []xml.VarID, result xml.TypeID) xml.VarID {
	cases := &xml.Case{Test: args[0]}
	for i, con := range x.Tycons[x.Exn].Cons {
		name := x.Block(func() xml.VarID { return x.Emit(result, &xml.Bytes{Data: con.Name}) })
		cases.Arms = append(cases.Arms, xml.Arm{Key: uint64(i), Body: name})
	}
	if len(cases.Arms) == 0 {
		return x.Prim(result, prim.Unreachable)
	}
	return x.Emit(result, cases)
}

// exnNumber is the body of prim.ExnNumber.
func (x *expander) exnNumber(args []xml.VarID) xml.VarID {
	t, result := x.int64Type(), x.TypeOf(args[1])
	return x.see(result, args[0], func(s sight) xml.VarID {
		number := x.number(int(x.ConsOf(x.ExnType())[s.con].Tag))
		if s.identity != nil {
			identity := s.identity()
			given := x.GetField(identity, 0, 0)
			given = x.Prim(t, prim.Choose, x.Test(prim.Eq, given, x.number(0)), x.Prim(t, prim.ResizeS, args[1]), given)
			x.Emit(x.Types.Tuple(), &xml.SetField{Object: identity, Value: given})
			number = x.Prim(t, prim.Add, number, given)
		}
		return x.Prim(result, prim.ResizeS, number)
	})
}
