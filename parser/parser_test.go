package parser

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func parseAll(tb testing.TB, text io.Reader) ([]Record, Summary) {
	tb.Helper()
	var records []Record
	summary, err := Parse(text, func(r *Record) { records = append(records, *r) })
	if err != nil {
		tb.Fatal(err)
	}
	return records, summary
}

func parseText(tb testing.TB, text string) []Record {
	tb.Helper()
	records, _ := parseAll(tb, strings.NewReader(text))
	return records
}

// describe writes a record on one line, leaving out what it lacks.
func describe(r Record) string {
	parts := []string{fmt.Sprintf("%s %d-%d", []string{"text", "daemon", "event", "ad"}[r.Kind], r.Line, r.EndLine)}
	add := func(name string, value any, present bool) {
		if present {
			parts = append(parts, fmt.Sprint(name, value))
		}
	}
	add("#", r.Event, r.Kind == Event)
	add("@", r.Time, r.Time.Form != NoTime)
	add("job=", r.Job, r.Job.Known)
	add("pid=", r.Pid, r.Pid != 0)
	add("slot=", r.Slot, r.Slot != "")
	add("host=", r.Host, r.Host != "")
	add("label=", r.Label, r.Label != "")
	return strings.Join(parts, " ") + ": " + strings.NewReplacer("\n", "|", string(Wrap), "~").Replace(r.Text)
}

func TestHeaders(t *testing.T) {
	for line, want := range map[string]string{
		"8/9 05:29:58 hello":                                   "@08-09 05:29:58",
		"08/09 05:29:58 hello":                                 "@08-09 05:29:58",
		"02/29 05:29:58 hello":                                 "@02-29 05:29:58",
		"08/09/10 05:29:58 hello":                              "@2010-08-09 05:29:58",
		"08/09/99 05:29:58.123 hello":                          "@1999-08-09 05:29:58",
		"08/09/2010 05:29:58hello":                             "@2010-08-09 05:29:58",
		"25/12/2026 05:29:58 hello":                            "@2026-12-25 05:29:58",
		"25.12.2026 05:29:58 hello":                            "@2026-12-25 05:29:58",
		"25-Dec-2026 05:29:58 PM hello":                        "@2026-12-25 17:29:58",
		"Fri Dec 25 05:29:58 2026 hello":                       "@2026-12-25 05:29:58",
		"08/09/10 05:29 hello":                                 "@2010-08-09 05:29:00",
		"2026-12-25 05:29 PM hello":                            "@2026-12-25 17:29:00",
		"8/9 05:29 (727.0) (27355): hello":                     "@08-09 05:29:00 job=727.0 pid=27355",
		"Aug  9 05:29 node1 condor_master[77]: hello":          "@08-09 05:29:00 pid=77 host=node1 label=condor_master",
		"Dec  5 05:29:58 hello":                                "@12-05 05:29:58",
		"[2026-12-25 05:29:58] hello":                          "@2026-12-25 05:29:58",
		"2026/12/25 05:29:58 UTC hello":                        "@2026-12-25 05:29:58",
		"2026-12-25T05:29:58+0100  (pid:7) hello":              "@2026-12-25 05:29:58 pid=7",
		"2026-12-25T05:29:58.123456Z hello":                    "@2026-12-25 05:29:58",
		"2026-12-25 05:29:58 -0600 hello":                      "@2026-12-25 05:29:58",
		"(1283052598) hello":                                   "@2010-08-29 03:29:58",
		"1283052598.123 (pid:7) hello":                         "@2010-08-29 03:29:58 pid=7",
		"08/09/10 05:29:58 (727.0) (27355): hello":             "@2010-08-09 05:29:58 job=727.0 pid=27355",
		"08/09/10 05:29:58 (727.0) (27355>27360): hello":       "@2010-08-09 05:29:58 job=727.0 pid=27355",
		"08/09/10 05:29:58 (?.?) (27355): hello":               "@2010-08-09 05:29:58 pid=27355",
		"08/09/10 05:29:58 (xxx.x) (xxxx): hello":              "@2010-08-09 05:29:58",
		"08/09/10 05:29:58 (12.0)  hello":                      "@2010-08-09 05:29:58 job=12.0",
		"08/09/10 05:29:58 [4411] hello":                       "@2010-08-09 05:29:58 pid=4411",
		"08/09/10 05:29:58 : hello":                            "@2010-08-09 05:29:58",
		"08/09/10 05:29:58 slot1_11: hello":                    "@2010-08-09 05:29:58 slot=slot1_11",
		"Aug  9 05:29:58 node1 condor_master[77]: hello":       "@08-09 05:29:58 pid=77 host=node1 label=condor_master",
		"2026-08-09T05:29:58+02:00 n1.org htcondor[77]: hello": "@2026-08-09 05:29:58 pid=77 host=n1.org label=htcondor",

		"08/09/10 05:29:58 (fd:4) (pid:7) (tid:1) (cid:2) (bt:1a2b:7) (D_AUDIT|D_FAILURE) hello": "@2010-08-09 05:29:58 pid=7",
		"08/09/10 05:29:58 (pid:7) (D_SECURITY:2) (5.1) (7): hello":                              "@2010-08-09 05:29:58 job=5.1 pid=7",
		"Aug  9 05:29:58 node1 condor_master[77]: 08/09/26 05:29:57 (pid:8) hello":               "@2026-08-09 05:29:57 pid=8 host=node1",
	} {
		want = "daemon 1-1 " + want + ": hello"
		if got := parseText(t, line); len(got) != 1 || describe(got[0]) != want {
			t.Errorf("%s\n got %v\nwant %s", line, got, want)
		}
	}
}

