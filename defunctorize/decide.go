package defunctorize

// This file plans a match; match.go emits the plan.
//
// The plan is a decision tree, which tests no place twice, for as long as that is affordable. A tree
// copies a rule into every branch of a test that the rule does not make, and so can be exponential.
// Each copied test is therefore paid for from a budget that is linear in the size of the patterns.
// When a rule is too dear, it and the rules after it become a second tree, to which the first one
// jumps where it fails. Such backtracking copies nothing.

import (
	"slices"

	"basalt/defunctorize/xml"
)

// A match may copy so many tests, and so many more for each that it has.
const (
	baseBudget    = 128
	budgetPerTest = 4
)

// A decision is a *leaf, a *choice or a *fork, or nil where control never gets.
type decision interface{ isDecision() }

type (
	// leaf leaves for an exit, with a binding for each of its params.
	leaf struct {
		exit     *exit
		bindings []binding
	}
	// choice branches on what a place holds.
	choice struct {
		at        *place
		branches  []keyed
		otherwise decision
	}
	// fork is a decision in which several leaves have one exit.
	fork struct {
		shared *exit
		body   decision
	}
)

func (*leaf) isDecision()   {}
func (*choice) isDecision() {}
func (*fork) isDecision()   {}

type keyed struct {
	key  uint64
	next decision
}

// An exit is code that is emitted once: at its leaf if it has only one, else as the target of a Join.
type exit struct {
	code   func() xml.VarID
	leaves int
	params []binding // to places of their own, which hold what a leaf passes
	label  xml.VarID
}

// row is a rule with the tests that it has yet to pass.
type row struct {
	tests    []*test
	weight   int // of tests
	bindings []binding
	exit     *exit
}

// leave gives a leaf, unless to is nil.
func leave(to *exit, bindings []binding) decision {
	if to == nil {
		return nil
	}
	bindings = byVariable(bindings)
	if to.leaves++; to.leaves == 1 {
		to.params = mapped(bindings, func(b binding) binding { return binding{b.variable, &place{valueType: b.at.valueType}} })
	}
	return &leaf{to, bindings}
}

// share closes the scope of an exit, all of whose leaves are in body.
func share(shared *exit, body decision) decision {
	if shared == nil || shared.leaves < 2 {
		return body
	}
	return &fork{shared, body}
}

// resume makes next the code of an exit.
func (m *matcher) resume(from *exit, next decision) {
	from.code = func() xml.VarID { return m.emit(next) }
}

// afford pays from the budget, if there is enough.
func (m *matcher) afford(cost int) bool {
	if cost > m.budget {
		return false
	}
	m.budget -= cost
	return true
}

// with gives r with other tests in place of the one at index.
func (r row) with(index int, tests []*test) row {
	r.weight += weigh(tests) - r.tests[index].weight
	if index == 0 && len(tests) == 0 {
		r.tests = r.tests[1:]
	} else {
		r.tests = slices.Concat(r.tests[:index], tests, r.tests[index+1:])
	}
	return r
}

func (r row) choosing(index int, alternative shape) row {
	r.bindings = append(slices.Clip(r.bindings), alternative.bindings...)
	return r.with(index, alternative.tests)
}

func (r row) testOf(at *place) int {
	return slices.IndexFunc(r.tests, func(test *test) bool { return test.at == at })
}

// isClosed reports whether rows end in one that is sure to match.
func isClosed(rows []row) bool { return len(rows) > 0 && len(rows[len(rows)-1].tests) == 0 }

// add appends r, as one row for each alternative of its or-patterns if that is affordable.
func (m *matcher) add(rows []row, r row) []row {
	if isClosed(rows) {
		return rows
	}
	i := r.testOf(nil)
	if i < 0 || !m.afford((len(r.tests[i].alternatives)-1)*(r.weight-r.tests[i].weight)) {
		return append(rows, r)
	}
	for _, alternative := range r.tests[i].alternatives {
		rows = m.add(rows, r.choosing(i, alternative))
	}
	return rows
}

