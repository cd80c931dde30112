// Package lib holds the ML libraries, which are embedded in the compiler. It imports nothing of basalt.
package lib

import "embed"

// FS is the folder that ML Basis files know as $(SML_LIB).
//
//go:embed basis mlton mlyacc-lib smlnj-lib ocaml
var FS embed.FS
