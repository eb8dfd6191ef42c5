// Package lookup answers what people type into a search: a code in any of its
// spellings, or words of a message. It also leads from a code to its articles.
//
// The library's pages search without the engine, so site/web/library/codes.js
// reads codes as this file does. testdata/queries.json holds both to one answer.
package lookup

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/knowledge/schema"
)

// A query with more words than this is a message, which may have a number in it.
const maxLabel = 6

// Code is one row of a table.
type Code struct {
	Table *rules.Table
	*schema.Row
}

// Reading is a query taken as a code.
type Reading struct {
	Codes   []Code       // what it names: a code, and perhaps its subcode
	Unknown string       // the number, or "code/subcode", that Table lacks
	Table   *rules.Table // that the query names
	Others  []Code       // the same number elsewhere, if Codes is empty
	IsWhole bool         // the query is little more than the code, so it is no message
}

var (
	// A minus sign is one only where no word runs into it, as in "hold-13".
	number    = regexp.MustCompile(`(?i)\b(?:0x[0-9a-f]+|c[0-9a-f]{7})\b|\B-\d+|\d+`)
	labelWord = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+`)
)

// ReadCode understands "Code 13 Subcode 2", "hold 13 2", "hold13", "shadow 108",
// "0xC0000135" and "ENOENT". The Reading is empty if the query is no code.
func ReadCode(set *rules.Set, query string) (r Reading) {
	if table, row := set.FindCode(query); row != nil {
		return Reading{Codes: []Code{{table, row}}, IsWhole: true}
	}
	numbers := number.FindAllString(query, 3)
	if len(numbers) == 0 || len(numbers) > 2 {
		return r
	}
	label := wordsOfLabel(query[:number.FindStringIndex(query)[0]])
	if len(label) > maxLabel {
		return r
	}
	tables := tablesNamed(set, label)
	if len(numbers) == 2 && (len(label) == 0 || slices.Contains(tables, set.Table(rules.SubcodeTable))) {
		tables = tablesNamed(set, []string{"code"})
	}
	code := decimal(numbers[0])
	r.IsWhole = len(label) == 0 || len(tables) > 0 && len(strings.Fields(query)) <= maxLabel
	named, everywhere := rowsOf(tables, code), rowsOf(set.Tables(), code)
	switch {
	case len(named) > 0:
		r.Codes = named[:1]
	case len(tables) > 0:
		r.Unknown, r.Table, r.Others = code, tables[0], everywhere
	case len(label) == 0 && len(everywhere) == 1:
		r.Codes = everywhere
	case len(label) == 0:
		r.Unknown, r.Others = code, everywhere
	case len(label) == 1:
		r.Others = everywhere
	}
	if len(numbers) == 2 && len(named) > 0 && slices.Contains(r.Codes[0].Table.Aliases, "code") {
		r.addSubcode(set, code, decimal(numbers[1]))
	}
	return r
}

func (r *Reading) addSubcode(set *rules.Set, code, subcode string) {
	if table, row := set.FindSubcode(code, subcode); row != nil {
		r.Codes = append(r.Codes, Code{table, row})
	} else if subcode != "0" {
		r.Unknown, r.Table = code+"/"+subcode, set.Table(rules.SubcodeTable)
	}
}

func wordsOfLabel(text string) []string {
	return strings.Fields(strings.ToLower(strings.Join(labelWord.FindAllString(text, -1), " ")))
}

// tablesNamed lists the tables with a name whose words are all in the
// label: those with the longest such name, and of these the one that comes first.
func tablesNamed(set *rules.Set, label []string) (tables []*rules.Table) {
	best := 1
	for _, table := range set.Tables() {
		score := 0
		for _, name := range append([]string{table.Name}, table.Aliases...) {
			score = max(score, scoreName(wordsOfLabel(name), label))
		}
		if score > best {
			best, tables = score, nil
		}
		if score == best {
			tables = append(tables, table)
		}
	}
	return tables
}

func scoreName(name, label []string) int {
	first := len(label)
	for _, word := range name {
		at := slices.IndexFunc(label, func(typed string) bool { return typed == word || typed == word+"s" || typed == word+"ed" })
		if at < 0 {
			return 0
		}
		first = min(first, at)
	}
	return len(name)*(maxLabel+1) - first
}

// decimal writes a number as the tables do. Windows' codes are printed in
// hexadecimal, unsigned and signed.
func decimal(typed string) string {
	value, err := strconv.ParseInt(typed, 10, 64)
	if err != nil {
		value, err = strconv.ParseInt(strings.TrimPrefix(strings.ToLower(typed), "0x"), 16, 64)
	}
	if err != nil || value >= 1<<32 || value < -1<<31 {
		return typed
	}
	return strconv.Itoa(int(int32(value)))
}

func rowsOf(tables []*rules.Table, code string) (codes []Code) {
	for _, table := range tables {
		if row := table.Find(code); row != nil {
			codes = append(codes, Code{table, row})
		}
	}
	return codes
}
