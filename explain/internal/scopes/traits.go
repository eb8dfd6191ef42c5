package scopes

// trait is something that an execute machine's own logs say of it.
type trait struct {
	byHost map[string]string
	usual  string // of most machines, if any value is
}

func (p *Pool) findTrait(read func(*Source) string) trait {
	t, latest := trait{byHost: map[string]string{}}, map[string]int64{}
	for _, log := range p.Sources {
		if end, seen := latest[log.Host]; log.onExecuteSide() && log.Host != "" && read(log) != "" && (!seen || log.Last.Seconds > end) {
			t.byHost[log.Host], latest[log.Host] = read(log), log.Last.Seconds
		}
	}
	machines := map[string]int{}
	for _, value := range t.byHost {
		if machines[value]++; 2*machines[value] > len(t.byHost) {
			t.usual = value
		}
	}
	return t
}

// usualUnlike is what most other machines have, if the host is known to differ. Of two machines, each is the other's "most".
func (t trait) usualUnlike(host string) string {
	own, usual := t.byHost[host], t.usual
	if len(t.byHost) == 2 {
		for other, value := range t.byHost {
			if other != host {
				usual = value
			}
		}
	}
	if own == "" || own == usual {
		return ""
	}
	return usual
}
