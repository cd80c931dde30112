package unused

import (
	"slices"

	"basalt/internal/prim"
	"basalt/ssa/flow"
	"basalt/ssa/ir"
)

// dropper rewrites the program without its useless places.
type dropper struct {
	*uses
	types    []ir.Type
	variants []int32    // by flow.Graph.Variant, its new index
	padded   []bool     // by flow.Graph.Variant, whether it ends in a field that only gives it an identity
	fields   []int32    // by place, a useful field's new index
	params   [][]ir.Var // by function, as they were
	results  [][]ir.TypeID
}

// drop removes the useless places and the unbuilt variants, and reports which functions changed.
func drop(p *ir.Program, g *flow.Graph, built construction, u *uses) []bool {
	d := &dropper{
		uses: u, types: slices.Clone(p.Types),
		variants: make([]int32, g.Variants()), padded: make([]bool, g.Variants()), fields: make([]int32, g.Len()),
	}
	for t := ir.FirstObjectType; int(t) < len(p.Types); t++ {
		d.dropFields(t, built.variants)
	}
	for _, f := range p.Funcs {
		d.params, d.results = append(d.params, f.Params()), append(d.results, f.Results)
	}
	changed := built.pruned
	p.EachFunc(func(id ir.FuncID, f *ir.Func) {
		r := &rewriter{dropper: d, id: id, f: f}
		r.function()
		changed[id] = changed[id] || r.changed
	})
	old := p.Types
	p.Types = d.types
	for i := 1; i < len(p.Statics); i++ {
		if s := &p.Statics[i]; built.statics[i] {
			d.dropFromStatic(s, len(old[s.Type].Variants[s.Variant].Fields))
		}
	}
	return changed
}

func (d *dropper) dropFields(t ir.TypeID, built []bool) {
	old, pin := &d.p.Types[t], d.pins[t]
	var variants []ir.Variant
	for v, variant := range old.Variants {
		number := d.g.Variant(t, int32(v))
		if old.Kind == ir.DataKind && !built[number] {
			continue
		}
		kept := ir.Variant{Name: variant.Name}
		for i, field := range variant.Fields {
			if at := d.g.Field(t, int32(v), i); d.useful[at] {
				field.Mutable = field.Mutable && (d.written[at] || pin&(flow.Identity|flow.Raw) != 0)
				d.fields[at], kept.Fields = int32(len(kept.Fields)), append(kept.Fields, field)
			}
		}
		mutable := variant.HasMutableField()
		lostIdentity := len(kept.Fields) == 0 && len(variant.Fields) > 0 || mutable && !kept.HasMutableField()
		if old.Kind == ir.DataKind && pin&flow.Identity != 0 && lostIdentity {
			d.padded[number], kept.Fields = true, append(kept.Fields, ir.Field{Type: ir.Bool, Mutable: mutable})
		}
		d.variants[number], variants = int32(len(variants)), append(variants, kept)
	}
	if variants == nil {
		variants = make([]ir.Variant, 1)
	}
	d.types[t].Variants = variants
}

// dropFromStatic rewrites a static object whose variant had so many fields.
func (d *dropper) dropFromStatic(s *ir.Static, width int) {
	first, number := d.g.Field(s.Type, s.Variant, 0), d.g.Variant(s.Type, s.Variant)
	kept := s.Fields[:0]
	for k, c := range s.Fields {
		if d.useful[first+flow.Place(k%width)] {
			kept = append(kept, c)
		}
	}
	if d.padded[number] {
		kept = append(kept, ir.Const{Type: ir.Bool})
	}
	if s.Bytes != "" && !d.useful[first] {
		s.Bytes = ""
	}
	s.Variant, s.Fields = d.variants[number], kept
	d.p.PackStatic(s)
}

// rewriter rewrites one function.
type rewriter struct {
	*dropper
	id      ir.FuncID
	f       *ir.Func
	handler []bool // by block; a handler keeps its parameter
	changed bool
}

// keep gives, in a new slice, the items whose positions pass the test.
func keep[T any](items []T, test func(i int) bool) []T {
	var kept []T
	for i, item := range items {
		if test(i) {
			if kept == nil {
				kept = make([]T, 0, len(items)-i)
			}
			kept = append(kept, item)
		}
	}
	return kept
}

// keepVars is keep for a list that the function owns.
func (r *rewriter) keepVars(vars []ir.Var, test func(i int) bool) []ir.Var {
	for i := range vars {
		if !test(i) {
			r.changed = true
			return keep(vars, test)
		}
	}
	return vars
}

