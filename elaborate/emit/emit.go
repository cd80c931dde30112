// Package emit builds a CoreML program while its types are still being inferred. Nodes are tied to
// inference types, and Finish lowers those. It imports elaborate/{coreml,types,match} and internal/.
package emit

import (
	"slices"

	"basalt/elaborate/coreml"
	"basalt/elaborate/match"
	"basalt/elaborate/types"
	"basalt/internal/origin"
)

// Builder holds a program under construction.
type Builder struct {
	Store   *types.Store
	Origins *origin.Table

	// Until Finish, a node's Type is its index in nodes, which is not zero.
	nodes     chunked[node]
	vars      chunked[variable]
	uses      chunked[use]
	binders   []binder
	cons      []constructor
	tycons    []*coreml.Tycon
	templates coreml.TemplateID
	tyvars    coreml.TyvarID
	later     []func()
	lowered   *coreml.Types
	arguments []coreml.TypeID // a stack for Lower
}

type (
	node struct {
		slot *coreml.TypeID
		t    *types.Type
	}
	variable struct {
		name     string
		scheme   types.Scheme
		finished *coreml.Var // in place of the rest
	}
	use struct {
		node     *coreml.Use
		instance types.Instance
	}
	binder struct {
		slot   *[]coreml.TyvarID
		binder *types.Binder
	}
	constructor struct {
		match.Con
		kind     coreml.ConKind
		scheme   types.Scheme
		mutable  bool
		finished *coreml.Con // in place of the rest
	}
)

// chunked is a list that grows without copying.
type chunked[T any] struct {
	chunks [][]T
	len    int
}

const chunkSize = 1024

func (c *chunked[T]) add(item T) int {
	if c.len%chunkSize == 0 {
		c.chunks = append(c.chunks, make([]T, chunkSize))
	}
	*c.at(c.len) = item
	c.len++
	return c.len - 1
}

func (c *chunked[T]) at(i int) *T { return &c.chunks[i/chunkSize][i%chunkSize] }

// NewBuilder starts a program.
func NewBuilder(store *types.Store) *Builder {
	b := &Builder{Store: store, Origins: origin.NewTable(), lowered: coreml.NewTypes()}
	b.vars.add(variable{})
	b.nodes.add(node{new(coreml.TypeID), store.Unit})
	b.cons, b.tycons = make([]constructor, 1), []*coreml.Tycon{{}}
	return b
}

// Typed ties a new node to its type, and gives the node.
func Typed[N coreml.Node](b *Builder, t *types.Type, n N) N {
	slot := n.TypeSlot()
	*slot = coreml.TypeID(b.nodes.add(node{slot, t}))
	return n
}

// TypeOf gives the type to which a node is tied.
func (b *Builder) TypeOf(n coreml.Node) *types.Type { return b.nodes.at(int(n.TypeOf())).t }

// NewVar adds a variable.
func (b *Builder) NewVar(name string, scheme types.Scheme) coreml.VarID {
	return coreml.VarID(b.vars.add(variable{name: name, scheme: scheme}))
}

// Generalize makes a variable polymorphic.
func (b *Builder) Generalize(v coreml.VarID, binder *types.Binder) {
	b.vars.at(int(v)).scheme.Binder = binder
}

// Use gives a use of a monomorphic variable.
func (b *Builder) Use(v coreml.VarID) *coreml.Use {
	return Typed(b, b.vars.at(int(v)).scheme.Body, &coreml.Use{Var: v})
}

// Instantiate gives a use its type arguments.
func (b *Builder) Instantiate(n *coreml.Use, instance types.Instance) { b.uses.add(use{n, instance}) }

// Bind gives a declaration its type variables.
func (b *Builder) Bind(slot *[]coreml.TyvarID, vars *types.Binder) {
	if vars != nil {
		b.binders = append(b.binders, binder{slot, vars})
	}
}

// NewCon adds a constructor. If its scheme is a function, it has one field.
func (b *Builder) NewCon(kind coreml.ConKind, con match.Con, scheme types.Scheme) coreml.ConID {
	b.cons = append(b.cons, constructor{Con: con, kind: kind, scheme: scheme})
	return coreml.ConID(len(b.cons) - 1)
}

// MakeMutable makes a constructor's field mutable.
func (b *Builder) MakeMutable(con coreml.ConID) { b.cons[con].mutable = true }

// ConOf describes a constructor.
func (b *Builder) ConOf(con coreml.ConID) match.Con { return b.cons[con].Con }

// NewTemplate gives a new template id.
func (b *Builder) NewTemplate() coreml.TemplateID {
	b.templates++
	return b.templates
}

// NewTycon puts a type constructor into the program, and gives its entry. A Data's entry is
// completed from the DataCons that construct it.
func (b *Builder) NewTycon(tc *types.Tycon, template coreml.TemplateID) *coreml.Tycon {
	entry := &coreml.Tycon{Name: tc.QualifiedName(), Kind: tc.Kind, Bits: tc.Bits, Template: template}
	for range tc.Arity {
		b.tyvars++
		entry.Params = append(entry.Params, b.tyvars)
	}
	tc.ID = coreml.TyconID(len(b.tycons))
	b.tycons = append(b.tycons, entry)
	return entry
}

// Later has Finish run work, when all types are known.
func (b *Builder) Later(work func()) { b.later = append(b.later, work) }

