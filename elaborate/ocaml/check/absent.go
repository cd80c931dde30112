package check

import (
	"slices"
	"strings"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
)

// rawObj lists the modules of Obj that are left out.
const rawObj = "Ephemeron Closure"

// absentFeature names what an unbound name stands for, if it comes with OCaml and not with basalt.
func absentFeature(space env.Space, name *ast.LongName) string {
	if name.Prefix != nil && strings.TrimPrefix(name.Prefix.String(), prelude+".") == "Obj" && slices.Contains(strings.Fields(rawObj), name.Symbol.Text) {
		return "operations on OCaml's own layout of values"
	}
	if strings.TrimPrefix(name.String(), prelude+".") == "Gc.Memprof" {
		return "callbacks on allocation"
	}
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
	case "Callback":
		return "C stubs and their callbacks"
	case "CamlinternalFormat", "CamlinternalFormatBasics", "CamlinternalLazy", "CamlinternalMod":
		return "the internals of OCaml's library"
	case "Dynlink":
		return "dynamically loaded modules"
	}
	return ""
}