func TestWhatOnlyLooksLikeAHeader(t *testing.T) {
	for _, line := range []string{
		"13/13/26 05:29:58 no such month",
		"12/25/26 25:29:58 no such hour",
		"9999999999 is no time",
		"12/25 04:52 Error from slot1@node1: the end of a wrapped row",
		"2026-12-25 04:52 GMT+01:00 Ana <ana@example.org>:",
		"25.12.2026 04:52, Ana wrote:",
		"It failed at 12/25/26 04:52:32 again",
		"Last failed match: Fri Dec 25 04:51:36 2026",
		"-- Schedd: ap.example.org : <192.0.2.1:9618?... @ 12/25/26 04:52:32",
	} {
		if got := parseText(t, line); len(got) != 1 || got[0].Kind != Text || got[0].Text != line {
			t.Errorf("%s\n got %v", line, got)
		}
	}
}

func TestRecords(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"an event", `
012 (129.010.000) 2026-01-02 03:04:05 Job was held.
	why
	Code 3 Subcode 0
...`, `
event 1-4 #12 @2026-01-02 03:04:05 job=129.10: Job was held.|why|Code 3 Subcode 0`},

		{"a cluster, a startd and a future event", `
035 (007.-01.000) 01/02 03:04:05 Cluster submitted
...
101 (001.002.000) 01/02 03:04:05 Slot
...
077 (007.000.000) 2026-01-02T03:04:05.123Z Not yet invented
...`, `
event 1-2 #35 @01-02 03:04:05 job=7.-1: Cluster submitted
event 3-4 #101 @01-02 03:04:05: Slot
event 5-6 #77 @2026-01-02 03:04:05 job=7.0: Not yet invented`},

		{"cut and double-spaced events", `
	Code 3 Subcode 0
...
07 (001.000.000) 08/02 23:13:39 Shadow exception!

        why

022 (001.000.000) 08/02 23:13:40 Job disconnected

So what happened?`, `
text 1-1: Code 3 Subcode 0
event 3-5 #7 @08-02 23:13:39 job=1.0: Shadow exception!|why
event 7-7 #22 @08-02 23:13:40 job=1.0: Job disconnected
text 9-9: So what happened?`},

		{"a reflowed mail", `
> > 02/19/17 03:10:05 (pid:75) Got SIGTERM. Performing graceful
> > shutdown. 02/19/17 03:10:05 (pid:75) ShutdownGraceful all jobs. 02/19/17
> > 03:10:06 (pid:75) Reconnect SUCCESS: the connection has now been re-
> > established
> And in the StartLog:
> 02/19/17 03:10:07 LastJobLeaseRenewal of the job in the slot: 1798174331 Fri
> Dec 25 04:52:11 2026`, `
daemon 1-2 @2017-02-19 03:10:05 pid=75: Got SIGTERM. Performing graceful~shutdown.
daemon 2-2 @2017-02-19 03:10:05 pid=75: ShutdownGraceful all jobs.
daemon 2-4 @2017-02-19 03:10:06 pid=75: Reconnect SUCCESS: the connection has now been re-established
text 5-5: And in the StartLog:
daemon 6-7 @2017-02-19 03:10:07: LastJobLeaseRenewal of the job in the slot: 1798174331 Fri~Dec 25 04:52:11 2026`},

		{"a stack dump and an ad in a daemon's log", `
01/02/26 03:04:05 (pid:9) All is well
Caught signal 11: si_code=0
Stack dump for process 9 at timestamp 1798174310 (2 frames)
/lib/libc.so.6(+0x3fd70) [0x7fe4aca9bd70]
01/02/26 03:04:06 (pid:9) Job ad:
Owner = "ana"`, `
daemon 1-1 @2026-01-02 03:04:05 pid=9: All is well
daemon 2-4 @2026-01-02 03:04:05 pid=9: Caught signal 11: si_code=0|Stack dump for process 9 at timestamp 1798174310 (2 frames)~/lib/libc.so.6(+0x3fd70) [0x7fe4aca9bd70]
daemon 5-5 @2026-01-02 03:04:06 pid=9: Job ad:
ad 6-6: Owner = "ana"`},

		{"a restart after a stack dump", `
01/02/26 03:04:05 All is well
Caught signal 11: si_code=0
01/02/26 03:04:15 Starting`, `
daemon 1-1 @2026-01-02 03:04:05: All is well
daemon 2-2 @2026-01-02 03:04:05: Caught signal 11: si_code=0
daemon 3-3 @2026-01-02 03:04:15: Starting`},

		{"hold reasons, and an error about a line", `
Transfer input files failure ( URL file = a )|
Error from slot1@node1: b
ERROR: Parse error in expression:
	RequestMemory = 2 gigs`, `
text 1-1: Transfer input files failure ( URL file = a )|
text 2-2: Error from slot1@node1: b
text 3-4: ERROR: Parse error in expression:|RequestMemory = 2 gigs`},

		{"an error about a line, after other words and without its tab", `
Submitting job(s)ERROR: Parse error in expression:
Flavour = long day
I get this error:
	JobStatus = 5`, `
text 1-2: Submitting job(s)ERROR: Parse error in expression:|Flavour = long day
text 3-3: I get this error:
ad 4-4: JobStatus = 5`},

		{"a box, and a table", `
│ ERROR: no such file    │
│ 12.0 │ held │`, `
text 1-1: ERROR: no such file
text 2-2: │ 12.0 │ held │`},

		{"a tool's output through grep -n", `
7:[5]    0  TARGET.HasDocker
9:No successful match recorded.`, `
text 1-1: [5]    0  TARGET.HasDocker
text 2-2: No successful match recorded.`},

		{"a wrapped line in a double-spaced mail", `
01/02/26 03:04:05 condor_read() failed: recv(fd=4) returned -1, reading

from startd

What now?`, `
daemon 1-3 @2026-01-02 03:04:05: condor_read() failed: recv(fd=4) returned -1, reading~from startd
text 5-5: What now?`},

		{"an event as the Python bindings print it", `
[
    EventTypeNumber = 9;
    Cluster = 7;
    Proc = 0;
    Reason = "quota review"
]`, `
event 2-5 #9 job=7.0: Job was aborted.|quota review`},

		{"two ads", `
ClusterId = 4
HoldReason = "why"
ProcId = 1

ClusterId = 5
ProcId = 0`, `
ad 1-1 job=4.1: ClusterId = 4
ad 2-2 job=4.1: HoldReason = "why"
ad 3-3 job=4.1: ProcId = 1
ad 5-5 job=5.0: ClusterId = 5
ad 6-6 job=5.0: ProcId = 0`},

		{"condor_q -json", `
[
{
  "ClusterId": 4,
  "HoldReason": "no \/data",
  "ProcId": 1
}
]`, `
ad 3-3 job=4.1: ClusterId = 4
ad 4-4 job=4.1: HoldReason = "no /data"
ad 5-5 job=4.1: ProcId = 1`},

		{"a table and an error stack", `
ana@ap:~$ condor_q -hold
 ID      OWNER          HELD_SINCE  HOLD_REASON
  61.0   ana   3/4  10:11 first
  61.1   ana   3/4  10:11 second
ERROR: Failed to connect
AUTHENTICATE:1003:Failed`, `
text 1-1: ana@ap:~$ condor_q -hold
text 2-2: ID      OWNER          HELD_SINCE  HOLD_REASON
text 3-3 job=61.0: 61.0   ana   3/4  10:11 first
text 4-4 job=61.1: 61.1   ana   3/4  10:11 second
text 5-6: ERROR: Failed to connect|AUTHENTICATE:1003:Failed`},

		{"JSON and XML events", `
{"EventTypeNumber": 12, "Cluster": 3, "Proc": 1, "EventTime": "2026-01-02T03:04:05", "HoldReason": "a \"b\"\nc", "HoldReasonCode": 3, "HoldReasonSubCode": 0}
<c>
    <a n="EventTypeNumber"><i>5</i></a>
    <a n="Cluster"><i>3</i></a><a n="Proc"><i>2</i></a>
    <a n="TerminatedNormally"><b v="f"/></a>
    <a n="TerminatedBySignal"><i>11</i></a>
</c>
<c>
    <a n="EventTypeNumber"><i>99</i></a>
    <a n="MyType"><s>A &lt;new&gt; one</s></a>`, `
event 1-1 #12 @2026-01-02 03:04:05 job=3.1: Job was held.|a "b"|c|Code 3 Subcode 0
event 2-7 #5 job=3.2: Job terminated.|(0) Abnormal termination (signal 11)
event 8-10 #99: A <new> one|EventTypeNumber = 99|MyType = A <new> one`},

		{"what only a decoder reads", `
<c><a n='EventTypeNumber'><i>9</i></a><a n="Reason"><s>&#x41; &amp;lt; <![CDATA[<s>]]> &lt;192.0.2.1:9618&gt;</s></a></c>
[{"EventTypeNumber":9,"ToE":{"Reason":"inner"},"Reason":"said “no” \u0041"},{"EventTypeNumber":11}]`, `
event 1-1 #9: Job was aborted.|A &lt; <s> <192.0.2.1:9618>
event 2-2 #9: Job was aborted.|said "no" A
event 2-2 #11: Job was unsuspended.`},

		{"an edited JSON event", `
{
  "Cluster": 3,
  [snip]
  "EventTypeNumber": 9,
  "Proc": 0,
  "Reason": "cut he`, `
event 1-6 #9 job=3.0: Job was aborted.|[snip]|"Reason": "cut he`},

		{"condor_q -xml", `
<c>
  <a n="ClusterId"><i>4</i></a><a n="ProcId"><i>1</i></a>
  <a n="Cmd"><s>/bin/a&amp;b</s></a>
  <a n="Requirements"><e>Memory &gt; 5</e></a>
</c>`, `
ad 2-2 job=4.1: ClusterId = 4
ad 2-2 job=4.1: ProcId = 1
ad 3-3 job=4.1: Cmd = "/bin/a&b"
ad 4-4 job=4.1: Requirements = Memory > 5`},

		{"an error stack after a line of 80 characters", `
-- Failed to fetch ads from: <192.0.2.1:0?sock=schedd_800_1a2b> : ap.example.org
CEDAR:6001:Failed to connect`, `
text 1-2: -- Failed to fetch ads from: <192.0.2.1:0?sock=schedd_800_1a2b> : ap.example.org|CEDAR:6001:Failed to connect`},

		{"a wrapped error stack in a double-spaced mail", `
ERROR: Failed to connect to local queue manager

AUTHENTICATE:1003:Failed to authenticate with any method that was offered

by the server

AUTHENTICATE:1004:Failed to authenticate using a method that is named

IDTOKENS

What does that mean?`, `
text 1-9: ERROR: Failed to connect to local queue manager|AUTHENTICATE:1003:Failed to authenticate with any method that was offered~by the server|AUTHENTICATE:1004:Failed to authenticate using a method that is named~IDTOKENS
text 11-11: What does that mean?`},

		{"blank lines that a tool wrote", `
The Requirements expression for job 1.000 reduces to these conditions:

         Slots`, `
text 1-1: The Requirements expression for job 1.000 reduces to these conditions:
text 3-3: Slots`},

		{"events that a chat has run together", "\n```000 (001.000.000) 01/02 03:04 Job submitted ... 012 (001.000.000) 01/02 03:05 Job was held. no\\_such ...```", `
event 1-1 #0 @01-02 03:04:00 job=1.0: Job submitted
event 1-1 #12 @01-02 03:05:00 job=1.0: Job was held. no_such`},

		{"grep over two files", `
ep1/StartLog:12:01/02/26 03:04:05 slot1: one
ep1/StartLog-13-01/02/26 03:04:06 slot1: two
--
ap/ShadowLog:7:01/02/26 03:04:07 (1.0) (5): three`, `
daemon 1-1 @2026-01-02 03:04:05 slot=slot1 label=ep1/StartLog: one
daemon 2-2 @2026-01-02 03:04:06 slot=slot1 label=ep1/StartLog: two
daemon 4-4 @2026-01-02 03:04:07 job=1.0 pid=5 label=ap/ShadowLog: three`},

		{"a list of strings, and a Windows path", `
['Error: communication error\n', 'CEDAR:6001:Failed to connect\n']

Cannot open C:\new\test`, `
text 1-1: ['Error: communication error|CEDAR:6001:Failed to connect
text 3-3: Cannot open C:\new\test`},
	} {
		t.Run(c.name, func(t *testing.T) {
			var got []string
			for _, r := range parseText(t, c.text[1:]) {
				got = append(got, describe(r))
			}
			if want := strings.Split(c.want[1:], "\n"); !slices.Equal(got, want) {
				t.Errorf("got\n%s\nwant%s", strings.Join(got, "\n"), c.want)
			}
		})
	}
}

