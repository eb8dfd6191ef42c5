package documents

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
	"github.com/condorwhy/condorwhy/parser/document"
)

// logs is what the rest of the input shows, as far as documents are tied to it.
type logs struct {
	sources    []*facts.Source
	outcomes   map[*facts.Source]outcomes
	clusters   map[int32]outcomes        // of all sources, once a DAG asks
	nodes      map[string]parser.JobID   // each DAG node's last job
	complaints map[string]bool           // the words, hosts and folders of alarming lines, in lower case
	missing    map[parser.JobID][]string // the file that a job's output ends by naming
	unmet      map[parser.JobID][]string // the attributes of the conditions that no machine meets
}

// outcomes holds that of each job's last run that has one.
type outcomes map[parser.JobID]string

func surveyLogs(files []*facts.File) *logs {
	const maxWords = 100_000
	l := &logs{outcomes: map[*facts.Source]outcomes{}, nodes: map[string]parser.JobID{}, complaints: map[string]bool{}}
	l.missing, l.unmet = map[parser.JobID][]string{}, map[parser.JobID][]string{}
	learn := func(text string) {
		if len(l.complaints) > maxWords {
			return
		}
		for place := range strings.FieldsFuncSeq(strings.ToLower(text), isNoPartOfPlace) {
			l.complaints[strings.TrimRight(place, ".")], l.complaints[path.Dir(place)] = true, true
			for word := range strings.FieldsFuncSeq(place, isSeparator) {
				l.complaints[word] = true
			}
		}
	}
	for _, file := range files {
		for _, unknown := range file.Unknown {
			learn(unknown.Text)
		}
		for _, source := range file.Sources {
			l.sources, l.outcomes[source] = append(l.sources, source), outcomes{}
			for track := range source.AllTracks() {
				if track.Job.Known && (track.Outcome != "" || l.outcomes[source][track.Job] == "") {
					l.outcomes[source][track.Job] = track.Outcome
				}
				for _, fact := range track.Facts {
					if node := rules.Get(fact.Fields, "node"); node != "" && source.Log == facts.Events && track.Job.Cluster > l.nodes[node].Cluster {
						l.nodes[node] = track.Job
					}
					if file := rules.Get(fact.Fields, "path"); file != "" && fact.Message.InOutput() {
						l.missing[track.Job] = []string{file}
					}
					if rules.Get(fact.Fields, "unmet") != "" {
						l.unmet[track.Job] = append(l.unmet[track.Job], rules.Get(fact.Fields, "attribute"))
					}
					if fact.Message.Loudness >= rules.Symptom || fact.Line.Kind == parser.Text {
						learn(fact.Line.Text)
					}
				}
			}
		}
	}
	return l
}

func isSeparator(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// mention says whether an error or a tool's output has this name in it.
func (l *logs) mention(name string) string {
	return flag(l.complaints[strings.TrimPrefix(document.Key(name), "my.")])
}

func isNoPartOfPlace(r rune) bool { return isSeparator(r) && !strings.ContainsRune("./-", r) }

// quote says whether an error has this word, host or folder in it, whatever its port.
func (l *logs) quote(value string) bool {
	place, _, _ := strings.Cut(strings.ToLower(strings.Trim(value, `"'`)), ":")
	return l.complaints[path.Clean(place)]
}

// machineOf is the machine whose daemons' logs lie beside a configuration, if
// they are all of one.
func (l *logs) machineOf(config *document.Config) (machine facts.Machine) {
	for _, source := range l.sources {
		if source.Machine.Name == "" || document.Folder(source.File) != config.Folder || source.File == config.Documents[0].File {
			continue
		}
		if machine.Name != "" && machine.Name != source.Machine.Name {
			return facts.Machine{}
		}
		machine = source.Machine
	}
	return machine
}

// has says whether a daemon's log is among them.
func (l *logs) has(daemon string) bool {
	return slices.ContainsFunc(l.sources, func(source *facts.Source) bool { return strings.EqualFold(source.Log, daemon) })
}
