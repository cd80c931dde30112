package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"basalt/internal/source"
)

const (
	excerptWidth = 160 // bounds the bytes shown of a source line, which in generated files is endless
	spanLines    = 4   // of a longer span, only the first and last lines are shown
	tabWidth     = 4
)

// marker is a span to be marked, with the words beside it.
type marker struct {
	span    source.Span
	label   string
	ink     ink
	primary bool
	resumed bool // it goes on from an earlier line
}

// lineAround gives the offsets of the start and the end of the line that holds an offset.
func lineAround(text string, offset int32) (start, end int32) {
	rest, _, _ := strings.Cut(text[offset:], "\n")
	return int32(strings.LastIndexByte(text[:offset], '\n') + 1), offset + int32(len(strings.TrimSuffix(rest, "\r")))
}

// byLine cuts a marker into one for each line that is shown of it. The last has the label.
func (m marker) byLine() (parts []marker) {
	offset := m.span.Start
	for line := range strings.Lines(m.span.File.Text[m.span.Start:max(m.span.Start, m.span.End)]) {
		part := marker{span: m.span, ink: m.ink, primary: m.primary, resumed: parts != nil}
		part.span.Start, part.span.End = offset, offset+int32(len(strings.TrimRight(line, "\r\n")))
		if part.resumed {
			part.span.Start += int32(len(line) - len(strings.TrimLeft(line, " \t")))
		}
		if offset += int32(len(line)); !part.resumed || part.span.Start < part.span.End {
			parts = append(parts, part)
		}
	}
	if parts == nil {
		return []marker{m}
	}
	if len(parts) > spanLines {
		parts = []marker{parts[0], parts[len(parts)-1]}
	}
	parts[len(parts)-1].label = m.label
	return parts
}

// excerpt shows the lines of one file that have markers, with a row under them for each marker.
func (p *page) excerpt(markers []marker) {
	var parts []marker
	for _, m := range markers {
		parts = append(parts, m.byLine()...)
	}
	slices.SortStableFunc(parts, func(a, b marker) int { return cmp.Compare(a.span.Start, b.span.Start) })
	file := parts[0].span.File
	lastLine, _ := file.Position(parts[len(parts)-1].span.Start)
	gutter := func(number string) string {
		return p.paint(blue, fmt.Sprintf("%*s |", max(5, len(strconv.Itoa(lastLine))), number))
	}
	shownLine, shownText := 0, ""
	for i, m := range parts {
		line, _ := file.Position(m.span.Start)
		before, marked, after := m.window()
		if i > 0 && line > shownLine+1 {
			p.line(gutter("..."))
		}
		if text := expanded(before + marked + after); i == 0 || line != shownLine || text != shownText {
			p.line(gutter(strconv.Itoa(line)), " ", text)
			shownLine, shownText = line, text
		}
		indent := width(expanded(before))
		length := max(1, width(expanded(before+marked))-indent)
		marks := strings.Repeat("-", length)
		if m.primary {
			if marks = strings.Repeat("~", length); !m.resumed {
				marks = "^" + marks[1:]
			}
		}
		p.line(gutter(""), " ", strings.Repeat(" ", indent), p.paint(m.ink, strings.TrimSpace(marks+" "+m.label)))
	}
}

// window gives the part that is shown of the line of a marker, which has only one.
func (m marker) window() (before, marked, after string) {
	text := m.span.File.Text
	start, end := lineAround(text, m.span.Start)
	stop := min(end, max(m.span.Start, m.span.End))
	before, marked, after = text[start:m.span.Start], text[m.span.Start:stop], text[stop:end]
	if end-start <= excerptWidth {
		return before, marked, after
	}
	if extra := len(before) - excerptWidth/2; extra > 0 {
		before = "..." + before[runeStart(before, extra):]
	}
	switch room := excerptWidth - len(before); {
	case len(marked) > room:
		marked, after = marked[:runeStart(marked, room)], "..."
	case len(marked)+len(after) > room:
		after = after[:runeStart(after, room-len(marked))] + "..."
	}
	return before, marked, after
}

// runeStart moves an offset back to the start of its character.
func runeStart(text string, offset int) int {
	for offset > 0 && !utf8.RuneStart(text[offset]) {
		offset--
	}
	return offset
}

// width counts the cells that a text takes on a terminal.
func width(text string) int { return uniseg.StringWidth(text) }

// expanded gives the start of a line as it is shown, with spaces for tabs.
func expanded(text string) (shown string) {
	for i, piece := range strings.Split(printable(text), "\t") {
		if i > 0 {
			shown += strings.Repeat(" ", tabWidth-width(shown)%tabWidth)
		}
		shown += piece
	}
	return shown
}

// printable replaces what would disturb a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			return utf8.RuneError
		}
		return r
	}, text)
}
