package check

import (
	"slices"
	"strconv"
	"strings"

	"basalt/elaborate/coreml"
	"basalt/elaborate/modules"
	"basalt/elaborate/types"
	"basalt/internal/cexport"
	"basalt/internal/prim"
)

// This file turns _export and reentrant _import into plain calls of runtime/c/foreign.c and of the
// library's Foreign_. A callback is then an ordinary closure, called from an ordinary loop.

// The arguments of a reentrant call that always fit in registers, and how many more the runtime passes on.
const (
	registerArguments = 6
	stackedArguments  = 32
)

// Exports gives what the program defines for C.
func (p *Program) Exports() []cexport.Symbol { return p.exports }

// reentrantCall gives a call of the function at an address:
//
//	hold a; prepare (function, 0, true); val call = start (a, n); Foreign_.serve call; finish call
func (f foreign) reentrantCall(function coreml.Exp, args []coreml.Exp, result *types.Type) coreml.Exp {
	if len(args) > registerArguments+stackedArguments {
		f.errorf(f.exp.Type, "a reentrant function can take at most %d arguments", registerArguments+stackedArguments)
	}
	var decs []coreml.Dec
	pins := f.builtins.false
	for i, arg := range args {
		v, dec := f.named(arg)
		if decs, args[i] = append(decs, dec), f.builder.Use(v); f.isObject(f.typeOf(arg)) {
			decs, pins = append(decs, f.hold(v)), f.builtins.true
		}
	}
	stacked := f.number("int64", max(0, len(args)-registerArguments))
	decs = append(decs, f.discard(f.runtimeCall("prepare", f.store.Unit, function, stacked, f.nullary(pins))))
	call, start := f.named(f.runtimeCall("start", f.builtins.sized["word64"], args...))
	decs = append(decs, start, f.discard(f.libraryCall("serve", f.builder.Use(call))))
	return f.let(decs, f.runtimeCall("finish", result, f.builder.Use(call)))
}

// export gives the function, of type t, that defines an exported function:
//
//	fn f => Foreign_.define (index, fn words => poke (words, f (peek words, peek (words + 8))))
func (f foreign) export(t, written *types.Type) coreml.Exp {
	from, to := f.store.NewUnknown(), f.store.NewUnknown()
	function := f.store.Arrow(from, to)
	if !f.unify(f.store.Arrow(function, f.store.Unit), t, f.exp.Type.At(), complaint{"_export needs a type that takes a function and gives unit", "expected", "found"}) {
		return nil
	}
	index, ok := f.declare(f.prototype(written))
	if !ok {
		return nil
	}
	pointer := f.builtins.sized["word64"]
	exported, words := f.temporary(function), f.temporary(pointer)
	var args []coreml.Exp
	for i, param := range components(from) {
		args = append(args, f.load(param, f.node(prim.Add, pointer, f.builder.Use(words), f.number("word64", 8*i))))
	}
	arg := f.tupleOf(args, f.at)
	if len(args) == 1 {
		arg = args[0]
	}
	var body coreml.Exp = typed(f.checker, to, &coreml.App{Func: f.builder.Use(exported), Arg: arg, Origin: f.at})
	if len(components(to)) > 0 {
		body = f.storeAt(f.builder.Use(words), body)
	}
	definition := f.tupleOf([]coreml.Exp{f.number("int64", index), f.lambda(words, pointer, body, f.at)}, f.at)
	return f.lambda(exported, function, f.libraryCall("define", definition), f.at)
}

// load gives the value of type t that C has left at an address.
func (f foreign) load(t *types.Type, address coreml.Exp) coreml.Exp {
	switch b := &f.builtins; {
	case types.Resolve(t).Tycon == b.bool.Tycon:
		return f.negation(f.node(prim.Eq, b.bool, f.node(prim.Peek, b.sized["int32"], address), f.number("int32", 0)), f.at)
	case f.isObject(t):
		return f.runtimeCall("same", t, f.node(prim.Peek, b.sized["word64"], address))
	}
	return f.node(prim.Peek, t, address)
}

// storeAt leaves a value for C at an address.
func (f foreign) storeAt(address, value coreml.Exp) coreml.Exp {
	switch b, t := &f.builtins, types.Resolve(f.typeOf(value)); {
	case t.Tycon == b.bool.Tycon:
		value = typed(f.checker, b.sized["int32"], &coreml.If{Test: value, Then: f.number("int32", 1), Else: f.number("int32", 0), Origin: f.at})
	case f.isObject(t):
		v, dec := f.named(value)
		value = f.let([]coreml.Dec{dec, f.hold(v)}, f.runtimeCall("same", b.sized["word64"], f.builder.Use(v)))
	}
	return f.node(prim.Poke, f.store.Unit, address, value)
}

