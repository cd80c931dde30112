package check

import (
	"strings"

	"basalt/elaborate/annotation"
	"basalt/elaborate/coreml"
	"basalt/elaborate/match"
	"basalt/elaborate/sml/ast"
	"basalt/elaborate/types"
	"basalt/internal/diag"
	"basalt/internal/origin"
)

// clause is a rule of a match, or a clause of a function with its name set aside.
type clause struct {
	pats   []ast.Pat
	result ast.Type // may be nil
	body   ast.Exp
}

func clausesOf(rules []ast.Rule) []clause {
	clauses, pats := make([]clause, len(rules)), make([]ast.Pat, len(rules))
	for i, rule := range rules {
		pats[i] = rule.Pat
		clauses[i] = clause{pats: pats[i : i+1], body: rule.Body}
	}
	return clauses
}

// matrix is an elaborated match.
type matrix struct {
	at      ast.Pos
	what    string // names the match in warnings
	policy  annotation.MatchPolicy
	clauses []clause
	rows    [][]coreml.Pat
	bodies  []coreml.Exp
	result  *types.Type // nil until the first body is elaborated, unless the context knows it
	outer   *matrix     // the match in whose last rule this one is, or nil
	current int         // the rule that is being elaborated
}

// elaborateMatch fills in m from its clauses, which match values of the types of columns.
func (c *checker) elaborateMatch(m *matrix, columns []*types.Type) {
	n := len(columns)
	pats := make([]coreml.Pat, n*len(m.clauses))
	m.rows, m.bodies = make([][]coreml.Pat, len(m.clauses)), make([]coreml.Exp, len(m.clauses))
	enclosing := c.match
	if c.match = m; enclosing != nil && enclosing.current == len(enclosing.clauses)-1 {
		m.outer = enclosing
	}
	for i, clause := range m.clauses {
		m.current = i
		p := c.newPatterns()
		m.rows[i] = pats[i*n : (i+1)*n]
		for j, pat := range clause.pats {
			m.rows[i][j] = p.pat(pat, columns[j])
		}
		words := complaint{"this result's type differs from what the other rules or uses give", "elsewhere", "here"}
		if clause.result != nil {
			c.unify(m.result, c.typ(clause.result), clause.result.At(), words)
			words = complaint{"the body does not have the function's result type", "result type", "body"}
		}
		if m.bodies[i] = c.exp(clause.body); m.result == nil {
			m.result = c.resultOf(m.bodies[i], clause.body)
		} else if !c.unify(m.result, c.typeOf(m.bodies[i]), clause.body.At(), words) {
			m.result = c.store.Invalid
		}
		c.scope.Pop(p.mark)
	}
	c.match = enclosing
}

// judge warns of a match's faults once its types are settled, and calls onFailure if it can fail.
func (c *checker) judge(m *matrix, onFailure func()) {
	if len(m.rows) == 1 {
		refutable := false
		for _, pat := range m.rows[0] {
			refutable = refutable || !match.Irrefutable(pat)
		}
		if !refutable {
			return
		}
	}
	c.deferred = append(c.deferred, func() {
		if c.errors > 0 {
			return
		}
		verdict := match.Check(c.builder, m.rows, m.policy.IgnoreExceptions)
		if !verdict.Exhaustive {
			onFailure()
		}
		if verdict.Missing != nil && m.policy.Nonexhaustive != annotation.Ignore {
			c.reportAt(m.policy.Nonexhaustive, diag.Errorf(c.span(m.at), "%s is not exhaustive", m.what).
				Detail("it misses: %s", exampleText(verdict.Missing)))
		}
		for _, rule := range verdict.Redundant {
			pats := m.clauses[rule].pats
			c.reportAt(m.policy.Redundant, c.redundantRule(m, rule, pats[0].At().To(pats[len(pats)-1].At())))
		}
	})
}

