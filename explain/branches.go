package explain

import (
	"github.com/condorwhy/condorwhy/explain/internal/reason"
	"github.com/condorwhy/condorwhy/explain/internal/standing"
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

// branches visits the branches that a finding rests on. Only the case of its
// lead is worded, so no other case counts.
func branches(cause *standing.Cause, visit func(rules.Branch)) {
	if lead := cause.Lead(); lead.Case < len(lead.Article.Cases) {
		visit(rules.Branch{Article: lead.Article, Key: rules.Cases, Number: lead.Case})
	}
	for _, root := range cause.Incidents {
		root.Walk(func(m *reason.Match) {
			visit(rules.Branch{Article: m.Article, Key: rules.When, Number: m.Alternative()})
			if m.Mend != nil {
				visit(m.MendedBy)
			}
		})
	}
}
