package closureconv

import (
	"slices"

	"basalt/defunctorize/xml"
)

// Uncurry makes one call of a known curried function that is given all its arguments.
//
//	fun f = fn x => fn y => body            fun f = fn x' => fn y' => g (x', y')
//	val t = f a                       =>    and g = fn (x, y) => body
//	val r = t b                             val r = g (a, b)
//
// Applying f does nothing but hold on to the argument, so it may as well happen later. A parameter that
// body ignores is not passed, so nothing lives longer than it did. If f is no longer used, it is dead code,
// which the flow analysis ignores. The pass changes SXML in place, and does best when there are no aliases.
func Uncurry(p *xml.Program) {
	u := &uncurrier{Builder: xml.Builder{Program: p}, facts: make([]curryFact, len(p.Vars))}
	top := xml.Exp{Decs: p.Decs, Result: p.Uncaught}
	xml.WalkUses(&top, func(v *xml.VarID) { u.facts[*v].uses++ })
	xml.WalkDecs(p.Decs, u.analyze)
	u.rewrite(&top)
	p.Decs = top.Decs
}

type uncurrier struct {
	xml.Builder
	facts []curryFact // by variable
}

// curryFact says of a variable that it is a curried function applied to some of its arguments, or to none.
type curryFact struct {
	function *curried
	given    int32
	uses     int32
	last     *xml.App // that gave the last of them
}

type curried struct {
	name    xml.VarID
	lambdas []*xml.Lambda // outermost first
	passed  []int         // the indices of the parameters that are used
	worker  xml.VarID     // zero if no call gives all the arguments
}

func (u *uncurrier) analyze(dec xml.Dec) {
	switch dec := dec.(type) {
	case *xml.Fun:
		for i, v := range dec.Vars {
			u.noteFunction(v, dec.Lambdas[i])
		}
	case *xml.Val:
		switch rhs := dec.Rhs.(type) {
		case *xml.Lambda:
			u.noteFunction(dec.Var, rhs)
		case *xml.App:
			u.noteCall(&u.facts[dec.Var], rhs)
		}
	}
}

func (u *uncurrier) noteFunction(name xml.VarID, lambda *xml.Lambda) {
	if innerLambda(lambda) == nil {
		return
	}
	f := &curried{name: name}
	for ; lambda != nil && len(f.lambdas) < u.Limits.UncurryArity; lambda = innerLambda(lambda) {
		if u.facts[lambda.Param].uses > 0 {
			f.passed = append(f.passed, len(f.lambdas))
		}
		f.lambdas = append(f.lambdas, lambda)
	}
	u.facts[name].function = f
}

// innerLambda gives the lambda that is the whole body of another, or nil.
func innerLambda(outer *xml.Lambda) *xml.Lambda {
	var inner *xml.Lambda
	if tail := outer.Body.Tail(); tail != nil && len(outer.Body.Decs) == 1 {
		inner, _ = tail.Rhs.(*xml.Lambda)
	}
	return inner
}

func (u *uncurrier) noteCall(result *curryFact, app *xml.App) {
	callee := &u.facts[app.Func]
	f := callee.function
	if f == nil || callee.isSaturated() {
		return
	}
	result.function, result.given, result.last = f, callee.given+1, app
	if !result.isSaturated() {
		return
	}
	for callee.uses--; callee.uses == 0 && callee.last != nil; callee.uses-- {
		callee = &u.facts[callee.last.Func]
	}
	if f.worker == 0 {
		types := make([]xml.TypeID, len(f.passed))
		for i, index := range f.passed {
			types[i] = u.TypeOf(f.lambdas[index].Param)
		}
		argument := u.Types.Tuple(types...)
		if len(types) == 1 {
			argument = types[0]
		}
		body := f.lambdas[len(f.lambdas)-1].Body
		f.worker = u.NewVar(u.Vars[f.name].Name, u.Types.Arrow(argument, u.TypeOf(body.Result)))
	}
}

func (fact *curryFact) isSaturated() bool {
	return fact.function != nil && int(fact.given) == len(fact.function.lambdas)
}

func (u *uncurrier) rewrite(e *xml.Exp) {
	outer := u.Code
	u.Code = make([]xml.Dec, 0, len(e.Decs))
	for _, dec := range e.Decs {
		xml.DecChildren(dec, u.rewrite)
		switch dec := dec.(type) {
		case *xml.Fun:
			for _, v := range dec.Vars {
				if f := u.facts[v].function; f != nil && f.worker != 0 {
					dec.Vars, dec.Lambdas = append(dec.Vars, f.worker), append(dec.Lambdas, u.split(f))
				}
			}
		case *xml.Val:
			u.Origin = dec.Origin
			switch fact := &u.facts[dec.Var]; {
			case fact.function == nil:
			case fact.isSaturated():
				dec.Rhs = u.callWorker(fact.function, u.arguments(fact))
			case fact.given > 0 && fact.uses == 0:
				continue
			case fact.given == 0 && fact.function.worker != 0:
				worker := &xml.Val{Var: fact.function.worker, Rhs: u.split(fact.function), Origin: dec.Origin}
				u.Code = append(u.Code, worker)
			}
		}
		u.Code = append(u.Code, dec)
	}
	e.Decs, u.Code = u.Code, outer
}

func (u *uncurrier) arguments(fact *curryFact) []xml.VarID {
	var args []xml.VarID
	for ; fact.last != nil; fact = &u.facts[fact.last.Func] {
		args = append(args, fact.last.Arg)
	}
	slices.Reverse(args)
	return args
}

// callWorker emits the worker's argument, and gives the call.
func (u *uncurrier) callWorker(f *curried, args []xml.VarID) *xml.App {
	passed := make([]xml.VarID, len(f.passed))
	for i, index := range f.passed {
		passed[i] = args[index]
	}
	if len(passed) == 1 {
		return &xml.App{Func: f.worker, Arg: passed[0]}
	}
	return &xml.App{Func: f.worker, Arg: u.Tuple(passed...)}
}

// split moves the body of a curried function to its worker, which it gives, and leaves a call of that.
func (u *uncurrier) split(f *curried) *xml.Lambda {
	innermost := f.lambdas[len(f.lambdas)-1]
	worker := &xml.Lambda{Body: innermost.Body, Origin: f.lambdas[0].Origin}
	u.Origin = worker.Origin
	if len(f.passed) == 1 {
		worker.Param = f.lambdas[f.passed[0]].Param
	} else {
		worker.Param = u.NewVar("", u.Types.Get(u.TypeOf(f.worker)).Args[0])
		selects := make([]xml.Dec, len(f.passed))
		for i, index := range f.passed {
			selects[i] = &xml.Val{Var: f.lambdas[index].Param, Rhs: &xml.Select{Record: worker.Param, Index: i}, Origin: u.Origin}
		}
		worker.Body.Decs = append(selects, worker.Body.Decs...)
	}
	params := make([]xml.VarID, len(f.lambdas))
	for i, lambda := range f.lambdas {
		lambda.Param = u.NewVar(u.Vars[lambda.Param].Name, u.TypeOf(lambda.Param))
		params[i] = lambda.Param
	}
	innermost.Body = u.Block(func() xml.VarID { return u.Emit(u.TypeOf(worker.Body.Result), u.callWorker(f, params)) })
	return worker
}
