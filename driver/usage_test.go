package driver

import "testing"

func TestWhatCompletionOffersIsAccepted(t *testing.T) {
	for _, f := range Describe().Flags {
		for _, choice := range f.Choices {
			if _, err := parseOptions([]string{f.Name, choice, "a.sml"}); err != nil {
				t.Error(err)
			}
		}
	}
	for _, command := range commands() {
		if command.Name != "" && command.Name != "prof" { // which has a parser of its own
			if _, err := parseOptions([]string{command.Name, "a.sml"}); err != nil {
				t.Error(err)
			}
		}
	}
}