// hold moves an object to the old generation, and keeps it off the stack and out of regions.
func (f foreign) hold(object coreml.VarID) coreml.Dec {
	call := f.runtimeCall("hold", f.store.Unit, f.builder.Use(object))
	call.Foreign.Reentrant = true
	return f.discard(call)
}

func (f foreign) runtimeCall(name string, result *types.Type, args ...coreml.Exp) *coreml.Prim {
	call := f.node(prim.CCall, result, args...)
	call.Foreign = &prim.Foreign{Symbol: "basalt_foreign_" + name}
	return call
}

// libraryCall applies a function of Foreign_, which gives unit.
func (f foreign) libraryCall(name string, arg coreml.Exp) coreml.Exp {
	value := f.libraryValue(f.span(f.exp), "Foreign_", name, f.store.Arrow(f.typeOf(arg), f.store.Unit))
	if value == nil {
		return f.unit()
	}
	return typed(f.checker, f.store.Unit, &coreml.App{Func: f.builder.Use(value.Ref.Var()), Arg: arg, Origin: f.at})
}

func (f foreign) number(typeName string, n int) coreml.Exp {
	t := f.builtins.sized[typeName]
	return typed(f.checker, t, &coreml.Const{Value: coreml.ScalarOf(t.Tycon.Bits, uint64(n))})
}

// components gives the types of the C arguments that a value of type t stands for.
func components(t *types.Type) []*types.Type {
	if t = types.Resolve(t); t.IsTuple() {
		return t.Args
	}
	return []*types.Type{t}
}

// prototype describes the function of an _export whose type, as written, is t.
func (f foreign) prototype(t *types.Type) (symbol cexport.Symbol) {
	function := f.unsealed(f.unsealed(t).Args[0])
	for _, param := range components(f.unsealed(function.Args[0])) {
		symbol.Params = append(symbol.Params, f.cType(param))
	}
	if result := function.Args[1]; len(components(f.unsealed(result))) > 0 {
		symbol.Type = f.cType(result)
	}
	return symbol
}

// declare adds the expression's symbol to those that the program defines, and gives its index.
func (f foreign) declare(symbol cexport.Symbol) (index int, ok bool) {
	symbol.Name, symbol.Private = f.exp.Name, f.has("private")
	index = slices.IndexFunc(f.exports, func(s cexport.Symbol) bool { return s.Name == symbol.Name })
	switch {
	case strings.ContainsAny(symbol.Name, ".$"):
		f.errorf(f.exp, "%q is not a name that C can declare", symbol.Name)
	case index < 0:
		index, f.exports = len(f.exports), append(f.exports, symbol)
	case f.exports[index].Declaration() != symbol.Declaration():
		f.errorf(f.exp, "%s is already defined for C, as %s", symbol.Name, f.exports[index].Declaration())
	}
	return index, f.errors == f.errorsBefore
}

// cType gives the name that the exported header has for a type.
func (f foreign) cType(t *types.Type) string {
	seen := f.unsealed(t)
	f.checkC(seen)
	switch {
	case f.errors > f.errorsBefore:
		return ""
	case isPointer(f.store, t):
		return "CPointer"
	case seen.Tycon == f.builtins.bool.Tycon:
		return "Bool"
	case f.isObject(seen):
		return "Objptr"
	case isHidden(seen) || !slices.Contains([]int{8, 16, 32, 64}, int(seen.Tycon.Bits)):
		f.errorf(f.exp.Type, "C has no type for %s", f.typeText(t))
		return ""
	}
	kinds := map[coreml.TyconKind]string{coreml.Int: "Int", coreml.Word: "Word", coreml.Real: "Real", coreml.Char: "Char"}
	return kinds[seen.Tycon.Kind] + strconv.Itoa(int(seen.Tycon.Bits))
}

// isPointer reports whether t is the library's type of C pointers, or is an opaque name for that.
func isPointer(store *types.Store, t *types.Type) bool {
	for t = types.Resolve(t); t.Kind == types.Con && modules.Reveal(t.Tycon) != nil; {
		if t.Tycon.Time == 0 && strings.Contains(t.Tycon.QualifiedName(), "Pointer") {
			return true
		}
		t = types.Resolve(store.Apply(modules.Reveal(t.Tycon), t.Args))
	}
	return false
}