// decide plans to take the first of rows that matches, or else fail.
func (m *matcher) decide(rows []row, fail *exit) decision {
	switch {
	case len(rows) == 0:
		return leave(fail, nil)
	case len(rows[0].tests) == 0:
		return leave(rows[0].exit, rows[0].bindings)
	}
	at := bestPlace(rows)
	if at == nil {
		return m.backtrack(rows[1:], fail, func(fail *exit) decision { return m.decideOr(rows[0], fail) })
	}
	parts := m.partition(rows, at)
	return m.backtrack(rows[parts.taken:], fail, func(fail *exit) decision {
		tested := &choice{at: at}
		for _, group := range parts.groups {
			tested.branches = append(tested.branches, keyed{group.key, m.decide(group.rows, fail)})
		}
		if tycon := m.TyconOf(at.valueType); tycon.Kind != xml.Data || len(parts.groups) < len(tycon.Cons) {
			tested.otherwise = m.decide(parts.others, fail)
		}
		return tested
	})
}

// backtrack plans first, and to try rest where that fails.
func (m *matcher) backtrack(rest []row, fail *exit, first func(fail *exit) decision) decision {
	if len(rest) == 0 {
		return first(fail)
	}
	again := &exit{}
	tried := first(again)
	if again.leaves > 0 {
		m.resume(again, m.decide(rest, fail))
	}
	return share(again, tried)
}

// decideOr plans a row whose first test is an or-pattern, with one copy of the tests after it.
func (m *matcher) decideOr(r row, fail *exit) decision {
	matched := &exit{}
	alone := row{tests: r.tests[:1], weight: r.tests[0].weight, exit: matched}
	tried := m.decide(m.add(nil, alone), fail)
	m.resume(matched, m.decide(m.add(nil, r.choosing(0, shape{bindings: matched.params})), fail))
	return share(matched, tried)
}

// maxCandidates bounds the search of bestPlace in very wide patterns.
const maxCandidates = 8

// bestPlace gives the place, of those that the first row tests, that the most rows in a row after it
// test too. It gives nil if that row must start with an or-pattern.
func bestPlace(rows []row) *place {
	var best *place
	longest := 0
	for i, test := range rows[0].tests[:min(len(rows[0].tests), maxCandidates)] {
		if test.at == nil || test.at.inOrder && i > 0 {
			continue
		}
		run := 1
		for run < len(rows) && rows[run].testOf(test.at) >= 0 {
			run++
		}
		if run > longest {
			best, longest = test.at, run
		}
	}
	return best
}

// partition is rows sorted by what a place may hold.
type partition struct {
	groups []*group
	others []row // for the keys that no group has
	taken  int   // how many of the rows it covers; never zero
}

type group struct {
	key  uint64
	rows []row
}

// partition sorts as many of rows as the budget allows.
func (m *matcher) partition(rows []row, at *place) partition {
	var parts partition
	var open []*group // which may not be closed
	byKey := map[uint64]*group{}
	othersWeight := 0
	for ; parts.taken < len(rows); parts.taken++ {
		r := rows[parts.taken]
		i := r.testOf(at)
		if i < 0 {
			open = slices.DeleteFunc(open, func(g *group) bool { return isClosed(g.rows) })
			if !m.afford(r.weight * len(open)) {
				break
			}
			for _, g := range open {
				g.rows = append(g.rows, r)
			}
			parts.others, othersWeight = append(parts.others, r), othersWeight+r.weight
			continue
		}
		g := byKey[r.tests[i].key]
		if g == nil {
			if !m.afford(othersWeight) {
				break
			}
			g = &group{key: r.tests[i].key, rows: slices.Clip(parts.others)}
			byKey[g.key], parts.groups, open = g, append(parts.groups, g), append(open, g)
		}
		g.rows = m.add(g.rows, r.with(i, r.tests[i].inner))
	}
	return parts
}
