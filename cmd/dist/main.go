// Dist packs a built basalt, with its man page, shell completion, manual and licence notices, as a tarball and a .deb.
// "make dist" runs it at the root of the checkout; see docs/install.md. It imports only the driver and internal/.
package main

import (
	"cmp"
	"debug/buildinfo"
	"flag"
	"fmt"
	"log"
	"os"
	"strconv"
	"time"

	"basalt/driver"
)

// release is what the packages are made from.
type release struct {
	root, binary string
	Maintainer   string
	Arch         string // Go and Debian agree on the names amd64 and arm64
	Version      string
	DebVersion   string
	Date         time.Time
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("dist: ")
	binary := flag.String("binary", "bin/basalt", "the executable to pack")
	output := flag.String("output", "dist", "the folder for the packages")
	maintainer := flag.String("maintainer", "", "the .deb's maintainer, as NAME <ADDRESS>")
	flag.Parse()
	r, err := newRelease(".", *binary, *maintainer)
	if err == nil {
		err = r.pack(*output)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// newRelease takes the processor, commit and date from the binary, so that the packages cannot disagree with it.
func newRelease(root, binary, maintainer string) (*release, error) {
	info, err := buildinfo.ReadFile(binary)
	if err != nil {
		return nil, err
	}
	settings := driver.BuildSettings(info)
	r := &release{
		root: root, binary: binary, Maintainer: cmp.Or(maintainer, "unspecified"), // dpkg complains if there is none
		Arch: settings["GOARCH"], Version: driver.Version, DebVersion: driver.Version, Date: time.Unix(0, 0).UTC(),
	}
	if settings["GOOS"] != "linux" || r.Arch != "amd64" && r.Arch != "arm64" {
		return nil, fmt.Errorf("%s is for %s/%s, not for Linux on amd64 or arm64", binary, settings["GOOS"], r.Arch)
	}
	if committed, err := time.Parse(time.RFC3339, settings["vcs.time"]); err == nil {
		r.Date = committed.UTC()
		r.DebVersion += fmt.Sprintf("+git%s.%.7s", r.Date.Format("20060102150405"), settings["vcs.revision"]) // later commits upgrade
	}
	if epoch := os.Getenv("SOURCE_DATE_EPOCH"); epoch != "" {
		seconds, err := strconv.ParseInt(epoch, 10, 64)
		if err != nil {
			return nil, fmt.Errorf("SOURCE_DATE_EPOCH: %w", err)
		}
		r.Date = time.Unix(seconds, 0).UTC()
	}
	return r, nil
}
