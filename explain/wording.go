package explain

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/explain/internal/reason"
	"github.com/condorwhy/condorwhy/explain/internal/scopes"
	"github.com/condorwhy/condorwhy/explain/internal/standing"
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

const (
	maxVerdict = 300
	maxValue   = 110 // characters of one value in a sentence
	minValue   = 40
	namedJobs  = 4
)

// writer fills an article's templates with one match's values.
type writer struct {
	*judged
	cause     *standing.Cause
	match     *reason.Match // nil where there is no finding
	jobs      []int32       // that a command is for
	varies    bool          // the cause's jobs differ in their particulars
	room      int           // for the verdict itself, in characters
	listsJobs bool          // a template has named all the jobs
}

func (w *writer) verdict() string {
	note := w.standingNote()
	if w.room = maxVerdict; note != "" {
		w.room -= 1 + length(note)
	}
	verdict := w.bareVerdict()
	if note != "" {
		verdict += " " + note
	}
	for _, sentence := range append(w.spellingNote(verdict), w.additions()...) {
		if length(verdict)+1+length(sentence) <= maxVerdict {
			verdict += " " + sentence
		}
	}
	return verdict
}

func (w *writer) bareVerdict() string {
	for _, source := range w.match.Wording.Verdict {
		w.listsJobs = false
		if text, ok := w.fit(source); ok {
			return text
		}
	}
	return w.match.Article.Title + "."
}

// fit shortens values, then drops optional clauses, until the verdict fits.
func (w *writer) fit(source string) (string, bool) {
	template, err := rules.ParseTemplate(source)
	if err != nil {
		return "", false
	}
	var text string
	for _, limits := range [][2]int{{maxValue, math.MaxInt}, {60, math.MaxInt}, {minValue, math.MaxInt}, {60, 2}, {60, 1}, {minValue, 0}} {
		var ok bool
		if text, ok = template.Fill(func(slot *rules.Slot) string { return shorten(w.value(slot), limits[0]) }, limits[1]); !ok {
			return "", false
		}
		if length(text) <= w.room {
			return text, true
		}
	}
	return string([]rune(text)[:w.room-3]) + "...", true
}

// additions are the sentences that follow a verdict if there is room.
func (w *writer) additions() []string {
	var sentences []string
	w.match.Walk(func(m *reason.Match) {
		if m.Article.Adds != "" && m.Article != w.match.Article && len(sentences) == 0 {
			if text, ok := (&writer{judged: w.judged, cause: w.cause, match: m, room: maxVerdict}).fit(m.Article.Adds); ok {
				sentences = append(sentences, text)
			}
		}
	})
	scope := w.match.Anchor().Scope
	others := w.cause.Count(func(t standing.Tie) bool { return t.Anchored }) - 1
	switch {
	case others <= 0 || w.listsJobs || scope.Job == nil:
	case w.varies:
		sentences = append(sentences, fmt.Sprintf("%s failed in the same way, but the details differ.", counted(others, "other job")))
	default:
		sentences = append(sentences, fmt.Sprintf("The same happened to %s.", counted(others, "other job")))
	}
	if probable := w.cause.Count(isProbable); probable > 0 && !w.listsJobs {
		sentences = append(sentences, fmt.Sprintf("%s failed alike, probably for the same reason.", counted(probable, "other job")))
	}
	if w.cause.Severity == standing.Recovered && scope.Job != nil && scope.Job.Succeeded() && scope.Recovered() && others == 0 {
		sentences = append(sentences, "The job later finished successfully.")
	}
	return sentences
}

// standingNote says when the fault was over, that it is old, or which of several episodes it is.
func (w *writer) standingNote() string {
	cause, anchor := w.cause, w.match.Anchor()
	switch {
	case cause.Severity == standing.Note:
	case cause.Mend != nil && w.match.IsProvedOver():
		return fmt.Sprintf("%s at %s.", cmp.Or(w.sentence(w.match.Ability.Again), "It worked again"), cause.Mend.Line.When())
	case cause.Severity == standing.Problem && cause.Stale && anchor.Scope.Kind == scopes.Daemon:
		return fmt.Sprintf("It was last seen at %s, and nothing since shows it mended.", w.when(cause.Last))
	case cause.Recurs():
		return fmt.Sprintf("This was at %s.", w.when(cause.First))
	}
	return ""
}

