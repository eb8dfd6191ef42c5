package reason

import (
	"slices"
	"sort"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/dags"
	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/explain/internal/scopes"
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

// Two logs whose clocks could not be compared may be in zones this many seconds apart.
const unknownClocks = 14 * 3600

// Outage is where and for what an ability is broken. A part that is not known is "".
type Outage struct {
	Ability       *rules.Ability
	Host, Subject string
}

// findOutage notes what the match breaks, and whether its own run or log shows it mended.
func (m *Match) findOutage() {
	rule := &m.Article.Rule
	var mendedByJob bool
	m.Ability, mendedByJob = m.breaks()
	m.Recovered = m.Wording.Severity == "recovered" || mendedByJob && m.Anchor().Scope.Recovered()
	if m.mendBy(rule.Recovered, rules.Branch{Article: m.Article, Key: rules.RecoveredWhen}) || m.Ability == nil {
		return
	}
	m.Host, m.Subject = m.pool.HostIn(m.firstValue(m.Ability.Host)), strings.ToLower(m.firstValue(m.Ability.Subject))
	m.mendBy(m.Ability.ProvedWhen, rules.Branch{Article: m.Ability.Article, Ability: m.Ability, Key: rules.ProvedWhen})
}

func (m *Match) breaks() (ability *rules.Ability, mendedByJob bool) {
	for _, broken := range m.Article.Rule.Breaks {
		if rules.AllHold(broken.Tests, m.Value) {
			return broken.Ability, broken.Ability != nil && !m.Article.Incidental
		}
	}
	return nil, !m.Article.Incidental
}

func (m *Match) firstValue(fields string) string {
	for _, name := range rules.Alternatives(fields) {
		if value := m.Value(name); value != "" {
			return value
		}
	}
	return ""
}

func (m *Match) mendBy(condition rules.Condition, branch rules.Branch) bool {
	for number, chain := range condition {
		trial := Match{Article: m.Article, pool: m.pool, search: m.search, Facts: slices.Clone(m.Facts)}
		if !trial.solve(chain, m.Anchor(), true) {
			continue
		}
		if mend := trial.Facts[len(trial.Facts)-1]; !facts.OfTwoDAGs(m.Anchor().Line, mend.Line) {
			branch.Number = number
			m.Recovered, m.Mend, m.MendedBy = true, mend, branch
			return true
		}
	}
	return false
}

// IsProvedOver says that a later line shows the pool's ability at work again.
func (m *Match) IsProvedOver() bool { return m.Mend != nil && m.MendedBy.Key == rules.Proofs }

// MendsCause says that the match's recovery is also that of the cause above it.
func (m *Match) MendsCause() bool {
	return m.Recovered && (m.Article.MendsCause || m.Ability != nil && m.Ability.MendsCause)
}

// showing is one file's sightings of an ability at work.
type showing struct {
	facts.Showing
	log       *scopes.Source
	part      *facts.Source
	host      string
	sightings []facts.Sighting
}

type showingKey struct {
	ability *rules.Ability
	host    string
}

// prover finds the first line, in any log, that shows an outage to be over.
type prover struct {
	showings map[showingKey][]*showing
	redeemed dags.Jobs
}

func newProver(pool *scopes.Pool) prover {
	p := prover{map[showingKey][]*showing{}, dags.Redeemed(pool)}
	for _, log := range pool.Sources {
		for _, part := range log.Parts {
			for key, sightings := range part.Proofs {
				s := &showing{key, log, part, log.Host, *sightings}
				if key.Machine != (facts.Machine{}) {
					s.host = pool.HostName(key.Machine)
				}
				if key.Proof.Subject == "daemon" {
					s.Subject = log.Log
				}
				// Under "", a fault whose machine is not known finds the proofs in its own folder.
				for _, host := range slices.Compact([]string{s.host, ""}) {
					place := showingKey{key.Proof.Ability, host}
					p.showings[place] = append(p.showings[place], s)
				}
			}
		}
	}
	return p
}

// prove mends what it can of one article's matches.
func (p prover) prove(matches []*Match) {
	type spell struct{ since, last int64 }
	spells := map[Outage]spell{}
	for _, m := range slices.SortedStableFunc(slices.Values(matches), func(a, b *Match) int { return scopes.Compare(a.Anchor(), b.Anchor()) }) {
		anchor := m.Anchor()
		if p.redeemed.HasAll(anchor.Scope.Job) && !m.Recovered {
			_, m.Recovered = m.breaks()
		}
		if m.Ability == nil || m.Mend != nil || !anchor.Timed {
			continue
		}
		own, going := spells[m.Outage]
		if !going || anchor.First > own.last+facts.EpisodeGap {
			own.since = anchor.First
		}
		// A fault that is back soon after its proof goes on, however long the wait for that proof was.
		if p.proveOne(m, own.since); m.Mend != nil {
			own.last = max(own.last, m.Mend.First)
		}
		spells[m.Outage] = spell{own.since, max(own.last, anchor.Last)}
	}
}

func (p prover) proveOne(m *Match, since int64) {
	var best *showing
	var first facts.Sighting
	alias := m.findAlias()
	for _, s := range p.showings[showingKey{m.Ability.Prover, m.Host}] {
		if !s.concerns(m, alias) {
			continue
		}
		if absent := m.Ability.Absent; absent > 0 && s.later(since-absent) < s.later(m.Anchor().Last) {
			return
		}
		if sighting, ok := s.after(m.Anchor(), since, alias); ok && (best == nil || s.isBetter(sighting, best, first)) {
			best, first = s, sighting
		}
	}
	if best == nil {
		return
	}
	m.Mend = best.log.Quote(best.part, first, best.Proof.Message)
	m.MendedBy = rules.Branch{Article: best.Proof.Ability.Article, Ability: best.Proof.Ability, Key: rules.Proofs, Number: best.Proof.Number}
	m.Recovered = m.Recovered || !m.pool.IsStopped(m.Anchor().Scope.Job)
}

// isBetter prefers the earlier sighting, and breaks a tie the same way on every run.
func (s *showing) isBetter(own facts.Sighting, other *showing, others facts.Sighting) bool {
	if a, b := own.Seconds+s.log.Offset, others.Seconds+other.log.Offset; a != b {
		return a < b
	}
	if s.part != other.part {
		return s.part.File < other.part.File || s.part.File == other.part.File && s.part.Line < other.part.Line
	}
	return own.Precedes(others) || !others.Precedes(own) && s.Proof.Number < other.Proof.Number
}

func (s *showing) concerns(m *Match, alias *alias) bool {
	if s.Proof.Subject != "" && (s.Subject == "" || s.Subject != m.Subject) && !alias.names(s) {
		return false
	}
	own := m.Anchor().Source
	if m.Host != "" || m.Ability.Host == "" {
		return true
	}
	// The fault's machine is not known. Only if it is the one that wrote the line can a log of the same folder speak for it.
	isWriter := m.Anchor().Scope.Kind == scopes.Daemon && m.Ability.Host == "host" && s.Machine == facts.Machine{}
	return isWriter && (s.log == own || s.log.IsBeside(own))
}

// later finds the first sighting after a time.
func (s *showing) later(when int64) int {
	return sort.Search(len(s.sightings), func(i int) bool { return s.sightings[i].Seconds+s.log.Offset > when })
}

// after finds the first sighting that proves the fault over. since is when it began to recur.
func (s *showing) after(fault *scopes.Fact, since int64, alias *alias) (facts.Sighting, bool) {
	margin := int64(0)
	if own := fault.Source; s.log != own {
		if margin = slack; !scopes.ShareClock(s.log, own) && (s.log.Host != "" || own.Host != "") {
			margin = unknownClocks
		}
	}
	at := s.later(fault.Last + margin)
	for at < len(s.sightings) && alias.isAnothers(s.log, s.sightings[at].Seconds+s.log.Offset) {
		at++
	}
	if at == len(s.sightings) {
		return facts.Sighting{}, false
	}
	lasts := s.Proof.Lasts
	// What was also seen between the repeats of a fault proves nothing, until the next repeat is overdue.
	if s.later(since) < s.later(fault.Last) {
		lasts = max(lasts, facts.EpisodeGap)
	}
	return s.sightings[at], s.log.Last.Seconds >= s.sightings[at].Seconds+lasts
}
