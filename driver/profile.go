package driver

import (
	"fmt"
	"os"

	"basalt/runtime"
	"basalt/ssa/profile"
)

// applyProfile does what -profile-use, -profile-generate and -profile count ask.
func (c *compilation) applyProfile() error {
	if c.profileUse != "" {
		text, err := os.ReadFile(c.profileUse)
		if err != nil {
			return fmt.Errorf("cannot read the profile: %w", err)
		}
		counts, err := profile.Parse(string(text))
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
