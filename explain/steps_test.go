package explain_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/condorwhy/condorwhy/explain"
)

func TestStepsSuitTheSystemThatWroteTheLog(t *testing.T) {
	for platform, want := range map[string]string{"x86_64_AlmaLinux9": "systemctl", "x86_64_Windows10": "sc.exe"} {
		report := reportOn(t, "03/04/26 09:00:00 ** condor_master (CONDOR_MASTER) STARTING UP\n"+
			"03/04/26 09:00:00 ** $CondorPlatform: "+platform+" $\n"+
			"03/04/26 10:00:01 All daemons are gone.  Exiting.\n")
		if command := onlyFinding(t, report, "htcondor-shut-down").Fix[0].Command; !strings.HasPrefix(command, want) {
			t.Errorf("on %s the step is %q, want %s", platform, command, want)
		}
	}
}

func heldForMemory(job, time string, limit, peak int) string {
	return event(12, job, time, fmt.Sprintf("Job was held.\n\tError from slot1@node1: Job has gone over cgroup memory limit of %d megabytes. "+
		"Last measured usage: %d megabytes.\n\tCode 34 Subcode 102", limit, peak))
}

func rerun(job, time string) string {
	return event(13, job, time, "Job was released.") + executing(job, time, "node1")
}

func TestAJobIsToldByItsLastLimit(t *testing.T) {
	const job = "005.000"
	f := reportOn(t, executing(job, "10:00:00", "node1")+heldForMemory(job, "10:30:00", 1024, 1100)+rerun(job, "10:40:00")+heldForMemory(job, "11:30:00", 4096, 4300)).Findings[0]
	if !strings.Contains(f.Verdict, "4096 MB") || len(f.Variants) > 0 || !strings.Contains(commands(f), "condor_qedit 5.0 RequestMemory 6500") {
		t.Errorf("%s\n%v\n%s", f.Verdict, f.Variants, commands(f))
	}
}

func TestOneRequestIsEnoughForEveryJob(t *testing.T) {
	f := reportOn(t, heldForMemory("005.000", "10:30:00", 1024, 1100)+heldForMemory("005.001", "10:30:00", 1024, 7000)).Findings[0]
	if !strings.Contains(commands(f), "condor_qedit 5.0 5.1 RequestMemory 11000") {
		t.Error(commands(f))
	}
}

const inputMissing = "Job was held.\n\tTransfer input files failure at access point ap while sending files to execution point slot1@node1. " +
	"Details: reading from file /home/bo/a.dat: (errno 2) No such file or directory\n\tCode 13 Subcode 2"

func TestAMendedFaultDoesNotReleaseAnothersHold(t *testing.T) {
	const job = "005.000"
	findings := reportOn(t, event(12, job, "10:00:00", inputMissing)+rerun(job, "10:10:00")+heldForMemory(job, "10:30:00", 1024, 1100)).Findings
	if len(findings) != 2 || findings[1].Severity != "recovered" || strings.Contains(commands(findings[1]), "condor_release") {
		t.Errorf("%+v", findings)
	}
}

func TestEachAccessPointGetsItsOwnCommand(t *testing.T) {
	held := func(job, accessPoint string) string {
		return "-- " + accessPoint + ".log --\n" + submitted(job, "09:00:00", accessPoint) + event(12, job, "10:00:00", inputMissing)
	}
	logs := txtar.Parse([]byte(held("007.000", "ap1") + held("008.000", "ap2"))).Files
	steps := fmt.Sprint(explainCase(t, logs, explain.Options{}).Findings[0].Fix)
	if !strings.Contains(steps, "condor_release 7.0 ap1") || !strings.Contains(steps, "condor_release 8.0 ap2") {
		t.Error(steps)
	}
	requireGist(t, explainCase(t, logs, explain.Options{Hosts: []string{"ap2"}}), "problem 1", "problem certain input-file-missing [8.0] [] [node1]")
}

func TestVeryManyJobsAreNamedByTheirCluster(t *testing.T) {
	var log strings.Builder
	for proc := range 1200 {
		log.WriteString(event(12, fmt.Sprintf("009.%03d", proc), "10:00:00", inputMissing))
	}
	if all := commands(reportOn(t, log.String()).Findings[0]); !strings.HasSuffix(all, "condor_release 9") {
		t.Error(all)
	}
	if all := commands(reportOn(t, log.String()+heldForMemory("009.1200", "10:00:00", 128, 200)).Findings[0]); !strings.HasSuffix(all, "condor_release JOB") {
		t.Errorf("with a job that is held for another reason: %s", all)
	}
}
