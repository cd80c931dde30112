package driver

import (
	"fmt"
	"io"
	"os"

	"basalt/internal/atomicfile"
	"basalt/internal/source"
	"basalt/rssa/packing"
)

// packingAuto is the operand of -packing that names no file.
const packingAuto = "auto"

// applyPackingFile does what -packing FILE says.
func (c *compilation) applyPackingFile() error {
	if c.packing == "" || c.packing == packingAuto {
		return nil
	}
	text, err := os.ReadFile(c.packing)
	if err != nil {
		return fmt.Errorf("cannot read the packing file: %w", err)
	}
	return c.pack(c.packing, string(text))
}

// choosePacking does -packing auto by way of its file, so that the file says all that was done.
func (c *compilation) choosePacking() error {
	if c.packing != packingAuto {
		return nil
	}
	name, text := c.output+".packing", packing.Choose(c.rssa, c.survey)
	if err := atomicfile.Write(name, 0o666, func(w io.Writer) error { return printBytes(w, []byte(text)) }); err != nil {
		return err
	}
	return c.pack(name, text)
}

func (c *compilation) pack(name, text string) error {
	rules, problems := packing.Parse(source.NewFile(name, text))
	return c.report(append(problems, packing.Apply(c.rssa, c.survey, rules)...))
}
