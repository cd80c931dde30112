package origin

// AsRaiseAgain gives an origin at the same place, for a raise of the exception that is being handled.
func (t *Table) AsRaiseAgain(id ID) ID {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.entries = append(t.entries, entry{place: t.entries[id].place, again: true})
	return ID(len(t.entries) - 1)
}

// RaisesAgain reports whether an origin came from AsRaiseAgain, wherever it has been inlined since.
func (t *Table) RaisesAgain(id ID) bool {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.entries[id].again
}
