package rules

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/knowledge/schema"
)

// bindingFields tie a record to a job, a machine or a process.
var bindingFields = []string{
	"job", "slot", "startd", "shadow_pid", "starter_pid", "own_daemon", "own_address", "own_pid", "own_version", "own_platform",
	"access_point", "job_owner",
}

// builtInFields are supplied by the engine, so no pattern may capture them.
var builtInFields = slices.Concat([]string{
	"Job", "the_job", "Jobs", "jobs", "recovered_jobs", "probable_count", "host", "submit_host", "daemon", "version", "platform",
	"kind", "event", "text", "time", "err", "count", "job_count", "job_runs", "succeeded", "memory_percent", "disk_percent", "job_state", "ended_by",
}, Comparisons, UsageFields)

// A site's patterns may capture these, since they could before the fields were built in.
var newerFields = append([]string{
	"succeeded", "memory_percent", "disk_percent", "job_state", "streak", "streak_clusters", "streak_since", "streak_by_chance", "meanwhile_succeeded",
	"host_version", "usual_version", "host_build", "usual_build", "ended_by",
}, UsageFields...)

// checker finds the mistakes that Link leaves, since looking for them would
// slow every start.
type checker struct {
	linker
	captured map[string]bool // by any message
}

// Check validates a Set in full. Its error joins one *Mistake per fault.
func Check(set *Set) error {
	c := checker{linker: linker{Set: set}, captured: observedFields()}
	for _, p := range set.patterns {
		for _, field := range p.Fields() {
			c.captured[field.Name] = true
		}
	}
	validID := regexp.MustCompile(`^[a-z][a-z0-9]*(-[a-z0-9]+)*$`)
	for _, article := range set.Articles {
		if !validID.MatchString(article.ID) {
			c.fail(article, "", "its file name must be lower-case words joined by hyphens")
		}
		for _, message := range article.Messages {
			if !validID.MatchString(message.ID) {
				c.fail(article, message.ID, "the message id %q must be lower-case words joined by hyphens", message.ID)
			}
			c.message(message)
		}
		c.article(article)
		c.cycle(article, []*Article{article}, map[*Article]bool{})
	}
	return errors.Join(c.mistakes...)
}

func (c *checker) message(m *Message) {
	article, near := m.Article, m.ID+":"
	if m.Means == "" || len(m.Match) == 0 && m.Event == nil && m.Observes == "" {
		c.fail(article, near, "the message %s needs means, and match, event or observes", m.ID)
	}
	c.observer(m)
	c.choose(article, "run", &m.Run, []string{Queues, Opens, Within, Closes}, "")
	c.choose(article, "outcome", &m.Outcome, []string{Success, Failure, Status, Follows}, "")
	c.choose(article, "joins", &m.Joins, []string{NextLine, PreviousLine, Block}, "")
	c.choose(article, "dag", &m.DAG, dagSteps, "")
	for _, log := range m.In {
		c.log(article, log)
	}
	for _, p := range m.Patterns {
		for _, field := range p.Fields() {
			if slices.Contains(builtInFields, field.Name) && !slices.Contains(newerFields, field.Name) {
				c.fail(article, "{"+field.Name, "the field %s is built in: give this one another name", field.Name)
			}
		}
	}
	for field, table := range m.Decode {
		if c.Table(table) == nil || !m.captures(field) {
			c.fail(article, near, "decode needs a field of %s and a code table, not %s and %s", m.ID, field, table)
		}
	}
}

func (m *Message) captures(name string) bool {
	for _, p := range m.Patterns {
		for _, field := range p.Fields() {
			if field.Name == name {
				return true
			}
		}
	}
	return false
}

func (c *checker) log(article *Article, code string) {
	if row := c.Table("log").Find(code); row == nil || row.Code != code {
		c.fail(article, code, "%q is not a code of the log table", code)
	}
}

func (c *checker) article(a *Article) {
	if a.Title == "" || a.Summary == "" || len(a.Sources) == 0 {
		c.fail(a, "", "it needs title, summary and sources")
	}
	if a.Table != "" {
		c.table(c.Table(a.Table))
	}
	for _, ability := range a.Abilities {
		c.ability(ability)
	}
	if a.When == "" {
		if len(a.Verdict)+len(a.Explains)+len(a.Harmless)+len(a.Cases)+len(a.Supersedes)+len(a.Breaks) > 0 {
			c.fail(a, "", "it has parts of a rule, but no when")
		}
		return
	}
	if len(a.Verdict) == 0 || a.Who == "" {
		c.fail(a, "when:", "an article with when needs verdict and who")
	}
	c.wording(a, &a.Wording)
	c.template(a, a.Adds)
	for i, variant := range a.Cases {
		c.wording(a, &variant.Wording)
		c.tests(a, a.Rule.Cases[i])
	}
	for _, broken := range a.Rule.Breaks {
		c.tests(a, broken.Tests)
	}
	for _, name := range a.Distinct {
		c.field(a, name)
	}
	for _, chain := range slices.Concat(a.Rule.When, a.Rule.Recovered, Condition{a.Rule.Explains, a.Rule.Harmless}) {
		for _, step := range chain {
			for _, atom := range step.Atoms {
				c.tests(a, atom.Tests)
			}
		}
	}
}

