package names

import "strings"

// Nearest is the candidate that a word is closest to, or "" if it is too far from
// all of them to be a slip. Case does not count, and underscores only break a tie.
func Nearest(word string, candidates []string) string {
	const longest = 80
	if len(word) > longest {
		return ""
	}
	plain := squeeze(word)
	best, least := "", slipsAllowed(len(plain))
	for _, candidate := range candidates {
		if gap := len(candidate) - strings.Count(candidate, "_") - len(plain); gap > least || -gap > least {
			continue
		}
		alike := strings.Contains(word, "_") == strings.Contains(candidate, "_")
		if slips := distance(plain, squeeze(candidate)); slips < least || slips == least && (best == "" || alike && !strings.Contains(best, "_")) {
			best, least = candidate, slips
		}
	}
	return best
}

// Slips is how many letters two names differ by, whatever their case and underscores.
func Slips(a, b string) int { return distance(squeeze(a), squeeze(b)) }

// slipsAllowed grows with a word's length, since short words are all alike.
func slipsAllowed(length int) int {
	switch {
	case length < 4:
		return 0
	case length < 9:
		return 1
	}
	return 2
}

func squeeze(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// distance counts the letters added, dropped, changed or swapped with a neighbour.
func distance(a, b string) int {
	width := len(b) + 1
	rows := make([]int, 3*width)
	older, old, row := rows[:width], rows[width:2*width], rows[2*width:]
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		older, old, row = old, row, older
		row[0] = i
		for j := 1; j <= len(b); j++ {
			if row[j] = old[j-1]; a[i-1] != b[j-1] {
				row[j] = 1 + min(old[j-1], old[j], row[j-1])
			}
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
