package rules

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/knowledge/schema"
)

// Use is how the rules depend on one field of a message's records. Two records
// that are alike in every Use lead to the same finding.
type Use struct {
	Field    string
	Exact    bool    // its very value matters
	Searched bool    // its words matter
	Tests    []*Test // only their results matter
	Pairs    []*Test // with another field; their results matter, or the value if the record lacks that field
}

// Uses is what the rules ask of a message.
type Uses struct {
	Matching []*Use // to decide whether an article applies
	Wording  []*Use // to choose and word its case
	Spreads  bool   // it may be the cause of another run's symptoms

	outages [][]Test // of each place where it begins a fault that has episodes
}

// MayBeOutage says whether a record can begin a fault that has episodes, for which
// its time and machine matter. A value that is not at hand rules nothing out.
func (u *Uses) MayBeOutage(values Values) bool {
	return slices.ContainsFunc(u.outages, func(tests []Test) bool {
		return !slices.ContainsFunc(tests, func(test Test) bool {
			return values(test.Field) != "" && !slices.ContainsFunc(test.Values, isField) && !test.Holds(values)
		})
	})
}

func isField(operand Operand) bool { return operand.IsField }

func isComparison(test Test) bool { return slices.Contains(Comparisons, test.Field) }

// Comparisons are the built-in fields that compare a run's machine with others.
var Comparisons = []string{
	"host_failed", "host_succeeded", "elsewhere_failed", "elsewhere_succeeded",
	"streak", "streak_clusters", "streak_since", "streak_by_chance", "meanwhile_succeeded",
	"host_version", "usual_version", "host_build", "usual_build",
}

// recordFields are the built-in fields that depend on nothing but the record.
var recordFields = []string{"text", "err", "memory_percent", "disk_percent"}

// Unqualified is "child" for "anchor.child".
func Unqualified(name string) string { return name[strings.IndexByte(name, '.')+1:] }

// isOfTheSetting says that a field tells which job, where or when, rather than what a record says.
func isOfTheSetting(name string) bool {
	return slices.Contains(bindingFields, name) || slices.Contains(builtInFields, name) && !slices.Contains(recordFields, name)
}

type usage struct {
	set       *Set
	byMessage []Uses
	compared  [][]Test
	measured  [][]Test
}

// Uses is worked out when it is first needed, which only a large input does.
func (s *Set) Uses(message *Message) *Uses { return &s.usage().byMessage[message.Number] }

// Particulars is Template.Particulars for the source of a verdict, remembered.
func (s *Set) Particulars(source string) []string {
	fields, known := s.particulars.Load(source)
	if !known {
		template, _ := ParseTemplate(source)
		fields, _ = s.particulars.LoadOrStore(source, template.Particulars())
	}
	return fields.([]string)
}

// Compared lists, for each place where a rule compares machines, its tests that do so.
func (s *Set) Compared() [][]Test { return s.usage().compared }

// Measured does the same for the tests of UsageFields.
func (s *Set) Measured() [][]Test { return s.usage().measured }

func (s *Set) findUsage() *usage {
	u := &usage{set: s, byMessage: make([]Uses, len(s.Messages))}
	for _, article := range s.Articles {
		if len(article.Rule.When) > 0 {
			u.article(article)
		}
	}
	return u
}