func (r *rewriter) isUseful(v ir.Var) bool { return r.useful[r.g.Var(r.id, v)] }

func (r *rewriter) keepsParam(b ir.BlockID, i int) bool {
	return r.handler[b] || r.isUseful(r.f.Blocks[b].Params[i])
}

func (r *rewriter) keepsResult(f ir.FuncID) func(i int) bool {
	return func(i int) bool { return r.useful[r.g.Result(f, i)] }
}

func (r *rewriter) function() {
	f := r.f
	r.handler = make([]bool, len(f.Blocks))
	f.EachCall(func(_ ir.BlockID, call *ir.Exit) { r.handler[call.Handler] = call.Handler != 0 })
	for b := range r.handler {
		block := &f.Blocks[b]
		kept := block.Stmts[:0]
		for i := range block.Stmts {
			if s := &block.Stmts[i]; r.stmt(s) {
				kept = append(kept, *s)
			} else {
				r.changed = true
			}
		}
		block.Stmts = kept
		exit := r.exit(block.Exit)
		f.Blocks[b].Exit = exit
	}
	for b := range r.handler {
		f.Blocks[b].Params = r.keepVars(f.Blocks[b].Params, func(i int) bool { return r.keepsParam(ir.BlockID(b), i) })
	}
	f.Results = keep(f.Results, r.keepsResult(r.id))
}

// stmt rewrites a statement, and reports whether it stays.
func (r *rewriter) stmt(s *ir.Stmt) bool {
	if first, count := r.purposes(r.id, s); !slices.Contains(r.useful[first:first+count], true) {
		return false
	}
	switch s.Op {
	case prim.New:
		t := r.f.TypeOf(s.Result)
		number := r.g.Variant(t, s.Variant)
		s.Args = r.keepVars(s.Args, func(i int) bool { return r.useful[r.g.Field(t, s.Variant, i)] })
		if s.Variant = r.variants[number]; r.padded[number] {
			s.Args = append(s.Args, r.f.NewConst(ir.Const{Type: ir.Bool}))
		}
	case prim.Get, prim.Set, prim.ArrayGet, prim.VectorGet, prim.ArraySet:
		t, field := r.f.TypeOf(s.Args[0]), r.g.Accessed(r.id, s)
		wasMutable := r.p.Fields(t, s.Variant)[s.Index].Mutable
		s.Variant, s.Index = r.variants[r.g.Variant(t, s.Variant)], r.fields[field]
		r.changed = r.changed || wasMutable && !r.types[t].Variants[s.Variant].Fields[s.Index].Mutable
	}
	return true
}

func (r *rewriter) exit(e ir.Exit) ir.Exit {
	switch e.Kind {
	case ir.Goto:
		e.Args = r.pass(e.Args, e.Target)
	case ir.Switch:
		if t := r.f.TypeOf(e.Args[0]); !t.IsWord() {
			for i, c := range e.Cases {
				e.Cases[i].Key = uint64(r.variants[r.g.Variant(t, int32(c.Key))])
			}
		}
	case ir.Call, ir.TailCall:
		e.Args = r.keepVars(e.Args, func(i int) bool { return r.useful[r.g.Var(e.Callee, r.params[e.Callee][i])] })
		if e.Target != 0 {
			e.Target = r.continuation(e.Callee, e.Target)
		}
	case ir.Return:
		e.Args = r.keepVars(e.Args, r.keepsResult(r.id))
	}
	return e
}

// pass gives the arguments for the parameters that a block keeps.
func (r *rewriter) pass(args []ir.Var, to ir.BlockID) []ir.Var {
	if r.handler[to] && !r.isUseful(r.f.Blocks[to].Params[0]) {
		return []ir.Var{r.f.NewConst(ir.Const{Type: r.p.Exn})}
	}
	return r.keepVars(args, func(i int) bool { return r.keepsParam(to, i) })
}

// continuation gives a block that takes the results that a callee keeps, and leads to target.
func (r *rewriter) continuation(callee ir.FuncID, target ir.BlockID) ir.BlockID {
	kept, agree := r.keepsResult(callee), true
	for i := range r.results[callee] {
		agree = agree && kept(i) == r.keepsParam(target, i)
	}
	if agree {
		return target
	}
	results := make([]ir.Var, len(r.results[callee]))
	for i, t := range r.results[callee] {
		results[i] = r.f.NewVar(t, "")
	}
	adapter := r.f.NewBlock(keep(results, kept)...)
	r.f.Blocks[adapter].Exit = ir.Exit{Kind: ir.Goto, Target: target, Args: r.pass(results, target)}
	r.changed = true
	return adapter
}
