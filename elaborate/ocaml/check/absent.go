package check

import (
	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
)

// absentFeature names what an unbound name stands for, if it is a module that comes with OCaml and not with basalt.
func absentFeature(space env.Space, name *ast.LongName) string {
	if space != env.Modules || name.Prefix != nil && name.Prefix.String() != prelude {
		return ""
	}
	switch name.Symbol.Text {
	case "Domain":
		return "domains"
	case "Effect":
		return "effect handlers"
	case "Thread", "Event", "Mutex", "Condition", "Semaphore":
		return "threads"
	case "Oo", "CamlinternalOO":
		return "classes and objects"
	case "Str":
		return "the regular expressions of the str library"
	case "Callback":
		return "C stubs and their callbacks"
	case "Dynlink":
		return "dynamically loaded modules"
	}
	return ""
}
