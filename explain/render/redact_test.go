package render_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/condorwhy/condorwhy/explain/render"
)

func redactText(t testing.TB, r *render.Redactor, text string) string {
	t.Helper()
	var out strings.Builder
	if err := r.Learn(strings.NewReader(text)); err != nil {
		t.Fatal(err)
	}
	if err := r.Stream(&out, iotest.HalfReader(strings.NewReader(text))); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestNamesGetAliasesOfTheirOwnShape(t *testing.T) {
	for _, c := range [][2]string{
		{"slot1_2@node7.physics.example.edu, later NODE7 and node70", "slot1_2@host1.example.org, later host1 and host2"},
		{"Error from slot6@wn3: wn3 failed", "Error from slot6@host1: host1 failed"},
		{"<10.1.2.3:9618?addrs=10.1.2.3-9618+[2001-db8-7--9c]-9618&alias=wn.site.example&noUDP> [2001:db8:7::9c]:9618",
			"<192.0.2.1:9618?addrs=192.0.2.1-9618+[2001-db8--2]-9618&alias=host1.example.org&noUDP> [2001:db8::2]:9618"},
		{"CCBID=10.1.2.3:9618%3faddrs%3d10.1.2.4-9618", "CCBID=192.0.2.1:9618%3faddrs%3d192.0.2.2-9618"},
		{"192.0.2.1 and 10.1.2.3", "192.0.2.2 and 192.0.2.3"},
		{"Total for mkowalski: 1 job in /data/mkowalski/run", "Total for user1: 1 job in /data/user1/run"},
		{"owner is jdoe@cs.example.edu in /home/jdoe/run/in.dat", "owner is user1@host1.example.org in /home/user1/run/in.dat"},
		{`C:\Users\Jane Doe\job and /afs/site/user/j/jdoe/x`, `C:\Users\user1\job and /afs/site/user/j/user2/x`},
		{"subject '/DC=org/O=Some Lab/CN=Jane van Doe 71' is not trusted", "subject '/DC=org/DC=example/CN=name1' is not trusted"},
		{"mapping CN=Jane Doe,O=Some Lab,C=NL failed", "mapping /DC=org/DC=example/CN=name1 failed"},
		{"Running job as user will; it will wait on submit.example.edu, the submit machine",
			"Running job as user user1; it will wait on host1.example.org, the submit machine"},
		{"to \x1b[01;31mnode7\x1b[m.example.edu", "to host1.example.org"},
		{"> slot1@node7.exa\n> mple.edu at <10.1.\n> 2.3:9618>", "> slot1@host1.example.org at <192.0.2.1:9618>"},
		{"identity 'https://iam.example.edu/cms,jdoe' in /scratch/asmith/x", "identity 'https://host1.example.org/cms,user1' in /scratch/user2/x"},
		{`C:\Users\u1234 and C:\Users\Jan van Berg\run in Jan`, `C:\Users\user1 and C:\Users\user2\run in Jan`},
		{"10.0.0.1 2 times, then 10.0.0.12", "192.0.2.1 2 times, then 192.0.2.2"},
		{"https://data.example.edu/in.tar?token=q7Zk2Lm9Xw4Rt8Vb", "https://host1.example.org/in.tar?..."},
	} {
		if got := redactText(t, render.NewRedactor(), c[0]); got != c[1] {
			t.Errorf("got  %q\nwant %q", got, c[1])
		}
	}
}

func TestWhatIdentifiesNobodyStays(t *testing.T) {
	for _, text := range []string{
		"$CondorVersion: 23.9.6 2024-08-08 BuildID: 748275 $ with driver version 10.2.1.4",
		"012 (129.010.000) 2026-03-04 10:11:12 Job was held. Code 13 Subcode 2, job 129.10 5 times",
		"Buf::write(): condor_write() failed at line 238 in file src/condor_shadow.V6.1/NTreceivers.cpp",
		"slot1@xxxxxxxx <xx.xx.xx.xx:32049> <127.0.0.1:9618> condor_pool@unmapped",
		"job.sh, x.dag.condor.sub, libfoo.so, condor_config.local and TARGET.Memory",
		"Initializing user log writer; the user submits a job; No route to host (errno 113)",
		"see https://htcondor.readthedocs.io/ or ask htcondor-users@cs.wisc.edu",
	} {
		if got := redactText(t, render.NewRedactor(), text); got != text {
			t.Errorf("got  %q\nwant %q", got, text)
		}
	}
}

func TestALongLogKeepsItsAliasesApart(t *testing.T) {
	const machines = 5000 // past the documentation networks, and several chunks long
	var log strings.Builder
	for i := range machines {
		fmt.Fprintf(&log, "03/04/26 10:11:12 connected to <10.7.%d.\n%d:9618> for the second time today\n", i/250, i%250)
	}
	r := render.NewRedactor()
	if got := redactText(t, r, log.String()); strings.Contains(got, "<10.") || strings.Count(got, "today\n") != machines {
		t.Error("an address survived, or a line was lost")
	}
	distinct := map[string]bool{}
	for _, alias := range r.Aliases() {
		distinct[alias.Alias] = true
	}
	if len(distinct) != machines {
		t.Errorf("%d aliases for %d machines", len(distinct), machines)
	}
}

func FuzzRedactor(f *testing.F) {
	f.Add("slot1@a.example.edu <10.1.2.3:9618?addrs=[2001-db8--1]-1> /home/jo/x '/O=A/CN=B c' user jo\n> x")
	f.Fuzz(func(t *testing.T, text string) {
		r := render.NewRedactor()
		if got := redactText(t, r, text); len(r.Aliases()) == 0 && got != text && !strings.Contains(got, "...") && !strings.Contains(text, "\x1b") {
			t.Errorf("%q became %q with no alias", text, got)
		}
	})
}

func BenchmarkRedactorStream(b *testing.B) {
	log := strings.Repeat("03/04/26 10:11:12 (pid:2414) Started shadow for job 2.0 on slot1@ep1.example.org <10.20.0.11:9618?addrs=10.20.0.11-9618&noUDP> for alice, (shadow pid = 2448)\n", 5000)
	b.SetBytes(int64(len(log)))
	for b.Loop() {
		redactText(b, render.NewRedactor(), log)
	}
}
