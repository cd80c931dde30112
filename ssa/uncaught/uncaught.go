// Package uncaught gives a program that was read from text the handlers that a front end would have written.
// The runtime has none, so no exception may leave Main or an Entry:
//
//	fun main() {                     fun start() main {
//	  raise $Oops           =>         call main() to b1 handle b2
//	}                                b2: print "unhandled exception: Oops", and exit with status 1
//
// It imports only ssa/ir and internal/.
package uncaught

import (
	"slices"

	"basalt/internal/prim"
	"basalt/ssa/ir"
)

// Catch puts a handler round each function that the runtime calls, unless it plainly raises nothing.
func Catch(p *ir.Program) {
	for _, id := range p.Roots() {
		inner := p.Funcs[id]
		if !mayRaise(inner) {
			continue
		}
		outer := ir.NewFunc("start", inner.Origin)
		if id == p.Main {
			p.Main, outer.TopLevel = ir.FuncID(len(p.Funcs)), true
		} else {
			outer.Name, outer.Entry, inner.Entry = inner.Name, true, false
		}
		p.Funcs = append(p.Funcs, outer)
		done := outer.NewBlock()
		outer.Blocks[done].Exit.Kind = ir.Return
		handler := addHandler(p, outer)
		outer.Blocks[0].Exit = ir.Exit{Kind: ir.Call, Callee: id, Target: done, Handler: handler, Origin: inner.Origin}
	}
}

func mayRaise(f *ir.Func) bool {
	return f.HasStmt(func(s *ir.Stmt) bool { return s.Op == prim.Guard }) ||
		slices.ContainsFunc(f.Blocks, func(b ir.Block) bool { return b.Exit.Kind == ir.Raise || b.Exit.IsCall() && b.Exit.Handler == 0 })
}

// addHandler adds blocks that name an exception's variant on standard error, and end the program.
func addHandler(p *ir.Program, f *ir.Func) ir.BlockID {
	text := ir.TypeID(len(p.Types))
	p.Types = append(p.Types, ir.Type{Kind: ir.ArrayKind, Name: "message", Variants: []ir.Variant{{Fields: []ir.Field{{Type: ir.Word8}}}}})
	exception, message, length := f.NewVar(p.Exn, "exn"), f.NewVar(text, "message"), f.NewVar(ir.Word64, "length")
	handler, report := f.NewBlock(exception), f.NewBlock(message)

	choice := ir.Exit{Kind: ir.Switch, Args: []ir.Var{exception}}
	for i, variant := range p.Types[p.Exn].Variants {
		line, b := "unhandled exception: "+variant.Name+"\n", f.NewBlock()
		f.Blocks[b].Exit = ir.Jump(report, f.NewConst(p.AddStatic(ir.Static{Type: text, Length: len(line), Bytes: line})))
		choice.Cases = append(choice.Cases, ir.Case{Key: uint64(i), Target: b})
	}
	if choice.Cases != nil {
		f.Blocks[handler].Exit = choice
	}

	word := func(t ir.TypeID, bits uint64) ir.Var { return f.NewConst(ir.Const{Type: t, Bits: bits}) }
	call := func(symbol string, args ...ir.Var) ir.Stmt {
		p.Foreigns = append(p.Foreigns, prim.Foreign{Symbol: symbol})
		return ir.Stmt{Op: prim.CCall, Index: int32(len(p.Foreigns) - 1), Args: args}
	}
	const standardError, failure = 2, 1
	f.Blocks[report].Stmts = []ir.Stmt{
		{Op: prim.Length, Result: length, Args: []ir.Var{message}},
		call("basalt_flush_outputs"),
		call("basalt_write_all", word(ir.Word32, standardError), message, word(ir.Word64, 0), length),
		call("basalt_exit", word(ir.Word32, failure)),
	}
	return handler
}
