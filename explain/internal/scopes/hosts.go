package scopes

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
)

// nameHosts gives each machine one name, however the logs refer to it.
func (p *Pool) nameHosts() {
	p.names = map[string]string{}
	learn := func(machine facts.Machine) {
		if machine.Name == "" {
			return
		}
		agree(p.names, machine.IP, machine.Name)
		if short, _, dotted := strings.Cut(machine.Name, "."); dotted {
			agree(p.names, short, machine.Name)
		}
	}
	learnPlace := func(place *facts.Place) {
		learn(place.Machine)
		learn(place.AccessPoint)
	}
	for _, source := range p.Sources {
		learn(source.Machine)
		for _, part := range source.Parts {
			for _, track := range part.Tracks {
				learnPlace(&track.Place)
			}
			for i := range part.Places {
				learnPlace(&part.Places[i])
			}
		}
	}
	p.placeLogs()
}

// placeLogs gives a log that never names its host that of the other files in its folder.
func (p *Pool) placeLogs() {
	folders, perFile := map[string]string{}, map[string]int{}
	p.submitHosts = map[string]bool{}
	for _, source := range p.Sources {
		if perFile[source.Path()] += rank(source.Log != facts.Output); source.Machine == (facts.Machine{}) {
			continue
		}
		source.Host = p.HostName(source.Machine)
		agree(folders, path.Dir(source.Path()), source.Host)
		agree(folders, source.shelf(), source.Host)
		if source.Log == facts.Shadow || source.Log == facts.Schedd {
			p.SubmitHost, p.submitHosts[source.Host] = source.Host, true
		}
	}
	if len(p.submitHosts) > 1 {
		p.SubmitHost = ""
	}
	submitters := map[string]string{} // by folder, as its event logs give them
	for _, source := range p.Sources {
		for i := 0; source.Log == facts.Events && p.SubmitHost == "" && i < len(source.Tracks); i++ {
			if host := p.HostName(source.Tracks[i].AccessPoint); p.submitHosts[host] {
				agree(submitters, path.Dir(source.Path()), host)
			}
		}
	}
	for _, source := range p.Sources {
		source.Alone = perFile[source.Path()] == 1
		switch host := folders[source.shelf()]; {
		case source.Host != "" || source.Log == facts.Output:
		case source.Log == facts.Schedd && source.Alone && len(p.submitHosts) == 0:
			source.Host = host
		case source.onSubmitSide() && !p.submitHosts[host]:
			source.Host = cmp.Or(p.SubmitHost, submitters[path.Dir(source.Path())])
		case source.onSubmitSide(), source.Alone && (!p.submitHosts[host] || !source.onExecuteSide()):
			source.Host = host
		}
	}
}

// shelf is a log's folder, narrowed for a daemon's log by the label in its name.
func (s *Source) shelf() string {
	if s.Log == facts.Events || s.Log == facts.Output || s.Log == "dagman" {
		return path.Dir(s.Path())
	}
	return path.Join(path.Dir(s.Path()), s.label())
}

// agree records a key's value, or "" once two values have been seen for it.
func agree(values map[string]string, key, value string) {
	if known, seen := values[key]; !seen && key != "" {
		values[key] = value
	} else if seen && known != value {
		values[key] = ""
	}
}

// HostName is the one name that the pool has for a machine.
func (p *Pool) HostName(machine facts.Machine) string {
	name := machine.Name
	if name == "" {
		name = machine.IP
	}
	if full := p.names[name]; full != "" {
		return full
	}
	return name
}

// HostIn finds the machine in a value such as "ep1", "slot1@ep1", "10.0.0.1" or "startd at <10.0.0.1:9618>".
func (p *Pool) HostIn(value string) string {
	if at := strings.IndexByte(value, '<'); at >= 0 {
		value = value[at:]
	} else if value = value[strings.LastIndexByte(value, ' ')+1:]; value == "" {
		return ""
	}
	return p.HostName(new(facts.Names).Peer(value))
}

// SameHost says whether two hosts may be one. An address and a name may.
func SameHost(a, b string) bool {
	return a == b || a == "" || b == "" || isAddress(a) != isAddress(b)
}

func isAddress(host string) bool {
	return host[0] == '[' || strings.Trim(host, "0123456789.") == ""
}

func (s *Source) onSubmitSide() bool {
	return s.Log == facts.Events || s.Log == facts.Shadow || s.Log == facts.Schedd || s.Log == "dagman"
}

func (s *Source) onExecuteSide() bool { return s.Log == facts.Startd || s.Log == facts.Starter }

// HostOf is the machine that wrote a source, or "".
func (p *Pool) HostOf(part *facts.Source) string {
	if at := slices.IndexFunc(p.Sources, func(log *Source) bool { return slices.Contains(log.Parts, part) }); at >= 0 {
		return p.Sources[at].Host
	}
	return ""
}
