package facts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/redact/secret"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
)

// noteSecrets checks a record that may hold a secret. It returns the hits less
// those that only asked for the check, whose patterns are broad on purpose.
func (r *reader) noteSecrets(record *parser.Record, hits []rules.Hit) []rules.Hit {
	// A key opens on a line that ends in a dash, so nearly every record is spared the call.
	if (r.keyLines > 0 || strings.HasSuffix(record.Text, "-")) && r.withinKey(record) {
		return nil
	}
	asked := false
	for i := range hits {
		asked = asked || hits[i].Message.Secret
	}
	// Some secrets have too little fixed text for a pattern, and no routine line holds one.
	marked := (len(hits) == 0 || !isCalm(hits)) && slices.ContainsFunc(secretMarks, func(mark string) bool { return strings.Contains(record.Text, mark) })
	if asked || marked {
		hits = r.withoutSecrets(record, hits)
	}
	if record.Kind == parser.Text && len(hits) == 0 {
		record.Text = secret.WithoutValue(record.Text)
	}
	if !asked {
		return hits
	}
	return slices.DeleteFunc(slices.Clone(hits), func(hit rules.Hit) bool { return hit.Message.Secret && hit.Message.Partial })
}

// withoutSecrets reads a record again if a message has captured part of a
// secret, which nothing could tell from an ordinary value once out of its line.
func (r *reader) withoutSecrets(record *parser.Record, hits []rules.Hit) []rules.Hit {
	captures := func(hit rules.Hit) bool { return len(hit.Fields) > 0 }
	if r.file.SecretLine > 0 && !slices.ContainsFunc(hits, captures) {
		return hits
	}
	clean, found := secret.Scrub(record.Text)
	if found {
		r.file.SecretLine = cmp.Or(r.file.SecretLine, record.Line)
	}
	if clean == record.Text {
		return hits
	}
	left := squeeze(clean)
	isGone := func(field rules.Field) bool { return !strings.Contains(left, squeeze(field.Value)) }
	if !slices.ContainsFunc(hits, func(hit rules.Hit) bool { return slices.ContainsFunc(hit.Fields, isGone) }) {
		return hits
	}
	record.Text = clean
	return rules.NewRecogniser(r.set).Recognise(record)
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }

// withinKey blanks the lines of a private key that was logged line by line.
// None of them alone looks like a secret.
func (r *reader) withinKey(record *parser.Record) bool {
	const longestKey = 120 // lines
	if r.keyLines > 0 && !strings.ContainsAny(record.Text, " -") {
		record.Text, r.keyLines, r.file.SecretLine = "[secret]", r.keyLines-1, cmp.Or(r.file.SecretLine, record.Line)
		return true
	}
	if r.keyLines = 0; strings.HasSuffix(record.Text, "PRIVATE KEY-----") && !strings.Contains(record.Text, "-----END") {
		r.keyLines = longestKey
	}
	return false
}

var secretMarks = []string{">#", "://", "hf_", "sk-"}
