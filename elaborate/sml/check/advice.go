package check

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"basalt/elaborate/coreml"
	"basalt/elaborate/modules"
	"basalt/elaborate/sml/ast"
	"basalt/elaborate/types"
	"basalt/internal/diag"
)

// This file words the type errors of applications, and proposes a fix where the shapes of two types suggest one.

func (c *checker) source(at ast.Node) string { return c.text.File.Text[at.At().Start:at.At().End] }

// isInfix reports whether an application is written with its function between two operands.
func isInfix(app *ast.App) bool { return app.Func.At().Start > app.Arg.At().Start }

// spine gives the function of a curried application, and how many arguments come before the last.
func spine(app *ast.App) (head ast.Exp, earlier int) {
	for head = app.Func; ; earlier++ {
		inner, ok := head.(*ast.App)
		if !ok {
			return head, earlier
		}
		head = inner.Func
	}
}

// withDeclaration gives d with the place of the function that app applies, if that is the user's.
func (c *checker) withDeclaration(d diag.Diagnostic, app *ast.App) diag.Diagnostic {
	head, _ := spine(app)
	if id, ok := head.(*ast.Ident); ok && id.Path == nil {
		if value, ok := c.scope.Peek(valueName(id.Name)).(*modules.Value); ok && value.Span.File != nil && !inLibrary(value.Span.File) {
			return d.With(value.Span, "%s is declared here", id)
		}
	}
	return d
}

func (c *checker) wrongArgument(app *ast.App, function, arg *types.Type, clash *types.Clash) diag.Diagnostic {
	name, from := "this function", function.Args[0]
	head, earlier := spine(app)
	if id, ok := head.(*ast.Ident); ok {
		name = id.String()
	}
	d := diag.Errorf(c.span(app), "%s is applied to an argument of the wrong type", name)
	if earlier > 0 {
		d.Message += fmt.Sprintf(" (argument %d)", earlier+1)
	}
	culprit, wanted, found := app.Arg, types.Resolve(from), types.Resolve(arg)
	if tuple, ok := culprit.(*ast.Tuple); ok && wanted.IsTuple() && len(wanted.Args) == len(tuple.Elements) && found.IsTuple() {
		for i, element := range tuple.Elements {
			if types.Differ(wanted.Args[i], found.Args[i]) {
				culprit, wanted, found = element, wanted.Args[i], found.Args[i]
				break
			}
		}
	}
	switch label := c.hasType(found); {
	case culprit == app.Arg && isInfix(app):
	case !strings.Contains(c.source(ast.Pos{Start: app.Start, End: culprit.At().Start}), "\n"):
		d.Span, d.Label = c.span(culprit), label
	default:
		d = d.With(c.span(culprit), "this argument")
	}
	d = c.explain(d, from, arg, complaint{wanted: "expects", found: "but got"}, clash)
	if !slices.ContainsFunc(d.Notes, func(n diag.Note) bool {
		return n.Span.File != nil && (n.Span.File != d.Span.File || n.Span.Start < app.Start)
	}) {
		d = c.withDeclaration(d, app)
	}
	advice := c.operatorAdvice(app, name, arg)
	if advice == "" {
		advice = c.argumentAdvice(app, name, function, types.Resolve(arg))
	}
	if advice == "" {
		advice = c.clashAdvice(wanted, found, clash)
	}
	return d.Help(advice)
}

// sortOf gives the name of a type's outermost constructor, with one name for all sizes of a scalar.
func (c *checker) sortOf(t *types.Type) string {
	switch t = types.Resolve(t); {
	case t.Kind == types.Arrow:
		return "function"
	case c.abbreviation(t) != "":
		return c.abbreviation(t)
	case t.Kind != types.Con:
		return ""
	case t.Tycon.Span.File != nil && !inLibrary(t.Tycon.Span.File):
		return "" // the user's own type, whatever its name
	}
	name := c.tyconName(t.Tycon)
	if strings.Contains(name, ".") {
		return ""
	}
	return name
}

