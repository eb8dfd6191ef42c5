package facts

import (
	"strings"

	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
)

// openSource is a Source that is still being read.
type openSource struct {
	*Source
	hint   hint
	sure   bool // its content has shown which log it is
	banner bool

	ambient  *Track
	previous *Track // of the last record
	waiting  *Track // a line that takes its slot from the next
	block    parser.JobID
	schedd   Machine // whose jobs a tool is listing
	ad       openAd
	byJob    map[uint64]*Track // by jobKey
	bySlot   map[string]*Track
	byPid    map[int]*Track
	spares   spares
	names    Names
	begun    int32         // tracks
	places   map[Place]int // in Places
	floods   map[*rules.Message]*flood
	sweepAt  int
	quoted   ref // the record that last proved something
	quotedAt int
	written  int64 // the last record's time
	years    int64 // seconds added since a log without years passed New Year
}

// jobKey is much quicker to hash than the id, which must be known.
func jobKey(id parser.JobID) uint64 { return uint64(id.Cluster)<<32 | uint64(uint32(id.Proc)) }

func (r *reader) open(log string, record *parser.Record) *openSource {
	source := &openSource{
		Source: &Source{File: r.file.Name, heading: r.hint.path, Log: log, Line: record.Line, store: r.store}, hint: r.hint,
		byJob: map[uint64]*Track{}, bySlot: map[string]*Track{}, byPid: map[int]*Track{}, sweepAt: min(2*recentTracks, r.store.Whole),
	}
	r.store.spend(sourceCost)
	if log == Output {
		source.block = r.hint.job
	}
	return source
}

func (r *reader) sourceOf(record *parser.Record, hits []rules.Hit) *openSource {
	if record.Label != r.label && record.Host == "" {
		r.label = strings.Clone(record.Label)
		r.newHeading(r.readName(r.label))
	}
	switch record.Kind {
	case parser.Event:
		if r.events != nil && (otherClock(r.events, record) || r.events.hint.path != r.hint.path) {
			r.finish(r.events)
			r.events = nil
		}
		if r.inOutput = false; r.events == nil {
			r.events = r.open(Events, record)
		}
		return r.events
	case parser.Daemon:
		r.inOutput = false
		return r.daemonSource(record, hits)
	}
	if r.output == nil {
		r.output = r.open(Output, record)
	}
	return r.output
}

func otherClock(source *openSource, record *parser.Record) bool {
	return source.First.Form != parser.NoTime && record.Time.Form != parser.NoTime && source.First.Form != record.Time.Form
}

// daemonSource begins a new source where the content changes to another log.
func (r *reader) daemonSource(record *parser.Record, hits []rules.Hit) *openSource {
	log, definite := r.logOf(record, hits)
	var source *openSource
	if record.Host != "" {
		source = r.syslogSource(record)
	} else {
		source = r.consecutiveSource(record, log, definite)
	}
	if log != "" && !source.sure && (definite || !source.hint.isFile || source.Log == "" || source.Log == log) {
		source.Log, source.sure = log, true
	}
	return source
}

func (r *reader) consecutiveSource(record *parser.Record, log string, definite bool) *openSource {
	source, afterProse := r.daemon, r.afterProse
	r.afterProse = false
	if source != nil {
		settled := source.banner && !afterProse || source.hint.isFile && source.hint.log == source.Log
		if log != "" && log != source.Log && source.sure && (definite || !settled) || otherClock(source, record) {
			r.finish(source)
			if r.daemon = nil; !r.hint.isFile {
				r.hint = hint{}
			}
		}
	}
	if r.daemon == nil {
		r.daemon = r.open(r.hint.log, record)
	}
	return r.daemon
}

// writer is one program on one host, among all whose lines syslog interleaves.
type writer struct {
	host, program string
	pid           int // where the program's name does not tell the daemon
}

func (r *reader) syslogSource(record *parser.Record) *openSource {
	key := writer{host: record.Host, program: record.Label}
	if !strings.HasPrefix(record.Label, "condor_") {
		key.pid = record.Pid
	}
	source := r.writers[key]
	if source == nil {
		key.host, key.program = strings.Clone(key.host), strings.Clone(key.program)
		source = r.open("", record)
		source.Machine.Name, r.writers[key], r.syslogs = key.host, source, append(r.syslogs, source)
	}
	return source
}

// logOf says which log a record is from. Banners and tags are definite.
func (r *reader) logOf(record *parser.Record, hits []rules.Hit) (log string, definite bool) {
	if record.Shadow {
		return Shadow, true
	}
	name := rules.Get(r.fields, "own_daemon")
	if record.Host != "" && name == "" {
		name = strings.TrimPrefix(record.Label, "condor_")
	}
	if name != "" {
		if row := r.set.Table("log").Find(name); row != nil {
			return row.Code, true
		}
	}
	for i := range hits {
		if in := hits[i].Message.In; len(in) == 1 && in[0] != Events {
			return in[0], false
		}
	}
	if record.Slot != "" {
		return Startd, false
	}
	return "", false
}

// identify notes what a daemon says of itself.
func (s *openSource) identify(record *parser.Record, fields []rules.Field) {
	for i := range fields {
		if len(fields[i].Name) < 4 || fields[i].Name[:4] != "own_" || record.Kind != parser.Daemon {
			continue
		}
		switch value := fields[i].Value; fields[i].Name {
		case "own_daemon":
			s.banner = true
		case "own_version":
			if s.Version != value {
				s.Version = strings.Clone(value)
			}
		case "own_platform":
			if s.Build != value {
				s.Build = strings.Clone(value)
			}
			if s.Platform == "" {
				s.Platform = platformOf(value)
			}
		case "own_address":
			if s.Machine.Name == "" || s.Machine.IP == "" {
				s.Machine.Learn(s.names.Address(value))
			}
		}
	}
}

func platformOf(build string) string {
	build = strings.ToLower(build)
	switch {
	case strings.Contains(build, "macos") || strings.Contains(build, "darwin") || strings.Contains(build, "osx"):
		return "macos"
	case strings.Contains(build, "win"):
		return "windows"
	}
	return "linux"
}

// settle tidies a source that has been read to its end.
func (s *openSource) settle() {
	s.endAd()
	if s.Log == Starter && s.ambient != nil {
		s.ambient.Ambient, s.ambient.IsRun = false, true
	}
	if s.previous, s.waiting = nil, nil; s.store.tracks > s.store.Whole {
		s.sweep(0, 0)
	}
	for _, track := range s.Tracks {
		track.bursts = nil
	}
}
