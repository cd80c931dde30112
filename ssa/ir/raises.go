package ir

import (
	"basalt/internal/origin"
	"basalt/internal/prim"
)

// NoteRaise goes on a block whose raise is becoming a jump. If the program traces raises, it keeps the place.
func (p *Program) NoteRaise(block *Block, from origin.ID) {
	if p.TracesRaises && !p.Origins.RaisesAgain(from) {
		block.Stmts = append(block.Stmts[:len(block.Stmts):len(block.Stmts)], Stmt{Op: prim.NoteRaise, Origin: from})
	}
}
