package monomorph

import (
	"slices"

	"basalt/defunctorize/xml"
	"basalt/internal/origin"
	"basalt/internal/prim"
)

// The names by which lib/basis/system/backtrace.sml is found.
const (
	keepFunction = "History_.keep"
	ticketSymbol = "basalt_keep_raise"
)

// readsHistory reports whether a function of the library looks up an exception that the program has caught.
func readsHistory(name string) bool {
	return name == "History_.history" || name == "MLtonExn_.topLevelHandler" || name == "MLtonExn_.defaultTopLevelHandler"
}

// TraceHandlers makes the handlers of an XML program, which is built with -g, keep the trace of what they catch.
//
//	f x handle e => (g (); raise e)   =>   f x handle e => (t = hold (); g (); resume t; raise e)
//
// Such a raise, like the one for an exception that no rule matches, gets an origin that says that it raises
// again. A handler that only wraps its exception in a constructor goes on where that is unwrapped.
// If the program asks for histories, a handler that passes its exception on first gives it to the library.
func TraceHandlers(p *xml.Program) {
	t := &tracer{Program: p, caught: map[xml.VarID]*handler{}, wrapped: map[wrapper]bool{}}
	xml.WalkDecs(p.Decs, func(dec xml.Dec) {
		if val, ok := dec.(*xml.Val); ok {
			if call, ok := val.Rhs.(*xml.Prim); ok && call.Foreign != nil && call.Foreign.Symbol == ticketSymbol {
				t.ticketType = p.TypeOf(val.Var)
			}
		}
	})
	xml.WalkBinders(p.Decs, func(v *xml.VarID) { t.wantsHistory = t.wantsHistory || readsHistory(p.Vars[*v].Name) })
	p.Decs = t.decs(p.Decs, nil)
}

type tracer struct {
	*xml.Program
	ticketType   xml.TypeID
	wantsHistory bool
	keep         xml.VarID              // once it is in scope
	caught       map[xml.VarID]*handler // by the names of its exception
	wrapped      map[wrapper]bool
}

// wrapper is the result of a Handle, and the constructor in which its handler gives the exception.
type wrapper struct {
	result xml.VarID
	con    int
}

type handler struct {
	origin   origin.ID
	in       *xml.Lambda
	ticket   xml.VarID // zero unless the trace is held
	passesOn bool
}

func (t *tracer) decs(decs []xml.Dec, in *xml.Lambda) []xml.Dec {
	for i := 0; i < len(decs); i++ {
		switch dec := decs[i].(type) {
		case *xml.Val:
			if resume := t.val(dec, in); resume != nil {
				decs, i = slices.Insert(decs, i, xml.Dec(resume)), i+1
			}
			t.noteKeep(dec.Var)
			if get, ok := dec.Rhs.(*xml.GetField); ok && t.wrapped[wrapper{get.Object, get.Con}] {
				h := &handler{origin: dec.Origin, in: in}
				t.caught[dec.Var] = h
				rest := t.decs(slices.Clone(decs[i+1:]), in)
				return slices.Concat(decs[:i+1], h.hold(), rest)
			}
		case *xml.PolyVal:
			t.exp(&dec.Body, in)
		case *xml.Fun:
			for j, lambda := range dec.Lambdas {
				t.exp(&lambda.Body, lambda)
				t.noteKeep(dec.Vars[j])
			}
		}
	}
	return decs
}

func (t *tracer) noteKeep(v xml.VarID) {
	if t.keep == 0 && t.wantsHistory && t.Vars[v].Name == keepFunction {
		t.keep = v
	}
}

func (t *tracer) exp(e *xml.Exp, in *xml.Lambda) {
	e.Decs = t.decs(e.Decs, in)
	t.passOn(&e.Result)
}

func (t *tracer) passOn(v *xml.VarID) {
	if h := t.caught[*v]; h != nil {
		h.passesOn = true
	}
}

// val gives a step that must come before this one, if any.
func (t *tracer) val(val *xml.Val, in *xml.Lambda) *xml.Val {
	switch rhs := val.Rhs.(type) {
	case *xml.Lambda:
		in = rhs
	case *xml.Handle:
		t.handle(val, rhs, in)
		return nil
	case *xml.Instance:
		if h := t.caught[rhs.Var]; h != nil {
			t.caught[val.Var] = h
		}
	case *xml.Raise:
		if h := t.caught[rhs.Exn]; h != nil && h.in == in {
			return t.raiseAgain(val, h)
		}
	case *xml.Case, *xml.GetField:
	default:
		xml.Operands(rhs, t.passOn)
	}
	xml.Children(val.Rhs, func(e *xml.Exp) { t.exp(e, in) })
	return nil
}

func (t *tracer) raiseAgain(raise *xml.Val, h *handler) (resume *xml.Val) {
	if raise.Origin != h.origin && t.ticketType != 0 { // else only patterns have been tried since the catch
		if h.ticket == 0 {
			h.ticket = t.NewVar("trace", t.ticketType)
		}
		resume = runtimeCall(t.NewVar("", t.Types.Tuple()), raise.Origin, "basalt_resume_raise", h.ticket)
	}
	raise.Origin = t.Origins.AsRaiseAgain(raise.Origin)
	return resume
}

func (t *tracer) handle(val *xml.Val, rhs *xml.Handle, in *xml.Lambda) {
	h := &handler{origin: val.Origin, in: in}
	t.exp(&rhs.Body, in)
	t.caught[rhs.Exn] = h
	t.exp(&rhs.Handler, in)
	if only := rhs.Handler.Tail(); only != nil && len(rhs.Handler.Decs) == 1 {
		if wraps, ok := only.Rhs.(*xml.Construct); ok && slices.Equal(wraps.Fields, []xml.VarID{rhs.Exn}) {
			t.wrapped[wrapper{val.Var, wraps.Con}] = true
		}
	}
	first := h.hold()
	if h.passesOn && t.keep != 0 {
		first = append(first, &xml.Val{Var: t.NewVar("", t.Types.Tuple()), Rhs: &xml.App{Func: t.keep, Arg: rhs.Exn}, Origin: h.origin})
	}
	rhs.Handler.Decs = slices.Insert(rhs.Handler.Decs, 0, first...)
}

// hold gives the step that keeps the trace, if a later raise wants it.
func (h *handler) hold() []xml.Dec {
	if h.ticket == 0 {
		return nil
	}
	return []xml.Dec{runtimeCall(h.ticket, h.origin, "basalt_hold_raise")}
}

func runtimeCall(result xml.VarID, from origin.ID, symbol string, args ...xml.VarID) *xml.Val {
	return &xml.Val{Var: result, Rhs: &xml.Prim{Op: prim.CCall, Args: args, Foreign: &prim.Foreign{Symbol: symbol}}, Origin: from}
}