func (c *checker) ability(ability *Ability) {
	a, fields := ability.Article, []string{ability.Host, ability.Subject}
	if len(ability.Prover.Proofs)+len(ability.ProvedWhen) == 0 {
		c.fail(a, ability.ID+":", "the ability %s needs proofs or proved-when", ability.ID)
	}
	c.template(a, ability.Again)
	for _, proof := range ability.Proofs {
		c.tests(a, proof.Tests)
		fields = append(fields, proof.Host, proof.Subject)
	}
	for _, name := range Alternatives(strings.Join(fields, "/")) {
		if name != "" {
			c.field(a, name)
		}
	}
}

func (c *checker) table(table *Table) {
	seen := map[string]bool{}
	for _, row := range table.Rows() {
		if seen[row.ID] || row.Code == "" {
			c.fail(table.Article, "| "+row.Code+" |", "the code %q is empty or given twice", row.Code)
		}
		if seen[row.ID] = true; row.Article != "" && c.Article(row.Article) == nil {
			c.fail(table.Article, row.Article, "no article has the id %s", row.Article)
		}
	}
	if len(seen) == 0 {
		c.fail(table.Article, "table:", "its body has no table with a Code column")
	}
}

func (c *checker) wording(a *Article, w *schema.Wording) {
	c.choose(a, "severity", &w.Severity, []string{"problem", "recovered", "note"}, "")
	c.choose(a, "confidence", &w.Confidence, []string{"certain", "likely", "possible"}, "")
	c.choose(a, "who", &w.Who, []string{"user", "admin", "nobody"}, "")
	c.template(a, w.Verdict...)
	for _, fix := range w.Fix {
		if c.template(a, fix.Do, fix.Command, fix.Windows, fix.On); fix.Do == "" {
			c.fail(a, "fix:", "each step of fix needs do")
		}
		c.command(a, fix.Command)
	}
	for _, request := range w.Next {
		c.log(a, request.Log)
		if c.template(a, request.Why, request.Command, request.On); request.Why == "" {
			c.fail(a, "next:", "each entry of next needs why")
		}
		c.command(a, request.Command)
	}
}

// command refuses a value inside the shell's quotes. Values are quoted when they
// are filled in, and quotes around them would undo that.
func (c *checker) command(a *Article, command string) {
	var quote rune
	for i, r := range command {
		switch {
		case i > 0 && command[i-1] == '\\':
		case r == quote:
			quote = 0
		case quote == 0 && (r == '\'' || r == '"'):
			quote = r
		case r == '{' && quote != 0:
			c.fail(a, command, "the command %q has a field within quotes: leave it bare, since it is quoted for you", command)
			return
		}
	}
}

func (c *checker) template(a *Article, sources ...string) {
	for _, source := range sources {
		template, err := ParseTemplate(source)
		if err != nil {
			c.fail(a, source, `the text %q is wrong: %w (write a literal bracket as \[ or \{)`, source, err)
		}
		for _, slot := range template.Slots() {
			for _, name := range slot.Fields {
				c.field(a, name)
			}
			if !c.isFilter(slot.Filter) {
				c.fail(a, ":"+slot.Filter, "%q is neither a filter nor a code table", slot.Filter)
			}
		}
	}
}

func (c *checker) tests(a *Article, tests []Test) {
	for _, test := range tests {
		c.field(a, test.Field)
		for _, operand := range test.Values {
			if operand.IsField {
				c.field(a, operand.Text)
			} else if _, err := compileSearch(operand.Text); err != nil && test.search != nil {
				c.fail(a, operand.Text, "the search is wrong: %w", err)
			}
		}
	}
}

func (c *checker) field(a *Article, name string) {
	id, field, qualified := strings.Cut(name, ".")
	if !qualified {
		field = name
	}
	switch {
	case qualified && id != Anchor && c.messages[id] == nil:
		c.fail(a, name, "no message has the id %s", id)
	case !qualified && c.messages[name] != nil:
	case !c.captured[field] && !slices.Contains(builtInFields, field) && !slices.Contains(bindingFields, field):
		c.fail(a, name, "no pattern captures a field %s (put a literal word in quotes)", field)
	}
}

// Anchor qualifies a field of a rule's first message, as in "anchor.child".
const Anchor = "anchor"

// cycle reports a path of explains or supersedes that leads back to its start.
func (c *checker) cycle(from *Article, path []*Article, seen map[*Article]bool) {
	next := slices.Clone(from.Rule.Supersedes)
	for _, step := range from.Rule.Explains {
		for _, atom := range step.Atoms {
			if atom.Article != nil && (atom.Article != from || atom.Message == nil) {
				next = append(next, atom.Article)
			}
		}
	}
	for _, to := range next {
		if to == path[0] {
			var ids []string
			for _, article := range append(path, to) {
				ids = append(ids, article.ID)
			}
			c.fail(to, ids[1], "explains and supersedes form a cycle: %s", strings.Join(ids, " > "))
		} else if !seen[to] {
			seen[to] = true
			c.cycle(to, append(path, to), seen)
		}
	}
}
