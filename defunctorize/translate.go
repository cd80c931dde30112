package defunctorize

import (
	"slices"

	"basalt/defunctorize/xml"
	"basalt/elaborate/coreml"
	"basalt/internal/diag"
	"basalt/internal/limit"
)

// Translate gives the XML of p, which it leaves unchanged; or nil and an error if that would be too large.
func Translate(p *coreml.Program) (translated *xml.Program, diagnostics []diag.Diagnostic) {
	diagnostics = limit.Catch(func() { translated = translate(p) })
	return translated, diagnostics
}

func translate(p *coreml.Program) *xml.Program {
	t := &translator{
		Builder:   xml.Builder{Program: xml.NewProgram(p.Origins)},
		source:    p,
		root:      newFrame(nil, 0),
		rootVars:  make([]xml.VarID, len(p.Vars)),
		templates: make([]*coreml.Template, p.TemplateLimit),
		types:     newTypeTable(p),
	}
	t.frame, t.MarshalsByValue, t.KeepsHolders = t.root, p.MarshalsByValue, p.KeepsHolders
	t.Bool, t.Exn = t.tycon(t.root, p.Bool).tycon, t.tycon(t.root, p.Exn).tycon
	t.Uncaught = t.onDemand(p.Decs, func() xml.VarID {
		if p.Uncaught == 0 {
			return 0
		}
		return t.use(p.Uncaught)
	})
	t.Decs = t.Code
	t.finishDatatypes()
	return t.Program
}

type translator struct {
	xml.Builder
	source      *coreml.Program
	root, frame *frame             // the top level, and where the code being translated is
	rootVars    []xml.VarID        // in place of root.vars
	wanted      []bool             // by XML variable: whether one that onDemand reserved has been used
	templates   []*coreml.Template // by id
	types       typeTable
	growth      growth
}

// pending is a Val, Fun or Exception of the top level or of a template's copy.
type pending struct {
	dec   coreml.Dec
	frame *frame
}

// onDemand emits those of decs that are needed, and then body. It first gives an XML variable to all
// that decs bind, and then translates backwards, so that it meets every use before the declaration.
func (t *translator) onDemand(decs []coreml.Dec, body func() xml.VarID) xml.VarID {
	all := t.declare(decs, nil)
	last := t.Block(body)
	code := make([][]xml.Dec, len(all))
	for i, item := range slices.Backward(all) {
		t.frame = item.frame
		t.blamePending(item)
		before := len(t.Vars)
		code[i] = t.Block(func() xml.VarID {
			t.pendingDec(item.dec)
			return 0
		}).Decs
		t.grow(item.frame, len(t.Vars)-before)
	}
	t.frame = t.root
	t.Code = append(append(t.Code, slices.Concat(code...)...), last.Decs...)
	return last.Result
}

// declare binds what decs bind in the present frame, and adds what they would run to all.
func (t *translator) declare(decs []coreml.Dec, all []pending) []pending {
	reserve := func(v coreml.VarID) { t.setVar(t.frame, v, t.NewVar("", 0)) }
	for _, dec := range decs {
		switch dec := dec.(type) {
		case *coreml.Template:
			t.templates[dec.ID] = dec
			continue
		case *coreml.Apply:
			all = t.apply(dec, all)
			continue
		case *coreml.Val:
			patternVars(dec.Pat, reserve)
		case *coreml.Fun:
			for _, v := range dec.Vars {
				reserve(v)
			}
		case *coreml.Exception:
			t.declareException(dec.Con)
		}
		all = append(all, pending{dec, t.frame})
	}
	t.wanted = append(t.wanted, make([]bool, len(t.Vars)-len(t.wanted))...)
	return all
}

func (t *translator) isWanted(v coreml.VarID) bool { return t.wanted[t.variable(t.frame, v)] }

// reserved gives the XML variable that declare made for v, with its name and type.
func (t *translator) reserved(v coreml.VarID) xml.VarID {
	id := t.variable(t.frame, v)
	t.Vars[id] = xml.Var{Name: t.frame.rename(t.source.Vars[v].Name), Type: t.typeOf(t.source.Vars[v].Type)}
	return id
}

// fresh binds v to a new XML variable.
func (t *translator) fresh(v coreml.VarID) xml.VarID {
	t.setVar(t.frame, v, t.NewVar("", 0))
	return t.reserved(v)
}

// bind makes v another name for value.
func (t *translator) bind(v coreml.VarID, value xml.VarID) {
	t.setVar(t.frame, v, value)
	if t.Vars[value].Name == "" {
		t.Vars[value].Name = t.frame.rename(t.source.Vars[v].Name)
	}
}

// use gives the XML variable of v, and asks for its declaration.
func (t *translator) use(v coreml.VarID) xml.VarID {
	id := t.variable(t.frame, v)
	if int(id) < len(t.wanted) {
		t.wanted[id] = true
	}
	return id
}

