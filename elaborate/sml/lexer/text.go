package lexer

import (
	"regexp"
	"sort"
	"strconv"
	"strings"

	"basalt/internal/source"
)

// Text is a source file, with the line directives that lexers have met in it.
type Text struct {
	File       *source.File
	directives []directive
}

// directive presents the text from offset on as part of another file.
type directive struct {
	offset int32
	file   *source.File
}

// Span gives the place that diagnostics and origins report for pos.
func (t *Text) Span(pos Pos) source.Span {
	return source.Span{File: t.fileAt(pos.Start), Start: pos.Start, End: pos.End}
}

func (t *Text) fileAt(offset int32) *source.File {
	after := sort.Search(len(t.directives), func(i int) bool { return t.directives[i].offset > offset })
	if after == 0 {
		return t.File
	}
	return t.directives[after-1].file
}

var directivePattern = regexp.MustCompile(`^\(\*#line\s+(\d{1,9})(?:\.(\d{1,9}))?(?:\s+"([^"]*)")?\s*\*\)$`)

// noteDirective records the comment that ends at end, if it is a well-formed line directive.
func (t *Text) noteDirective(comment string, end int32) {
	if n := len(t.directives); n > 0 && t.directives[n-1].offset >= end {
		return // this part was read before
	}
	parts := directivePattern.FindStringSubmatch(comment)
	if parts == nil {
		return
	}
	line, _ := strconv.Atoi(parts[1])
	column, _ := strconv.Atoi(parts[2])
	name := parts[3]
	if name == "" {
		name = t.fileAt(end).Name
	}
	t.directives = append(t.directives, directive{end, t.File.Relocated(name, end, line, max(column, 1))})
}

// lineBefore gives the text of an offset's line, up to the offset.
func (t *Text) lineBefore(offset int32) string {
	return t.File.Text[strings.LastIndexByte(t.File.Text[:offset], '\n')+1 : offset]
}

// StartsLine reports whether only blanks come before an offset on its line.
func (t *Text) StartsLine(offset int32) bool {
	before := strings.TrimRight(t.File.Text[:offset], " \t")
	return before == "" || before[len(before)-1] == '\n'
}

// Column tells how far into its line an offset is laid out, with a tab stop every eight bytes.
func (t *Text) Column(offset int32) (column int) {
	for _, c := range []byte(t.lineBefore(offset)) {
		if column++; c == '\t' {
			column += -column & 7
		}
	}
	return column
}

// Indent gives the Column of the first word on an offset's line.
func (t *Text) Indent(offset int32) int {
	return t.Column(offset - int32(len(strings.TrimLeft(t.lineBefore(offset), " \t"))))
}
