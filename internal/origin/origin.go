// Package origin says where a piece of the program came from. Every function, call and allocation
// of every language carries an ID from one Table. It imports only internal/source.
package origin

import (
	"sync"

	"basalt/internal/source"
)

// ID names an Origin. The zero ID is generated code. Parallel passes add origins, so the numbers
// vary between runs: never print them or sort by them.
type ID int32

// Origin is a place in a source function, and the call through which it was inlined.
type Origin struct {
	Span     source.Span
	Function string // qualified, such as "Tree.insert"; empty at top level
	Caller   ID     // the inlined call that brought it here, if any
}

// Table holds a program's origins. It is safe for concurrent use. Inlining makes millions of origins and
// few are ever looked at, so it only notes the pair, and Get works out the chain of callers.
type Table struct {
	mutex   sync.Mutex
	places  []Origin // with no Caller
	entries []entry  // by ID
	inlined map[inlining]ID
}

// inlining is code from one origin, inlined at another.
type inlining struct{ code, call ID }

type entry struct {
	place    int32
	again    bool // see AsRaiseAgain
	inlining      // zero if it is where it was written
}

// NewTable gives a table that holds only the zero ID.
func NewTable() *Table {
	return &Table{places: make([]Origin, 1), entries: make([]entry, 1), inlined: map[inlining]ID{}}
}

// Add records a place in a source function.
func (t *Table) Add(span source.Span, function string) ID {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.places = append(t.places, Origin{Span: span, Function: function})
	t.entries = append(t.entries, entry{place: int32(len(t.places) - 1)})
	return ID(len(t.entries) - 1)
}

// Get gives the origin that id names.
func (t *Table) Get(id ID) Origin {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	found := t.places[t.entries[id].place]
	found.Caller = t.caller(id)
	return found
}

// All gives every place that was added so far, in no fixed order. The caller must not change them.
func (t *Table) All() []Origin {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.places
}

// Inlined gives the origin of code from id once its function is inlined at call.
func (t *Table) Inlined(id, call ID) ID {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.inline(id, call)
}

func (t *Table) inline(code, call ID) ID {
	if code == 0 || call == 0 {
		return max(code, call)
	}
	key := inlining{code, call}
	id, known := t.inlined[key]
	if !known {
		id = ID(len(t.entries))
		t.entries, t.inlined[key] = append(t.entries, entry{t.entries[code].place, t.entries[code].again, key}), id
	}
	return id
}

func (t *Table) caller(id ID) ID {
	e := t.entries[id]
	if e.call == 0 {
		return 0
	}
	return t.inline(t.caller(e.code), e.call)
}
