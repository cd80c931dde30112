package toolchain

import (
	"errors"
	"strings"
)

// Checks are the ways in which a runtime may check itself. Each combination is compiled, and cached, apart.
type Checks struct {
	Stress   bool // as runtime/c/stress.h says
	Sanitize bool // with clang's address and undefined-behaviour sanitizers
}

const sanitizers = "-fsanitize=address,undefined"

func (c Checks) compileFlags() (flags []string) {
	if c.Stress {
		flags = append(flags, "-DBASALT_STRESS")
	}
	if c.Sanitize {
		// Locals must stay on the real stack, which threads copy and a raise cuts.
		flags = append(flags, sanitizers, "-fno-sanitize-recover=all", "-fsanitize-address-use-after-return=never", "-gline-tables-only")
	}
	return flags
}

func (c Checks) linkFlags() []string {
	if !c.Sanitize {
		return nil
	}
	return []string{sanitizers, "-Wl,--wrap=__asan_handle_no_return"} // see runtime/c/sanitizers.c
}

// explain says what to install, if a link failed for want of the sanitizers' library.
func (c Checks) explain(err error) error {
	if c.Sanitize && err != nil && strings.Contains(err.Error(), "cannot open") && strings.Contains(err.Error(), "libclang_rt.asan") {
		return errors.New("cannot find clang's sanitizers; on Debian or Ubuntu, install libclang-rt-19-dev, or that of your clang's version")
	}
	return err
}
