package lower

import (
	_ "embed"
	"fmt"
	"strings"

	"basalt/elaborate/coreml"
	"basalt/elaborate/ocaml/env"
	"basalt/internal/prim"
	"basalt/internal/source"
)

// standardNames has a line for each of OCaml's own primitives: its name, and the library's value that does the same.
//
//go:embed standard.txt
var standardNames string

// Standard gives the unit and member of the library that an external of the user's stands for, or "".
func Standard(names []string) (unit, member string) {
	for _, name := range names[:min(2, len(names))] {
		if _, rest, found := strings.Cut("\n"+standardNames, "\n"+name+" "); found {
			path, _, _ := strings.Cut(rest, "\n")
			unit, member, _ = strings.Cut(path, ".")
			break
		}
	}
	return unit, member
}

// standardExternal gives the meaning of an external of the user's.
func (s *site) standardExternal(declared *env.Value, e *external) *value {
	if unit, member := Standard(declared.Primitive); unit != "" {
		return s.libraryMember(unit, env.Values, member).(*value)
	}
	e.apply = refusal(fmt.Sprintf("the external %q is not supported: only OCaml's standard primitives are, and no C stubs", e.name))
	return &value{external: e}
}

// refusal stops the build at a use, unless that is itself in code that nothing uses.
func refusal(message string) operation {
	return func(s *site, _ []coreml.Exp, t coreml.TypeID, at source.Span) coreml.Exp {
		node := primitive(prim.Refuse, t, s.text(message))
		node.Origin = s.at(at)
		return node
	}
}
