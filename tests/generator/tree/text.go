package tree

import "strings"

// What the printers of the ML languages write alike.

// Joined gives the texts of the items, with a separator between them.
func Joined[T any](items []T, separator string, text func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return strings.Join(texts, separator)
}

// Calls follows a printer through a program, and writes parameters and calls.
type Calls struct {
	curried map[string]bool
	fuel    map[string]string // for each recursive function, that of the caller being printed
}

// NewCalls gives a Calls that knows no function.
func NewCalls() *Calls { return &Calls{map[string]bool{}, map[string]string{}} }

// Declare comes before any text of a group.
func (c *Calls) Declare(group []*Function) {
	for _, f := range group {
		c.curried[f.Name] = f.Curried
	}
}

// Enter comes before the body of a recursive function.
func (c *Calls) Enter(f *Function, group []*Function) {
	for _, member := range group {
		c.fuel[member.Name] = f.Params[0].Name
	}
}

func (c *Calls) isCurried(name string) bool { return c.curried[name[strings.Index(name, ".")+1:]] }

func list[T any](curried bool, items []T, text func(T) string) string {
	if curried {
		return Joined(items, " ", text)
	}
	return "(" + Joined(items, ", ", text) + ")"
}

// Parameters writes those of a function.
func (c *Calls) Parameters(f *Function, text func(Binding) string) string {
	return list(f.Curried, f.Params, text)
}

// Call writes a Call or a Recur.
func (c *Calls) Call(e *Expr, text func(*Expr) string) string {
	args := e.Args
	if e.Op == Recur {
		args = append([]*Expr{New(Var, nil, "("+c.fuel[e.Name]+" - 1)")}, args...)
	}
	return e.Name + " " + list(c.isCurried(e.Name), args, text)
}
