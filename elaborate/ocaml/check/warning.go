package check

import (
	"strconv"
	"strings"

	"basalt/elaborate/ocaml/ast"
	"basalt/internal/diag"
)

// warningSet has a bit for each of OCaml's warnings that this checker gives.
type warningSet uint8

const (
	partialMatch warningSet = 1 << iota
	redundantCase
	partialApplication
)

// warning is how an attribute names one.
type warning struct {
	bit    warningSet
	number int
	letter byte
	name   string
}

func knownWarnings() []warning {
	return []warning{{partialMatch, 8, 'p', "partial-match"}, {redundantCase, 11, 'u', "redundant-case"},
		{partialApplication, 5, 'f', "ignored-partial-application"}}
}

func (c *checker) wants(which warningSet) bool {
	return c.silenced&which == 0 && !c.failed() && (c.unit == nil || !c.unit.Library)
}

func (c *checker) warn(which warningSet, d diag.Diagnostic) {
	if c.wants(which) {
		c.report(d)
	}
}

// heed applies the warning attributes of a node, and gives the earlier setting, for the caller to restore.
func (c *checker) heed(node *ast.Node) warningSet {
	earlier := c.silenced
	for _, attribute := range node.Attributes {
		if strings.TrimPrefix(attribute.Name, "ocaml.") == "warning" {
			for _, w := range knownWarnings() {
				if w.isSilencedBy(attribute.Payload, c.silenced&w.bit != 0) {
					c.silenced |= w.bit
				} else {
					c.silenced &^= w.bit
				}
			}
		}
	}
	return earlier
}

func (c *checker) restoreWarnings(earlier warningSet) { c.silenced = earlier }

// isSilencedBy reads a specification such as "+a-4-8..11" or "-partial-match,+u".
func (w warning) isSilencedBy(spec string, silenced bool) bool {
	for part := range strings.SplitSeq(spec, ",") {
		if name := strings.TrimLeft(part, "+-@"); name == w.name {
			silenced = part[0] == '-'
			continue
		} else if isWarningName(name) {
			continue
		}
		for part != "" {
			sign := byte(0)
			if strings.IndexByte("+-@", part[0]) >= 0 {
				sign, part = part[0], part[1:]
			}
			end := len(part) - len(strings.TrimLeft(part, "0123456789."))
			if end > 0 {
				first, last, isRange := strings.Cut(part[:end], "..")
				low, _ := strconv.Atoi(first)
				if high, _ := strconv.Atoi(last); low == w.number || isRange && low <= w.number && w.number <= high {
					silenced = sign == '-'
				}
			} else if part != "" {
				if end = 1; part[0]|' ' == 'a' || part[0]|' ' == w.letter {
					silenced = sign == '-' || sign == 0 && part[0] >= 'a'
				}
			}
			part = part[end:]
		}
	}
	return silenced
}

// isWarningName reports whether text starts with a word, as unused-var does and a-8 does not.
func isWarningName(text string) bool {
	return len(text) > 2 && strings.Trim(text[:3], "abcdefghijklmnopqrstuvwxyz") == "" || strings.HasPrefix(text, "no-")
}
