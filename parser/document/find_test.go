package document

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func find(t testing.TB, file, text string) (found []*Document, rest string) {
	t.Helper()
	found, reader := Find(file, strings.NewReader(text))
	left, err := io.ReadAll(reader)
	if err != nil {
		t.Fatal(err)
	}
	return found, string(left)
}

func outline(found []*Document) string {
	var parts []string
	for _, d := range found {
		parts = append(parts, fmt.Sprintf("%s %q %d-%d", d.Kind.Language(), d.Name, d.Lines[0].Number, d.Lines[len(d.Lines)-1].End))
	}
	return strings.Join(parts, "; ")
}

func TestFind(t *testing.T) {
	for _, c := range []struct{ name, file, text, want string }{
		{"a file", "a.sub", "# first\nexecutable = a\nwhat is this\nqueue\n", `submit "a.sub" 1-4`},
		{"a DAG of one line", "a.dag", "SPLICE s inner.dag", `dag "a.dag" 1-1`},
		{"a site's macros", "etc/config.d/99-local", "Room = 12\n", `config "etc/config.d/99-local" 1-1`},
		{"the same, out of their folder", "50-room.conf", "# ours\nRoom = 12\n", `config "50-room.conf" 1-2`},
		{"a page about them", "condor_config.html", "<pre>\n\nCONDOR_HOST = cm\nUID_DOMAIN = a\n", `config "" 3-4`},
		{"a paste", "", "executable = a\nqueue\n", `submit "" 1-2`},
		{"a quoted mail", "m", "Hello,\n\n> This is a.sub:\n>\n> executable = a\n>\n> queue\n> Thanks!\n", `submit "a.sub" 5-7`},
		{"a fenced block", "m", "$ cat w.dag\n```\nJOB a a.sub\nRETRY a 2\n```\n", `dag "w.dag" 3-4`},
		{"two languages", "m", "Hi\n\nexecutable = a\nqueue\n\nJOB a a.sub\nJOB b a.sub\n\nCONDOR_HOST = cm\n", `submit "" 3-4; dag "" 6-7; config "" 9-9`},
		{"a log after it", "a.sub", "executable = a\nqueue\n03/04/26 10:11:12 Hello\n", `submit "" 1-2`},
		{"a job's ClassAd", "ad", "ClusterId = 4\nArguments = \"\"\ntransfer_input_files = 1\n", ""},
		{"a machine's ClassAd", "ad", "Start = true\nRank = 0.0\nMaxJobRetirementTime = 0\n", ""},
		{"a wrapped log line", "m", "03/04/26 10:11:12 Failed to determine my IP address using\nNETWORK_INTERFACE=10.0.0.1\n", ""},
		{"an expression in an error", "m", "ERROR: Parse error in expression:\n\tRequirements = (a = 1)\n", ""},
		{"a script", "run", "#!/bin/sh\nexecutable=a\noutput=b\n", ""},
		{"a program's output", "job.out", "CONDOR_HOST=cm\n", ""},
		{"a program's settings", "train.txt", "max_retries = 3\ninput = \"a\"\n", ""},
		{"another program's file", "web.conf", "user = www\nworkers = 4\n", ""},
		{"prose", "m", "Job 12.0 failed.\nqueue\nParent process died, child exited.\n", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			found, rest := find(t, c.file, c.text)
			if got := outline(found); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
			if c.want == "" && rest != c.text {
				t.Errorf("the text was changed to %q", rest)
			}
		})
	}
}

func TestTheRestKeepsItsLineNumbers(t *testing.T) {
	if _, rest := find(t, "m", "Hello\n\nexecutable = a\nqueue\n\nBye"); rest != "Hello\n\n\n\n\nBye" {
		t.Errorf("got %q", rest)
	}
}

func TestAMailsWrapIsUndone(t *testing.T) {
	found, _ := find(t, "m", `> executable = a.sh
> periodic_hold = JobStatus == 2 &amp;&amp; time() - EnteredCurrentStatus >
> MY.MaxRuntime
> transfer_output_remaps = "table.csv = results/first/table.csv;
> plot.png = results/plot.png"
> # The assembler peaks at about 12 GB on the test sample, and so we ask
> for more.
> queue
`)
	s := ReadSubmit(found[0], nil)
	if got := s.Macros.Get("periodic_hold").Written; len(found) != 1 || len(s.Flaws) > 0 || len(s.Settings) != 3 || s.Queues != 1 ||
		got != "JobStatus == 2 && time() - EnteredCurrentStatus > MY.MaxRuntime" {
		t.Errorf("got %s, %d settings, flaws %v, and %q", outline(found), len(s.Settings), s.Flaws, got)
	}
}

func TestLimitOnSize(t *testing.T) {
	const node = "JOB a a.sub\n"
	if found, rest := find(t, "a.dag", strings.Repeat(node, MaxSize/len(node)+2)); len(found) != 1 || !found[0].TooLarge || rest != "" {
		t.Errorf("a file past the limit gave %d documents and %d more bytes", len(found), len(rest))
	}
	log := strings.Repeat("03/04/26 10:11:12 Hello\n", MaxSize/10)
	if found, rest := find(t, "m", "executable = a\nqueue\n"+log); len(found) != 1 || found[0].TooLarge || rest != "\n\n"+log {
		t.Errorf("a description before a long log gave %d documents and %d of %d bytes", len(found), len(rest), len(log))
	}
}

func TestAReadersErrorIsPassedOn(t *testing.T) {
	broken := errors.New("broken")
	_, reader := Find("m", io.MultiReader(strings.NewReader("one\ntw"), iotest.ErrReader(broken)))
	if rest, err := io.ReadAll(reader); string(rest) != "one\ntw" || !errors.Is(err, broken) {
		t.Errorf("got %q and %v", rest, err)
	}
}
