package check

import (
	"fmt"
	"slices"
	"strings"

	"basalt/elaborate/modules"
	"basalt/elaborate/sml/ast"
	"basalt/internal/diag"
)

// Much that people bring from other languages parses as Standard ML, with another meaning. The functions
// here see such phrases before they are checked, and give one error in place of several that mislead.
// They run only when a program is being explained, and report only what would be an error anyway.

// foreignName says what to write for a name from another language, or gives "".
func foreignName(name string, space modules.Space) string {
	instead := map[modules.Space]map[string]string{
		modules.TypeSpace: {"float": "real", "double": "real", "Double": "real", "Float": "real", "str": "string", "Integer": "IntInf.int", "Maybe": "option", "boolean": "bool", "void": "unit"},
		modules.ValueSpace: {
			"Just": "SOME", "Nothing": "NONE", "fst": "#1", "snd": "#2", "len": "length", "head": "hd", "tail": "tl", "reverse": "rev",
			"failwith": `raise Fail "message"`, "error": `raise Fail "message"`, "show": "Int.toString", "string_of_int": "Int.toString",
			"string_of_float": "Real.toString", "float_of_int": "real", "float": "real", "int_of_float": "trunc", "int_of_string": "Int.fromString",
			"print_string": "print", "print_endline": "print", "println": "print", "putStrLn": "print", "printf": "print", "print_int": "print (Int.toString n)",
			"List.iter": "List.app", "List.fold_left": "List.foldl", "List.fold_right": "List.foldr", "List.init": "List.tabulate", "List.for_all": "List.all",
			"String.length": "String.size", "Array.make": "Array.array", "Array.init": "Array.tabulate", "Array.get": "Array.sub", "Array.set": "Array.update",
		},
	}[space][name]
	if instead == "" {
		return ""
	}
	return "in Standard ML, write `" + instead + "`"
}

// foreignSyntax says what to write for an operator or a keyword from another language, or gives "".
func foreignSyntax(word string) string {
	switch word {
	case "&&":
		return "write `andalso`"
	case "||", "or":
		return "write `orelse`"
	case "!=", "/=", "!==":
		return "write `<>`"
	case "==", "===":
		return "write `=`"
	case "%":
		return "write `mod`"
	case "++":
		return "join lists with `@`, and strings with `^`"
	case "**":
		return "write `Math.pow (x, y)` or `IntInf.pow (n, k)`"
	case "<-", "+=", "-=":
		return "declare a ref with `val r = ref 0`, and change it as in `r := !r + 1`"
	case "|>", "$", "@@":
		return "write `f (x)`, or declare the operator with `infix` and `fun`"
	case "//", "--", "/*":
		return "a comment is written `(* ... *)`"
	case "return":
		return "a function's result is its body: leave `return` out"
	case "def":
		return "a function is declared as in `fun f (x, y) = x + y`"
	case "lambda":
		return "write `fn x => ...`"
	case "import":
		return "a structure needs no import: write `List.map`, or `open List`; an .mlb file lists a program's files"
	}
	return ""
}

func (c *checker) isUnbound(item ast.Node) (*ast.Ident, bool) {
	id, ok := item.(*ast.Ident)
	return id, ok && id.Path == nil && c.scope.Peek(valueName(id.Name)) == nil && c.scope.Peek(modules.Name{}) == nil
}

// reportForeignExp reports an unbound operator or foreign keyword, without which the phrase cannot be read.
func (c *checker) reportForeignExp(exp *ast.Flat) (found bool) {
	for i, item := range exp.Items {
		id, unbound := c.isUnbound(item)
		if !unbound {
			continue
		}
		switch advice := foreignSyntax(id.Name.Text); {
		case advice != "":
			d := diag.Errorf(c.span(id), "unbound value %s", id).Help(advice)
			if isWordCharacter(id.Name.Text[0]) && id.Name.Text != "or" || strings.Contains(advice, "comment") {
				c.reportMisreading(d)
			} else {
				c.Report(d)
			}
			if id.Name.Text == "def" {
				c.scope.Open(modules.Broken())
			}
		case !isWordCharacter(id.Name.Text[0]):
			c.Report(diag.Errorf(c.span(id), "unbound value %s", id).Help(c.splitOperator(id.Name.Text)))
		case i > 0 && c.text.StartsLine(id.Start) && c.text.Indent(id.Start) <= c.text.Indent(exp.Start):
			c.reportUnbound(ast.Name{Pos: id.Pos, Symbol: id.Name}, modules.ValueSpace)
		default:
			continue
		}
		found = true
	}
	return found
}

// splitOperator proposes a space within symbols that are two operators run together.
func (c *checker) splitOperator(symbols string) string {
	for i := 1; i < min(len(symbols), 4); i++ {
		if c.peek(symbols[:i], modules.ValueSpace) != nil && c.peek(symbols[i:], modules.ValueSpace) != nil {
			return fmt.Sprintf("symbols run together into one name; write `%s %s`", symbols[:i], strings.Replace(symbols[i:], "-", "~", 1))
		}
	}
	return ""
}

