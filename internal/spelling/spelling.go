// Package spelling finds the name that a misspelt word was meant to be. It imports nothing of basalt.
package spelling

import (
	"cmp"
	"strings"
)

// Nearest gives the one of known that word is most likely a slip for, or "" if none is near enough.
// Of equally near names it gives the first.
func Nearest(word string, known []string) string {
	folded := fold(word)
	best, least := "", len(word)/3+1
	if len(word) <= 2 { // any short name is one edit from any other
		least = 1
	}
	extension := "" // the first name that the word starts, which counts only if none is near
	for _, name := range known {
		if name == word {
			continue
		}
		other := fold(name)
		if gap := len(other) - len(folded); -least < gap && gap < least {
			if distance := editDistance(folded, other); distance < least {
				best, least = name, distance
			}
		}
		if extension == "" && len(word) > 3 && strings.HasPrefix(other, folded) {
			extension = name
		}
	}
	return cmp.Or(best, extension)
}

// Suggestion gives "; did you mean NAME?" to end a message with, or "".
func Suggestion(word string, known []string) string {
	if name := Nearest(word, known); name != "" {
		return "; did you mean " + name + "?"
	}
	return ""
}

// fold drops what tells to_string from toString.
func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// editDistance counts insertions, deletions, replacements and swaps of neighbours.
func editDistance(a, b string) int {
	older, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range last {
		last[j] = j
	}
	for i := range len(a) {
		row[0] = i + 1
		for j := range len(b) {
			replace := last[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, row[j]+1, last[j+1]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		older, last, row = last, row, older
	}
	return last[len(b)]
}
