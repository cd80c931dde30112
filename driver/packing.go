package driver

import (
	"fmt"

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
	file, err := source.Read(c.packing)
	if err != nil {
		return fmt.Errorf("cannot read the packing file %s: %w", c.packing, err)
	}
	return c.pack(file)
}

// choosePacking does -packing auto by way of its file, so that the file says all that was done.
func (c *compilation) choosePacking() error {
	if c.packing != packingAuto {
		return nil
	}
	name, text := c.output+".packing", packing.Choose(c.rssa, c.survey)
	if err := c.writeText(name, text); err != nil {
		return err
	}
	return c.pack(source.NewFile(name, text))
}

func (c *compilation) pack(file *source.File) error {
	rules, problems := packing.Parse(file)
	return c.report(append(problems, packing.Apply(c.rssa, c.survey, rules)...))
}
