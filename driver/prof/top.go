package prof

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// tally sums values by name.
type tally map[string]int64

// ranked gives the names, largest first.
func (t tally) ranked() []string {
	return slices.SortedFunc(maps.Keys(t), func(a, b string) int { return cmp.Or(cmp.Compare(t[b], t[a]), cmp.Compare(a, b)) })
}

// tallies is what the tables show.
type tallies struct {
	self, total, lines, types tally
	details                   map[string]tally // by line: the library functions that it called, and the labels
}

// cell separates the columns of a row.
const cell = "\x00"

func (p *Profile) tally() tallies {
	t := tallies{tally{}, tally{}, tally{}, tally{}, map[string]tally{}}
	for _, s := range p.samples {
		if s.frames[len(s.frames)-1].function == collectorRoot {
			continue
		}
		owner, callee := p.charged(s)
		t.self[owner.function] += s.value
		seen := map[string]bool{} // a recursive function counts once
		for _, f := range s.frames {
			if !seen[f.function] {
				seen[f.function] = true
				t.total[f.function] += s.value
			}
		}
		detail, line := s.label, owner.position()+cell+owner.function
		switch {
		case p.Value == "branches":
			line, detail = line+cell+s.label, ""
		case p.Value == "calls" && len(s.frames) > 1:
			line, detail = s.frames[1].position()+cell+s.frames[1].function+cell+"calls "+owner.function, ""
		case callee != "":
			detail = strings.TrimSpace(detail + " in " + callee)
		}
		if s.label != "" && p.Value != "branches" {
			t.types[s.label] += s.value
		}
		if t.lines[line] += s.value; t.details[line] == nil {
			t.details[line] = tally{}
		}
		t.details[line][detail] += s.value
	}
	return t
}

// Tables gives the heading, then the top functions, lines and types.
func (p *Profile) Tables() string {
	text := p.Heading() + "\n"
	if p.total == 0 {
		return text + "The run was too short to give any samples of this. The other values are " + strings.Join(p.others, ", ") + ".\n"
	}
	t := p.tally()
	if p.Value == "calls" || p.Value == "branches" { // these have no whole stacks
		text += p.table(t.self, 2, "self"+cell+cell+"function", func(name string) string { return name })
	} else {
		text += p.table(t.self, 3, "self"+cell+cell+"total"+cell+"function", func(name string) string { return p.share(t.total[name]) + cell + name })
	}
	text += p.table(t.lines, 2, "self"+cell+cell+"line"+cell+"function", func(line string) string {
		return line + cell + mainDetail(t.details[line], t.lines[line])
	})
	return text + p.table(t.types, 2, "self"+cell+cell+"type", func(name string) string { return name })
}

// mainDetail names the largest part of a line's cost, with its share unless that is nearly all.
func mainDetail(details tally, whole int64) string {
	first := details.ranked()[0]
	if percent := 100 * float64(details[first]) / float64(whole); first != "" && percent < 95 {
		return fmt.Sprintf("%.0f%% %s", percent, first)
	}
	return first
}

// table lays out the largest entries. So many columns hold numbers, which go to the right.
func (p *Profile) table(entries tally, numbers int, heading string, describe func(string) string) string {
	if len(entries) == 0 {
		return ""
	}
	rows := [][]string{strings.Split(heading, cell)}
	for _, name := range entries.ranked()[:min(len(entries), p.Top)] {
		rows = append(rows, append([]string{p.amount(entries[name]), p.share(entries[name])}, strings.Split(describe(name), cell)...))
	}
	widths := map[int]int{}
	for _, row := range rows {
		for i, text := range row {
			widths[i] = max(widths[i], len([]rune(text)))
		}
	}
	var out strings.Builder
	for _, row := range rows {
		line := ""
		for i, text := range row {
			if i < numbers {
				line += fmt.Sprintf("  %*s", widths[i], text)
			} else {
				line += fmt.Sprintf("  %-*s", widths[i], text)
			}
		}
		out.WriteString("\n" + strings.Map(printable, strings.TrimRight(line, " ")))
	}
	return out.String() + "\n"
}

// printable keeps a file's name from steering the terminal.
func printable(r rune) rune {
	if unicode.IsControl(r) {
		return '?'
	}
	return r
}
