package coreml

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"basalt/internal/origin"
)

// String gives the program as text, in a notation close to Standard ML. Each variable, type and
// template has its source name, with a number after it if an earlier one has taken that.
func (p *Program) String() string { return p.text(nil) }

// Print writes what String gives.
func Print(w io.Writer, p *Program) error {
	_, err := io.WriteString(w, p.text(origin.ListingOf(w)))
	return err
}

func (p *Program) text(listing *origin.Listing) string {
	w := &printer{Program: p, vars: newNamer(), tycons: newNamer(), templates: map[TemplateID]*Template{}, tyvars: map[TyvarID]string{}}
	w.listing = listing
	w.owned = make([][]TyconID, max(p.TemplateLimit, 1))
	for id, tycon := range p.Tycons {
		if tycon.Kind == Data || tycon.Kind == Alias {
			w.owned[tycon.Template] = append(w.owned[tycon.Template], TyconID(id))
		}
	}
	w.tyconDecs(0)
	w.decs(p.Decs)
	w.line()
	w.mark(origin.End, 0)
	w.printf("uncaught %s\n", w.variable(p.Uncaught))
	return strings.TrimPrefix(w.out.String(), "\n")
}

type printer struct {
	*Program
	out          strings.Builder
	listing      *origin.Listing
	indent       int
	depth        int      // of expressions
	locals       []string // the names taken inside them by the present declaration
	vars, tycons namer
	tyvars       map[TyvarID]string
	templates    map[TemplateID]*Template
	owned        [][]TyconID // by template
}

// namer gives distinct names to ids, in the order in which they are printed.
type namer struct {
	names map[int32]string
	count map[string]int
}

func newNamer() namer { return namer{names: map[int32]string{}, count: map[string]int{}} }

func (n namer) name(id int32, source string) string {
	if _, known := n.names[id]; !known {
		n.count[source]++
		if n.names[id] = source; source == "" || n.count[source] > 1 {
			n.names[id] += "/" + strconv.Itoa(n.count[source])
		}
	}
	return n.names[id]
}

func (w *printer) variable(id VarID) string {
	if _, known := w.vars.names[int32(id)]; !known && w.depth > 0 {
		w.locals = append(w.locals, w.Vars[id].Name)
	}
	name := w.vars.name(int32(id), w.Vars[id].Name)
	if w.Vars[id].Name == "" {
		return "tmp" + name
	}
	return name
}

func (w *printer) tycon(id TyconID) string { return w.tycons.name(int32(id), w.Tycons[id].Name) }

func (w *printer) tyvar(id TyvarID) string {
	if _, known := w.tyvars[id]; !known {
		n := len(w.tyvars)
		if w.tyvars[id] = "'" + string(rune('a'+n%26)); n >= 26 {
			w.tyvars[id] += strconv.Itoa(n / 26)
		}
	}
	return w.tyvars[id]
}

func (w *printer) printf(format string, args ...any) { fmt.Fprintf(&w.out, format, args...) }

// mark reports on the present line. It allows for the first line's newline, which is dropped.
func (w *printer) mark(kind origin.MarkKind, from origin.ID) {
	w.listing.Mark(kind, w.out.Len()-1, from)
}

// markDec reports a declaration, which begins a part of its own unless it is inside an expression.
func (w *printer) markDec(from origin.ID) {
	if w.depth == 0 {
		w.mark(origin.Begin, from)
	} else {
		w.mark(origin.Code, from)
	}
}

// maxIndent keeps the text of a deeply nested program from being quadratic.
const maxIndent = 40

func (w *printer) line() { w.out.WriteString("\n" + strings.Repeat("  ", min(w.indent, maxIndent))) }

func (w *printer) indented(print func()) {
	w.indent++
	print()
	w.indent--
}

func joined[T any](items []T, separator string, text func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return strings.Join(texts, separator)
}

// each prints items between two brackets, with commas between them.
func each[T any](w *printer, opener string, items []T, closer string, print func(int, T)) {
	w.out.WriteString(opener)
	for i, item := range items {
		if i > 0 {
			w.out.WriteString(", ")
		}
		print(i, item)
	}
	w.out.WriteString(closer)
}

// typeBudget bounds the nodes printed of one type, which sharing can make exponential.
const typeBudget = 400

func (w *printer) typ(id TypeID) string {
	budget := typeBudget
	return w.typeAt(id, 0, &budget)
}

// typeAt prints a type where arrows (from level 1) or tuples too (at level 2) need parentheses.
func (w *printer) typeAt(id TypeID, level int, budget *int) string {
	if *budget--; *budget < 0 {
		return "..."
	}
	t := w.Types.Get(id)
	args := func(separator string, level int) string {
		return joined(t.Args, separator, func(arg TypeID) string { return w.typeAt(arg, level, budget) })
	}
	text, loosest := "", 2
	switch {
	case t.Kind == VarType:
		text = w.tyvar(t.Tyvar)
	case t.Kind == ConType && len(t.Args) > 1:
		text = "(" + args(", ", 0) + ") " + w.tycon(t.Tycon)
	case t.Kind == ConType:
		text = strings.TrimPrefix(args("", 2)+" "+w.tycon(t.Tycon), " ")
	case t.Kind == ArrowType:
		text, loosest = w.typeAt(t.Args[0], 1, budget)+" -> "+w.typeAt(t.Args[1], 0, budget), 0
	case len(t.Args) == 0:
		text = "unit"
	case t.Labels == nil:
		text, loosest = args(" * ", 2), 1
	default:
		fields := make([]string, len(t.Args))
		for i, arg := range t.Args {
			fields[i] = t.Labels[i] + ": " + w.typeAt(arg, 0, budget)
		}
		text = "{" + strings.Join(fields, ", ") + "}"
	}
	if level > loosest {
		return "(" + text + ")"
	}
	return text
}