func isProbable(t standing.Tie) bool  { return !t.Certain }
func isRecovered(t standing.Tie) bool { return !t.Failing }

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

func length(text string) int { return utf8.RuneCountInString(text) }

// shorten keeps the end of a path and the beginning of anything else.
func shorten(value string, limit int) string {
	runes := []rune(value)
	switch {
	case len(runes) <= limit:
		return value
	case !strings.Contains(value, " "):
		return "..." + string(runes[len(runes)-limit+3:])
	}
	return string(runes[:limit-3]) + "..."
}

func (w *writer) value(slot *rules.Slot) string {
	if slot.Filter == "headroom" {
		return w.greatest(slot)
	}
	return w.ownValue(slot)
}

// greatest makes one figure enough for every job that still fails, since one command covers them all.
func (w *writer) greatest(slot *rules.Slot) string {
	most := w.ownValue(slot)
	for _, in := range w.cause.Incidents {
		if most != "" && in.Severity == w.cause.Severity {
			other := *w
			other.match = in.Match
			if value := other.ownValue(slot); cmp.Or(len(value)-len(most), strings.Compare(value, most)) > 0 { // whole numbers
				most = value
			}
		}
	}
	return most
}

func (w *writer) ownValue(slot *rules.Slot) string {
	for _, name := range slot.Fields {
		if value := w.pool.Set.Filter(slot.Filter, w.field(name)); value != "" {
			return oneLine(scrub(value))
		}
	}
	return ""
}

func (w *writer) field(name string) string {
	if w.match == nil {
		return map[string]string{"submit_host": w.pool.SubmitHost}[name]
	}
	switch name {
	case "Job":
		return capitalise(w.field("the_job"))
	case "Jobs":
		return capitalise(w.field("jobs"))
	case "the_job":
		if job := w.field("job"); job != "" {
			return "job " + job
		}
		return "the job"
	case "job":
		if job := w.match.Value(name); job != "" || w.cause.Count(standing.Any) != 1 {
			return job
		}
		return w.cause.Jobs[0].ID.String()
	case "jobs":
		w.listsJobs = true
		jobs := w.cause.Entries(func(t standing.Tie) bool { return t.Certain && t.Failing })
		if len(jobs) == 0 {
			jobs = w.cause.Entries(func(t standing.Tie) bool { return t.Certain })
		}
		return w.listJobs(jobs)
	case "daemon":
		if log := w.match.Value(name); log != facts.Output && log != facts.Events {
			return log
		}
		return ""
	case "recovered_jobs":
		return w.listJobs(w.cause.Entries(isRecovered))
	case "probable_count":
		if probable := w.cause.Count(isProbable); probable > 0 {
			return strconv.Itoa(probable)
		}
		return ""
	}
	return w.match.Value(name)
}

func capitalise(text string) string {
	if text == "" {
		return ""
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// ids writes out the first maxListed jobs of the ledger.
func (j *judged) ids(jobs []int32) []string {
	ids := make([]string, min(len(jobs), maxListed))
	for i := range ids {
		ids[i] = j.pool.Ledger.Jobs[jobs[i]].ID.String()
	}
	return slices.Compact(ids) // two jobs may have had one id
}

func (j *judged) listJobs(jobs []int32) string {
	ids := j.ids(jobs)
	switch n := len(ids); {
	case n == 0:
		return ""
	case n == 1:
		return "job " + ids[0]
	case n > namedJobs:
		return fmt.Sprintf("jobs %s, %s and %d more", ids[0], ids[1], len(jobs)-2)
	default:
		return "jobs " + strings.Join(ids[:n-1], ", ") + " and " + ids[n-1]
	}
}

// fill gives "" for a template that lacks a value.
func (w *writer) fill(source string, value func(*rules.Slot) string) string {
	template, _ := rules.ParseTemplate(source)
	text, _ := template.Fill(value, math.MaxInt)
	return text
}

func (w *writer) sentence(source string) string {
	return w.fill(source, func(slot *rules.Slot) string { return shorten(w.value(slot), maxValue) })
}
