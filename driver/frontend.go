package driver

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"basalt/elaborate"
	"basalt/elaborate/mlb"
	"basalt/internal/cache"
	"basalt/internal/cexport"
)

// elaborate runs the front end, and writes the files that describe the source.
func (c *compilation) elaborate() error {
	result := elaborate.Run(c.front, c.action == checkTypes)
	c.core, c.exports = result.Program, result.Exports
	if err := c.report(result.Diagnostics); err != nil {
		return err
	}
	files := [][2]string{{c.exportHeader, cexport.Header(c.exports, filepath.Base(c.exportHeader))}}
	if c.showBasis != "" || c.showDefUse != "" {
		basis, defUse := elaborate.Describe(c.front)
		files = append(files, [2]string{c.showBasis, basis}, [2]string{c.showDefUse, defUse})
	}
	for _, file := range files {
		if name, text := file[0], file[1]; name != "" {
			if err := c.writeText(name, text); err != nil {
				return err
			}
		}
	}
	return nil
}

// pathMap lists the path variables. Formatters and editors expand these, so SML_LIB must be a real folder.
func (c *compilation) pathMap() (string, error) {
	vars, diagnostics := c.front.PathVars()
	err := c.report(diagnostics)
	if err == nil && vars["SML_LIB"] == mlb.LibraryRoot {
		defer c.catchInterrupts()()
		_, release := c.interrupts.hold()
		defer release()
		vars["SML_LIB"], err = cache.ForUser().Unpack("lib", c.front.Library)
	}
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(vars)) {
		text.WriteString(name + " " + vars[name] + "\n")
	}
	return text.String(), err
}

func lines(list []string) string { return strings.Join(append(list, ""), "\n") }