func (c *checker) lacksOperand(id *ast.Ident) diag.Diagnostic {
	d := diag.Errorf(c.span(id), "the infix operator %s lacks an operand", id)
	switch number := c.negativeNumber(id); {
	case number != "":
		return d.Help("a negative number is written with a tilde: `" + number + "`")
	case id.Name.Text == "-":
		return d.Help("negate with `~`, as in `~x`; write `op -` for subtraction as a function")
	}
	return d.Help(fmt.Sprintf("give it one on each side, or write `op %s` to use it as a function", id))
}

// reportForeignPattern reports patterns side by side that start with no constructor.
func (p *patterns) reportForeignPattern(pat *ast.FlatPat) bool {
	if len(pat.Items) < 2 {
		return false
	}
	isOperator := func(item ast.Pat) bool { id, _ := p.infixOf(item); return id != nil }
	guard := slices.IndexFunc(pat.Items[1:], func(item ast.Pat) bool { id, unbound := p.isUnbound(item); return unbound && id.Name.Text == "when" }) + 1
	first, named := pat.Items[0].(*ast.Ident)
	switch {
	case guard > 0 && guard < len(pat.Items)-1 && !isOperator(pat.Items[guard+1]):
		p.reportMisreading(diag.Errorf(p.span(pat.Items[guard]), "a rule cannot have a guard").Help("test with `if` after the `=>`"))
	case !named || first.Path != nil || p.isConstructor(first.Name) || isOperator(first) || isOperator(pat.Items[1]) || p.scope.Peek(modules.Name{}) != nil:
		return false
	default:
		d := diag.Errorf(p.span(first), "%s is not a constructor", first)
		if near := p.nearestConstructor(first.Name.Text); near != "" {
			d = d.DidYouMean(near)
		} else if habit := foreignName(first.Name.Text, modules.ValueSpace); habit != "" {
			d = d.Help(habit)
		} else if strings.HasSuffix(strings.TrimRight(p.text.File.Text[:pat.Start], " "), "fn") {
			d = d.Help("a `fn` has one parameter: write `fn x => fn y => ...`, or `fn (x, y) => ...`")
		}
		p.reportMisreading(d)
	}
	return true
}

// reportValWithParameters reports `val f x = ...`, and gives f. It gives nil for any other pattern.
func (c *checker) reportValWithParameters(pat ast.Pat) *ast.Ident {
	if constrained, ok := pat.(*ast.TypedPat); ok {
		pat = constrained.Pat
	}
	flat, ok := pat.(*ast.FlatPat)
	if !ok || len(flat.Items) < 2 {
		return nil
	}
	name, ok := flat.Items[0].(*ast.Ident)
	if operator, _ := c.infixOf(flat.Items[1]); !ok || operator != nil || name.Path != nil || c.isConstructor(name.Name) || name.Name.Text[0] < 'a' {
		return nil
	}
	c.Report(diag.Errorf(c.span(flat), "%s is not a constructor, and a `val` takes no parameters", name).Help("declare a function with `fun`"))
	return name
}

// reportBarePattern reports parameters that make one pattern, and lack the parentheses that say so.
func (c *checker) reportBarePattern(params []ast.Pat) bool {
	for i, param := range params[:len(params)-1] {
		id, _ := param.(*ast.Ident)
		whole := param.At().To(params[i+1].At())
		if operator, _ := c.infixOf(param); operator != nil && i > 0 && c.isConstructor(operator.Name) {
			whole = params[i-1].At().To(whole)
		} else if id == nil || !c.takesArgument(id) {
			continue
		}
		c.Report(diag.Errorf(c.span(whole), "as a parameter, a constructor with its argument needs parentheses").Help("write `(" + c.source(whole) + ")`"))
		return true
	}
	return false
}

// takesArgument reports whether a name in a pattern is a constructor that needs an argument.
func (c *checker) takesArgument(id *ast.Ident) bool {
	if id.Path == nil && !c.isConstructor(id.Name) {
		return false
	}
	reported := len(c.reported)
	value := c.lookupValue(id)
	c.reported = c.reported[:reported] // the pattern will say it again
	return value != nil && value.Status != modules.Variable && c.isOperation(value)
}

// reportPrefixType reports a type that is written as `list int`.
func (c *checker) reportPrefixType(t *ast.ConType) bool {
	if len(t.Args) != 1 {
		return false
	}
	first, ok := t.Args[0].(*ast.ConType)
	if !ok || len(first.Args) > 0 || first.Tycon.Path != nil {
		return false
	}
	if named, ok := force(c.peek(first.Tycon.Name.Text, modules.TypeSpace)).(*modules.Type); !ok || named.Function.Arity() != 1 {
		return false
	}
	c.Report(diag.Errorf(c.span(t), "type %s takes 1 argument, but is given 0", first.Tycon).Help(fmt.Sprintf("the argument goes first: write `%s %s`", t.Tycon, first.Tycon)))
	return true
}
