package llvmgen

import (
	"fmt"

	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"

	"basalt/internal/origin"
	"basalt/internal/prim"
	"basalt/llvmgen/debuginfo"
	ssa "basalt/ssa/ir"
)

// This file numbers each function's origins as its lines; see package debuginfo. Nodes are printed before
// their uses, as LLVM reads forward references slowly.

// lineMark stands among instructions, and gives the printer the location of those that follow.
type lineMark struct {
	ir.Instruction
	node int
}

// idleVariable describes a variable that is never written out. LLVM spends a fifth of a quick build on tracking
// variables even in a function with none, and can be told to give up only on one that has more than some number.
type idleVariable struct {
	ir.Instruction
	node int
}

func (v idleVariable) LLString() string {
	return fmt.Sprintf("call void @llvm.dbg.value(metadata i8 0, metadata !%d, metadata !DIExpression())", v.node)
}

// lines is the debug information of the function being translated.
type lines struct {
	scope   int
	origins []origin.ID
	nodes   map[origin.ID]int // nil without debug information
	current origin.ID
}

func (m *module) hasLines() bool { return m.options.DebugInfo && !m.options.Readable }

func (m *module) printNode(format string, args ...any) int {
	id := m.newNodeID()
	fmt.Fprintf(&m.text, "!%d = ", id)
	fmt.Fprintf(&m.text, format, args...)
	m.text.WriteByte('\n')
	return id
}

func (m *module) startDebugUnit() {
	file := m.printNode(`!DIFile(filename: %q, directory: "")`, debuginfo.Placeholder)
	unit := m.printNode("distinct !DICompileUnit(language: DW_LANG_C99, file: !%d, emissionKind: DebugDirectivesOnly)", file)
	m.text.WriteString("declare void @llvm.dbg.value(metadata, metadata, metadata)\n")
	fmt.Fprintf(&m.text, "!llvm.dbg.cu = !{!%d}\n", unit)
	format, version := m.printNode(`!{i32 2, !"Debug Info Version", i32 3}`), m.printNode(`!{i32 7, !"Dwarf Version", i32 4}`)
	fmt.Fprintf(&m.text, "!llvm.module.flags = !{!%d, !%d}\n", format, version)
	m.subprogram = fmt.Sprintf("distinct !DISubprogram(file: !%d, line: 1, scopeLine: 1, type: !%d, spFlags: DISPFlagDefinition, unit: !%d)",
		file, m.printNode("!DISubroutineType(types: !{})"), unit)
}

// startLines also asks for the table of frame sizes, by which stacks are walked.
func (t *translator) startLines() {
	if !t.hasLines() {
		return
	}
	if t.subprogram == "" {
		t.startDebugUnit()
	}
	t.lines = lines{scope: t.printNode("%s", t.subprogram), nodes: map[origin.ID]int{}}
	t.function.FuncAttrs = append(t.function.FuncAttrs, enum.FuncAttrUwtable)
	t.mark(t.f.Origin)
	variable := t.printNode("!DILocalVariable(scope: !%d)", t.lines.scope)
	t.block.Insts = append(t.block.Insts, idleVariable{node: variable})
}

// at says where the instructions that follow come from. Generated ones count with those before them.
func (t *translator) at(from origin.ID) {
	if t.lines.nodes != nil && from != 0 && from != t.lines.current {
		t.mark(from)
	}
}

// atStatement leaves a guard's test with the code before it, so that a breakpoint on a raise stops only if it is reached.
func (t *translator) atStatement(s *ssa.Stmt) {
	if s.Op != prim.Guard {
		t.at(s.Origin)
	}
}

// atStartOf keeps a block's generated statements from counting with whichever block was translated last.
func (t *translator) atStartOf(block *ssa.Block) {
	if t.lines.nodes == nil {
		return
	}
	for i := range block.Stmts {
		if from := block.Stmts[i].Origin; from != 0 && block.Stmts[i].Op != prim.Guard {
			t.at(from)
			return
		}
	}
	t.at(block.Exit.Origin)
}

func (t *translator) mark(from origin.ID) {
	l := &t.lines
	node, known := l.nodes[from]
	if !known {
		l.origins = append(l.origins, from)
		node = t.printNode("!DILocation(line: %d, scope: !%d)", len(l.origins), l.scope)
		l.nodes[from] = node
	}
	l.current, t.block.Insts = from, append(t.block.Insts, lineMark{node: node})
}

func (t *translator) finishLines() {
	if t.lines.nodes != nil {
		t.described = append(t.described, debuginfo.Function{Symbol: t.functionNames[t.id], Origins: t.lines.origins})
	}
}
