package cfa

import "basalt/defunctorize/xml"

// scanner finds where each variable is bound and used. It enters a lambda only once live code names it,
// so dead functions neither join sets nor make others capture anything.
type scanner struct {
	*Analysis
	current *Func
	steps   int // in the current piece, constants aside
}

func (a *Analysis) scan() {
	s := &scanner{Analysis: a}
	s.topLevel()
	a.Main = newPiece()
	s.current = a.Main
	s.use(a.Program.Uncaught, true)
	for i := 0; i < len(a.Funcs); i++ { // the list grows
		s.current = a.Funcs[i]
		s.bind(s.current.Lambda.Param)
		s.exp(&s.current.Lambda.Body)
	}
}

func newPiece() *Func { return &Func{Group: &Group{}} }

func (s *scanner) topLevel() {
	decs := s.Program.Decs
	s.current = newPiece()
	start := 0
	for i, dec := range decs {
		s.dec(dec, true)
		if s.steps >= 2*s.Program.Limits.PieceSize || s.steps >= s.Program.Limits.PieceSize && isCall(dec) || i == len(decs)-1 {
			s.current.Decs = decs[start : i+1]
			s.Pieces = append(s.Pieces, s.current)
			s.current, s.steps, start = newPiece(), 0, i+1
		}
	}
}

func isCall(dec xml.Dec) bool {
	val, ok := dec.(*xml.Val)
	if ok {
		_, ok = val.Rhs.(*xml.App)
	}
	return ok
}

func (s *scanner) exp(e *xml.Exp) {
	for _, dec := range e.Decs {
		s.dec(dec, false)
	}
	s.use(e.Result, true)
}

func (s *scanner) dec(dec xml.Dec, topLevel bool) {
	val, ok := dec.(*xml.Val)
	if !ok {
		fun := dec.(*xml.Fun)
		s.group(fun.Vars, fun.Lambdas, topLevel)
		return
	}
	switch rhs := val.Rhs.(type) {
	case *xml.Lambda:
		s.group([]xml.VarID{val.Var}, []*xml.Lambda{rhs}, topLevel)
		return
	case *xml.Instance:
		s.variables[val.Var].ID = s.Var(rhs.Var).ID
		return
	case *xml.Select:
		s.use(rhs.Record, s.Var(rhs.Record).Owner != s.current)
	default:
		xml.Operands(rhs, func(v *xml.VarID) { s.use(*v, true) })
		xml.Binders(rhs, func(v *xml.VarID) { s.bind(*v).Def = val })
		xml.Children(rhs, s.exp)
	}
	v := s.bind(val.Var)
	v.Def, v.topLevel = val, topLevel
	if construct, ok := val.Rhs.(*xml.Construct); ok && len(construct.Fields) == 0 {
		v.Fieldless = true
	}
	v.Constant = v.Fieldless || s.isConstant(val, topLevel)
	if !v.Constant {
		s.steps++
	}
}

// isConstant leaves the records and constructed values inside functions to the optimizer, which can
// often do without them altogether.
func (s *scanner) isConstant(val *xml.Val, topLevel bool) bool {
	switch val.Rhs.(type) {
	case *xml.Scalar, *xml.BigInt, *xml.Bytes:
		return true
	case *xml.MakeVector:
	default:
		if !topLevel && s.Program.Types.Get(s.Program.TypeOf(val.Var)).Tycon != s.Program.Exn {
			return false
		}
	}
	fields, ok := s.immutableFields(val)
	for _, field := range fields {
		ok = ok && s.Var(field).Constant
	}
	return ok
}

// immutableFields gives all that is in the object that a step builds, if it builds one that never changes.
func (a *Analysis) immutableFields(val *xml.Val) ([]xml.VarID, bool) {
	switch rhs := val.Rhs.(type) {
	case *xml.Record:
		return rhs.Fields, true
	case *xml.MakeVector:
		return rhs.Elements, true
	case *xml.Construct:
		return rhs.Fields, !a.Program.ConsOf(a.Program.TypeOf(val.Var))[rhs.Con].IsMutable()
	}
	return nil, false
}

func (s *scanner) group(vars []xml.VarID, lambdas []*xml.Lambda, topLevel bool) {
	if len(vars) == 0 {
		return
	}
	s.steps++
	group := &Group{Index: len(s.Groups), Var: vars[0], parent: s.current.Group}
	s.Groups = append(s.Groups, group)
	for i, id := range vars {
		v := s.bind(id)
		v.Func, v.topLevel = &Func{Var: id, Lambda: lambdas[i], Group: group}, topLevel
	}
}

func (s *scanner) bind(id xml.VarID) *Variable {
	v := &s.variables[id]
	v.ID, v.Owner = id, s.current
	shape := s.Program.Types.Get(s.Program.TypeOf(id))
	v.Fieldless = shape.Kind == xml.RecordType && len(shape.Args) == 0
	v.Constant = v.Fieldless
	return v
}

func (s *scanner) use(id xml.VarID, whole bool) {
	v := s.Var(id)
	v.Uses++
	v.whole = v.whole || whole
	if f := v.Func; f != nil {
		if !f.live {
			f.live, f.Index = true, len(s.Funcs)
			s.Funcs = append(s.Funcs, f)
		}
		v = s.Var(f.Group.Var)
	}
	user := s.current.Group
	if !v.Constant && user != v.Owner.Group && (len(v.users) == 0 || v.users[len(v.users)-1] != user) {
		v.users = append(v.users, user)
	}
}
