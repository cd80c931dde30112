package closureconv

import (
	"basalt/closureconv/cfa"
	"basalt/defunctorize/xml"
	"basalt/ssa/ir"
)

// spread reports whether a function takes the fields of its argument in place of it, and how many they are.
func (c *converter) spread(f *cfa.Func) (fields int, ok bool) {
	shape := c.source.Types.Get(c.source.TypeOf(f.Lambda.Param))
	param := c.flow.Var(f.Lambda.Param)
	ok = shape.Kind == xml.RecordType && len(shape.Args) <= c.source.Limits.SpreadFields && (param.Fieldless || param.OnlyTakenApart())
	return len(shape.Args), ok
}

// lambda writes a function whose parameters are its environment, if any, and then its argument or the fields of that.
func (b *builder) lambda(f *cfa.Func) {
	b.scope, b.origin = f, f.Lambda.Origin
	if env := b.environments[f.Group.Index]; env.form != noEnvironment {
		param := b.remember(f.Group.Var, b.addParam(b.f.NewVar(env.typ, "env")))
		if env.form == onlyCaptured {
			b.f.Vars[param].Name = b.source.Vars[f.Group.Captured[0]].Name
			b.remember(f.Group.Captured[0], param)
		}
	}
	if fields, ok := b.spread(f); ok {
		for i := range fields {
			b.addParam(b.f.NewVar(b.typeOf(b.flow.Part(b.flow.ValueOf(f.Lambda.Param), i)), ""))
		}
	} else {
		b.bind(f.Lambda.Param, b.addParam(b.newVar(f.Lambda.Param)))
	}
	b.exp(&f.Lambda.Body, nil)
}

// spreadField gives a field of a record, if that is the argument of this function and came as its fields.
func (b *builder) spreadField(record xml.VarID, index int) (ir.Var, bool) {
	if b.scope.Lambda != nil && b.flow.Var(record).ID == b.scope.Lambda.Param {
		if fields, ok := b.spread(b.scope); ok {
			params := b.f.Params()
			return params[len(params)-fields+index], true
		}
	}
	return 0, false
}

// makeEnvironment runs where a group of functions is declared.
func (b *builder) makeEnvironment(group *cfa.Group) {
	fields := b.fetchAll(group.Captured)
	switch env := b.environments[group.Index]; env.form {
	case onlyCaptured:
		b.bind(group.Var, fields[0])
	case closureItself, sharedRecord:
		b.bind(group.Var, b.allocate(b.newVar(group.Var), env.variant, fields))
	}
}

// environment gives the arguments that come first in a call of a member of the group: one or none.
func (b *builder) environment(group *cfa.Group) []ir.Var {
	if len(group.Captured) == 0 {
		return nil
	}
	return []ir.Var{b.fetch(b.flow.Var(group.Var))}
}

// closure gives a known function as a member of a set.
func (b *builder) closure(f *cfa.Func, set *cfa.Set) ir.Var {
	env := b.environment(f.Group)
	if b.environments[f.Group.Index].form == closureItself {
		return env[0]
	}
	return b.allocate(b.f.NewVar(b.typeOf(set.Value), ""), b.flow.Variant(f, set), env)
}

func (b *builder) app(val *xml.Val, app *xml.App, to *label) {
	f := b.flow.Var(app.Func).Func
	if f == nil {
		args := b.operands(val)
		b.callUnknown(b.flow.SetOf(b.flow.ValueOf(app.Func)), args[0], args[1], to)
		return
	}
	args := b.environment(f.Group)
	if record := b.spreadRecord(app); record != nil {
		args = append(args, b.operands(record)...)
	} else {
		args = b.appendArgument(args, f, b.operands(val)[0])
	}
	b.call(b.funcOf(f), args, to)
}

// spreadRecord gives the step that builds the argument of a call, if the callee takes its fields and they are at hand.
func (b *builder) spreadRecord(app *xml.App) *xml.Val {
	f, arg := b.flow.Var(app.Func).Func, b.flow.Var(app.Arg)
	if f == nil || arg.Def == nil || arg.Owner != b.scope && !arg.Constant {
		return nil
	}
	_, isRecord := arg.Def.Rhs.(*xml.Record)
	if _, ok := b.spread(f); ok && isRecord {
		return arg.Def
	}
	return nil
}

func (b *builder) appendArgument(args []ir.Var, f *cfa.Func, arg ir.Var) []ir.Var {
	fields, ok := b.spread(f)
	if !ok {
		return append(args, arg)
	}
	for i := range fields {
		field := b.f.NewVar(b.typeOf(b.flow.Part(b.flow.ValueOf(f.Lambda.Param), i)), "")
		args = append(args, b.get(field, arg, 0, i))
	}
	return args
}

func (b *builder) call(callee ir.FuncID, args []ir.Var, to *label) {
	exit := ir.Exit{Kind: ir.TailCall, Callee: callee, Args: args}
	if to != nil {
		exit.Kind, exit.Target = ir.Call, b.blockOf(to)
		if b.handler != nil {
			exit.Handler = b.blockOf(b.handler)
		}
	}
	b.exit(exit)
}

func (b *builder) callUnknown(set *cfa.Set, closure, arg ir.Var, to *label) {
	if len(set.Funcs) <= b.source.Limits.ClosureSwitch || set.Calls == 1 {
		b.dispatch(set, closure, arg, to)
	} else {
		b.call(b.dispatcher(set), []ir.Var{closure, arg}, to)
	}
}

// dispatch calls whichever member of the set the closure is.
func (b *builder) dispatch(set *cfa.Set, closure, arg ir.Var, to *label) {
	var cases []ir.Case
	switch len(set.Funcs) {
	case 0:
		b.exit(ir.Exit{Kind: ir.Unreachable})
	case 1:
	default:
		for i := range set.Funcs {
			cases = append(cases, ir.Case{Key: uint64(i), Target: b.f.NewBlock()})
		}
		b.exit(ir.Exit{Kind: ir.Switch, Args: []ir.Var{closure}, Cases: cases})
	}
	for i, f := range set.Funcs {
		if cases != nil {
			b.start(cases[i].Target)
		}
		var args []ir.Var
		switch env := b.environments[f.Group.Index]; env.form {
		case closureItself:
			args = append(args, closure)
		case onlyCaptured, sharedRecord:
			args = append(args, b.get(b.f.NewVar(env.typ, ""), closure, int32(i), 0))
		}
		b.call(b.funcOf(f), b.appendArgument(args, f, arg), to)
	}
}

func (c *converter) dispatcher(set *cfa.Set) ir.FuncID {
	if c.dispatchers[set] == 0 {
		f := ir.NewFunc("apply."+c.flow.Name(set.Funcs[0]), 0)
		f.Results = []ir.TypeID{c.typeOf(c.flow.Part(set.Value, cfa.ResultPart))}
		c.dispatchers[set] = c.declare(f, func(b *builder) {
			closure := b.addParam(f.NewVar(c.typeOf(set.Value), "function"))
			arg := b.addParam(f.NewVar(c.typeOf(c.flow.Part(set.Value, cfa.ArgumentPart)), "argument"))
			b.dispatch(set, closure, arg, nil)
		})
	}
	return c.dispatchers[set]
}
