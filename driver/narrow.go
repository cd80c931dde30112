package driver

import (
	"bytes"
	"io"
	"maps"
	"regexp"
	"slices"

	"basalt/internal/origin"
)

// This file does -keep-func: it cuts a dump into functions, and writes those that are asked for.

// dumpedFunc is the text of a function or top-level declaration.
type dumpedFunc struct {
	text  []byte
	names []string        // what it is called, in the dump and in the source
	holds map[string]bool // the source functions that are nested or inlined in it
}

func (o *options) setKeepFunc(text string) error {
	if _, err := regexp.Compile(text); err != nil {
		return err
	}
	names, err := regexp.Compile(`^(?:.*\.)?(?:` + text + ")$")
	o.keepFuncs = append(o.keepFuncs, names)
	return err
}

func (o *options) keepsFunc(name string) bool {
	return name != "" && slices.ContainsFunc(o.keepFuncs, func(names *regexp.Regexp) bool { return names.MatchString(name) })
}

// narrowed gives a printer of the matching functions. One with no text of its own brings those that hold its code.
func (c *compilation) narrowed(file string, s stage, print func(io.Writer) error) func(io.Writer) error {
	return func(w io.Writer) error {
		var listing origin.Listing
		if err := print(&listing); err != nil {
			return err
		}
		var funcs []dumpedFunc
		if len(listing.Marks) == 0 {
			funcs = cutAtHeadings(listing.Bytes(), s)
		} else {
			funcs = cutAtMarks(&listing, s, c.originsAt(s))
		}
		hasText := map[string]bool{}
		for _, f := range funcs {
			for _, name := range f.names {
				hasText[name] = true
			}
		}
		var text []byte
		for _, f := range funcs {
			if slices.ContainsFunc(f.names, c.keepsFunc) ||
				slices.ContainsFunc(slices.Collect(maps.Keys(f.holds)), func(name string) bool { return !hasText[name] && c.keepsFunc(name) }) {
				text = append(append(text, bytes.TrimRight(f.text, "\n")...), "\n\n"...)
			}
		}
		if text == nil {
			c.warnf("-keep-func matches no function in %s", file)
		}
		return printBytes(w, text)
	}
}

func (c *compilation) originsAt(s stage) *origin.Table {
	switch s {
	case coreML:
		return c.core.Origins
	case polyXML, simpleXML:
		return c.xml.Origins
	case controlFlow:
		return c.flow.Program.Origins
	case firstOrder:
		return c.ssa.Origins
	}
	return c.rssa.Origins
}

// heading matches the first line of a function in a stage's dump. Its first group is the name.
func heading(s stage) *regexp.Regexp {
	switch s {
	case controlFlow:
		return regexp.MustCompile(`(?m)^fun \S+ \((\S*),`)
	case llvmIR:
		return regexp.MustCompile(`(?m)^define [^@\n]*@"?(?:ml\.)?([^$"(\n]+)`)
	case assembly:
		return regexp.MustCompile(`(?m)^"?ml\.([^$":\n]+)\S*:`)
	}
	return regexp.MustCompile("(?m)^(?:fun|and) `?([^\\s`#/(:]+)")
}

// cutAtMarks follows the reports of a printer.
func cutAtMarks(listing *origin.Listing, s stage, origins *origin.Table) (funcs []dumpedFunc) {
	text, named := listing.Bytes(), heading(s)
	lineStart := func(offset int) int { return bytes.LastIndexByte(text[:min(max(offset, 0), len(text))], '\n') + 1 }
	var open *dumpedFunc
	for _, mark := range listing.Marks {
		if mark.Kind == origin.Code {
			for id := mark.Origin; open != nil && id != 0; {
				from := origins.Get(id)
				open.holds[from.Function], id = true, from.Caller
			}
			continue
		}
		rest := text[lineStart(mark.Offset):]
		if open != nil {
			open.text, open = open.text[:len(open.text)-len(rest)], nil
		}
		if mark.Kind == origin.Begin {
			funcs = append(funcs, dumpedFunc{text: rest, names: []string{origins.Get(mark.Origin).Function}, holds: map[string]bool{}})
			open = &funcs[len(funcs)-1]
			if first, _, _ := bytes.Cut(rest, []byte("\n")); named.Match(first) {
				open.names = append(open.names, string(named.FindSubmatch(first)[1]))
			}
		}
	}
	return funcs
}

// cutAtHeadings is for text whose printer reports nothing.
func cutAtHeadings(text []byte, s stage) (funcs []dumpedFunc) {
	ending := map[stage]string{llvmIR: "\n}\n", assembly: "\n.Lfunc_end"}[s]
	headings := heading(s).FindAllSubmatchIndex(text, -1)
	for i, at := range headings {
		body := text[at[0]:]
		if i+1 < len(headings) {
			body = text[at[0]:headings[i+1][0]]
		}
		if end := bytes.Index(body, []byte(ending)); ending != "" && end >= 0 {
			body = bytes.TrimSuffix(body[:end+len(ending)], []byte(".Lfunc_end"))
		}
		funcs = append(funcs, dumpedFunc{text: body, names: []string{string(text[at[2]:at[3]])}})
	}
	return funcs
}
