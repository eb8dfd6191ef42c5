package rules

import (
	"hash/maphash"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/condorwhy/condorwhy/internal/wordwise"
)

// search is the test for "~". It remembers its answers, since thousands of jobs
// may give one reason.
type search struct {
	expression string

	mu      sync.Mutex
	matches func(string) bool
	hash    func(string) uint64
	answers map[uint64]bool // by hash, so that no log's text is kept
}

func newSearch(expression string) func(string) bool { return (&search{expression: expression}).finds }

func (s *search) finds(text string) bool {
	const maxAnswers = 256
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.answers == nil {
		s.matches, s.hash, s.answers = matcherFor(s.expression), hashFor(s.expression), map[uint64]bool{}
	}
	hash := s.hash(text)
	answer, known := s.answers[hash]
	if !known {
		if len(s.answers) == maxAnswers {
			clear(s.answers)
		}
		answer = s.matches(text)
		s.answers[hash] = answer
	}
	return answer
}

// matcherFor spares most searches, which are lists of words, a regular expression.
func matcherFor(expression string) func(string) bool {
	if !strings.ContainsAny(expression, `\.+*?()[]{}^$`) {
		words := strings.Split(strings.ToLower(expression), "|")
		return func(text string) bool {
			text = strings.ToLower(text)
			return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
		}
	}
	// Check reports a bad expression. Until then it matches nothing.
	compiled, err := compileSearch(expression)
	return func(text string) bool { return err == nil && compiled.MatchString(text) }
}

// hashFor lets texts that differ only in their digits share an answer, unless the
// expression can tell digits apart.
func hashFor(expression string) func(string) uint64 {
	if !strings.ContainsAny(strings.ReplaceAll(expression, "[0-9]", ""), "0123456789") {
		return wordwise.Hash
	}
	seed := maphash.MakeSeed()
	return func(text string) uint64 { return maphash.String(seed, text) }
}

func compileSearch(expression string) (*regexp.Regexp, error) {
	return regexp.Compile("(?is)" + expression)
}
