// Package source holds source texts and positions in them. It imports nothing of basalt.
package source

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// File is one source text. It is immutable, so workers may share it.
type File struct {
	Name       string
	Text       string
	lineStarts []int32

	// Set by Relocated.
	written                             *File
	lineShift, shiftedLine, columnShift int
}

// NewFile indexes text, less any byte-order mark. In a text with no line feed, carriage returns end the lines.
func NewFile(name, text string) *File {
	text = strings.TrimPrefix(text, "\ufeff")
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	starts := []int32{0}
	for i := range len(text) {
		if text[i] == '\n' {
			starts = append(starts, int32(i+1))
		}
	}
	return &File{Name: name, Text: text, lineStarts: starts}
}

// Position gives the line and column of a byte offset. Both count from 1, and columns count characters.
func (f *File) Position(offset int32) (line, column int) {
	line, atStart := slices.BinarySearch(f.lineStarts, offset)
	if atStart {
		line++
	}
	column = 1 + utf8.RuneCountInString(f.Text[f.lineStarts[line-1]:offset])
	if line == f.shiftedLine {
		column += f.columnShift
	}
	return line + f.lineShift, column
}

// Relocated gives the same text as a line directive presents it: under another name, with offset at
// the given line and column.
func (f *File) Relocated(name string, offset int32, line, column int) *File {
	moved := &File{Name: name, Text: f.Text, lineStarts: f.lineStarts, written: f.Written()}
	realLine, realColumn := moved.Position(offset)
	moved.lineShift, moved.shiftedLine, moved.columnShift = line-realLine, realLine, column-realColumn
	return moved
}

// Written gives the file as it is on disk, whatever line directives say.
func (f *File) Written() *File {
	if f.written != nil {
		return f.written
	}
	return f
}

// Line gives the text of a line, without its end.
func (f *File) Line(line int) string {
	text, _, _ := strings.Cut(f.Text[f.lineStarts[line-f.lineShift-1]:], "\n")
	return strings.TrimSuffix(text, "\r")
}

// IsLibrary reports whether a file of this name comes with the compiler.
func IsLibrary(name string) bool { return strings.HasPrefix(name, "$(SML_LIB)") }

// Span is the bytes from Start up to End of a file. The zero Span is nowhere.
type Span struct {
	File       *File
	Start, End int32
}

// String gives "file:line:column".
func (s Span) String() string {
	if s.File == nil {
		return "<generated>"
	}
	line, column := s.File.Position(s.Start)
	return fmt.Sprintf("%s:%d:%d", s.File.Name, line, column)
}