func (w *printer) binder(tyvars []TyvarID) string {
	switch len(tyvars) {
	case 0:
		return ""
	case 1:
		return w.tyvar(tyvars[0]) + " "
	}
	return "(" + joined(tyvars, ", ", w.tyvar) + ") "
}

func (w *printer) con(id ConID) string {
	con := w.Cons[id]
	if con.Fields == nil {
		return con.Name
	}
	return con.Name + " of " + joined(con.Fields, ", ", func(field Field) string {
		text := w.typ(field.Type)
		if field.Label != "" {
			text = field.Label + ": " + text
		}
		if field.Mutable {
			return "mutable " + text
		}
		return text
	})
}

func (w *printer) tyconDecs(template TemplateID) {
	for _, id := range w.owned[template] {
		clear(w.tyvars)
		w.line()
		if tycon := w.Tycons[id]; tycon.Kind == Alias {
			w.printf("type %s%s = %s", w.binder(tycon.Params), w.tycon(id), w.typ(tycon.Definition))
		} else {
			w.printf("datatype %s%s = %s", w.binder(tycon.Params), w.tycon(id), joined(tycon.Cons, " | ", w.con))
		}
	}
}

// decs prints declarations outside any expression, so each may use the local names of the others.
func (w *printer) decs(decs []Dec) {
	for _, dec := range decs {
		clear(w.tyvars)
		w.dec(dec)
		for _, name := range w.locals {
			w.vars.count[name]--
		}
		w.locals = w.locals[:0]
	}
}

func (w *printer) dec(dec Dec) {
	w.line()
	switch dec := dec.(type) {
	case *Val:
		w.markDec(dec.Origin)
		if dec.Droppable {
			w.printf("droppable ")
		}
		w.printf("val %s", w.binder(dec.Tyvars))
		w.pat(dec.Pat, false)
		w.printf(" =")
		if w.body(dec.Exp); dec.Failure != nil {
			w.printf(" else")
			w.body(dec.Failure)
		}
	case *Fun:
		w.printf("fun %s", w.binder(dec.Tyvars))
		names := make([]string, len(dec.Vars))
		for i, v := range dec.Vars {
			names[i] = w.variable(v)
		}
		for i, v := range dec.Vars {
			if i > 0 {
				w.line()
				w.printf("and ")
			}
			w.markDec(dec.Lambdas[i].Origin)
			w.printf("%s : %s =", names[i], w.typ(w.Vars[v].Type))
			w.body(dec.Lambdas[i])
		}
	case *Exception:
		w.printf("exception %s", w.con(dec.Con))
	case *Template:
		w.template(dec)
	case *Apply:
		w.apply(dec)
	}
}

func (w *printer) item(format string, args ...any) {
	w.line()
	w.printf("  "+format, args...)
}

func (w *printer) templateName(id TemplateID) string {
	if t := w.templates[id]; t != nil {
		return t.Name
	}
	return fmt.Sprintf("template/%d", id)
}

func (w *printer) template(t *Template) {
	w.templates[t.ID] = t
	w.markDec(0)
	w.printf("template %s", t.Name)
	for _, id := range t.Params.Tycons {
		w.item("type %s%s", w.binder(w.Tycons[id].Params), w.tycon(id))
	}
	for _, id := range t.Params.Cons {
		w.item("con %s", w.con(id))
	}
	for _, id := range t.Params.Vars {
		w.item("val %s%s : %s", w.binder(w.Vars[id].Tyvars), w.variable(id), w.typ(w.Vars[id].Type))
	}
	w.line()
	w.printf("is")
	w.indented(func() {
		w.tyconDecs(t.ID)
		w.decs(t.Body)
	})
	w.line()
	w.printf("end")
}

func (w *printer) apply(a *Apply) {
	w.markDec(0)
	w.printf("apply %s as %s", w.templateName(a.Template), a.Name)
	for _, f := range a.Args.Tycons {
		w.item("with type %s%s", w.binder(f.Params), w.typ(f.Body))
	}
	for _, id := range a.Args.Cons {
		w.item("with con %s", w.Cons[id].Name)
	}
	for _, id := range a.Args.Vars {
		w.item("with val %s", w.variable(id))
	}
	for _, e := range a.Exports.Tycons {
		w.item("gives type %s = %s", w.tycon(e.Outer), w.tycon(e.Inner))
	}
	for _, e := range a.Exports.Cons {
		w.item("gives con %s", w.con(e.Outer))
	}
	for _, e := range a.Exports.Vars {
		w.item("gives val %s = %s", w.variable(e.Outer), w.variable(e.Inner))
	}
}