func (t *translator) pendingDec(dec coreml.Dec) {
	switch dec := dec.(type) {
	case *coreml.Val:
		wanted := false
		patternVars(dec.Pat, func(v coreml.VarID) { wanted = wanted || t.isWanted(v) })
		switch {
		case !wanted && (dec.Droppable || dec.Failure == nil && isValue(dec.Exp)):
		case len(dec.Tyvars) > 0:
			t.polyVal(dec, t.reserved)
		default:
			t.pendingVal(dec)
		}
	case *coreml.Fun:
		if slices.ContainsFunc(dec.Vars, t.isWanted) {
			t.fun(dec, t.reserved)
		}
	case *coreml.Exception:
		if exn := t.lookupCon(t.frame, dec.Con); exn.number != 0 {
			t.Code = append(t.Code, &xml.Exception{Exn: xml.ExnID(exn.number)})
		}
	}
}

func (t *translator) pendingVal(dec *coreml.Val) {
	vars, values := t.destructure(dec)
	if e := (xml.Exp{Decs: t.Code}); len(vars) == 1 {
		if e.Result = values[0]; e.Tail() != nil {
			e.Tail().Var = t.reserved(vars[0])
			return
		}
	}
	for i, v := range vars {
		if t.isWanted(v) {
			t.Code = append(t.Code, &xml.Val{Var: t.reserved(v), Rhs: &xml.Instance{Var: values[i]}})
		}
	}
}

// localDec translates a declaration whose uses come later.
func (t *translator) localDec(dec coreml.Dec) {
	switch dec := dec.(type) {
	case *coreml.Val:
		if len(dec.Tyvars) > 0 {
			t.polyVal(dec, t.fresh)
			return
		}
		vars, values := t.destructure(dec)
		for i, v := range vars {
			t.bind(v, values[i])
		}
	case *coreml.Fun:
		t.fun(dec, t.fresh)
	case *coreml.Exception:
		t.declareException(dec.Con)
		t.Code = append(t.Code, &xml.Exception{Exn: xml.ExnID(t.con(dec.Con).number)})
	}
}

func (t *translator) fun(dec *coreml.Fun, target func(coreml.VarID) xml.VarID) {
	fun := &xml.Fun{Tyvars: tyvars(dec.Tyvars), Vars: mapped(dec.Vars, target)}
	if len(dec.Vars) > 1 && len(dec.Tyvars) > 0 {
		fun.Own = mapped(dec.Vars, func(v coreml.VarID) []xml.TyvarID { return tyvars(t.source.Vars[v].Tyvars) })
	}
	fun.Lambdas = mapped(dec.Lambdas, t.lambda)
	t.Code = append(t.Code, fun)
}

// polyVal translates a polymorphic Val. In general it makes one polymorphic tuple of all the variables,
// and selects each from that. A record that is written out is taken field by field instead, so that
// an instance of one field does not copy the others.
func (t *translator) polyVal(dec *coreml.Val, target func(coreml.VarID) xml.VarID) {
	record, _ := dec.Exp.(*coreml.Record)
	if pat, ok := dec.Pat.(*coreml.RecordPat); ok && record != nil && dec.Failure == nil {
		for _, field := range pat.Fields {
			t.polyVal(&coreml.Val{Tyvars: dec.Tyvars, Pat: field.Pat, Exp: record.Fields[field.Index], Origin: dec.Origin}, target)
		}
		return
	}
	params := tyvars(dec.Tyvars)
	emit := func(v xml.VarID, body xml.Exp) {
		t.Code = append(t.Code, &xml.PolyVal{Var: v, Tyvars: params, Body: body})
	}
	if pat, ok := dec.Pat.(*coreml.VarPat); ok && pat.Pat == nil {
		body := t.block(dec.Exp)
		emit(target(pat.Var), body)
		return
	}
	var vars []coreml.VarID
	var values []xml.VarID
	body := t.Block(func() xml.VarID {
		vars, values = t.destructure(dec)
		return t.Tuple(values...)
	})
	tuple := t.NewVar("", t.TypeOf(body.Result))
	emit(tuple, body)
	instance := func(args []xml.TypeID) xml.VarID {
		return t.Emit(t.Types.Substitute(t.TypeOf(tuple), params, args), &xml.Instance{Var: tuple, TypeArgs: args})
	}
	if dec.Failure != nil { // a match fails at every type or at none
		instance(slices.Repeat([]xml.TypeID{t.Types.Tuple()}, len(params)))
	}
	for i, v := range vars {
		emit(target(v), t.Block(func() xml.VarID { return t.Select(instance(mapped(params, t.Types.Var)), i) }))
	}
}

func mapped[A, B any](items []A, f func(A) B) []B {
	results := make([]B, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}
