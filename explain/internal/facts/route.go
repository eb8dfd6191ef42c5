package facts

import (
	"slices"
	"strconv"
	"strings"

	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
)

// Lines this long after a run's end are no longer about it.
const afterglow = 60

// entry is a record with what was recognised in it.
type entry struct {
	*parser.Record
	job    parser.JobID
	hits   []rules.Hit
	fields []rules.Field
}

func (e *entry) value(name string) string {
	if name == "text" {
		return e.Text
	}
	return rules.Get(e.fields, name)
}

func (e *entry) number(name string) int {
	value := rules.Get(e.fields, name)
	if value == "" {
		return 0
	}
	n, _ := strconv.Atoi(value)
	return n
}

func (e *entry) joins(how string) bool {
	for i := range e.hits {
		if e.hits[i].Message.Joins == how {
			return true
		}
	}
	return false
}

// take puts a record on its track.
func (s *openSource) take(e *entry) *Track {
	var track *Track
	switch s.Log {
	case Output:
		track = s.outputTrack(e)
	case Starter:
		track = s.starterTrack(e)
	default:
		track = s.sharedTrack(e)
	}
	if !track.Ambient {
		s.bind(track, e)
	}
	if s.waiting != nil && s.waiting != track {
		if e.Slot != "" {
			s.merge(s.waiting, track)
		}
		s.waiting = nil
	}
	if e.Slot == "" && track.Slot == "" && !track.Ambient && e.joins(rules.NextLine) {
		s.waiting = track
	}
	track.isBlock = track.isBlock || s.Log == Output && s.block.Known && e.Kind != parser.Ad && !e.Job.Known
	wasOpen := !track.Closed
	if s.add(track, e); wasOpen && track.Closed {
		s.sweepAt-- // a run's end brings the next sweep nearer, as a new track does
	}
	s.witness(track, e)
	s.previous = track
	if len(s.Tracks) >= s.sweepAt && s.store.tracks > s.store.Whole {
		s.sweep(min(recentTracks, s.store.Whole), min(runningTracks, 10*s.store.Whole))
	}
	return track
}

func (s *openSource) newTrack() *Track {
	track := &Track{Source: s.Source, Facts: pop(&s.spares.lists)}
	track.Number, s.begun, s.Tracks = s.begun, s.begun+1, append(s.Tracks, track)
	s.store.tracks++
	return track
}

func (s *openSource) ambientTrack() *Track {
	if s.ambient == nil {
		s.ambient = s.newTrack()
		s.ambient.Ambient = true
	}
	return s.ambient
}

// outputTrack lets the rows of a tool's output inherit the job of their block, and
// the access point of their heading. Each ClassAd of a job has a track of its own.
func (s *openSource) outputTrack(e *entry) *Track {
	if e.Kind != parser.Ad || e.Begins {
		s.endAd()
	}
	if e.Kind == parser.Ad && e.Job.Known {
		if s.ad.track == nil {
			s.ad.track = s.newTrack()
			s.ad.track.Job = e.Job
		}
		return s.ad.track
	}
	if e.Command {
		s.ambient, s.block, s.schedd = nil, parser.JobID{}, Machine{}
		s.ambientTrack().Command = true
	}
	if e.joins(rules.Block) {
		if s.block = e.job; e.value("access_point") != "" {
			s.schedd = s.names.Peer(e.value("access_point"))
		}
	}
	if !e.job.Known {
		e.job = s.block
	}
	if !e.job.Known {
		return s.ambientTrack()
	}
	track := s.byJob[jobKey(e.job)]
	if track == nil || s.schedd != (Machine{}) && s.schedd != track.AccessPoint {
		track = s.newTrack()
		track.AccessPoint = s.schedd
	}
	return track
}

// starterTrack follows a StarterLog, which holds one run after another. A pid
// that it has not met is a child of the starter, unless that has exited.
func (s *openSource) starterTrack(e *entry) *Track {
	if s.ambient != nil { // read before the log was known to be a starter's
		s.ambient.Ambient, s.ambient.IsRun, s.previous, s.ambient = false, true, s.ambient, nil
	}
	track := s.previous
	if known := s.byPid[e.Pid]; known != nil && !known.isOver(e) {
		track = known
	}
	if track == nil || track.isOver(e) || track.Closed && e.Pid != int(track.StarterPid) || e.job.Known && track.Job.Known && e.job != track.Job {
		track = s.newTrack()
	}
	if !track.IsRun || track.Slot == "" {
		track.IsRun, track.Slot = true, s.hint.slot
		if s.hint.job.Known && len(s.Tracks) == 1 {
			track.Job = s.hint.job
		}
	}
	return track
}

