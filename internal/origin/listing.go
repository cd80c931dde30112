package origin

import (
	"bytes"
	"io"
)

// Listing is a writer that also learns where its text came from. A printer asks ListingOf for it and
// reports as it goes; a nil Listing takes the reports and does nothing.
type Listing struct {
	bytes.Buffer
	Marks []Mark // in order of Offset
}

// Mark says something of the line that holds the byte at Offset.
type Mark struct {
	Offset int
	Origin ID
	Kind   MarkKind
}

// MarkKind tells the forms of Mark apart.
type MarkKind uint8

// The forms of Mark.
const (
	Code  MarkKind = iota // the line has code from Origin
	Begin                 // and it starts a function or top-level declaration, which runs to the next Begin or End
	End                   // the line is no part of one
)

// ListingOf gives w if it is a Listing, and else nil.
func ListingOf(w io.Writer) *Listing {
	listing, _ := w.(*Listing)
	return listing
}

// Mark reports on the text that comes next, after pending bytes that the printer has yet to write.
func (l *Listing) Mark(kind MarkKind, pending int, from ID) {
	if l != nil && (from != 0 || kind != Code) {
		l.Marks = append(l.Marks, Mark{Offset: l.Len() + pending, Origin: from, Kind: kind})
	}
}
