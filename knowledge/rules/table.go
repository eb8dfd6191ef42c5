package rules

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/condorwhy/condorwhy/knowledge/schema"
)

// Table is a list of codes, such as the hold codes.
type Table struct {
	Name    string
	Article *Article
	Aliases []string
	load    func() *loadedTable
}

type loadedTable struct {
	rows  []schema.Row
	index map[string]*schema.Row // by code and by name, in lower case
	words []string               // each row's Text, squeezed
}

func newTable(article *Article) *Table {
	return &Table{Name: article.Table, Article: article, Aliases: article.Aliases, load: sync.OnceValue(func() *loadedTable {
		t := &loadedTable{rows: article.Rows(), index: map[string]*schema.Row{}}
		for i := range slices.Backward(t.rows) {
			t.index[strings.ToLower(t.rows[i].Name)] = &t.rows[i]
		}
		for i := range t.rows {
			row := &t.rows[i]
			row.ID, t.index[strings.ToLower(row.Code)] = article.Table+"-"+slug(row.Code), row
			t.words = append(t.words, squeeze(row.Text))
		}
		delete(t.index, "")
		return t
	})}
}

func squeeze(text string) string {
	return strings.Map(func(r rune) rune {
		if r <= ' ' {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
}

// slug makes a code fit for an address. A minus sign is spelt out, so that 13/-2
// and 13/2 stay apart.
func slug(code string) string {
	code = strings.ReplaceAll(strings.ToLower(code), "/-", "/minus-")
	if rest, negative := strings.CutPrefix(code, "-"); negative {
		code = "minus-" + rest
	}
	return strings.Join(strings.FieldsFunc(code, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }), "-")
}

// Rows lists the table's codes.
func (t *Table) Rows() []schema.Row {
	if t == nil {
		return nil
	}
	return t.load().rows
}

// Find looks a row up by its code or its name. The table may be nil.
func (t *Table) Find(code string) *schema.Row {
	if t == nil {
		return nil
	}
	if len(code) > 1 && code[0] == '0' {
		code = cmp.Or(strings.TrimLeft(code, "0"), "0") // "012" is event 12
	}
	return t.load().index[strings.ToLower(code)]
}

// Tables lists the code tables.
func (s *Set) Tables() []*Table { return s.tables }

// Table finds a table by name, or returns nil.
func (s *Set) Table(name string) *Table {
	for _, table := range s.tables {
		if table.Name == name {
			return table
		}
	}
	return nil
}

// errnoTables lists the tables of system errors, the likeliest first.
func (s *Set) errnoTables(platform string) []*Table {
	linux, macos, windows := s.Table("errno"), s.Table("errno-macos"), s.Table("errno-windows")
	if platform == "macos" {
		return []*Table{macos, linux, windows}
	}
	// Windows' C library shares the low numbers with Linux.
	return []*Table{linux, windows, macos}
}

// FindErrno identifies a system error by its number, its words, or both. The
// words win, because the number depends on the system that made the call.
func (s *Set) FindErrno(number, words, platform string) *schema.Row {
	var best *schema.Row
	if number == "" {
		words = squeeze(words)
		for _, table := range s.errnoTables(platform) {
			for i := range table.Rows() {
				if row, own := &table.Rows()[i], table.load().words[i]; own != "" && (best == nil || len(row.Text) > len(best.Text)) && strings.Contains(words, own) {
					best = row
				}
			}
		}
		return best
	}
	for _, table := range s.errnoTables(platform) {
		row := table.Find(number)
		if row != nil && row.Text != "" && (strings.Contains(words, row.Text) || strings.Contains(squeeze(words), squeeze(row.Text))) {
			return row
		}
		best = cmp.Or(best, row)
	}
	// Windows' C library has numbers of its own, so words that follow the number outrank it.
	if _, after, found := strings.Cut(words, number+" ("); found {
		spelt, _, _ := strings.Cut(after, ")")
		return cmp.Or(s.FindErrno("", spelt, platform), best)
	}
	return best
}

// FindCode reads a query such as "errno 10054", "hold-13" or "SIGSEGV".
func (s *Set) FindCode(query string) (*Table, *schema.Row) {
	query = strings.ToLower(strings.Join(strings.Fields(strings.ReplaceAll(query, "=", " ")), " "))
	for _, table := range s.tables {
		for _, name := range append([]string{table.Name, strings.ReplaceAll(table.Name, "-", " ")}, table.Aliases...) {
			code, ok := strings.CutPrefix(query, strings.ToLower(name)+" ")
			if !ok {
				continue
			}
			family := []*Table{table}
			if table.Name == "errno" {
				family = s.errnoTables("")
			}
			for _, member := range family {
				if row := member.Find(code); row != nil {
					return member, row
				}
			}
		}
	}
	for _, table := range slices.Concat(s.errnoTables(""), s.tables) {
		rows := table.Rows()
		for i, row := range rows {
			named := query != "" && (strings.EqualFold(row.Name, query) || strings.EqualFold(row.Code, query) && row.Code[0] > '9')
			if row.ID == query || named {
				return table, &rows[i]
			}
		}
	}
	return nil, nil
}
