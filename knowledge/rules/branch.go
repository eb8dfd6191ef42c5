package rules

import (
	"fmt"
	"strings"
)

// Branch is one way through a rule or an ability.
type Branch struct {
	Article *Article
	Ability *Ability // for Proofs and ProvedWhen
	Key     string
	Number  int // from 0
}

// The keys of an article that branch.
const (
	When          = "when"
	Cases         = "cases"
	RecoveredWhen = "recovered-when"
	Proofs        = "proofs"
	ProvedWhen    = "proved-when"
)

// Branches lists every way through the article's rule and abilities.
func (a *Article) Branches() []Branch {
	var branches []Branch
	add := func(ability *Ability, key string, count int) {
		for number := range count {
			branches = append(branches, Branch{a, ability, key, number})
		}
	}
	add(nil, When, len(a.Rule.When))
	add(nil, Cases, len(a.Rule.Cases))
	add(nil, RecoveredWhen, len(a.Rule.Recovered))
	for _, ability := range a.Abilities {
		add(ability, Proofs, len(ability.Proofs))
		add(ability, ProvedWhen, len(ability.ProvedWhen))
	}
	return branches
}

func (b Branch) String() string {
	condition, name := b.Article.Rule.When, b.Key
	switch b.Key {
	case Cases:
		return fmt.Sprintf("case %d (if: %s)", b.Number+1, b.Article.Cases[b.Number].If)
	case Proofs:
		return fmt.Sprintf("proof %d of %s (by: %s)", b.Number+1, b.Ability.ID, b.Ability.Proofs[b.Number].By)
	case RecoveredWhen:
		condition = b.Article.Rule.Recovered
	case ProvedWhen:
		condition, name = b.Ability.ProvedWhen, b.Ability.ID
	}
	var anchors []string
	for _, atom := range condition[b.Number][0].Atoms {
		anchors = append(anchors, atom.ID)
	}
	return fmt.Sprintf("alternative %d of %s (%s)", b.Number+1, name, strings.Join(anchors, " or "))
}
