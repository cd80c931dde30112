package generator

import (
	"slices"
	"strings"

	"basalt/tests/generator/tree"
)

// Shrink edits the program into a smaller one for which fails still holds. Every candidate is
// well typed and terminates.
func Shrink(program *tree.Program, fails func() bool) {
	s := shrinker{program: program, fails: fails}
	for s.progress = true; s.progress; {
		s.progress = false
		for i := len(program.Decls) - 1; i >= 0; i-- {
			before := program.Decls
			program.Decls = slices.Delete(slices.Clone(before), i, i+1)
			if !s.accept() {
				program.Decls = before
			}
		}
		// Outermost first, where one step removes most.
		for queue := tree.Roots(program.Decls); len(queue) > 0; queue = queue[1:] {
			if e := queue[0]; !e.Bound {
				s.simplify(e)
				queue = append(queue, e.Children()...)
			}
		}
	}
}

type shrinker struct {
	program  *tree.Program
	fails    func() bool
	progress bool
}

func (s *shrinker) accept() bool {
	accepted := closed(s.program) && s.fails()
	s.progress = s.progress || accepted
	return accepted
}

func (s *shrinker) simplify(e *expr) {
	before := *e
	for _, smaller := range append([]*expr{tree.Simplest(e.Type)}, e.Children()...) {
		if !smaller.Type.Equal(e.Type) || nodes(smaller) >= nodes(e) {
			continue
		}
		if *e = *smaller; s.accept() {
			if !e.Bound {
				s.simplify(e)
			}
			return
		}
		*e = before
	}
}

func nodes(e *expr) int {
	count := 1
	for _, child := range e.Children() {
		count += nodes(child)
	}
	return count
}

// closed reports whether every name in use is still bound. Names are unique, and an edit moves
// nothing out of a binder that it keeps, so scopes need no tracking.
func closed(program *tree.Program) bool {
	n := names{bound: map[string]bool{"Overflow": true, "Subscript": true, "": true}}
	n.decls(program.Decls)
	for queue := tree.Roots(program.Decls); len(queue) > 0; queue = append(queue[1:], queue[0].Children()...) {
		e := queue[0]
		n.decls(e.Decls)
		n.bind(e.Vars...)
		n.useType(e.Type)
		if e.Op != tree.Literal && e.Op != tree.Primitive {
			n.use(e.Name)
		}
		for _, arm := range e.Arms {
			n.use(arm.Name)
			n.bind(arm.Vars...)
		}
	}
	return !slices.ContainsFunc(n.used, func(name string) bool { return !n.bound[name] })
}

type names struct {
	bound map[string]bool
	used  []string
}

func (n *names) use(name string) { n.used = append(n.used, strings.Split(name, ".")...) }

func (n *names) useType(t *typ) {
	if t == nil {
		return
	}
	if t.Kind == tree.Data {
		n.use(t.Name)
	}
	for _, arg := range t.Args {
		n.useType(arg)
	}
}

func (n *names) bind(vars ...binding) {
	for _, x := range vars {
		n.bound[x.Name] = true
		n.useType(x.Type)
	}
}

func (n *names) decls(decls []*tree.Decl) {
	for _, d := range decls {
		n.bind(binding{Name: d.Name, Type: d.Type})
		n.use(d.Functor)
		n.decls(d.Body)
		for _, f := range d.Group {
			n.bind(extended(f.Params, binding{Name: f.Name})...)
		}
		switch d.Form {
		case tree.Datatype:
			n.bind(extended(d.Type.Variants, binding{Name: d.Type.Name})...)
		case tree.Functor:
			n.bind(d.Type.Witness(), d.Type.Digest())
		default:
		}
	}
}
