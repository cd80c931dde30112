// Package ocaml prints generated programs as OCaml. Operands are left in the order that the compiler
// chooses, so that it too is compared with the peer's. It may import only package tree.
package ocaml

import (
	_ "embed" // the prelude
	"fmt"
	"slices"
	"strings"

	"basalt/tests/generator/tree"
)

//go:embed prelude.ml
var prelude string

type printer struct {
	templates map[string]string
	*tree.Printer
}

// Print returns one source file, which runs each program after the line "program SEED".
func Print(programs []*tree.Program) string {
	p := &printer{templates: templates()}
	p.Printer = tree.NewPrinter(tree.Syntax{None: "None", Some: "Some", Constructor: constructor, Type: typeText, Bare: p.bare})
	return "[@@@warning \"-a\"]\n" + prelude + tree.Joined(programs, "\n", func(program *tree.Program) string {
		return fmt.Sprintf("\nmodule Program%d = struct\nlet () = section \"%[1]d\"\n%s\nend\n", program.Seed, tree.Joined(program.Decls, "\n", p.decl))
	})
}

// choice picks among the ways to write a thing, by the number that ends its name.
func choice(name string, ways int) int { return int(name[len(name)-1]) % ways }

// isOpen reports whether a datatype is written as a polymorphic variant.
func isOpen(t *tree.Type) bool { return t.Kind == tree.Data && choice(t.Name, 3) == 0 }

func constructor(t *tree.Type, name string) string {
	if isOpen(t) {
		return "`" + name
	}
	return name
}

func (p *printer) decl(d *tree.Decl) string {
	switch d.Form {
	case tree.Value:
		route := [...]string{"through_obj ", "through_existential ", "", "", "", "", "", "", "", ""}
		return fmt.Sprintf("let %s : %s = %s%s", d.Name, typeText(d.Type), route[choice(d.Name, len(route))], p.Expr(d.Args[0]))
	case tree.Datatype:
		if isOpen(d.Type) {
			return "type " + d.Type.Name + " = [ `" + tree.Joined(d.Type.Variants, " | `", p.Variant) + " ]"
		}
		return "type " + d.Type.Name + " = " + tree.Joined(d.Type.Variants, " | ", p.Variant)
	case tree.Exception:
		return "exception " + p.Variant(tree.Binding{Name: d.Name, Type: d.Type})
	case tree.Functor:
		return fmt.Sprintf("module %s (X : sig type %s val %s : %[2]s val %[4]s : %[2]s -> int32 end) = struct\n  open X\n  %[5]s\nend",
			d.Name, d.Type.Name, d.Type.Witness().Name, d.Type.Digest().Name, tree.Joined(d.Body, "\n  ", p.decl))
	case tree.Instance:
		return fmt.Sprintf("module %s = %s (struct type nonrec %s = %s let %s = %s and %s = %s end)", d.Name, d.Functor, d.Formal.Name,
			typeText(d.Type), d.Formal.Witness().Name, p.Expr(d.Args[0]), d.Formal.Digest().Name, p.Expr(d.Args[1]))
	default:
		p.Declare(d.Group)
		return "let rec " + tree.Joined(d.Group, "\nand ", func(f *tree.Function) string { return p.function(f, d) })
	}
}

func (p *printer) function(f *tree.Function, group *tree.Decl) string {
	scheme, between := "", " * "
	if group.Type != nil {
		scheme = "type " + group.Type.Name + ". "
	}
	if f.Curried {
		between = " -> "
	}
	head := fmt.Sprintf("%s : %s%s -> %s = fun %s ->\n  ", f.Name, scheme,
		tree.Joined(f.Params, between, func(x tree.Binding) string { return typeText(x.Type) }), typeText(f.Body.Type),
		p.Parameters(f))
	return head + p.Body(f, group.Group)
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
		if e.Type.Kind == tree.List {
			return p.Build(e.Type, args("; "))
		}
		return p.Build(e.Type, args(", "))
	case tree.Select:
		fields := slices.Repeat([]string{"_"}, len(e.Args[0].Type.Args))
		fields[e.Number] = "field"
		return "let (" + strings.Join(fields, ", ") + ") = " + arg(0) + " in field"
	case tree.Construct:
		return constructor(e.Type, e.Name) + " " + args("") + " : " + typeText(e.Type)
	case tree.Lambda:
		return "fun " + p.Parameter(e.Vars[0]) + " -> " + arg(0)
	case tree.Apply:
		return "let callee = " + arg(0) + " in callee " + arg(1) // ocamlopt's order here depends on its inlining
	case tree.Let:
		return tree.Joined(e.Decls, " ", p.local) + "\n    " + arg(0)
	case tree.Match:
		return "match " + arg(0) + " with " + tree.Joined(e.Arms, " | ", func(arm tree.Arm) string {
			return p.Pattern(e.Args[0].Type, arm) + " -> " + p.Expr(arm.Body)
		})
	case tree.Raise:
		return "raise (" + exception(e.Name, `""`) + " " + args("") + ") : " + typeText(e.Type)
	case tree.Handle:
		return "try " + arg(0) + " with " + tree.Joined(e.Arms, " | ", p.handler)
	default:
		return p.loop(e)
	}
}

func (p *printer) local(d *tree.Decl) string {
	switch d.Form {
	case tree.Value, tree.Functions:
		return p.decl(d) + " in"
	case tree.Datatype:
		return "let open struct " + p.decl(d) + " end in"
	default:
		return "let " + p.decl(d) + " in"
	}
}

func (p *printer) loop(e *tree.Expr) string {
	i, state := e.Vars[0].Name, e.Vars[1].Name
	head := fmt.Sprintf("let from = %s and limit = %s and state = ref %s in\n    ", p.Expr(e.Args[0]), p.Expr(e.Args[1]), p.Expr(e.Args[2]))
	turn := fmt.Sprintf("state := (let %s = !state in %s)", state, p.Expr(e.Args[3]))
	switch e.Number {
	case 1:
		return fmt.Sprintf("%sfor %s = from to limit - 1 do %s done; !state", head, i, turn)
	case -1:
		return fmt.Sprintf("%sfor %s = from downto limit + 1 do %s done; !state", head, i, turn)
	}
	return fmt.Sprintf("%slet at = ref from in while (limit - !at) * (%d) > 0 do let %s = !at in %s; at := !at + (%[2]d) done; !state",
		head, e.Number, i, turn)
}

func (p *printer) handler(arm tree.Arm) string {
	if arm.Name == "" {
		return "e -> (caught e; " + p.Expr(arm.Body) + ")"
	}
	return exception(arm.Name, "_") + " " + tree.Joined(arm.Vars, "", p.Parameter) + " -> " + p.Expr(arm.Body)
}

// exception gives the name of one of the program's, or OCaml's counterpart of a built-in one.
func exception(name, message string) string {
	switch name {
	case "Subscript":
		return "Invalid_argument " + message
	case "Overflow":
		return "Not_found"
	}
	return name
}