func TestLongLineIsCutAndCounted(t *testing.T) {
	for _, length := range []int{MaxLine + 1, 40 * MaxLine} {
		records, summary := parseAll(t, strings.NewReader("first\n\n"+strings.Repeat("é", length)+"\n01/02/26 03:04:05 last"))
		if len(records) != 3 || len(records[1].Text) != MaxLine || records[2].Line != 4 || summary != (Summary{Lines: 4, Cut: 1, FirstCut: 3, Dates: Dates{Assumed: true}}) {
			t.Errorf("length %d: %d records, %+v", length, len(records), summary)
		}
	}
}

func TestReadErrorKeepsWhatCameBefore(t *testing.T) {
	failure, count := errors.New("disk on fire"), 0
	_, err := Parse(io.MultiReader(strings.NewReader("01/02/26 03:04:05 one\n"), iotest.ErrReader(failure)), func(*Record) { count++ })
	if !errors.Is(err, failure) || count != 1 {
		t.Errorf("%d records, error %v", count, err)
	}
}

func TestParseAddress(t *testing.T) {
	const full = "<192.0.2.1:9618?addrs=192.0.2.1-9618+[2001-db8--1]-9618&alias=ap.example.org&noUDP&sock=schedd_1_a>"
	for text, want := range map[string]Address{
		"<192.0.2.1:9618> and more":  {Text: "<192.0.2.1:9618>", IP: "192.0.2.1", Port: "9618"},
		"<[2001:db8::1]:9618>":       {Text: "<[2001:db8::1]:9618>", IP: "[2001:db8::1]", Port: "9618"},
		full:                         {Text: full, IP: "192.0.2.1", Port: "9618", Alias: "ap.example.org"},
		"<192.0.2.1:1>#170000#4#...": {Text: "<192.0.2.1:1>#170000#4", IP: "192.0.2.1", Port: "1", Claim: "4"},
		"<unset>":                    {},
		"<192.0.2.1:9618?... @":      {},
	} {
		if got, ok := ParseAddress(text); got != want || ok != (want != Address{}) {
			t.Errorf("%s: got %+v", text, got)
		}
	}
}
