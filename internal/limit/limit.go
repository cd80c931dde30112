// Package limit states how large a program may be, and lets a pass give up on one that is larger.
// docs/reliability.md lists the limits. It imports only internal/diag.
package limit

import "basalt/internal/diag"

// The limits.
const (
	PathBytes    = 64 << 10 // that path variables put into one path
	Nesting      = 100_000  // of the phrases of a source file
	BasisNesting = 10_000   // of ML Basis phrases, through the files that they name

	TypeDepth = 200_000 // of one type, with its abbreviations written out
	// TypeParts and TypePartsPerByte of source bound the types and signatures that checking makes.
	TypeParts        = 6_000_000
	TypePartsPerByte = 2
	Types            = 1_000_000 // distinct ones, after functor expansion and after monomorphisation

	FunctorSteps = 4_000_000 // in all copies of functor bodies
	CopiedSteps  = 4_000_000 // that monomorphisation adds
)

type exceeded struct{ diag.Diagnostic }

// Exceed abandons the work that Catch is running.
func Exceed(d diag.Diagnostic) { panic(exceeded{d}) }

// Catch runs work, and gives the error with which it passed a limit, if it did.
func Catch(work func()) (diagnostics []diag.Diagnostic) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case exceeded:
			diagnostics = []diag.Diagnostic{cause.Diagnostic}
		default:
			panic(cause)
		}
	}()
	work()
	return nil
}
