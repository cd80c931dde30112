package check

import (
	"slices"
	"strings"

	"basalt/elaborate/annotation"
	"basalt/elaborate/coreml"
	"basalt/elaborate/emit"
	"basalt/elaborate/modules"
	"basalt/elaborate/types"
	"basalt/internal/diag"
)

// Host lends the library to another front end, which adds its own code to the same program.
type Host struct {
	*checker
	basis *modules.Env
}

// Host gives the library that basis binds. The host's Finish takes the place of the program's.
func (p *Program) Host(basis *modules.Env) *Host {
	return &Host{p.newChecker(modules.NewScope(), nil, annotation.Default()), basis}
}

// Builder gives the tables of the program.
func (h *Host) Builder() *emit.Builder { return h.builder }

// Backtraces reports whether an uncaught exception is to say where it came from.
func (h *Host) Backtraces() bool { return h.options.Backtraces }

// Builtin gives the type constructor that `_prim` binds to a name.
func (h *Host) Builtin(name string) coreml.TyconID {
	key := modules.Name{Symbol: h.symbols.Intern(name), Space: modules.TypeSpace}
	binding := h.builtins.env.Lookup(key)
	if key.Space |= modules.Private; binding == nil {
		binding = h.builtins.env.Lookup(key)
	}
	return h.builder.TyconID(binding.(*modules.Type).Function.Tycon())
}

func (h *Host) find(path string) *modules.Value {
	names, env := strings.Split(path, "."), h.basis
	for i, name := range names[:len(names)-1] {
		binding := h.private[name]
		if i > 0 || binding == nil {
			binding = env.Lookup(modules.Name{Symbol: h.symbols.Intern(name), Space: modules.StructureSpace})
		}
		env, _ = force(binding).(*modules.Env)
	}
	value, _ := force(env.Lookup(valueName(h.symbols.Intern(names[len(names)-1])))).(*modules.Value)
	return value
}

// Constructor gives a constructor of the library.
func (h *Host) Constructor(path string) coreml.ConID { return h.find(path).Ref.Con() }

// Value gives the variable at a dotted path, or zero, and its type with nothing opaque in it.
func (h *Host) Value(path string) (coreml.VarID, coreml.TypeFunction) {
	value := h.find(path)
	if value == nil || value.Status != modules.Variable || value.Intrinsic != 0 || h.errors > 0 {
		return 0, coreml.TypeFunction{}
	}
	scheme := coreml.TypeFunction{Body: h.builder.Lower(h.transparent(value.Scheme.Body))}
	if value.Scheme.Binder != nil {
		for _, v := range value.Scheme.Binder.Vars {
			scheme.Params = append(scheme.Params, h.builder.Types().Get(h.builder.Lower(v)).Tyvar)
		}
	}
	return value.Ref.Var(), scheme
}

func (h *Host) transparent(t *types.Type) *types.Type {
	revealing := h.store.NewSubstitution(nil)
	revealing.Node = func(t *types.Type) *types.Type {
		if hidden := h.unsealed(t); hidden != t {
			return revealing.Type(hidden)
		}
		return nil
	}
	return revealing.Type(t)
}

// Finish gives the program that runs the library's code and then decs, or nil if the library has an error.
func (h *Host) Finish(decs []coreml.Dec, uncaught coreml.VarID) *coreml.Program {
	if diag.HasErrors(h.diagnostics) {
		return nil
	}
	*h.newPart() = slices.Clip(decs)
	return h.assemble(uncaught)
}
