package classad_test

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/condorwhy/condorwhy/parser/classad"
)

func read(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func parse(t testing.TB, text string) *classad.Expr {
	t.Helper()
	e, err := classad.Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return e
}

func ad(t testing.TB, text string) classad.Ad {
	t.Helper()
	ad := classad.Ad{}
	for _, field := range parse(t, text).Args {
		ad.Set(field.Name, field.Args[0])
	}
	return ad
}

// recorded returns expressions with the results that HTCondor 25.7.2 gave for them against expressions.ad.
func recorded(t testing.TB) (rows [][]string) {
	for _, line := range strings.Split(strings.TrimSpace(read(t, "expressions.tsv")), "\n")[1:] {
		rows = append(rows, strings.Split(line, "\t"))
	}
	return rows
}

func TestAgreesWithHTCondor(t *testing.T) {
	env := classad.Env{My: ad(t, read(t, "expressions.ad"))}
	for _, row := range recorded(t) {
		if got := parse(t, row[0]).Eval(env).String(); got != row[1] {
			t.Errorf("%s is %s, want %s", row[0], got, row[1])
		}
	}
}

func TestWhatIsNotAtHandIsUnknown(t *testing.T) {
	env := classad.Env{My: ad(t, `[RequestMemory = 2048; Loop = Loop + 1]`), Partial: true}
	for text, want := range map[string]string{
		`time() > 0`:                           "unknown",
		`isUndefined(userMap("groups", "a"))`:  "unknown",
		`regexp("a(?=b)", "ab")`:               "unknown",
		`TARGET.Memory >= RequestMemory`:       "unknown",
		`HasDocker =?= true`:                   "unknown",
		`HasDocker ?: true`:                    "unknown",
		`HasDocker ? 1 : 2`:                    "unknown",
		`member(1, {2, Cpus})`:                 "unknown",
		`HasDocker || "a" > 1`:                 "unknown",
		`isError(Loop)`:                        "unknown",
		`HasDocker && RequestMemory > 4096`:    "false",
		`HasDocker || MY.RequestMemory < 4096`: "true",
	} {
		if got := parse(t, text).Eval(env).String(); got != want {
			t.Errorf("%s is %s, want %s", text, got, want)
		}
	}
}

func TestEachAdIsTheOthersTarget(t *testing.T) {
	env := classad.Env{My: ad(t, `[Owner = "ana"; Cpus = 1]`), Target: ad(t, `[Cpus = 8; Start = TARGET.Owner == "ana" && Cpus == 8]`)}
	if got := parse(t, `Start && Cpus == 1 && TARGET.Cpus == 8 && MY.Start is undefined`).Eval(env).String(); got != "true" {
		t.Errorf("got %s", got)
	}
}

func TestSyntaxErrorsTellWhere(t *testing.T) {
	for text, want := range map[string]classad.SyntaxError{
		`OpSys = "LINUX"`:         {Offset: 6, Token: "="},
		`(a == 1) && (b = 2)`:     {Offset: 15, Token: "="},
		`Memory > 2GB`:            {Offset: 10, Token: "GB"},
		`(a || b`:                 {Offset: 7},
		`a &&`:                    {Offset: 4},
		`a and b`:                 {Offset: 2, Token: "and"},
		`Site == "north`:          {Offset: 8, Token: `"`},
		`Site == “north”`:         {Offset: 8, Token: "“"},
		`member(a, {1 2}) || foo`: {Offset: 13, Token: "2"},
		``:                        {},
	} {
		_, err := classad.Parse(text)
		if got, ok := errors.AsType[*classad.SyntaxError](err); !ok || *got != want {
			t.Errorf("%s: got %v, want %v", text, err, &want)
		}
	}
}

func TestOldSyntaxKeepsBackslashes(t *testing.T) {
	for text, want := range map[string]string{`"C:\new\"`: `C:\new\`, `"a \"b\" \\"`: `a "b" \\`} {
		e, err := classad.ParseOld(text)
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := e.Value.Text(); got != want {
			t.Errorf("%s is %s, want %s", text, got, want)
		}
	}
}

func TestConjunctsAndAttributes(t *testing.T) {
	e := parse(t, `((target.Memory >= RequestMemory) && ((a) || (b))) && !f(MY.c)`)
	var got []string
	for _, condition := range e.Conjuncts() {
		got = append(got, condition.Text)
	}
	for _, reference := range e.Attributes() {
		got = append(got, reference.Scope+"."+reference.Name)
	}
	want := []string{"target.Memory >= RequestMemory", "(a) || (b)", "!f(MY.c)", "TARGET.Memory", ".RequestMemory", ".a", ".b", "MY.c"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestLimits(t *testing.T) {
	for _, piece := range []string{"(", "{", "f(", "a ? b : ", "!", "a + ", "          "} {
		if _, err := classad.Parse(strings.Repeat(piece, 10000) + "1"); !errors.Is(err, classad.ErrTooLarge) {
			t.Errorf("%q: got %v", piece, err)
		}
	}
	if got := parse(t, strings.Repeat(`(Machine == "a") || `, 1000)+"true").Eval(classad.Env{}).String(); got != "true" {
		t.Errorf("a long list of alternatives is %s", got)
	}
	doubling := `[a0 = "x"`
	for i := range 60 {
		doubling += fmt.Sprintf("; a%d = strcat(a%d, a%[2]d)", i+1, i)
	}
	if got := parse(t, doubling+"].a60").Eval(classad.Env{}); got.Kind != classad.Unknown {
		t.Errorf("endless doubling has kind %d", got.Kind)
	}
}

// An expression's own text is the same expression.
func FuzzParse(f *testing.F) {
	for row := range slices.Chunk(recorded(f), 8) {
		f.Add(row[0][0])
	}
	env := classad.Env{My: ad(f, read(f, "expressions.ad"))}
	f.Fuzz(func(t *testing.T, text string) {
		for _, parse := range []func(string) (*classad.Expr, error){classad.Parse, classad.ParseOld} {
			e, err := parse(text)
			if err != nil {
				continue
			}
			again, err := parse(e.Text)
			if err != nil || again.Eval(env).String() != e.Eval(env).String() {
				t.Errorf("%q and its text %q differ (%v)", text, e.Text, err)
			}
		}
	})
}
