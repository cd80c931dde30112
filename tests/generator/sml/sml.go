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
	*tree.Printer
}

// Print returns one source file, which runs each program after the line "program SEED".
func Print(programs []*tree.Program) string {
	p := &printer{templates: templates()}
	p.Printer = tree.NewPrinter(tree.Syntax{None: "NONE", Some: "SOME", Constructor: func(_ *tree.Type, name string) string { return name }, Type: typeText, Bare: p.bare})
	text := tree.Joined(programs, "\n", func(program *tree.Program) string {
		return fmt.Sprintf("val () = section \"%d\"\n%s;\n", program.Seed, tree.Joined(program.Decls, "\n", p.decl))
	})
	if strings.Contains(text, "Int64") || strings.Contains(text, "Word64") {
		text = widePrelude + "\n" + text
	}
	return prelude + ";\n" + text
}

func (p *printer) decl(d *tree.Decl) string {
	switch d.Form {
	case tree.Value:
		return fmt.Sprintf("val %s : %s = %s", d.Name, typeText(d.Type), p.Expr(d.Args[0]))
	case tree.Datatype:
		return "datatype " + d.Type.Name + " = " + tree.Joined(d.Type.Variants, " | ", p.Variant)
	case tree.Exception:
		return "exception " + p.Variant(tree.Binding{Name: d.Name, Type: d.Type})
	case tree.Functor:
		return fmt.Sprintf("functor %s (type %s val %s : %[2]s val %[4]s : %[2]s -> Word32.word) = struct\n  %[5]s\nend",
			d.Name, d.Type.Name, d.Type.Witness().Name, d.Type.Digest().Name, tree.Joined(d.Body, "\n  ", p.decl))
	case tree.Instance:
		return fmt.Sprintf("structure %s = %s (type %s = %s val %s = %s val %s = %s)", d.Name, d.Functor, d.Formal.Name,
			typeText(d.Type), d.Formal.Witness().Name, p.Expr(d.Args[0]), d.Formal.Digest().Name, p.Expr(d.Args[1]))
	default:
		p.Declare(d.Group)
		return "fun " + tree.Joined(d.Group, "\nand ", func(f *tree.Function) string { return p.function(f, d.Group) })
	}
}

func (p *printer) function(f *tree.Function, group []*tree.Function) string {
	head := f.Name + " " + p.Parameters(f) + " : " + typeText(f.Body.Type) + " =\n  "
	return head + p.Body(f, group)
}

func (p *printer) bare(e *tree.Expr) string {
	args := func(separator string) string { return tree.Joined(e.Args, separator, p.Expr) }
	arg := func(i int) string { return p.Expr(e.Args[i]) }
	switch e.Op {
	case tree.Literal:
		return literal(e)
	case tree.Primitive:
		return p.primitive(e)
	case tree.Build:
		return p.Build(e.Type, args(", "))
	case tree.Select:
		return fmt.Sprintf("#%d %s", e.Number+1, arg(0))
	case tree.Construct:
		return e.Name + " " + args("")
	case tree.Lambda:
		return "fn " + p.Parameter(e.Vars[0]) + " => " + arg(0)
	case tree.Apply:
		return args(" ")
	case tree.Let:
		return "let " + tree.Joined(e.Decls, " ", p.decl) + "\n    in " + arg(0) + " end"
	case tree.Match:
		return "case " + arg(0) + " of " + tree.Joined(e.Arms, " | ", func(arm tree.Arm) string {
			return p.Pattern(e.Args[0].Type, arm) + " => " + p.Expr(arm.Body)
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
		p.Expr(e.Args[0]), p.Expr(e.Args[1]), p.Parameter(i), p.Parameter(state), i.Name, test, step, p.Expr(e.Args[3]), state.Name, p.Expr(e.Args[2]))
}

func (p *printer) handler(arm tree.Arm) string {
	if arm.Name == "" {
		return "e => (caught e; " + p.Expr(arm.Body) + ")"
	}
	return arm.Name + " " + tree.Joined(arm.Vars, "", p.Parameter) + " => " + p.Expr(arm.Body)
}
