package coreml

import (
	"math"
	"strconv"

	"basalt/internal/origin"
)

// body prints an expression after a space or, if it is a block, on lines of its own.
func (w *printer) body(exp Exp) {
	switch exp.(type) {
	case *Let, *Case, *If, *Handle, *Lambda:
		w.indented(func() {
			w.line()
			w.exp(exp, false)
		})
	default:
		w.printf(" ")
		w.exp(exp, false)
	}
}

func (w *printer) exps(opener string, exps []Exp, closer string) {
	each(w, opener, exps, closer, func(_ int, exp Exp) { w.exp(exp, false) })
}

func (w *printer) label(record TypeID, index int) string {
	if labels := w.Types.Get(record).Labels; labels != nil {
		return labels[index]
	}
	return strconv.Itoa(index + 1)
}

// exp prints an expression, which must be atomic if it is an operand.
func (w *printer) exp(exp Exp, operand bool) {
	w.depth++
	defer func() { w.depth-- }()
	w.mark(origin.Code, originOf(exp))
	switch e := exp.(type) {
	case *Const:
		w.constant(e.Value, e.Type)
	case *Use:
		if w.out.WriteString(w.variable(e.Var)); len(e.TypeArgs) > 0 {
			w.printf("[%s]", joined(e.TypeArgs, ", ", w.typ))
		}
	case *Record:
		if w.Types.Get(e.Type).Labels == nil {
			w.exps("(", e.Fields, ")")
			return
		}
		each(w, "{", e.Fields, "}", func(i int, field Exp) {
			w.printf("%s = ", w.label(e.Type, i))
			w.exp(field, false)
		})
	case *MakeVector:
		w.exps("#[", e.Elements, "]")
	case *Construct:
		if w.out.WriteString(w.Cons[e.Con].Name); len(e.Fields) > 0 {
			w.exps("(", e.Fields, ")")
		}
	case *Prim:
		if w.printf("_%s", e.Op); e.Foreign != nil {
			w.printf("<%s>", e.Foreign.Symbol)
		}
		w.exps("(", e.Args, ")")
	default:
		if operand {
			w.printf("(")
			defer w.printf(")")
		}
		w.phrase(exp)
	}
}

// originOf gives zero for the forms that have no origin.
func originOf(exp Exp) origin.ID {
	switch e := exp.(type) {
	case *Lambda:
		return e.Origin
	case *App:
		return e.Origin
	case *Record:
		return e.Origin
	case *MakeVector:
		return e.Origin
	case *Construct:
		return e.Origin
	case *List:
		return e.Origin
	case *If:
		return e.Origin
	case *Case:
		return e.Origin
	case *Raise:
		return e.Origin
	case *Handle:
		return e.Origin
	case *Prim:
		return e.Origin
	}
	return 0
}

// phrase prints the forms that are not atomic.
func (w *printer) phrase(exp Exp) {
	switch e := exp.(type) {
	case *Lambda:
		w.printf("fn %s : %s =>", w.variable(e.Param), w.typ(w.Vars[e.Param].Type))
		w.body(e.Body)
	case *App:
		_, curried := e.Func.(*App)
		w.exp(e.Func, !curried)
		w.printf(" ")
		w.exp(e.Arg, true)
	case *Select:
		w.printf("#%s ", w.label(e.Record.TypeOf(), e.Index))
		w.exp(e.Record, true)
	case *List:
		w.exps("[", e.Elements, "] onto ")
		w.exp(e.Tail, true)
	case *GetField:
		w.exp(e.Object, true)
		w.printf(".%s.%d", w.Cons[e.Con].Name, e.Index)
	case *SetField:
		w.exp(e.Object, true)
		w.printf(".%s.%d := ", w.Cons[e.Con].Name, e.Index)
		w.exp(e.Value, true)
	case *Raise:
		w.printf("raise ")
		w.exp(e.Exn, true)
	case *If:
		w.printf("if")
		w.body(e.Test)
		w.printf(" then")
		w.body(e.Then)
		w.line()
		w.printf("else")
		w.body(e.Else)
	case *Case:
		w.cases(e)
	case *Let:
		w.printf("let")
		w.indented(func() {
			for _, dec := range e.Decs {
				w.dec(dec)
			}
		})
		w.line()
		w.printf("in")
		w.body(e.Body)
		w.line()
		w.printf("end")
	case *Handle:
		w.printf("try")
		w.body(e.Body)
		w.line()
		w.printf("handle %s =>", w.variable(e.Exn))
		w.body(e.Handler)
	}
}

func (w *printer) cases(e *Case) {
	w.printf("case ")
	w.exp(e.Test, false)
	w.printf(" of")
	for _, rule := range e.Rules {
		w.line()
		w.printf("| ")
		if w.pat(rule.Pat, false); rule.Guard != nil {
			w.printf(" when ")
			w.exp(rule.Guard, true)
		}
		w.printf(" =>")
		w.body(rule.Body)
	}
	if e.Default != nil {
		w.line()
		w.printf("| else =>")
		w.body(e.Default)
	}
}

func (w *printer) pat(pat Pat, nested bool) {
	pats := func(opener string, list []Pat, closer string) {
		each(w, opener, list, closer, func(_ int, p Pat) { w.pat(p, true) })
	}
	switch p := pat.(type) {
	case *WildPat:
		w.printf("_")
	case *VarPat:
		if w.out.WriteString(w.variable(p.Var)); !nested {
			w.printf(" : %s", w.typ(p.Type))
		}
		if p.Pat != nil {
			w.printf(" as ")
			w.pat(p.Pat, true)
		}
	case *ConstPat:
		w.constant(p.Value, p.Type)
	case *ConPat:
		if w.out.WriteString(w.Cons[p.Con].Name); len(p.Fields) > 0 {
			pats("(", p.Fields, ")")
		}
	case *VectorPat:
		pats("#[", p.Elements, "]")
	case *ViewPat:
		w.printf("(view%d -> ", p.Key)
		w.pat(p.Pat, false)
		w.printf(")")
	case *OrPat:
		pats("either(", p.Alternatives, ")")
	case *RecordPat:
		t := w.Types.Get(p.Type)
		tuple, opener, closer := t.Labels == nil && len(t.Args) == len(p.Fields), "{", "}"
		if tuple {
			opener, closer = "(", ")"
		} else if len(p.Fields) < len(t.Args) {
			closer = " ...}"
		}
		each(w, opener, p.Fields, closer, func(_ int, field FieldPat) {
			if !tuple {
				w.printf("%s = ", w.label(p.Type, field.Index))
			}
			w.pat(field.Pat, true)
		})
	}
}

func (w *printer) constant(value Constant, t TypeID) {
	switch tycon := w.Tycons[w.Types.Get(t).Tycon]; {
	case value.Kind == Bytes:
		w.printf("%+q", value.Data)
	case value.Kind == BigInt:
		w.printf("%s", value.Big)
	case tycon.Kind == Int:
		w.printf("%d", int64(value.Bits)<<(64-tycon.Bits)>>(64-tycon.Bits))
	case tycon.Kind == Char && value.Bits < 128:
		w.printf("#%+q", rune(value.Bits))
	case tycon.Kind == Real && tycon.Bits == 32:
		w.printf("%#v", math.Float32frombits(uint32(value.Bits)))
	case tycon.Kind == Real:
		w.printf("%#v", math.Float64frombits(value.Bits))
	default:
		w.printf("0wx%X", value.Bits)
	}
}
