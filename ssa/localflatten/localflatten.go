// Package localflatten replaces a block parameter that receives new objects, and is only taken apart,
// by their fields. If the objects differ in variant, a tag goes with the fields.
//
//	  t: pair = new x, y                   goto b1(x, y)
//	  goto b1(t)                  =>     b1(u: w32, a: w32):
//	b1(u: pair):                           ...
//	  a: w32 = get .1 u
//
// An object from elsewhere may arrive too, if the block would look into it at once. A tuple that a loop
// carries may also be used whole after the loop, where it is built once.
// It assumes and leaves shrunk functions. It imports only ssa/ir, ssa/flow, ssa/shrink and internal/.
package localflatten

import (
	"slices"

	"basalt/internal/prim"
	"basalt/ssa/flow"
	"basalt/ssa/ir"
	"basalt/ssa/shrink"
)

// Run runs the pass.
func Run(p *ir.Program) {
	pins := flow.Pins(p)
	shrink.Repeat(p, p.Limits.LocalFlattenNesting, func(f *ir.Func) bool {
		a := analyse(p, f, pins)
		if a != nil {
			a.rewrite()
		}
		return a != nil
	})
}

// shapeOf gives the shape in which a variable is flattened, or nil.
func (a *analysis) shapeOf(v ir.Var) *shape {
	if int(v) >= len(a.vars) {
		return nil
	}
	return a.vars[v].shape
}

// rewrite leaves most of the work to the shrinker: wherever a parameter is used, it builds the object anew.
func (a *analysis) rewrite() {
	f := a.f
	isFlattened := func(v ir.Var) bool { return a.shapeOf(v) != nil }
	f.EnterByGoto(func(b ir.BlockID) bool { return slices.ContainsFunc(f.Blocks[b].Params, isFlattened) })
	for v := range a.vars {
		if state := &a.vars[v]; state.shape != nil {
			state.parts = []ir.Var{f.NewVar(ir.Word32, "tag")}
			for _, t := range state.shape.fields {
				state.parts = append(state.parts, f.NewVar(t, f.Vars[v].Name))
			}
		}
	}
	for b := range f.Blocks {
		a.rewriteBlock(&f.Blocks[b])
	}
	for b := range f.Blocks {
		if block := &f.Blocks[b]; slices.ContainsFunc(block.Params, isFlattened) {
			var params []ir.Var
			for _, param := range block.Params {
				if isFlattened(param) {
					params = append(params, a.vars[param].parts...)
				} else {
					params = append(params, param)
				}
			}
			block.Params = params
		}
	}
}

func (a *analysis) rewriteBlock(block *ir.Block) {
	stmts := make([]ir.Stmt, 0, len(block.Stmts))
	rebuild := func(operands []ir.Var, variant int32) {
		for i, v := range operands {
			if a.shapeOf(v) != nil {
				operands[i] = a.build(&stmts, v, variant)
			}
		}
	}
	for _, stmt := range block.Stmts {
		if stmt.Op == prim.Get {
			rebuild(stmt.Args, stmt.Variant)
		} else {
			rebuild(stmt.Args, 0)
		}
		stmts = append(stmts, stmt)
	}
	switch exit := &block.Exit; {
	case exit.Kind == ir.Switch && a.shapeOf(exit.Args[0]) != nil:
		exit.Args[0] = a.vars[exit.Args[0]].parts[0]
	case exit.Kind == ir.Goto:
		var args []ir.Var
		for i, param := range a.f.Blocks[exit.Target].Params {
			if a.shapeOf(param) != nil {
				args = append(args, a.takeApart(&stmts, exit.Args[i], param)...)
			} else {
				rebuild(exit.Args[i:i+1], 0)
				args = append(args, exit.Args[i])
			}
		}
		exit.Args = args
	default:
		rebuild(exit.Args, 0)
	}
	block.Stmts = stmts
}

// build makes the object of a variant from a flattened parameter. If that variant never arrives,
// the code is dead, and a placeholder will do.
func (a *analysis) build(stmts *[]ir.Stmt, param ir.Var, variant int32) ir.Var {
	state, t := &a.vars[param], a.f.TypeOf(param)
	start, arrives := state.shape.starts[variant]
	if !arrives {
		return a.f.NewConst(ir.Const{Type: t})
	}
	object, fields := a.f.NewVar(t, a.f.Vars[param].Name), state.parts[1+start:][:len(a.p.Fields(t, variant))]
	*stmts = append(*stmts, ir.Stmt{Op: prim.New, Variant: variant, Result: object, Origin: state.shape.origin, Args: slices.Clone(fields)})
	return object
}

// takeApart gives what stands for a value that is passed to a flattened parameter.
func (a *analysis) takeApart(stmts *[]ir.Stmt, value, param ir.Var) []ir.Var {
	if a.shapeOf(value) != nil {
		return a.vars[value].parts
	}
	f, shape := a.f, a.shapeOf(param)
	variant, hasVariant := a.variantPassed(value, param)
	parts := []ir.Var{f.NewConst(ir.Const{Type: ir.Word32, Bits: uint64(variant)})}
	for _, t := range shape.fields {
		parts = append(parts, f.NewConst(ir.Const{Type: t}))
	}
	if hasVariant {
		for i, field := range a.p.Fields(f.TypeOf(param), variant) {
			part := f.NewVar(field.Type, "")
			*stmts = append(*stmts, ir.Stmt{Op: prim.Get, Variant: variant, Index: int32(i), Result: part, Args: []ir.Var{value}})
			parts[1+shape.starts[variant]+i] = part
		}
	}
	return parts
}
