package share

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/condorwhy/condorwhy/explain"
)

// published stands for the links in list archives. Never change it, or stored.
const published = "share=1.eNp0kU9v3CAQxb_K6J1aiUXgtaqKY4-VeustyQHbk8Ur_lhA4kRRvnsFbqQcNgfQaB7vAb95g4VB4JDy68mvYa0nfpmZF14gUGHw1zFd00Q7x0rpmTOttdDhoO6AQIHBltPkOUBghsHMudo1QuAZBr_TRKNUFHsyhZSZqrOxZ-nhJ_35RenxI9XGhXZbqNS0bbxICFxh7jBKBYFR6r4PeBCIMGeBfKi6dbaj7qprtUulaskvNmyeZcqXpuwweCqcIfAIg0ENP07qfFIjaWW0NnqAgL-pjBBgmLu37rymSfp0OU6fdZfOx5Mw26fC_zEqPdA3pUaplGrrO924kxqn9nPHfpH38b62hrOFLinyQf8z-cas0Qt8sdNr5dJQhU9Dy2xnxwtVxx_G6mzt2ItPlaz3ae-2_UsMjfH7w_u_AAAA___8kJ0pz"

func stored() explain.Finding {
	return explain.Finding{
		Article: "memory-limit-exceeded", Title: "The job went over its memory limit",
		Severity: "problem", Confidence: "certain", Who: "user",
		Verdict: "Job 4.0 needed more than its 128 MB of memory and was stopped.",
		Jobs:    []string{"4.0", "4.1", "4.2"}, JobCount: 3, RecoveredJobs: []string{"4.1"}, RecoveredCount: 1, ProbableJobs: []string{"4.2"},
		Hosts: []string{"host1.example.org"}, HostCount: 1, First: "2026-03-04 10:11:12", Last: "2026-03-04 10:11:14",
		Evidence: []explain.Evidence{{
			File: "job.log", Line: 31, EndLine: 33, Role: "cause", Time: "2026-03-04 10:11:12", Count: 3,
			Text:    "012 (004.000.000) 2026-03-04 10:11:12 Job was held.\n\tJob has gone over memory limit of 128 megabytes.",
			Meaning: "The job reached the memory that its slot allows.",
		}},
		Owners: []string{}, Episodes: []explain.Episode{}, Variants: []explain.Variant{},
		Fix: []explain.Step{}, Next: []explain.Request{},
	}
}

func noise(seed uint64, length int) string {
	text := make([]byte, length)
	_, _ = rand.NewChaCha8([32]byte{byte(seed)}).Read(text)
	return base64.StdEncoding.EncodeToString(text)[:length]
}

func pack(data []byte) string {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, _ = w.Write(data)
	_ = w.Close()
	return "share=1." + base64.RawURLEncoding.EncodeToString(packed.Bytes()) + "z"
}

func TestAPublishedLinkOpensForEver(t *testing.T) {
	for _, fragment := range []string{published, "#" + published + ").", published[:70] + "%20" + published[70:]} {
		if got, err := Decode(fragment); err != nil || !reflect.DeepEqual(got, Shared{Finding: stored()}) {
			t.Errorf("got %+v, %v", got, err)
		}
	}
}

func TestALinkOpensHoweverItWasWrappedOrQuoted(t *testing.T) {
	links := []string{strings.Replace(published, "=", "%3D", 1)}
	for _, after := range []string{`"`, "%22", "'", "%27).", "%E2%80%9D", "\u00bb", "%60", "**", "_", "!?", "/", "%"} {
		links = append(links, published+after)
	}
	for _, lineEnd := range []string{"%0D%0A", "%0a", "\r\n> > ", "%0A%3E%20", "%09", "%C2%A0", "%E2%80%8B", "\\\n"} {
		links = append(links, published[:3]+lineEnd+published[3:70]+lineEnd+published[70:])
	}
	for _, link := range append(links, published[:70]+"=%0D%0A"+published[70:]) {
		if shared, err := Decode(link); err != nil || shared.Finding.Verdict != stored().Verdict {
			t.Errorf("%q: got %q, %v", link, shared.Finding.Verdict, err)
		}
	}
}

func TestALinkCarriesNoCommandOrAddress(t *testing.T) {
	finding := stored()
	finding.URL = "https://why.example.org/e/memory-limit-exceeded/"
	finding.Fix = []explain.Step{{Do: "Release it.", Command: "condor_release 4.0"}}
	finding.Next = []explain.Request{{Log: "StarterLog", Command: "tail StarterLog"}}
	finding.Evidence[0].File = "/srv/project/job.log"
	fragment, err := Encode(finding)
	if err != nil {
		t.Fatal(err)
	}
	if plain, _ := Encode(stored()); fragment != plain {
		t.Error("the fragment depends on a command, an address or a folder")
	}
	if got, err := Decode(fragment); err != nil || !reflect.DeepEqual(got.Finding, stored()) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestEvidenceIsShedUntilTheWholeLinkFits(t *testing.T) {
	finding := stored()
	site := "https://why.example.org/" + strings.Repeat("deep/", 60)
	finding.URL = site + "e/memory-limit-exceeded/"
	for i := range 60 {
		role := []string{"harmless", "cause", "context", "consequence"}[min(i, 2+i%2)]
		finding.Evidence = append(finding.Evidence, explain.Evidence{Role: role, Text: noise(uint64(i), 200)})
	}
	fragment, err := Encode(finding)
	if length := len(site + "index.html#" + fragment); err != nil || length >= 2000 {
		t.Fatalf("%d characters, %v", length, err)
	}
	got, _ := Decode(fragment)
	kept := got.Finding.Evidence
	if len(kept) < 2 || kept[0] != finding.Evidence[0] || kept[1] != finding.Evidence[2] || len(kept)+got.Omitted != 61 {
		t.Errorf("the causes are not kept first, or the count is wrong: %+v", got)
	}
}

func TestOneHugeRecordIsCut(t *testing.T) {
	finding := stored()
	finding.Evidence[0].Text += noise(1, 60_000)
	fragment, _ := Encode(finding)
	got, err := Decode(fragment)
	if err != nil {
		t.Fatal(err)
	}
	if text := got.Finding.Evidence[0].Text; !strings.HasPrefix(text, stored().Evidence[0].Text) || !strings.HasSuffix(text, " [cut]") {
		t.Errorf("got %q", text)
	}
}

func TestAFindingThatCannotFitIsRefused(t *testing.T) {
	finding := stored()
	finding.Hosts = []string{noise(1, 3000)}
	if _, err := Encode(finding); !errors.Is(err, errNoRoom) {
		t.Errorf("got %v", err)
	}
}

func TestABadFragmentGetsItsOwnMessage(t *testing.T) {
	wrongArticle := store(stored())
	wrongArticle.Article = "../elsewhere"
	data, _ := json.Marshal(wrongArticle)
	cases := map[string]error{
		"":                                       errNotShared,
		"#what-to-do":                            errNotShared,
		"share=2.anything":                       errNewer,
		"share=1." + noise(1, 5000):              errOversized,
		pack(make([]byte, 1<<20)):                errOversized,
		pack([]byte("not JSON")):                 errCut,
		pack(data):                               errCut,
		published[:90] + "AAAA" + published[94:]: errCut,
	}
	for cut := 1; cut < len(published); cut++ {
		cases[published[:cut]] = errCut
	}
	for fragment, want := range cases {
		if _, err := Decode(fragment); !errors.Is(err, want) {
			t.Errorf("%.40q: got %v, want %v", fragment, err, want)
		}
	}
}
