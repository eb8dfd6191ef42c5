package render_test

import (
	"strings"
	"testing"

	"github.com/condorwhy/condorwhy/explain"
	"github.com/condorwhy/condorwhy/explain/render"
)

func TestTextTellsOfRequestsAndDAGs(t *testing.T) {
	report := &explain.Report{
		Status:   explain.StatusHealthy,
		Findings: []explain.Finding{{Severity: "note", Advice: true}},
		Usage:    []explain.Usage{{Cluster: 7, MemoryRequestMB: 65536, MemoryMedianMB: 200, MemoryMaxMB: 310, Requests: []string{"request_memory = 470MB"}}},
		DAGs: []explain.DAG{{
			Name: "x.dag", State: "failed", Counted: true, Total: 9, Done: 5, Failed: 1, NeverRun: 3,
			FailedNodes: []explain.FailedNode{{Name: "fit", Cause: "It broke."}}, Resume: "condor_submit_dag x.dag",
		}},
	}
	var out strings.Builder
	if err := render.Text(&out, report, render.Options{}); err != nil {
		t.Fatal(err)
	}
	text := strings.Join(strings.Fields(out.String()), " ")
	for _, want := range []string{
		"Nothing failed, but", "Memory 64 GB 200 MB 310 MB request_memory = 470MB",
		"DAG x.dag: failed 9 nodes: 5 done, 1 failed, 3 never run. - fit: It broke. condor_submit_dag x.dag",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in %s", want, text)
		}
	}
}
