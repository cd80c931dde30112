package check

import (
	"strings"

	"basalt/elaborate/annotation"
	"basalt/elaborate/coreml"
	"basalt/elaborate/modules"
	"basalt/elaborate/sml/ast"
	"basalt/elaborate/types"
	"basalt/internal/diag"
	"basalt/internal/source"
)

func (c *checker) span(at ast.Node) source.Span { return c.text.Span(at.At()) }

// Report adds an error.
func (c *checker) Report(d diag.Diagnostic) {
	if c.errors++; !c.hushed {
		c.reported = append(c.reported, d)
	}
}

// reportMisreading adds an error after which the rest of the declaration cannot be understood.
func (c *checker) reportMisreading(d diag.Diagnostic) {
	c.Report(d)
	c.hushed = true
}

func (c *checker) errorf(at ast.Node, format string, args ...any) {
	c.Report(diag.Errorf(c.span(at), format, args...))
}

// reportAt reports a doubtful construct as its annotation says. Types stay trustworthy after it.
func (c *checker) reportAt(level annotation.Level, d diag.Diagnostic) {
	if level == annotation.Warn {
		d.Severity = diag.Warning
	}
	if level != annotation.Ignore {
		c.reported = append(c.reported, d)
	}
}

// enter counts a level of nesting until leave. It reports false, and counts nothing, past the limit.
func (c *checker) enter(at ast.Node) bool {
	if c.depth < ast.MaxDepth {
		c.depth++
		return true
	}
	if !c.tooDeep {
		c.tooDeep = true
		c.errorf(at, "phrases are nested more than %d deep", ast.MaxDepth)
	}
	return false
}

func (c *checker) leave() { c.depth-- }

// blame makes a phrase of the user's the place of an error about the size of types.
func (c *checker) blame(at ast.Node) {
	if !inLibrary(c.text.File) {
		c.store.Place = c.span(at)
	}
}

// complaint is the wording of a type error: its message, and what its two types are.
type complaint struct{ message, wanted, found string }

// unify makes two types equal, or reports that they are not and gives false.
func (c *checker) unify(wanted, found *types.Type, at ast.Pos, words complaint) bool {
	clash := c.unifyAt(wanted, found, at)
	if clash != nil {
		d := c.explain(diag.Errorf(c.span(at), "%s", words.message), wanted, found, words, clash)
		c.Report(d.Help(c.clashAdvice(wanted, found, clash)))
	}
	return clash == nil
}

// unifyAt is Unify, for the sake of the phrase at a place.
func (c *checker) unifyAt(a, b *types.Type, at ast.Pos) *types.Clash {
	if c.explaining {
		return c.store.UnifyAt(a, b, c.span(at))
	}
	return c.store.Unify(a, b)
}

// from gives t as the type that comes from a phrase.
func (c *checker) from(t *types.Type, at ast.Pos) *types.Type {
	if c.explaining {
		return c.store.From(t, c.span(at), nil)
	}
	return t
}

// explain gives d with two types and how they clash.
func (c *checker) explain(d diag.Diagnostic, wanted, found *types.Type, words complaint, clash *types.Clash) diag.Diagnostic {
	return c.Printer().Explain(d, types.Side{Role: words.wanted, Type: wanted}, types.Side{Role: words.found, Type: found}, clash)
}

// labelLimit bounds the length of a type that stands beside the source.
const labelLimit = 50

// hasType gives the label for a phrase of type t, which is empty if t is long or has variables,
// whose names could differ from those in the rest of the message.
func (c *checker) hasType(t *types.Type) string {
	if text := c.typeText(t); len(text) <= labelLimit && !strings.Contains(text, "'") {
		return "this has type " + text
	}
	return ""
}

// inLibrary reports whether a file is one that comes with the compiler.
func inLibrary(file *source.File) bool { return strings.HasPrefix(file.Name, "$(") }

// Printer writes types by the names that they have here.
func (c *checker) Printer() *types.Printer {
	return &types.Printer{Name: c.tyconName, Abbreviate: c.abbreviation, Store: c.store, AliasName: c.aliasName}
}

// aliasName gives the shortest name that means here what an abbreviation meant where it was used, or "".
func (c *checker) aliasName(alias *types.Alias) string {
	parts := strings.Split(alias.Prefix+alias.Name, ".")
	for first := strings.Count(alias.Prefix, "."); first >= 0; first-- {
		if t := c.peekType(parts[first:]); t != nil && t.Span == alias.Declared {
			return strings.Join(parts[first:], ".")
		}
	}
	return ""
}

func (c *checker) typeText(t *types.Type) string {
	printer := c.Printer()
	printer.Reserve(c.store, t)
	return printer.Type(t)
}

func (c *checker) abbreviation(t *types.Type) string {
	if t.Kind == types.Con && t.Tycon == c.builtins.vector {
		switch element := types.Resolve(t.Args[0]); {
		case element.Tycon == c.builtins.char.Tycon || element.Class == types.Chars:
			return "string"
		case element.Tycon == c.builtins.sized["char32"].Tycon:
			return "WideString.string"
		}
	}
	if t.Kind != types.Unknown || t.Class == 0 || t.Class&types.Others != 0 {
		return ""
	}
	var names []string
	for i, name := range strings.Fields("int word real char string") {
		if t.Class&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	if len(names) == 1 {
		return names[0]
	}
	return "<" + strings.Join(names, "|") + ">"
}

// tyconName gives the shortest part of a type's qualified name that means it here.
func (c *checker) tyconName(tc *types.Tycon) string {
	if b := &c.builtins; b.sized[tc.Name] != nil && b.sized[tc.Name].Tycon == tc {
		plain := map[coreml.TyconKind]string{coreml.Int: "int", coreml.IntInf: "int", coreml.Word: "word", coreml.Real: "real", coreml.Char: "char"}[tc.Kind]
		if t := b.sized[tc.Name]; t == b.int || t == b.word || t == b.real || t == b.char {
			return plain
		}
		return scalarStructure(tc) + "." + plain
	}
	qualified := tc.QualifiedName()
	parts := strings.Split(qualified, ".")
	for first := len(parts) - 1; first > 0; first-- {
		if t := c.peekType(parts[first:]); t != nil && t.Function.Tycon() == tc {
			return strings.Join(parts[first:], ".")
		}
	}
	return qualified
}

// peekType gives what a long name stands for here, or nil, without forcing any library.
func (c *checker) peekType(parts []string) *modules.Type {
	lookup := c.scope.Peek
	for _, part := range parts[:len(parts)-1] {
		env, _ := lookup(modules.Name{Symbol: c.symbols.Intern(part), Space: modules.StructureSpace}).(*modules.Env)
		lookup = env.Lookup
	}
	t, _ := lookup(modules.Name{Symbol: c.symbols.Intern(parts[len(parts)-1]), Space: modules.TypeSpace}).(*modules.Type)
	return t
}

// scalarStructure gives the Basis structure of a built-in scalar type, such as Int64.
func scalarStructure(tc *types.Tycon) string {
	switch tc.Name {
	case "char8":
		return "Char"
	case "char32":
		return "WideChar"
	}
	return strings.ToUpper(tc.Name[:1]) + tc.Name[1:]
}

func unsettledRecord(record types.Unsettled) diag.Diagnostic {
	return diag.Errorf(record.Span, "the fields of this record are never fully known").
		Detail("it is {%s}; constrain its type", strings.Join(append(record.Labels[:len(record.Labels):len(record.Labels)], "..."), ", ")).
		Help("list all the fields in a type for the variable, as in `fun name (r : {name : string, age : int}) = #name r`")
}