// Finish lowers every type, and gives a program that lacks only Decs, Bool, Exn and Uncaught.
// An unknown that nothing has determined becomes unit.
func (b *Builder) Finish() *coreml.Program {
	p := &coreml.Program{Types: b.lowered, Origins: b.Origins, Vars: make([]coreml.Var, b.vars.len), Cons: make([]coreml.Con, len(b.cons))}
	for i := range b.nodes.len {
		n := b.nodes.at(i)
		*n.slot = b.Lower(n.t)
	}
	for i := range b.uses.len {
		u := b.uses.at(i)
		args := u.instance.Args()
		u.node.TypeArgs = make([]coreml.TypeID, len(args))
		for j, arg := range args {
			u.node.TypeArgs[j] = b.Lower(arg)
		}
	}
	bound := map[*types.Binder][]coreml.TyvarID{nil: nil}
	tyvarsOf := func(vars *types.Binder) []coreml.TyvarID {
		if _, known := bound[vars]; !known {
			bound[vars] = b.lowerVars(vars.Vars)
		}
		return bound[vars]
	}
	for _, binder := range b.binders {
		*binder.slot = tyvarsOf(binder.binder)
	}
	for id := 1; id < b.vars.len; id++ {
		if v := b.vars.at(id); v.finished != nil {
			p.Vars[id] = *v.finished
		} else {
			p.Vars[id] = coreml.Var{Name: v.name, Tyvars: tyvarsOf(v.scheme.Binder), Type: b.Lower(v.scheme.Body)}
		}
	}
	for id := 1; id < len(b.cons); id++ {
		if con := b.cons[id].finished; con != nil {
			p.Cons[id] = *con
		} else {
			p.Cons[id] = b.lowerCon(coreml.ConID(id), tyvarsOf(b.cons[id].scheme.Binder))
		}
	}
	for i := 0; i < len(b.later); i++ {
		b.later[i]()
	}
	for _, entry := range b.tycons {
		p.Tycons = append(p.Tycons, *entry)
	}
	p.TyvarLimit, p.TemplateLimit = b.tyvars+1, b.templates+1
	return p
}

func (b *Builder) lowerCon(id coreml.ConID, tyvars []coreml.TyvarID) coreml.Con {
	con := &b.cons[id]
	lowered := coreml.Con{Name: con.Name, Kind: con.kind, Tyvars: tyvars}
	result := types.Resolve(con.scheme.Body)
	if result.Kind == types.Arrow {
		lowered.Fields = []coreml.Field{{Type: b.Lower(result.Args[0]), Mutable: con.mutable}}
		result = types.Resolve(result.Args[1])
	}
	if lowered.Type = b.Lower(result); con.kind == coreml.DataCon {
		data := b.tycons[result.Tycon.ID]
		lowered.Tyvars = append(slices.Clip(tyvars), b.lowerVars(captured(result.Tycon))...)
		lowered.Tycon, lowered.Index = result.Tycon.ID, len(data.Cons)
		data.Params, data.Cons = lowered.Tyvars, append(data.Cons, id)
	}
	return lowered
}

// captured gives the variables that become extra parameters of a local datatype.
func captured(tc *types.Tycon) (vars []*types.Type) {
	for _, v := range tc.Captured {
		if v.Kind == types.Var {
			vars = append(vars, v)
		}
	}
	return vars
}

func (b *Builder) lowerVars(vars []*types.Type) (ids []coreml.TyvarID) {
	for _, v := range vars {
		ids = append(ids, b.lowered.Get(b.Lower(v)).Tyvar)
	}
	return ids
}

// TyconID gives a constructor's id, and declares it if it has none.
func (b *Builder) TyconID(tc *types.Tycon) coreml.TyconID {
	if tc.ID == 0 {
		tc.Declarer.Declare(tc)
	}
	return tc.ID
}

// LowerFunction lowers a type function. Like Lower, it is for work that Finish runs.
func (b *Builder) LowerFunction(f *types.Function) coreml.TypeFunction {
	params := b.Store.NewVars(f.Arity(), false)
	return coreml.TypeFunction{Params: b.lowerVars(params), Body: b.Lower(b.Store.Apply(f, params))}
}

// Lower gives the finished form of a type.
func (b *Builder) Lower(t *types.Type) coreml.TypeID {
	if t = types.Resolve(t); t.Lowered != 0 {
		return t.Lowered
	}
	lowered, args := coreml.Type{Kind: coreml.RecordType}, t.Args
	switch t.Kind {
	case types.Unknown:
	case types.Var:
		b.tyvars++
		lowered = coreml.Type{Kind: coreml.VarType, Tyvar: b.tyvars}
	case types.Con:
		lowered = coreml.Type{Kind: coreml.ConType, Tycon: b.TyconID(t.Tycon)}
		args = append(slices.Clip(args), captured(t.Tycon)...)
	case types.Record:
		lowered.Labels = t.Labels()
	case types.Arrow:
		lowered.Kind = coreml.ArrowType
	default:
		panic("a type in a program without errors is unfinished")
	}
	base := len(b.arguments)
	for _, arg := range args {
		id := b.Lower(arg)
		b.arguments = append(b.arguments, id)
	}
	lowered.Args = b.arguments[base:]
	t.Lowered = b.lowered.Intern(lowered)
	b.arguments = b.arguments[:base]
	return t.Lowered
}
