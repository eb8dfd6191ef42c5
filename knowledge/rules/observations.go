package rules

import (
	"maps"
	"slices"
	"strings"
)

// observations are what the engine notices in a document, each with its fields.
// They say what stands there. Whether that is a mistake is an article's to say.
var observations = map[string]string{
	"statement": "language form",
	"setting": "language doc_place key spelt written expanded number listed fate jobs_queued same_for_all logged sought slip word " +
		"key_rest key_number value_logged replaced replaced_place dropped",
	"unread-name":     "language doc_place key written meant corrected fate logged",
	"undefined-macro": "language doc_place key macro meant corrected slip fate logged",
	"endless-macro":   "language doc_place key macro",
	"bad-line":        "language doc_place key slip word odd meant corrected logged",
	"bad-value":       "language doc_place key written slip word meant corrected fate logged",
	"after-queue":     "language doc_place key written fate",
	"no-queue":        "language doc_place",
	"bad-node":        "language doc_place key node slip meant corrected other_place",
	"cycle":           "language doc_place node circle",

	"crash":      "language exception detail gist source_file source_line handling",
	"output-end": "output_file stream tie last_words gist empty complains named went_on aftermath",

	"unmet-condition": "condition unmet second third mentions attribute custom relation wanted literal bare_word misspelt meant",
	"pool-share":      "slots suiting suiting_percent accepting refusing_percent narrowest",
}

// Fields makes an observation's fields of names and values in turn, and leaves out what is empty.
func Fields(pairs ...string) []Field {
	var list []Field
	for pair := range slices.Chunk(pairs, 2) {
		if pair[1] != "" {
			list = append(list, Field{Name: pair[0], Value: pair[1]})
		}
	}
	return list
}

// Observe lists the messages that an observation is, the most telling first.
func (s *Set) Observe(kind string, fields []Field) []Hit {
	var hits []Hit
	for _, message := range s.observers[kind] {
		if AllHold(message.where, func(name string) string { return Get(fields, name) }) {
			hits = append(hits, Hit{Message: message, Fields: fields, Weight: len(message.where)})
		}
	}
	return ranked(hits)
}

func (l *linker) declareObserver(message *Message) {
	if message.Observes == "" {
		return
	}
	if l.observers == nil {
		l.observers = map[string][]*Message{}
	}
	l.observers[message.Observes], message.Kept = append(l.observers[message.Observes], message), true
	if message.Where == "" {
		return
	}
	var err error
	if message.where, err = parseTests(message.Where); err != nil {
		l.fail(message.Article, message.Where, "the tests %q are wrong: %w", message.Where, err)
	}
}

func (c *checker) observer(m *Message) {
	if m.Observes == "" && m.Where == "" {
		return
	}
	fields, known := observations[m.Observes]
	if !known || len(m.Match) > 0 {
		c.fail(m.Article, m.ID+":", "observes takes the place of match, and is one of %s", strings.Join(slices.Sorted(maps.Keys(observations)), ", "))
		return
	}
	c.tests(m.Article, m.where)
	for _, test := range m.where {
		if !slices.Contains(strings.Fields(fields), test.Field) {
			c.fail(m.Article, m.Where, "the observation %s has no field %s", m.Observes, test.Field)
		}
	}
}

func observedFields() map[string]bool {
	all := map[string]bool{}
	for _, fields := range observations {
		for field := range strings.FieldsSeq(fields) {
			all[field] = true
		}
	}
	return all
}
