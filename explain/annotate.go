package explain

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/explain/internal/scopes"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/knowledge/schema"
	"github.com/condorwhy/condorwhy/parser"
)

const maxDecodings = 24

func annotate(set *rules.Set, file string, record *parser.Record, hits []rules.Hit, track *facts.Track) Record {
	r := Record{
		File: file, Line: record.Line, EndLine: record.EndLine, Text: scrub(strings.Clone(record.Whole())),
		Kind: scopes.KindName(record.Kind), Time: record.Time.String(), Job: cmp.Or(record.Job, track.Job).String(),
	}
	if record.Kind == parser.Event {
		number := record.Event
		r.Event = &number
		r.decode(strings.Fields(record.Header)[0], set.Decode("event", strconv.Itoa(number)))
	}
	if len(hits) > 0 && !hits[0].Message.Partial {
		message := hits[0].Message
		r.Message, r.Tone, r.Meaning, r.Article = message.ID, message.Tone, message.Means, message.Article.ID
	}
	for _, hit := range hits {
		for _, field := range hit.Fields {
			r.addField(field)
			if table := hit.Message.Decode[field.Name]; table != "" {
				r.decode(field.Value, decodeAlike(set, table, field.Value))
			} else if field.Name == "subcode" {
				r.decodeSubcode(set, rules.Get(hit.Fields, "code"), field.Value)
			} else if field.Name == "errno" {
				r.decode(field.Value, set.FindErrno(field.Value, record.Text, track.Source.Platform))
			}
		}
	}
	r.decodePhrases(set)
	return r
}

func (r *Record) addField(field rules.Field) {
	if _, taken := r.Fields[field.Name]; taken {
		return
	}
	if r.Fields == nil {
		r.Fields = map[string]any{}
	}
	if !strings.Contains(strings.Join(strings.Fields(r.Text), ""), strings.Join(strings.Fields(field.Value), "")) {
		return // it was part of a secret
	}
	r.Fields[field.Name] = strings.Clone(field.Value)
	if !field.Numeric {
		return
	}
	if whole, err := strconv.ParseInt(field.Value, 10, 64); err == nil {
		r.Fields[field.Name] = whole
	} else if fraction, err := strconv.ParseFloat(field.Value, 64); err == nil {
		r.Fields[field.Name] = fraction
	}
}

func (r *Record) decode(text string, row *schema.Row) {
	if row == nil {
		return
	}
	meaning := cmp.Or(row.Says, row.Meaning)
	if row.Name != "" {
		meaning = row.Name + ": " + meaning
	}
	r.addDecoding(Decoding{Text: strings.Clone(text), Meaning: meaning, Code: row.ID})
}

// decodeAlike also tries the tables that go by the same name, as Windows' exit codes do.
func decodeAlike(set *rules.Set, name, value string) *schema.Row {
	row := set.Decode(name, value)
	for _, table := range set.Tables() {
		if row == nil && slices.Contains(table.Aliases, name) {
			row = set.Decode(table.Name, value)
		}
	}
	return row
}

// decodeSubcode takes a subcode for an errno only if the record has the error's
// words, since a plugin's signal stands in the same place.
func (r *Record) decodeSubcode(set *rules.Set, code, subcode string) {
	if _, row := set.FindSubcode(code, subcode); row != nil && strings.Contains(r.Text, row.Text) {
		r.decode(subcode, row)
	}
}

func (r *Record) addDecoding(decoding Decoding) {
	if len(r.Decoded) < maxDecodings && !slices.Contains(r.Decoded, decoding) {
		r.Decoded = append(r.Decoded, decoding)
	}
}

// decodePhrases explains the addresses and error stack entries in the text.
func (r *Record) decodePhrases(set *rules.Set) {
	for i, tried := 0, 0; i < len(r.Text) && tried < 4*maxDecodings; i++ {
		if c := r.Text[i]; c == '<' {
			tried++
			if address, ok := parser.ParseAddress(r.Text[i:]); ok {
				r.addDecoding(Decoding{Text: address.Text, Meaning: describeAddress(address)})
			}
		} else if c >= 'A' && c <= 'Z' && (i == 0 || strings.IndexByte("| \n", r.Text[i-1]) >= 0) {
			if code, ok := parser.ParseStackCode(r.Text[i:]); ok {
				r.decode(code, set.Decode("stack", code))
			}
		}
	}
}

func describeAddress(address parser.Address) string {
	place := "port " + address.Port + " of " + address.IP
	if address.Alias != "" {
		place = "port " + address.Port + " of " + address.Alias + " (" + address.IP + ")"
	}
	if address.Claim != "" {
		return "Claim number " + address.Claim + " of the startd at " + place
	}
	return capitalise(place)
}
