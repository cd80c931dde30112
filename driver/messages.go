package driver

import (
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"basalt/internal/diag"
	"basalt/internal/source"
)

// isTerminal reports whether w is a terminal that understands escape sequences.
func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// oneOf stores a flag's operand, which must be among some words.
func oneOf(place *string, words ...string) func(string) error {
	return func(value string) error {
		if !slices.Contains(words, value) {
			return errors.New("expected one of " + strings.Join(words, ", "))
		}
		*place = value
		return nil
	}
}

// chooseStyle applies -color and -diagnostics to all that is written to standard error from now on.
func (c *compilation) chooseStyle() {
	c.style.JSON = c.messageFormat == "json"
	c.style.Color = c.color == "always" || c.color != "never" && !c.style.JSON && os.Getenv("NO_COLOR") == "" && isTerminal(c.stderr)
	if c.style.JSON {
		c.stderr = jsonText{c.stderr}
	}
}

// jsonText makes an object of each piece of text that is no diagnostic, so that an editor sees only JSON.
type jsonText struct{ out io.Writer }

func (j jsonText) Write(text []byte) (int, error) {
	if len(text) == 0 {
		return 0, nil
	}
	info := diag.Diagnostic{Severity: diag.Info, Message: strings.TrimSuffix(string(text), "\n")}
	_, err := io.WriteString(j.out, diag.Style{JSON: true}.Render([]diag.Diagnostic{info}))
	return len(text), err
}

// print writes diagnostics in the chosen style.
func (c *compilation) print(diagnostics ...diag.Diagnostic) {
	out := c.stderr
	if text, ok := out.(jsonText); ok {
		out = text.out
	}
	say(out, "%s", c.style.Render(diagnostics))
}

// report prints diagnostics, and fails if any is an error.
func (c *compilation) report(diagnostics []diag.Diagnostic) error {
	if c.print(diagnostics...); diag.HasErrors(diagnostics) {
		return errReported
	}
	return nil
}

// warnf prints a warning about no place in the source.
func (c *compilation) warnf(format string, args ...any) {
	c.print(diag.Warningf(source.Span{}, format, args...))
}

// conclude prints the error that ended the command, unless that is done, and gives the exit status.
func (c *compilation) conclude(err error) int {
	switch crash, crashed := errors.AsType[*internalError](err); {
	case err == nil:
		return success
	case crashed && c.style.JSON:
		c.print(diag.Errorf(source.Span{}, "%s", strings.TrimSpace(strings.TrimPrefix(crash.report(), "basalt: "))))
		return compilerError
	case crashed:
		say(c.stderr, "%s", crash.report())
		return compilerError
	case !errors.Is(err, errReported):
		c.print(diag.Errorf(source.Span{}, "%v", err))
	}
	return userError
}