// operatorAdvice is for an infix operator that is taken for another.
func (c *checker) operatorAdvice(app *ast.App, name string, arg *types.Type) string {
	pair := types.Resolve(arg)
	if !isInfix(app) || len(pair.Args) != 2 {
		return ""
	}
	left, right := c.sortOf(pair.Args[0]), c.sortOf(pair.Args[1])
	either := func(sort string) bool { return left == sort || right == sort }
	switch {
	case name == "-" && left == "function" && c.negativeNumber(app.Func) != "":
		return "a negative number is written with a tilde: `" + c.negativeNumber(app.Func) + "`"
	case name == "+" && left == "string" && right == "string", name == "@" && left == "string":
		return "strings are joined with `^`"
	case name == "+" && either("string"):
		return "strings are joined with `^`, and `Int.toString n` makes one of an int"
	case (name == "+" || name == "^") && left == "list":
		return "lists are joined with `@`"
	case name == "/" && left == "int" && right == "int":
		return "`/` divides reals; use `div` for integers, or convert each with `real n`"
	case (name == "div" || name == "mod") && left == "real":
		return "`div` and `mod` are for integers; reals have `/` and `Real.rem`"
	case name == "^" && (left == "int" || left == "real") && left == right:
		return "`^` joins strings; for a power, use `Math.pow (x, y)` or `IntInf.pow (n, k)`"
	case name == "^" && left == "exn":
		return "an exception's argument needs parentheses, as in `Fail (a ^ b)`"
	case name == "::" && left == "list":
		return "`::` puts one element before a list; to join lists use `xs @ ys`, and to add at the end `xs @ [x]`"
	case name == "@" && left != "list" && right == "list":
		return "`@` joins two lists; to put one element before a list, use `::`"
	case name == ":=" && left != "ref":
		return "only a ref can be assigned: declare it as in `val r = ref 0`, and read it with `!r`"
	case name == "=" && left == "ref" && right != "ref":
		return "`=` compares; assign to a ref with `:=`, or read it with `!r`"
	}
	return ""
}

// argumentAdvice is for arguments that are grouped wrongly.
func (c *checker) argumentAdvice(app *ast.App, name string, function, arg *types.Type) string {
	from, to := types.Resolve(function.Args[0]), types.Resolve(function.Args[1])
	rest := strings.TrimLeft(c.text.File.Text[app.End:], " \t")
	more := rest != "" && (strings.IndexByte(`(["#`, rest[0]) >= 0 && !strings.HasPrefix(rest, "(*") || isWordCharacter(rest[0]))
	switch {
	case isInfix(app):
		return ""
	case name == "not" && rest != "" && strings.IndexByte("=<>", rest[0]) >= 0:
		return "`not a = b` means `(not a) = b`; put the comparison in parentheses"
	case arg.IsTuple() && len(arg.Args) > 1 && to.Kind == types.Arrow && !types.Differ(from, arg.Args[0]):
		return fmt.Sprintf("%s is curried: write `%[1]s %s`, not `%[1]s (%[3]s)`", name, placeholders(len(arg.Args), " "), placeholders(len(arg.Args), ", "))
	case from.IsTuple() && len(from.Args) > 1 && !arg.IsTuple() && !types.Differ(from.Args[0], arg):
		return fmt.Sprintf("%s takes its %d arguments as one tuple: write `%[1]s (%[3]s)`", name, len(from.Args), placeholders(len(from.Args), ", "))
	case from.IsTuple() && arg.IsTuple() && len(from.Args) != len(arg.Args):
		return fmt.Sprintf("%s takes %s, and is given %d", name, modules.Count(len(from.Args), "value"), len(arg.Args))
	case arg.Kind == types.Arrow && from.Kind != types.Arrow && more:
		if inner, ok := app.Arg.(*ast.Ident); ok {
			return fmt.Sprintf("`%s %s x` means `(%[1]s %[2]s) x`; write `%[1]s (%[2]s x)`", name, inner)
		}
	}
	return ""
}

func placeholders(n int, separator string) string {
	if n > 4 {
		return strings.Join([]string{"a", "b", "..."}, separator)
	}
	return strings.Join([]string{"a", "b", "c", "d"}[:n], separator)
}

