package explain_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/condorwhy/condorwhy/explain"
)

// gist is what a report says, less the places of its evidence.
func gist(report *explain.Report) string {
	var text strings.Builder
	for _, f := range report.Findings {
		fmt.Fprintln(&text, f.Severity, f.Confidence, f.Article, f.Jobs, f.RecoveredJobs, f.Hosts)
	}
	return fmt.Sprintln(report.Status, report.Counts.FailedJobs) + text.String()
}

func namedCase(t *testing.T, name string) labCase {
	t.Helper()
	return loadLabCase(t, "testdata/lab/"+name+".txtar")
}

func daemonLogs(c labCase) []txtar.File {
	return slices.DeleteFunc(slices.Clone(c.logs), func(f txtar.File) bool { return !strings.Contains(f.Name, "Log") })
}

// moved gives logs another day and other clusters. The lab recorded every case on one day.
func moved(logs []txtar.File, days int) []txtar.File {
	cluster := regexp.MustCompile(`(job |\(|ID is |ID: |Matched |Rejected |Job |JobId: )(?:00)?([1-9]\.\d+)`)
	logs = slices.Clone(logs)
	for i := range logs {
		data := bytes.ReplaceAll(logs[i].Data, []byte("12/25/26"), fmt.Appendf(nil, "12/%d/26", 25+days))
		data = bytes.ReplaceAll(data, []byte("2026-12-25"), fmt.Appendf(nil, "2026-12-%d", 25+days))
		logs[i].Data = cluster.ReplaceAll(data, []byte("${1}70${2}"))
	}
	return logs
}

func TestAHealthyDayMendsAPoolsFault(t *testing.T) {
	healthy := daemonLogs(namedCase(t, "healthy-many-jobs"))
	random := rand.New(rand.NewPCG(1, 14))
	for _, name := range strings.Fields(`auth-no-token auth-token-expired collector-down collector-name-typo config-syntax-error
		denied-advertise-startd denied-submit execute-dir-missing firewall-central-manager firewall-execute-node job-wrapper-missing
		log-unwritable schedd-off slots-overcommitted`) {
		logs := daemonLogs(namedCase(t, name))
		if before := explainCase(t, logs, explain.Options{}); before.Status != explain.StatusProblem {
			t.Errorf("%s alone: %s", name, gist(before))
		}
		days := 1 + random.IntN(6)
		for _, later := range moved(healthy, days) {
			if at := slices.IndexFunc(logs, func(f txtar.File) bool { return f.Name == later.Name }); at >= 0 {
				logs[at].Data = slices.Concat(logs[at].Data, later.Data)
			} else {
				logs = append(logs, later)
			}
		}
		report := explainCase(t, logs, explain.Options{})
		if report.Status != explain.StatusRecovered || !strings.Contains(report.Findings[0].Verdict, fmt.Sprintf("at 2026-12-%d", 25+days)) {
			t.Errorf("%s: %s", name, describeFindings(report))
		}
	}
}

// rotate cuts a log before a record that is picked at random.
func rotate(log txtar.File, random *rand.Rand) []txtar.File {
	starts := regexp.MustCompile(`(?m)^(\d\d/\d\d/\d\d |\d{3} \()`).FindAllIndex(log.Data, -1)
	if len(starts) < 2 || !strings.Contains(log.Name, "Log") && !strings.HasSuffix(log.Name, "job.log") || strings.HasSuffix(log.Name, ".old") {
		return []txtar.File{log}
	}
	cut := starts[1+random.IntN(len(starts)-1)][0]
	return []txtar.File{{Name: log.Name, Data: log.Data[cut:]}, {Name: log.Name + ".old", Data: log.Data[:cut]}}
}

func TestRotatingALogAnywhereChangesNoFinding(t *testing.T) {
	for number, c := range loadLabCases(t) {
		if c.name == "format-rotated-logs" { // its names are taken
			continue
		}
		want := gist(explainCase(t, c.logs, explain.Options{}))
		for seed := range uint64(rotations) {
			random := rand.New(rand.NewPCG(seed, uint64(number)))
			var files []txtar.File
			for _, log := range c.logs {
				files = append(files, rotate(log, random)...)
			}
			if got := gist(explainCase(t, files, explain.Options{})); got != want {
				t.Errorf("%s, seed %d: got\n%swant\n%s", c.name, seed, got, want)
			}
		}
	}
}

const rotations = 2

func TestAnotherAccessPointChangesNoFinding(t *testing.T) {
	elsewhere := strings.NewReplacer("ap.example.org", "ap2.example.net", "10.20.0.", "10.30.0.", "ep1.", "ep8.", "ep2.", "ep9.", "alice", "bea")
	var other []txtar.File
	for _, log := range namedCase(t, "healthy-many-jobs").logs {
		if strings.HasSuffix(log.Name, "SchedLog") || strings.HasSuffix(log.Name, "ShadowLog") || strings.HasSuffix(log.Name, "job.log") {
			other = append(other, txtar.File{Name: "other/" + log.Name, Data: []byte(elsewhere.Replace(string(log.Data)))})
		}
	}
	for _, c := range loadLabCases(t) {
		want := gist(explainCase(t, c.logs, explain.Options{}))
		if got := gist(explainCase(t, slices.Concat(c.logs, other), explain.Options{})); got != want {
			t.Errorf("%s: got\n%swant\n%s", c.name, got, want)
		}
	}
}

func TestAFaultyCaseLessAFileIsHealthyOnlyIfEveryJobFinished(t *testing.T) {
	for _, c := range loadLabCases(t) {
		for i, gone := range c.logs {
			// Only a file that shows the cause can take it away.
			if c.truth.Healthy || !slices.ContainsFunc(c.truth.Key, func(key string) bool { return bytes.Contains(gone.Data, []byte(key)) }) {
				continue
			}
			report := explainCase(t, slices.Delete(slices.Clone(c.logs), i, i+1), explain.Options{})
			if counts := report.Counts; report.Status == explain.StatusHealthy && !c.truth.NoteOK && counts.DoneJobs+counts.RemovedJobs != counts.Jobs {
				t.Errorf("%s less %s is healthy: %+v", c.name, gone.Name, counts)
			}
		}
	}
}
