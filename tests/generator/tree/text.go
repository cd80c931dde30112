package tree

import (
	"fmt"
	"strings"
)

// What the printers of the ML languages write alike.

// Joined gives the texts of the items, with a separator between them.
func Joined[T any](items []T, separator string, text func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return strings.Join(texts, separator)
}

// Syntax is what a Printer needs to know of a language.
type Syntax struct {
	None, Some  string
	Type        func(*Type) string
	Constructor func(t *Type, name string) string
	// Bare writes, without parentheses, an expression that the languages do not write alike.
	Bare func(*Expr) string
}

// Printer follows the printing of a program, and writes what the languages share.
type Printer struct {
	syntax  Syntax
	curried map[string]bool
	fuel    map[string]string // for each recursive function, that of the caller being printed
}

// NewPrinter gives a Printer that knows no function.
func NewPrinter(syntax Syntax) *Printer {
	return &Printer{syntax, map[string]bool{}, map[string]string{}}
}

// Declare comes before any text of a group.
func (p *Printer) Declare(group []*Function) {
	for _, f := range group {
		p.curried[f.Name] = f.Curried
	}
}

// Body writes that of a function of a group.
func (p *Printer) Body(f *Function, group []*Function) string {
	if f.Base == nil {
		return p.Expr(f.Body)
	}
	for _, member := range group {
		p.fuel[member.Name] = f.Params[0].Name
	}
	return fmt.Sprintf("if %s <= 0 then %s\n  else %s", f.Params[0].Name, p.Expr(f.Base), p.Expr(f.Body))
}

func (p *Printer) isCurried(name string) bool { return p.curried[name[strings.Index(name, ".")+1:]] }

func list[T any](curried bool, items []T, text func(T) string) string {
	if curried {
		return Joined(items, " ", text)
	}
	return "(" + Joined(items, ", ", text) + ")"
}

// Parameter writes a variable with its type.
func (p *Printer) Parameter(x Binding) string {
	return "(" + x.Name + " : " + p.syntax.Type(x.Type) + ")"
}

// Parameters writes those of a function.
func (p *Printer) Parameters(f *Function) string { return list(f.Curried, f.Params, p.Parameter) }

// Variant writes the declaration of a constructor.
func (p *Printer) Variant(v Binding) string {
	if v.Type == nil {
		return v.Name
	}
	return v.Name + " of " + p.syntax.Type(v.Type)
}

// Expr gives atomic text.
func (p *Printer) Expr(e *Expr) string {
	switch e.Op {
	case Var:
		return e.Name
	case Call, Recur:
		return "(" + p.call(e) + ")"
	case If:
		return p.Fill("(if $0 then $1 else $2)", e)
	case Sequence:
		return "(" + Joined(e.Args, "; ", p.Expr) + ")"
	default:
		return "(" + p.syntax.Bare(e) + ")"
	}
}

func (p *Printer) call(e *Expr) string {
	args := e.Args
	if e.Op == Recur {
		args = append([]*Expr{New(Var, nil, "("+p.fuel[e.Name]+" - 1)")}, args...)
	}
	return e.Name + " " + list(p.isCurried(e.Name), args, p.Expr)
}

// Fill puts an expression's operands for $0, $1 and so on, and the second of each pair of strings for the first.
func (p *Printer) Fill(template string, e *Expr, pairs ...string) string {
	for i, arg := range e.Args {
		pairs = append(pairs, fmt.Sprint("$", i), p.Expr(arg))
	}
	return strings.NewReplacer(pairs...).Replace(template)
}

// Pattern writes that of an arm of a match on a t.
func (p *Printer) Pattern(t *Type, arm Arm) string {
	vars := Joined(arm.Vars, " :: ", p.Parameter)
	switch {
	case t.Kind == Data:
		return p.syntax.Constructor(t, arm.Name) + " " + vars
	case t.Kind == List && vars != "":
		return vars
	}
	return "(" + p.Build(t, vars) + ")"
}

// Build writes a t of some parts, which are already separated.
func (p *Printer) Build(t *Type, parts string) string {
	switch {
	case t.Kind == List:
		return "[" + parts + "] : " + p.syntax.Type(t)
	case t.Kind == Ref:
		return "ref " + parts
	case t.Kind == Option && parts == "":
		return p.syntax.None + " : " + p.syntax.Type(t)
	case t.Kind == Option:
		return p.syntax.Some + " " + parts
	}
	return parts
}

// FirstType gives that of a primitive's first operand, or else its own.
func (e *Expr) FirstType() *Type {
	if len(e.Args) > 0 {
		return e.Args[0].Type
	}
	return e.Type
}
