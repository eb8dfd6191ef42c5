package ledger_test

import (
	"testing"

	"github.com/condorwhy/condorwhy/explain/internal/ledger"
	"github.com/condorwhy/condorwhy/parser"
)

// played makes one job of one run for each letter: the machine, in upper case if the run failed.
func played(runs string, cluster func(int) int32) *ledger.Ledger {
	var l ledger.Ledger
	for i, letter := range runs {
		failed := letter < 'a'
		l.Add(ledger.Job{ID: parser.JobID{Cluster: cluster(i), Proc: int32(i), Known: true}})
		l.AddRun(ledger.Run{
			Start: ledger.Moment{Seconds: int64(10 * i), Source: 1}, End: int64(10*i + 5),
			Host: l.Number(string(letter | 0x20)), Failed: failed, Succeeded: !failed,
		})
	}
	return &l
}

func oneCluster(int) int32 { return 1 }

func TestAStreakLiesBetweenAMachinesSuccesses(t *testing.T) {
	l := played("AaAbBAbAaA", func(i int) int32 { return int32(i / 6) })
	c := l.Compare()
	want := ledger.Streak{Length: 3, Clusters: 2, Since: ledger.Moment{Seconds: 20, Source: 1}, Meanwhile: ledger.Tally{Succeeded: 2, Failed: 1}}
	for _, run := range []int32{2, 5, 7} {
		if got := c.Streak(run); *got != want {
			t.Errorf("run %d: %+v", run, got)
		}
	}
	if c.Streak(0).Length != 1 || c.Streak(1) != nil || !c.SucceedsLater(&l.Runs[7]) || c.SucceedsLater(&l.Runs[9]) {
		t.Errorf("%+v %+v", c.Streak(0), c.Streak(1))
	}
}

func TestAStreakIsNoSurpriseWhereAllMachinesFail(t *testing.T) {
	for runs, surprising := range map[string]bool{"AbAbAbAbAbAbAb": true, "ABABAbABABABAB": false, "AAAAAAA": false} {
		l := played(runs, oneCluster)
		c := l.Compare()
		if chance := c.ByChance(&l.Runs[0], c.Streak(0)); chance < 0.01 != surprising {
			t.Errorf("%s: %g", runs, chance)
		}
	}
}

func TestElsewhereCountsOnlyTheRunsCluster(t *testing.T) {
	l := played("AAbBbb", func(i int) int32 { return int32(i / 4) })
	if got := l.Compare().Elsewhere(&l.Runs[1]); got != (ledger.Tally{Succeeded: 1, Failed: 1}) {
		t.Errorf("%+v", got)
	}
}

func TestAClusterSharesItsOwnerUnlessItHasTwo(t *testing.T) {
	l := played("aaaaaa", func(i int) int32 { return int32(i / 3) })
	l.Jobs[1].Owner, l.Jobs[3].Owner, l.Jobs[4].Owner = l.Number("ana"), l.Number("ana"), l.Number("ben")
	if l.ShareOwners(); l.Text(l.Jobs[0].Owner) != "ana" || l.Text(l.Jobs[2].Owner) != "ana" || l.Jobs[5].Owner != 0 {
		t.Errorf("%+v", l.Jobs)
	}
}
