package check

import (
	"fmt"
	"strings"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/symbol"
	"basalt/elaborate/types"
	"basalt/internal/diag"
	"basalt/internal/source"
)

// inference is the checker's state within the core language.
type inference struct {
	phrase   phrase
	silenced warningSet
	matching

	inlineRecord ast.Expr // may be a variable that stands for an inline record
}

// phrase is the state of one item of a structure or signature.
type phrase struct {
	errors int // of the checker, when the item began
	start  types.Time
	named  types.Time // the age of its named type variables
	vars   map[*symbol.Symbol]*types.Type
	later  []func() // checks that wait for the manifests of the types being declared
}

// beginPhrase starts an item, and gives what endPhrase needs to return to the one around it.
func (c *checker) beginPhrase(at source.Span) phrase {
	outer := c.phrase
	start := c.store.Tick()
	c.phrase = phrase{errors: c.errors, start: start, named: start}
	if c.unit == nil || !c.unit.Library {
		c.store.Place = at
	}
	return outer
}

func (c *checker) endPhrase(outer phrase) { c.phrase = outer }

// failed reports whether the item has had an error.
func (c *checker) failed() bool { return c.errors > c.phrase.errors }

// fail reports the first error of an item. Any later one may only follow from that.
func (c *checker) fail(d diag.Diagnostic) {
	if !c.failed() {
		c.report(d)
	}
}

func (c *checker) failf(at source.Span, format string, args ...any) {
	c.fail(diag.Errorf(at, format, args...))
}

// complaint is the wording of a type error: its message, and what its two types are.
type complaint struct{ message, wanted, found string }

func wrongType(message string) complaint { return complaint{message, "expected", "but got"} }

// unify makes the type that a phrase has equal to the one that is wanted of it, or reports why it is not.
func (c *checker) unify(wanted, found *types.Type, at source.Span, words complaint) bool {
	var clash *types.Clash
	if c.store.Tracing() {
		clash = c.store.UnifyAt(wanted, found, at)
	} else {
		clash = c.store.Unify(wanted, found)
	}
	return c.agree(clash, wanted, found, at, words)
}

// agree reports a clash, unless it is nil.
func (c *checker) agree(clash *types.Clash, wanted, found *types.Type, at source.Span, words complaint) bool {
	if clash != nil && !c.failed() {
		d := diag.Errorf(at, "%s", words.message)
		d = c.printer().Explain(d, types.Side{Role: words.wanted, Type: wanted}, types.Side{Role: words.found, Type: found, Marked: true}, clash)
		c.report(d.Help(c.clashAdvice(wanted, found, clash)))
	}
	return clash == nil
}

// from gives t as the type that comes from a phrase.
func (c *checker) from(t *types.Type, at source.Span) *types.Type {
	if c.store.Tracing() && c.unit != nil && !c.unit.Library {
		return c.store.From(t, at, nil)
	}
	return t
}

// printer writes types by the names that they have here.
func (c *checker) printer() *types.Printer {
	name := func(tycon *types.Tycon) string {
		if env.DeclOf(tycon) == nil {
			return tycon.Name
		}
		if c.isFormat(tycon) {
			return "format6"
		}
		return c.typeName(tycon)
	}
	return &types.Printer{Name: name, Abbreviate: func(*types.Type) string { return "" }, Store: c.store}
}

func (c *checker) typeText(t *types.Type) string {
	printer := c.printer()
	printer.Reserve(c.store, t)
	return printer.Type(t)
}

func (c *checker) con(decl *env.TypeDecl, args ...*types.Type) *types.Type {
	return c.store.Con(decl.Tycon, args...)
}

func (c *checker) unknowns(n int) []*types.Type {
	unknowns := c.store.Slice(n)
	for i := range unknowns {
		unknowns[i] = c.store.NewUnknown()
	}
	return unknowns
}

// is reports whether a type expands to one that a declaration makes.
func (c *checker) is(t *types.Type, decl *env.TypeDecl) bool {
	return c.store.Expand(t).Tycon == decl.Tycon
}

func labelOf(label ast.Label) types.Label {
	if label.Name == nil {
		return types.Label{}
	}
	return types.Label{Name: label.Name.Text, Optional: label.Optional}
}

func labelText(label types.Label) string {
	switch {
	case label.Name == "":
		return "no label"
	case label.Optional:
		return "the label ?" + label.Name
	}
	return "the label ~" + label.Name
}

// counted gives "no arguments", "1 argument" or "2 arguments".
func counted(n int, noun string) string {
	switch n {
	case 0:
		return "no " + noun + "s"
	case 1:
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// clashAdvice proposes a fix for a common mistake, or gives "".
func (c *checker) clashAdvice(wanted, found *types.Type, clash *types.Clash) string {
	if clash.Reason != types.Different {
		return ""
	}
	w := c.world
	wanted, found = c.store.Expand(wanted), c.store.Expand(found)
	between := func(a, b *env.TypeDecl) bool {
		return clash.A.Tycon == a.Tycon && clash.B.Tycon == b.Tycon || clash.A.Tycon == b.Tycon && clash.B.Tycon == a.Tycon
	}
	holds := func(container *types.Type, name string, content *types.Type) bool {
		return container.Kind == types.Con && container.Tycon.Name == name && len(container.Args) == 1 &&
			container.Tycon != content.Tycon && c.store.Expand(container.Args[0]).Kind != types.Unknown && c.store.MayEqual(container.Args[0], content)
	}
	switch {
	case between(w.Int, w.Float):
		return "int and float never mix: floats have `2.`, `+.` and `*.`, and `float_of_int n` converts"
	case between(w.Char, w.String):
		return "a char is written 'a', and a string \"a\"; `String.make 1 c` converts"
	case found.Kind == types.Arrow && wanted.Kind != types.Arrow && c.store.MayEqual(wanted, found.Args[1]):
		if c.is(found.Args[0], w.Unit) {
			return "this is a function; call it with `()`"
		}
		return strings.TrimSuffix("this is still a function: it lacks an argument of type "+c.typeText(found.Args[0])+
			" with "+labelText(found.ArrowLabel()), " with no label")
	case holds(found, "ref", wanted):
		return "read a ref's contents with `!`"
	case holds(found, "option", wanted):
		return "take the option apart, with `match ... with Some x -> ... | None -> ...`"
	case holds(wanted, "option", found):
		return "wrap the value in `Some`"
	case holds(wanted, "list", found):
		return "a list of one element is written `[x]`"
	case wanted.Kind == types.Con && c.isFormat(wanted.Tycon) && found.Tycon == w.String.Tycon:
		return "a format must be a literal; print a string with the format \"%s\""
	}
	return ""
}