// clashAdvice proposes how to get from a value of one type to a value of another, or gives "".
func (c *checker) clashAdvice(wanted, found *types.Type, clash *types.Clash) string {
	wanted, found = types.Resolve(wanted), types.Resolve(found)
	if clash.Reason == types.NoEquality && c.sortOf(clash.A) == "real" {
		return "compare reals with `Real.== (x, y)`, or test whether `abs (x - y)` is small"
	}
	if clash.Reason != types.Different {
		return ""
	}
	holds := func(container, content *types.Type) bool { return !types.Differ(container.Args[0], content) }
	switch want, have := c.sortOf(wanted), c.sortOf(found); {
	case want == have:
	case have == "function" && !types.Differ(wanted, found.Args[1]):
		if from := types.Resolve(found.Args[0]); from.IsTuple() && len(from.Args) == 0 {
			return "this is a function; call it with `()`"
		}
		return "this is still a function: it lacks an argument of type " + c.typeText(found.Args[0])
	case have == "ref" && holds(found, wanted):
		return "read a ref's contents with `!`"
	case have == "option" && holds(found, wanted):
		return "take the option apart, with `case ... of SOME x => ... | NONE => ...` or `getOpt (opt, default)`"
	case want == "option" && holds(wanted, found):
		return "wrap the value in `SOME`"
	case want == "list" && have == "string":
		return "a string is not a list: `size s` gives its length, and `explode s` its characters"
	case want == "list" && holds(wanted, found):
		return "a list of one element is written `[x]`"
	default:
		return map[[2]string]string{
			{"real", "int"}:    "int and real never mix: write a constant as `2.0`, and convert a variable with `real n`",
			{"int", "real"}:    "int and real never mix: convert the int with `real n` (a constant is `2.0`), or the real with `round x`",
			{"string", "int"}:  "`Int.toString n` makes a string of an int",
			{"string", "real"}: "`Real.toString x` makes a string of a real",
			{"string", "bool"}: "`Bool.toString b` makes a string of a bool",
			{"string", "char"}: "`str c` makes a string of a char",
			{"char", "string"}: "a character constant is written `#\"a\"`",
			{"int", "char"}:    "`ord c` gives a character's code",
			{"bool", "int"}:    "an int is not a truth value; compare it, as in `n <> 0`",
			{"exn", "string"}:  "write `Fail \"message\"`",
		}[[2]string{want, have}]
	}
	return ""
}

func (c *checker) reportNotFunction(app *ast.App, t *types.Type) {
	d := diag.Errorf(c.span(app.Func), "this is applied to an argument, but is not a function")
	d = d.With(c.span(app.Arg), "the argument").Detail("its type is %s", c.typeText(t))
	head, earlier := spine(app)
	name, named := head.(*ast.Ident)
	list, indexed := app.Arg.(*ast.List)
	switch start := app.Arg.At().Start; {
	case c.text.StartsLine(start) && c.text.Indent(start) <= c.text.Indent(app.Start), t.IsTuple() && len(t.Args) == 0:
		c.reportMisreading(d.Help("a new line does not end an expression: put `;` between statements, or start a declaration with `val _ =`"))
	case indexed && len(list.Elements) == 1 && earlier == 0:
		c.Report(d.Help("index with `List.nth (xs, i)`, `Array.sub (a, i)`, `Vector.sub (v, i)` or `String.sub (s, i)`"))
	case named && earlier > 0:
		c.Report(c.withDeclaration(d, app).Help(fmt.Sprintf("%s takes %s here, and is given more; are parentheses or an operator missing?", name, modules.Count(earlier, "argument"))))
	default:
		c.Report(d.Help("is an operator, a comma or a `;` missing between them?"))
	}
}

// withSwallowing gives d, which is about a pattern of m, with the advice to put m in parentheses if the
// pattern looks meant for the match around m. It reports whether it does.
func (c *checker) withSwallowing(d diag.Diagnostic, m *matrix, pattern ast.Pos) (diag.Diagnostic, bool) {
	if m == nil || m.outer == nil || strings.HasPrefix(m.what, "function") {
		return d, false
	}
	last := m.outer.clauses[len(m.outer.clauses)-1]
	rule := slices.IndexFunc(m.clauses, func(r clause) bool {
		return r.pats[0].At().Start <= pattern.Start && pattern.Start < r.pats[0].At().End
	})
	if rule < 1 || last.body.At().End != m.at.End || strings.HasPrefix(strings.TrimSpace(c.text.File.Text[m.at.End:]), ")") && strings.HasSuffix(strings.TrimSpace(c.text.File.Text[:m.at.Start]), "(") {
		return d, false
	}
	start := m.clauses[rule].pats[0].At().Start
	if c.text.Indent(start) > c.text.Indent(last.pats[0].At().Start) && c.text.Column(start) > c.text.Column(last.pats[0].At().Start) {
		return d, false
	}
	return d.With(c.span(ast.Pos{Start: m.at.Start, End: m.clauses[0].pats[0].At().End}), "the rule belongs to this inner match").
		Help("a match takes every rule that follows it; put the inner one in parentheses"), true
}

func (c *checker) redundantRule(m *matrix, rule int, at ast.Pos) diag.Diagnostic {
	d := diag.Errorf(c.span(at), "this rule is redundant: those before it match all that it does")
	d, _ = c.withSwallowing(d, m, at)
	for i, row := range m.rows[:min(rule, adviceLimit)] {
		for j, pat := range row {
			_, variable := pat.(*coreml.VarPat)
			if id, ok := m.clauses[i].pats[j].(*ast.Ident); ok && variable && unicode.IsUpper(rune(id.Name.Text[0])) {
				return d.With(c.span(id), "%s is no constructor here, so it is a variable that matches anything", id).DidYouMean(c.nearestConstructor(id.Name.Text))
			}
		}
	}
	return d
}
