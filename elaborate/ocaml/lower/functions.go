package lower

import (
	"slices"

	"basalt/elaborate/coreml"
	"basalt/elaborate/ocaml/typed"
	"basalt/internal/source"
)

// functionAt gives a function of the type t, if that is a function's. It takes all its parameters before it
// looks at any, so that a partial application does nothing.
func (s *site) functionAt(e *typed.Function, t coreml.TypeID) *coreml.Lambda {
	inner := *s
	if inner.depth++; !s.named {
		inner.lexical += ".(fun)"
	}
	if inner.named = false; inner.function == "" {
		inner.function = s.prefix + "fun"
	}
	count := len(e.Params)
	if e.Cases != nil {
		count++
	}
	params, results := make([]coreml.VarID, count), make([]coreml.TypeID, count)
	for i := range params {
		var param coreml.TypeID
		param, t = s.asArrow(t)
		params[i], results[i] = s.newVar("", param), t
	}
	body := inner.nested(func(s *site) coreml.Exp {
		for i, param := range e.Params {
			s.parameter(param, params[i])
		}
		if e.Cases != nil {
			return s.cases(s.useVar(params[count-1]), e.Cases, t)
		}
		return s.as(s.exp(e.Body), t)
	})
	from := inner.at(e.Span)
	for i, param := range slices.Backward(params) {
		body = s.abstraction(param, s.as(body, results[i]), from)
	}
	return body.(*coreml.Lambda)
}

func (s *site) parameter(p *typed.Param, given coreml.VarID) {
	arg, t := s.useVar(given), s.typeOf(p.Pattern.Base().Type)
	if variable := plainVariable(p.Pattern); variable != nil && p.Default == nil && t == arg.TypeOf() {
		s.Var(given).Name = variable.Name.Text
		s.bind(variable, &value{variable: given})
		return
	}
	if p.Default != nil {
		_, some := s.optionOf(t)
		v := s.newVar("", t)
		rule := coreml.Rule{Pat: s.conPat(some, s.varPat(v)), Body: s.useVar(v)}
		arg = &coreml.Case{Typed: ofType(t), Test: s.as(arg, some.typ), Rules: []coreml.Rule{rule}, Default: s.branch(p.Default, t)}
	}
	dec := &coreml.Val{Exp: arg, Pat: s.newMatcher("").pattern(p.Pattern, arg.TypeOf()), Origin: s.at(p.Span)}
	if !p.Exhaustive {
		dec.Failure = s.raiseAt("Match_failure", p.Span, s.unitType)
	}
	s.code.add(dec)
}

// apply evaluates the arguments from right to left, and then the function.
func (s *site) apply(e *typed.Apply, t coreml.TypeID) coreml.Exp {
	args := mapped(e.Args, func(arg typed.Arg) typed.Expr { return arg.Expr })
	if slices.Contains(args, nil) {
		return s.applyPartly(e, s.operands(args...), t)
	}
	return s.applyTo(e.Func, args, e.Span, t)
}

func (s *site) applyTo(f typed.Expr, args []typed.Expr, at source.Span, t coreml.TypeID) coreml.Exp {
	if v, ok := f.(*typed.Var); ok {
		if callee, instance := s.follow(s.valueOf(v.Value), s.typeOf(v.Type)); callee.external != nil {
			if control := s.control(callee.external.name, args, at, t); control != nil {
				return control
			}
			return s.applyExternal(callee.external, instance, s.operands(args...), at)
		}
	}
	operands := s.operands(args...)
	call := s.callAll(s.exp(f), operands, at)
	if r := s.overflows.recursionOf(call); r != nil {
		r.calls = append(r.calls, call.(*coreml.App))
	}
	return call
}

// control lowers the externals that do not simply evaluate their operands, and gives nil for others.
func (s *site) control(name string, args []typed.Expr, at source.Span, t coreml.TypeID) coreml.Exp {
	switch {
	case len(args) != 2:
	case name == "%sequand":
		return choice(s.condition(args[0]), s.branch(args[1], s.bool), s.boolean(false), s.at(at))
	case name == "%sequor":
		return choice(s.condition(args[0]), s.boolean(true), s.branch(args[1], s.bool), s.at(at))
	case name == "%apply":
		return s.applyTo(args[0], args[1:], at, t)
	case name == "%revapply":
		return s.applyTo(args[1], args[:1], at, t)
	}
	return nil
}

func (s *site) callAll(f coreml.Exp, args []coreml.Exp, at source.Span) coreml.Exp {
	if len(args) > 0 {
		from := s.at(at)
		for _, arg := range args {
			f = s.call(f, arg, from)
		}
	}
	return f
}

// applyPartly gives the function of the arguments that were left out. The call goes as far as it can at once.
func (s *site) applyPartly(e *typed.Apply, args []coreml.Exp, t coreml.TypeID) coreml.Exp {
	for i, arg := range args {
		if arg != nil {
			args[i] = s.atom(arg)
		}
	}
	var rest func(s *site, f coreml.Exp, start int, t coreml.TypeID) coreml.Exp
	rest = func(s *site, f coreml.Exp, start int, t coreml.TypeID) coreml.Exp {
		omitted := slices.Index(args[start:], nil)
		if omitted < 0 {
			return s.as(s.callAll(f, args[start:], e.Span), t)
		}
		next := start + omitted
		if slices.ContainsFunc(e.Args[start:next], func(arg typed.Arg) bool { return !arg.Label.Optional }) {
			f, start = s.callAll(f, args[start:next], e.Span), next
		}
		f = s.atom(f)
		param, result := s.asArrow(t)
		return s.as(s.lambda(param, s.at(e.Span), func(s *site, arg coreml.Exp) coreml.Exp {
			args[next] = arg
			return rest(s, f, start, result)
		}), t)
	}
	return rest(s, s.exp(e.Func), 0, t)
}