// caseOf gives the Case that tests some columns of a match, and raises exn if no rule matches.
func (c *checker) caseOf(m *matrix, columns []int, test coreml.Exp, exn func() coreml.Exp, at origin.ID) coreml.Exp {
	node := typed(c, m.result, &coreml.Case{Test: test, Rules: make([]coreml.Rule, len(m.rows)), Origin: at})
	for i, row := range m.rows {
		pat := row[columns[0]]
		if len(columns) > 1 {
			record := &coreml.RecordPat{Fields: make([]coreml.FieldPat, len(columns))}
			for j, column := range columns {
				record.Fields[j] = coreml.FieldPat{Index: j, Pat: row[column]}
			}
			pat = typed(c, c.typeOf(test), record)
		}
		node.Rules[i] = coreml.Rule{Pat: pat, Body: m.bodies[i]}
	}
	c.judge(m, func() { node.Default = typed(c, m.result, &coreml.Raise{Exn: exn(), Origin: at}) })
	return node
}

func (c *checker) matchException() coreml.Exp { return c.nullary(c.builtins.match) }

func (c *checker) caseExp(exp *ast.Case) coreml.Exp {
	test := c.exp(exp.Test)
	m := &matrix{at: exp.Pos, what: "this `case`", policy: c.annotations.Match, clauses: clausesOf(exp.Rules)}
	c.elaborateMatch(m, []*types.Type{c.resultOf(test, exp.Test)})
	return c.caseOf(m, []int{0}, test, c.matchException, c.origin(exp.Pos))
}

func (c *checker) handle(exp *ast.Handle) coreml.Exp {
	body, exn, at := c.exp(exp.Body), c.temporary(c.builtins.exn), c.origin(exp.Pos)
	m := &matrix{at: exp.Pos, what: "this handler", policy: c.annotations.Raise, clauses: clausesOf(exp.Rules), result: c.resultOf(body, exp.Body)}
	c.elaborateMatch(m, []*types.Type{c.builtins.exn})
	caught := func() coreml.Exp { return c.builder.Use(exn) }
	return typed(c, m.result, &coreml.Handle{Body: body, Exn: exn, Handler: c.caseOf(m, []int{0}, caught(), caught, at), Origin: at})
}

// fn elaborates a function expression, which is known by name unless that is empty.
func (c *checker) fn(exp *ast.Fn, name string) *coreml.Lambda {
	m := &matrix{at: exp.Pos, what: "this `fn`", policy: c.annotations.Match, clauses: clausesOf(exp.Rules)}
	return c.curried(name, m, c.unknowns(1))
}

// curried elaborates a match as a function with a parameter for each column.
func (c *checker) curried(name string, m *matrix, columns []*types.Type) *coreml.Lambda {
	function, outermost, expansions, local := c.function, c.outermost, c.expansions, c.local
	c.nameFunction(name)
	c.local = true
	c.elaborateMatch(m, columns)
	at := c.origin(ast.Pos{Start: m.at.Start, End: max(m.at.End, m.clauses[len(m.clauses)-1].body.At().End)}) // every clause

	params := make([]coreml.VarID, len(columns))
	var tested []int
	var tests []coreml.Exp
	for i, pat := range m.rows[0] {
		if variable, ok := pat.(*coreml.VarPat); ok && variable.Pat == nil && len(m.rows) == 1 {
			params[i] = variable.Var
			continue
		}
		params[i] = c.temporary(columns[i])
		if _, wild := pat.(*coreml.WildPat); !wild || len(m.rows) > 1 {
			tested, tests = append(tested, i), append(tests, c.builder.Use(params[i]))
		}
	}
	body := m.bodies[0]
	if len(tests) == 1 {
		body = c.caseOf(m, tested, tests[0], c.matchException, at)
	} else if len(tests) > 1 {
		body = c.caseOf(m, tested, c.tupleOf(tests, at), c.matchException, at)
	}
	for i := len(params) - 1; i >= 0; i-- {
		body = c.lambda(params[i], columns[i], body, at)
	}
	c.function, c.outermost, c.expansions, c.local = function, outermost, expansions, local
	return body.(*coreml.Lambda)
}

// nameFunction enters a function. One inside others is named after the outermost, as in Tree.map.loop.
func (c *checker) nameFunction(name string) {
	switch {
	case name == "" && c.outermost != "":
		c.function = strings.TrimSuffix(c.function, ".fn") + ".fn"
	case name == "":
		c.function = c.site.Prefix + "fn"
	case c.outermost == "":
		c.function = c.site.Prefix + name
		c.outermost = c.function
	default:
		c.function = c.outermost + "." + name
	}
}
