// Package sml prints generated programs as Standard ML. It may import only package tree.
package sml

import (
	_ "embed" // the preludes
	"fmt"
	"strings"

	"basalt/tests/generator/tree"
)

//go:embed prelude.sml
var prelude string

//go:embed wide.sml
var widePrelude string

type printer struct {
	templates map[string]string
	*tree.Calls
}

// Print returns one source file, which runs each program after the line "program SEED".
func Print(programs []*tree.Program) string {
	p := &printer{templates(), tree.NewCalls()}
	text := tree.Joined(programs, "\n", func(program *tree.Program) string {
		return fmt.Sprintf("val () = section \"%d\"\n%s;\n", program.Seed, tree.Joined(program.Decls, "\n", p.decl))
	})
	if strings.Contains(text, "Int64") || strings.Contains(text, "Word64") {
		text = widePrelude + "\n" + text
	}
	return prelude + ";\n" + text
}

func parameter(x tree.Binding) string { return "(" + x.Name + " : " + typeText(x.Type) + ")" }

func variant(v tree.Binding) string {
	if v.Type == nil {
		return v.Name
	}
	return v.Name + " of " + typeText(v.Type)
}

func (p *printer) decl(d *tree.Decl) string {
	switch d.Form {
	case tree.Value:
		return fmt.Sprintf("val %s : %s = %s", d.Name, typeText(d.Type), p.expr(d.Args[0]))
	case tree.Datatype:
		return "datatype " + d.Type.Name + " = " + tree.Joined(d.Type.Variants, " | ", variant)
	case tree.Exception:
		return "exception " + variant(tree.Binding{Name: d.Name, Type: d.Type})
	case tree.Functor:
		return fmt.Sprintf("functor %s (type %s val %s : %[2]s val %[4]s : %[2]s -> Word32.word) = struct\n  %[5]s\nend",
			d.Name, d.Type.Name, d.Type.Witness().Name, d.Type.Digest().Name, tree.Joined(d.Body, "\n  ", p.decl))
	case tree.Instance:
		return fmt.Sprintf("structure %s = %s (type %s = %s val %s = %s val %s = %s)", d.Name, d.Functor, d.Formal.Name,
			typeText(d.Type), d.Formal.Witness().Name, p.expr(d.Args[0]), d.Formal.Digest().Name, p.expr(d.Args[1]))
	default:
		p.Declare(d.Group)
		return "fun " + tree.Joined(d.Group, "\nand ", func(f *tree.Function) string { return p.function(f, d.Group) })
	}
}

func (p *printer) function(f *tree.Function, group []*tree.Function) string {
	head := f.Name + " " + p.Parameters(f, parameter) + " : " + typeText(f.Body.Type) + " =\n  "
	if f.Base == nil {
		return head + p.expr(f.Body)
	}
	p.Enter(f, group)
	return fmt.Sprintf("%sif %s <= 0 then %s\n  else %s", head, f.Params[0].Name, p.expr(f.Base), p.expr(f.Body))
}

// expr returns atomic text.
func (p *printer) expr(e *tree.Expr) string {
	if e.Op == tree.Var {
		return e.Name
	}
	return "(" + p.bare(e) + ")"
}

func (p *printer) bare(e *tree.Expr) string {
	args := func(separator string) string { return tree.Joined(e.Args, separator, p.expr) }
	arg := func(i int) string { return p.expr(e.Args[i]) }
	switch e.Op {
	case tree.Literal:
		return literal(e)
	case tree.Primitive:
		return p.primitive(e)
	case tree.Build:
		return build(e.Type, args(", "))
	case tree.Select:
		return fmt.Sprintf("#%d %s", e.Number+1, arg(0))
	case tree.Construct:
		return e.Name + " " + args("")
	case tree.Lambda:
		return "fn " + parameter(e.Vars[0]) + " => " + arg(0)
	case tree.Apply:
		return args(" ")
	case tree.Call, tree.Recur:
		return p.Call(e, p.expr)
	case tree.If:
		return "if " + arg(0) + " then " + arg(1) + " else " + arg(2)
	case tree.Sequence:
		return args("; ")
	case tree.Let:
		return "let " + tree.Joined(e.Decls, " ", p.decl) + "\n    in " + arg(0) + " end"
	case tree.Match:
		return "case " + arg(0) + " of " + tree.Joined(e.Arms, " | ", func(arm tree.Arm) string {
			return pattern(e.Args[0].Type, arm) + " => " + p.expr(arm.Body)
		})
	case tree.Raise:
		return "(raise " + e.Name + " " + args("") + ") : " + typeText(e.Type)
	case tree.Handle:
		return arg(0) + " handle " + tree.Joined(e.Arms, " | ", p.handler)
	default:
		return p.loop(e)
	}
}

func (p *printer) loop(e *tree.Expr) string {
	i, state := e.Vars[0], e.Vars[1]
	test, step := "<", fmt.Sprint("+ ", e.Number)
	if e.Number < 0 {
		test, step = ">", fmt.Sprint("- ", -e.Number)
	}
	return fmt.Sprintf("let val (from, limit) = (%s, %s) fun loop (%s, %s) =\n    if %s %s limit then loop (%[5]s %[7]s, %[8]s) else %[9]s in loop (from, %[10]s) end",
		p.expr(e.Args[0]), p.expr(e.Args[1]), parameter(i), parameter(state), i.Name, test, step, p.expr(e.Args[3]), state.Name, p.expr(e.Args[2]))
}

func (p *printer) handler(arm tree.Arm) string {
	if arm.Name == "" {
		return "e => (caught e; " + p.expr(arm.Body) + ")"
	}
	return arm.Name + " " + tree.Joined(arm.Vars, "", parameter) + " => " + p.expr(arm.Body)
}

func pattern(t *tree.Type, arm tree.Arm) string {
	vars := tree.Joined(arm.Vars, " :: ", parameter)
	switch {
	case t.Kind == tree.Data:
		return arm.Name + " " + vars
	case t.Kind == tree.List && vars != "":
		return vars
	}
	return "(" + build(t, vars) + ")"
}

func build(t *tree.Type, args string) string {
	switch {
	case t.Kind == tree.List:
		return "[" + args + "] : " + typeText(t)
	case t.Kind == tree.Ref:
		return "ref " + args
	case t.Kind == tree.Option && args == "":
		return "NONE : " + typeText(t)
	case t.Kind == tree.Option:
		return "SOME " + args
	}
	return args
}