// sharedTrack follows a log in which many runs are interleaved.
func (s *openSource) sharedTrack(e *entry) *Track {
	pid := e.runPid()
	var track *Track
	switch {
	case e.Slot != "":
		track = s.bySlot[e.Slot]
	case e.job.Known:
		if track = s.previous; track == nil || track.Job != e.job || track.Closed {
			track = s.byJob[jobKey(e.job)]
		}
		if track != nil && pid != 0 && track.ShadowPid != 0 && int(track.ShadowPid) != pid {
			if track = s.byPid[pid]; track != nil && track.Job != e.job {
				track = nil
			}
		}
	case pid != 0:
		track = s.byPid[pid]
	case s.previous != nil && e.joins(rules.PreviousLine):
		return s.previous
	case s.Log == Events: // masked ids
		if track = s.previous; track != nil && track.Job.Known {
			track = nil
		}
	default:
		return s.ambientTrack()
	}
	if track == nil || track.isOver(e) {
		return s.newTrack()
	}
	return track
}

// runPid is the pid of the shadow or the starter that a shared log's line is about.
func (e *entry) runPid() int {
	if e.Shadow {
		return e.Pid
	}
	if len(e.fields) == 0 || e.Kind == parser.Event {
		return 0
	}
	return max(e.number("shadow_pid"), e.number("starter_pid"))
}

// isOver says whether the record belongs to a later run than this track's.
func (t *Track) isOver(e *entry) bool {
	if t.gone || t.Closed && e.Time.Seconds > t.End+afterglow {
		return true
	}
	for i := range e.hits {
		message := e.hits[i].Message
		if message.Run == "" || e.Kind == parser.Text {
			continue
		}
		earlier := t.latest(message)
		switch {
		case earlier != nil && e.Kind == parser.Event && earlier.Last == e.Time.Seconds:
			return false // the same event again, in a spliced paste
		case message.Run == rules.Queues && t.IsRun, message.Run != rules.Closes && t.Closed, message.Run != rules.Within && earlier != nil:
			return true
		}
	}
	return false
}

// bind notes the ids that a record gives its run.
func (s *openSource) bind(t *Track, e *entry) {
	if e.job.Known && !t.Job.Known {
		if earlier := s.byJob[jobKey(e.job)]; earlier != nil && s.Log == Events && e.value("access_point") == "" {
			t.AccessPoint = earlier.AccessPoint
		}
		t.Job = e.job
		s.byJob[jobKey(e.job)] = t
	}
	if e.Slot != "" && t.Slot == "" {
		t.Slot = strings.Clone(e.Slot)
		s.bySlot[t.Slot] = t
	}
	if e.Shadow {
		t.IsRun = true
		s.bindPid(t, &t.ShadowPid, e.Pid)
	} else if s.Log == Starter {
		s.bindPid(t, &t.StarterPid, max(e.Pid, e.number("own_pid")))
	}
	for i := range e.fields {
		switch field := &e.fields[i]; field.Name {
		case "shadow_pid":
			s.bindPid(t, &t.ShadowPid, e.number(field.Name))
		case "starter_pid":
			s.bindPid(t, &t.StarterPid, e.number(field.Name))
		case "slot":
			slot, machine := s.names.Slot(field.Value)
			if t.Machine.Learn(machine); len(slot) > len(t.Slot) && s.Log != Startd {
				t.Slot = slot
			}
		case "access_point":
			t.AccessPoint.Learn(s.names.Peer(field.Value))
		case "job_owner":
			if t.Owner == "" {
				t.Owner = s.names.User(field.Value)
			}
		case "startd":
			if t.Machine.IP == "" {
				t.Machine.Learn(s.names.Address(field.Value))
			}
		}
	}
}

func (s *openSource) bindPid(t *Track, place *int32, pid int) {
	if *place == 0 && pid != 0 {
		*place, s.byPid[pid], t.IsRun = int32(pid), t, true
	}
}

// merge moves a line that had no slot to the track of the line after it.
func (s *openSource) merge(from, to *Track) {
	s.bindPid(to, &to.StarterPid, int(from.StarterPid))
	to.Facts, to.Loud = append(to.Facts, from.Facts...), to.Loud || from.Loud
	if last := slices.Index(s.Tracks[max(0, len(s.Tracks)-2):], from); last >= 0 {
		last += max(0, len(s.Tracks)-2)
		s.Tracks = slices.Delete(s.Tracks, last, last+1)
		s.store.tracks--
	}
	from.gone, from.Facts = true, nil
}
