package types

import "basalt/internal/source"

// trace is what inference forgets and a message needs: where each type came from, and by which
// abbreviation it was written. A program is traced only once it is known to have an error. Its
// types are then the same, but equal ones are separate nodes, each with its own history.
type trace struct {
	history map[*Type]history
	equal   map[[2]*Type]bool // pairs that have been unified, since their nodes are not joined
	site    source.Span       // of the phrase whose types are being unified
}

type history struct {
	origin source.Span
	alias  *Alias
}

// Alias is a use of a type's name, as it is written.
type Alias struct {
	Name     string
	Prefix   string      // the modules around the use
	Declared source.Span // tells the type that is meant from others of its name
	Args     []*Type
}

// Trace makes the store keep the history of the types that it makes from now on.
func (s *Store) Trace() { s.trace = &trace{history: map[*Type]history{}, equal: map[[2]*Type]bool{}} }

// Tracing reports whether Trace was called.
func (s *Store) Tracing() bool { return s.trace != nil }

// historyOf gives what is known of a resolved type, which without a trace is nothing.
func (s *Store) historyOf(t *Type) history {
	if s == nil || s.trace == nil {
		return history{}
	}
	return s.trace.history[t]
}

// HasOrigin reports whether it is known where a type comes from, or too early to say.
func (s *Store) HasOrigin(t *Type) bool {
	t = Resolve(t)
	return t.Kind == Unknown || s.historyOf(t).origin.File != nil
}

// From gives a type equal to t that comes from a place. alias may be nil. The store must be tracing.
func (s *Store) From(t *Type, origin source.Span, alias *Alias) *Type {
	switch t = Resolve(t); t.Kind {
	case Con, Record, Arrow:
		t = s.compound(t.Kind, t.Tycon, t.detail, t.Args)
		s.trace.history[t] = history{origin, alias}
	case Unknown, Var:
		if s.historyOf(t).origin.File == nil {
			s.trace.history[t] = history{origin: origin}
		}
	}
	return t
}

// UnifyAt is Unify, and makes site the origin of what it finds. The store must be tracing.
func (s *Store) UnifyAt(a, b *Type, site source.Span) *Clash {
	s.trace.site = site
	defer func() { s.trace.site = source.Span{} }()
	return s.Unify(a, b)
}

// traceBinding gives what an unknown is to become in place of t.
func (s *Store) traceBinding(unknown, t *Type) *Type {
	own, origin := s.historyOf(t), s.historyOf(unknown).origin
	narrower := unknown.Class != 0 && unknown.Class != t.Class && (t.Class == 0 || unknown.Class&^t.Class == 0)
	if origin.File == nil {
		origin = s.trace.site
	} else if t.Kind == Unknown && narrower {
		delete(s.trace.history, t)
		own = history{}
	}
	if own.origin.File != nil || origin.File == nil || t.Kind == Var || t.Kind == Unknown && t.Class|unknown.Class == 0 {
		return t
	}
	return s.From(t, origin, own.alias)
}

// traceCopy gives a new copy the history of its original.
func (c *copier) traceCopy(original, copied *Type) {
	h := c.store.historyOf(original)
	if h.alias != nil {
		alias := *h.alias
		alias.Args = nil
		for _, arg := range h.alias.Args {
			alias.Args = append(alias.Args, c.copy(arg))
		}
		h.alias = &alias
	}
	if h != (history{}) {
		c.store.trace.history[copied] = h
	}
}
