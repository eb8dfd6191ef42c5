package standing

import (
	"cmp"
	"slices"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/explain/internal/reason"
	"github.com/condorwhy/condorwhy/explain/internal/scopes"
)

// spell is failures that no lasting proof of work lies between.
type spell struct {
	incidents   []*Incident
	first, last int64
	live        bool
}

// splitByEpisode parts the failures of one of the pool's abilities by time and by
// standing. A job's own failures have no episodes.
func splitByEpisode(incidents []*Incident) [][]*Incident {
	var timed, others []*Incident
	for _, in := range incidents {
		if in.Ability.HasEpisodes() && in.Anchor().Timed && in.Severity != Note {
			timed = append(timed, in)
		} else {
			others = append(others, in)
		}
	}
	if len(timed) == 0 {
		return [][]*Incident{incidents}
	}
	slices.SortStableFunc(timed, func(a, b *Incident) int { return scopes.Compare(a.Anchor(), b.Anchor()) })
	episodes := coincide(findSpells(timed))
	var parts [][]*Incident
	place := map[bool]int{}
	for number, episode := range episodes {
		if _, begun := place[episode.live]; !begun || len(episodes) <= maxApart {
			place[episode.live], parts = len(parts), append(parts, nil)
		}
		for _, in := range episode.incidents {
			in.episode, in.recurs = number+1, len(episodes) > 1
		}
		parts[place[episode.live]] = append(parts[place[episode.live]], episode.incidents...)
	}
	// What has no time, such as a tool's error, tells of the latest episode.
	latest, isLive := place[true]
	if !isLive {
		latest = place[false]
	}
	parts[latest] = append(parts[latest], others...)
	return parts
}

// findSpells follows each machine's failures, which are in time order.
func findSpells(incidents []*Incident) []*spell {
	var spells []*spell
	going := map[reason.Outage]*spell{}
	for _, in := range incidents {
		anchor, own := in.Anchor(), going[in.Outage]
		if own == nil || own.endsBefore(in) {
			own = &spell{first: anchor.First}
			going[in.Outage], spells = own, append(spells, own)
		}
		own.incidents, own.last = append(own.incidents, in), max(own.last, anchor.Last)
		// A job that is left stopped keeps its fault open. Otherwise the last failure decides.
		own.live = in.Severity == Problem || own.live && in.Anchor().Scope.Kind == scopes.Run
	}
	return spells
}

func (s *spell) endsBefore(next *Incident) bool {
	last, first := s.incidents[len(s.incidents)-1], next.Anchor().First
	if last.IsProvedOver() {
		return first > last.Mend.First+facts.EpisodeGap // a daemon that dies at every start is one outage
	}
	return last.Ability.Passes > 0 && first > s.last+last.Ability.Passes
}

// coincide makes one episode of the spells that hit several machines at once, and stand alike.
func coincide(spells []*spell) []*spell {
	slices.SortStableFunc(spells, func(a, b *spell) int { return cmp.Compare(a.first, b.first) })
	var episodes []*spell
	going := map[bool]*spell{}
	for _, s := range spells {
		if own := going[s.live]; own != nil && s.first <= own.last+facts.EpisodeGap {
			own.incidents, own.last = append(own.incidents, s.incidents...), max(own.last, s.last)
		} else {
			going[s.live], episodes = s, append(episodes, s)
		}
	}
	return episodes
}