func (u *usage) article(a *Article) {
	var own, anchors []*Message // that a match of the article may hold, and begin with
	for _, chain := range a.Rule.When {
		for i, step := range chain {
			for _, atom := range step.Atoms {
				if own = append(own, atom.Message); i == 0 {
					anchors = append(anchors, atom.Message)
					u.byMessage[atom.Message.Number].anchor(a, atom.Tests)
				}
			}
		}
	}
	chains := slices.Concat(a.Rule.When, a.Rule.Recovered, Condition{a.Rule.Explains, a.Rule.Harmless})
	for _, broken := range a.Rule.Breaks {
		if u.tests(own, anchors, broken.Tests, false); broken.Ability != nil {
			chains = append(chains, broken.Ability.ProvedWhen...)
		}
	}
	for _, step := range slices.Concat(chains...) {
		for _, atom := range step.Atoms {
			if atom.Message != nil {
				u.tests([]*Message{atom.Message}, anchors, atom.Tests, true)
			}
		}
	}
	wordings := []*schema.Wording{&a.Wording}
	for i, tests := range a.Rule.Cases {
		u.tests(own, anchors, tests, false)
		wordings = append(wordings, &a.Cases[i].Wording)
	}
	for _, name := range a.Distinct {
		u.note(own, anchors, name, false, func(use *Use) { use.Exact = true })
	}
	for _, wording := range wordings {
		for _, source := range wording.Verdict {
			template, _ := ParseTemplate(source)
			for _, field := range template.Particulars() {
				u.note(anchors, anchors, field, false, func(use *Use) { use.Searched = true })
			}
		}
	}
}

// anchor notes that the message, if it passes the tests, begins a match of the article.
func (u *Uses) anchor(a *Article, tests []Test) {
	u.Spreads = u.Spreads || a.Spreads
	hasEpisodes := slices.ContainsFunc(a.Rule.Breaks, func(b Break) bool { return b.Ability.HasEpisodes() })
	if hasEpisodes && !slices.ContainsFunc(tests, isComparison) { // the ledger tells those runs apart
		u.outages = append(u.outages, tests)
	}
}

func (u *usage) tests(of, anchors []*Message, tests []Test, matching bool) {
	var compared, measured []Test
	for i := range tests {
		test := &tests[i]
		if isComparison(*test) {
			compared = append(compared, *test)
			continue
		}
		if slices.Contains(UsageFields, test.Field) {
			measured = append(measured, *test)
			continue
		}
		change := func(use *Use) { use.Tests = append(use.Tests, test) }
		switch {
		case len(test.Values) == 1 && test.Values[0].IsField && !strings.HasPrefix(test.Values[0].Text, Anchor+".") &&
			Unqualified(test.Values[0].Text) != Unqualified(test.Field):
			change = func(use *Use) { use.Pairs = append(use.Pairs, test) }
		case slices.ContainsFunc(test.Values, isField):
			change = func(use *Use) { use.Exact = true }
		case test.search != nil:
			change = func(use *Use) { use.Searched = true }
		}
		u.note(of, anchors, test.Field, matching, change)
		for _, operand := range test.Values {
			if operand.IsField {
				u.note(of, anchors, operand.Text, matching, change)
			}
		}
	}
	if compared != nil {
		u.compared = append(u.compared, compared)
	}
	if measured != nil && !slices.ContainsFunc(u.measured, func(known []Test) bool { return slices.EqualFunc(known, measured, isSameTest) }) {
		u.measured = append(u.measured, measured)
	}
}

func isSameTest(a, b Test) bool {
	return a.Field == b.Field && a.Operator == b.Operator && slices.Equal(a.Values, b.Values)
}

// note changes the Use of a field, whose name may say whose it is.
func (u *usage) note(of, anchors []*Message, name string, matching bool, change func(*Use)) {
	if id, field, qualified := strings.Cut(name, "."); qualified {
		if name, of = field, anchors; u.set.messages[id] != nil {
			of = []*Message{u.set.messages[id]}
		}
	}
	if name == "text" && !matching && len(of) > 1 {
		of = anchors
	}
	if name == "err" {
		u.note(of, anchors, "errno", matching, func(use *Use) { use.Exact = true })
		u.note(of, anchors, "error", matching, func(use *Use) { use.Searched = true })
		return
	}
	if isOfTheSetting(name) || u.set.messages[name] != nil {
		return
	}
	for _, message := range of {
		list := &u.byMessage[message.Number].Wording
		if matching {
			list = &u.byMessage[message.Number].Matching
		}
		at := slices.IndexFunc(*list, func(use *Use) bool { return use.Field == name })
		if at < 0 {
			at, *list = len(*list), append(*list, &Use{Field: name})
		}
		change((*list)[at])
	}
}
