package explain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/explain/internal/reason"
	"github.com/condorwhy/condorwhy/explain/internal/scopes"
	"github.com/condorwhy/condorwhy/explain/internal/standing"
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

// Caps on one finding's evidence.
const (
	maxCauses        = 8
	maxEvidence      = 60
	maxEvidenceLines = 60
)

func (c *citation) evidence(pool *scopes.Pool) Evidence {
	line := c.fact.Line
	return Evidence{
		File: line.Source.File, Line: line.Line, EndLine: min(line.EndLine, line.Line+maxEvidenceLines-1), Role: c.role.String(),
		Text: scrub(line.Unwrapped()), Meaning: c.meaning(pool), Time: line.When(), Count: c.count,
	}
}

// citation is a record that a finding shows, and stands for others like it.
type citation struct {
	fact  *scopes.Fact
	role  reason.Role
	count int
}

func (c *citation) meaning(pool *scopes.Pool) string {
	meaning := c.fact.Message.Means
	if c.fact.Message.Partial && c.role != reason.Cause {
		meaning = c.fact.Line.Meaning
	}
	number := rules.Get(c.fact.Line.Fields, "errno")
	if row := pool.Errno(c.fact); row != nil && row.Code == number {
		if strings.HasPrefix(row.ID, "errno-windows") {
			number += " on Windows"
		}
		meaning += " Errno " + number + ": " + row.Says + "."
	}
	return meaning
}

// citations lists the evidence: the lead's causes in the article's order, then
// the rest by role and time. Each wording is shown once for each kind of log.
func (j *judged) citations(cause *standing.Cause) []*citation {
	cited := j.cited[cause]
	if cited != nil {
		return cited
	}
	type kind struct {
		message *rules.Message
		wording int
		log     string
		event   int
		role    reason.Role
	}
	byKind, causes, lead := map[kind]*citation{}, 0, cause.Lead().Anchor().Scope
	for _, c := range j.citedLines(cause) {
		k := kind{c.fact.Message, c.fact.Weight, c.fact.Source.Log, c.fact.Line.Event, c.role}
		if like := byKind[k]; like != nil {
			if like.count += c.count; c.fact.Scope == lead && like.fact.Scope != lead {
				like.fact = c.fact
			}
			continue
		}
		if c.role == reason.Cause {
			if causes++; causes > maxCauses {
				c.role = reason.Context
			}
		}
		byKind[k], cited = c, append(cited, c)
	}
	order := []reason.Role{reason.Cause, reason.Consequence, reason.Harmless, reason.Context}
	slices.SortStableFunc(cited, func(a, b *citation) int {
		if a.role == reason.Cause && b.role == reason.Cause {
			return 0
		}
		return cmp.Or(slices.Index(order, a.role)-slices.Index(order, b.role), scopes.Compare(a.fact, b.fact))
	})
	j.cited[cause] = cited[:min(len(cited), maxEvidence)]
	return j.cited[cause]
}

// A cause may be logged after its symptoms, as when a lease runs out, but not by
// more seconds than this.
const longestLead = 2 * 3600

// citedLines gives every record of the finding its most telling role.
func (j *judged) citedLines(cause *standing.Cause) []*citation {
	var all []*citation
	byLine := map[*facts.Line]*citation{}
	var anchor *scopes.Fact // of the root being visited
	cite := func(fact *scopes.Fact, role reason.Role) {
		if job := fact.Scope.Job; job != nil && job != anchor.Scope.Job && !j.view.Names(job.Entry) {
			return
		}
		if role == reason.Consequence && fact.Timed && fact.Last < anchor.First-longestLead {
			role = reason.Context
		}
		if known := byLine[fact.Line]; known == nil {
			byLine[fact.Line] = &citation{fact, role, fact.Total()}
			all = append(all, byLine[fact.Line])
		} else if role < known.role {
			known.role = role
		}
	}
	var visit func(m *reason.Match, role reason.Role)
	visit = func(m *reason.Match, role reason.Role) {
		for i, fact := range m.Facts {
			if i == 0 || fact.Message.Loudness >= rules.Symptom {
				cite(fact, role)
			} else if role == reason.Cause || fact.Timed {
				cite(fact, reason.Context)
			}
		}
		for _, child := range m.Children {
			if child.Role == reason.Cause {
				visit(child, role)
			}
		}
		for _, claim := range m.Claims {
			cite(claim.Fact, max(role, claim.Role))
		}
		for _, child := range m.Children {
			if child.Role != reason.Cause {
				visit(child, max(role, child.Role))
			}
		}
		if m.Mend != nil {
			cite(m.Mend, reason.Context)
		}
	}
	for _, root := range cause.Incidents {
		anchor = root.Anchor()
		visit(root.Match, reason.Cause)
	}
	if lead := cause.Lead().Anchor().Scope; lead.Kind != scopes.Daemon {
		for _, fact := range lead.Facts {
			if fact.Message.Loudness == rules.Harmless && byLine[fact.Line] == nil && fact.Line.Meaning == fact.Message.Means {
				cite(fact, reason.Harmless)
			}
		}
	}
	return all
}
