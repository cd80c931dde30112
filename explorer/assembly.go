package explorer

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"basalt/internal/origin"
)

// This file carries origins through LLVM. Each instruction gets a line table entry whose "line" is the
// number of its mark, and the assembly's .loc directives bring the numbers back.

// Assemble gives the assembly of an LLVM module that has no debug information, by way of compile.
func Assemble(module Text, compile func(llvm []byte) ([]byte, error)) (Text, error) {
	numbered, functions := numberInstructions(module)
	assembly, err := compile(numbered)
	if err != nil {
		return Text{}, err
	}
	return readAssembly(string(assembly), module.Marks, functions), nil
}

var definedSymbol = regexp.MustCompile(`@"?([^"(]+)"?\(`)

// numberInstructions also gives the origin of each function, by its symbol.
func numberInstructions(module Text) ([]byte, map[string]origin.ID) {
	var out, nodes bytes.Buffer
	functions := map[string]origin.ID{}
	unit := len(module.Bytes) // no node of the module has so high a number
	file, scope, inside := unit+1, unit+1, false
	next, offset, number := 0, 0, 0
	for line := range bytes.Lines(module.Bytes) {
		offset += len(line)
		line = bytes.TrimSuffix(line, []byte("\n"))
		if !continuesInstruction(line) {
			number = 0
		}
		for ; next < len(module.Marks) && module.Marks[next].Offset < offset; next++ {
			mark := module.Marks[next]
			if inside, number = mark.Kind != origin.End, next+1; mark.Kind == origin.Begin {
				scope++
				functions[string(definedSymbol.FindSubmatch(line)[1])] = mark.Origin
				line = fmt.Appendf(nil, "%s!dbg !%d {", bytes.TrimSuffix(line, []byte("{")), scope)
				fmt.Fprintf(&nodes, "!%d = distinct !DISubprogram(name: \"f\", file: !%d, scopeLine: %d, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !%d)\n", scope, file, number, unit)
			}
		}
		out.Write(line)
		if inside && bytes.HasPrefix(line, []byte("\t")) && !continuesInstruction(module.Bytes[offset:]) {
			fmt.Fprintf(&out, ", !dbg !DILocation(line: %d, scope: !%d)", number, scope)
		}
		out.WriteByte('\n')
	}
	fmt.Fprintf(&out, `%s!llvm.dbg.cu = !{!%d}
!%[2]d = distinct !DICompileUnit(language: DW_LANG_C, file: !%d, emissionKind: LineTablesOnly)
!%[3]d = !DIFile(filename: "marks", directory: "")
!llvm.module.flags = !{!%d}
!%[4]d = !{i32 2, !"Debug Info Version", i32 3}
`, nodes.Bytes(), unit, file, scope+1)
	return out.Bytes(), functions
}

// continuesInstruction reports whether text starts with a later line of a switch.
func continuesInstruction(text []byte) bool {
	return bytes.HasPrefix(text, []byte("\t\t")) || bytes.HasPrefix(text, []byte("\t]"))
}

// readAssembly keeps the instructions and labels of the functions.
func readAssembly(assembly string, marks []origin.Mark, functions map[string]origin.ID) Text {
	var out origin.Listing
	var from origin.ID
	inside := false
	for line := range strings.Lines(assembly) {
		line, _, _ = strings.Cut(line, "#")
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		label, isLabel := strings.CutSuffix(words[0], ":")
		function, starts := functions[strings.Trim(label, `"`)]
		switch {
		case isLabel && starts:
			inside, from = true, 0
			out.Mark(origin.Begin, 0, function)
			out.WriteString(words[0] + "\n")
		case !inside:
		case strings.HasPrefix(label, ".Lfunc_end"):
			inside = false
		case label == ".loc" && len(words) > 2:
			from = 0
			if number, err := strconv.Atoi(words[2]); err == nil && number > 0 && number <= len(marks) {
				from = marks[number-1].Origin
			}
		case strings.HasPrefix(label, ".LBB"):
			out.WriteString(words[0] + "\n")
		case !strings.HasPrefix(label, "."):
			out.Mark(origin.Code, 0, from)
			out.WriteString(strings.TrimRight(fmt.Sprintf("  %-7s %s", words[0], strings.Join(words[1:], " ")), " ") + "\n")
		}
	}
	return Text{Bytes: out.Bytes(), Marks: out.Marks}
}
