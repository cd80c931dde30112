// Basalt is a whole-program optimizing compiler for Standard ML and OCaml. See docs/command.md, or basalt -help.
package main

import (
	"os"

	"basalt/driver"
)

func main() { os.Exit(driver.Main(os.Args[1:], os.Stdout, os.Stderr)) }
