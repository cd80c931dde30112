package driver

import (
	"fmt"
	"strings"

	"basalt/internal/source"
	"basalt/runtime"
	"basalt/ssa/profile"
)

// applyProfile does what -profile-use, -profile-generate and -profile count ask.
func (c *compilation) applyProfile() error {
	if c.profileUse != "" {
		file, err := source.Read(c.profileUse)
		if err != nil {
			return fmt.Errorf("cannot read the profile %s: %w", c.profileUse, err)
		}
		counts, err := profile.Parse(strings.ReplaceAll(file.Text, "\r\n", "\n"))
		if err != nil {
			return fmt.Errorf("%s: %w", c.profileUse, err)
		}
		if !profile.Annotate(c.ssa, counts) {
			c.warnf("%s has no counts for this program", c.profileUse)
		}
	}
	if c.profileGenerate {
		c.job.GeneratedC = append(c.job.GeneratedC, runtime.ProfileSource(profile.Instrument(c.ssa))...)
	}
	return c.countSource()
}
