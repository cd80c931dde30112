// Package packing applies a packing file, which says where chosen allocations go, and can choose one.
// docs/packing.md describes the file. It imports rssa and its packages, ssa/ir and internal/.
package packing

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"basalt/internal/diag"
	"basalt/internal/source"
)

// The names of lines that force a placement. Any other names a group.
const (
	onStack = "stack"
	inHeap  = "heap"
	inOld   = "old"
)

// Rule sends the allocations that one word of a file names to a group or a placement.
type Rule struct {
	Place  string
	Member string // an allocation's id, or a function's or structure's name
	Span   source.Span
}

var (
	placeName = regexp.MustCompile(`^[\pL_][\pL\pN_.'-]*$`)
	// A # within a word is part of an id, and one before a symbol may start an operator's name.
	comment      = regexp.MustCompile("^\\s*#|(^[^:#]*:|[\\s,])#($|[^-!%&$#+/:<=>?@\\\\~`^|*])")
	allocationID = regexp.MustCompile(`^(.+)#(\d+)\+?$`)
	member       = regexp.MustCompile(`[^\s,]+`)
)

// Parse reads a packing file. It gives the rules of the lines that it understood.
func Parse(file *source.File) (rules []Rule, problems []diag.Diagnostic) {
	first := map[string]Rule{}
	offset := 0
	for line := range strings.Lines(file.Text) {
		start := offset
		offset += len(line)
		span := func(from, to int) source.Span {
			return source.Span{File: file, Start: int32(start + from), End: int32(start + to)}
		}
		if at := comment.FindStringIndex(line); at != nil {
			line = line[:at[0]+strings.IndexByte(line[at[0]:], '#')]
		}
		line = strings.TrimRightFunc(line, unicode.IsSpace)
		indent := len(line) - len(strings.TrimLeftFunc(line, unicode.IsSpace))
		head, _, hasColon := strings.Cut(line, ":")
		place := strings.TrimSpace(head)
		switch {
		case line == "":
			continue
		case !hasColon:
			problems = append(problems, diag.Errorf(span(indent, len(line)), "this line has no colon").
				Detail("a line is NAME: ID, ID, Function; to continue a group, repeat its name"))
			continue
		case !placeName.MatchString(place):
			problems = append(problems, diag.Errorf(span(indent, len(head)+1), "expected a group's name, or stack, heap or old, before the colon").
				Detail("a name is a letter or _, then letters, digits and any of _ . ' -"))
			continue
		}
		rest := len(head) + 1
		words := member.FindAllStringIndex(line[rest:], -1)
		if words == nil {
			problems = append(problems, diag.Errorf(span(indent, rest), "no allocation or function follows %s:", place))
		}
		for _, word := range words {
			from, to := rest+word[0], rest+word[1]
			rule := Rule{Place: place, Member: line[from:to], Span: span(from, to)}
			switch earlier, repeated := first[rule.Member]; {
			case !repeated:
				first[rule.Member], rules = rule, append(rules, rule)
			case earlier.Place != place:
				problems = append(problems, diag.Errorf(rule.Span, "%s is in both %s and %s", rule.Member, earlier.Place, place).
					With(earlier.Span, "it is put in %s here", earlier.Place))
			}
		}
	}
	return rules, problems
}

// splitID takes an allocation's id apart. Any other word is all function.
func splitID(word string) (function string, rank int, isID bool) {
	parts := allocationID.FindStringSubmatch(word)
	if parts == nil {
		return word, 0, false
	}
	rank, _ = strconv.Atoi(parts[2]) // the largest int, if it overflows
	return parts[1], rank, true
}
