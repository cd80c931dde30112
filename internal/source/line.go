package source

import "slices"

// LineNumber gives the line on which a span starts, or 0 if it is nowhere. It takes no longer on a long line.
func (s Span) LineNumber() int {
	if s.File == nil {
		return 0
	}
	line, _ := slices.BinarySearch(s.File.lineStarts, s.Start+1)
	return line + s.File.lineShift
}
