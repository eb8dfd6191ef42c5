package api

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"github.com/condorwhy/condorwhy/knowledge"
	"github.com/condorwhy/condorwhy/knowledge/markdown"
)

const held = `012 (004.000.000) 2026-03-04 10:11:12 Job was held.
	Error from slot1_1@node7.example.edu: Job has gone over cgroup memory limit of 128 megabytes.
	Code 34 Subcode 0
...
`

func never() bool { return false }

func TestAnswers(t *testing.T) {
	handler := Handler(sync.OnceValues(func() (*knowledge.Base, error) { return markdown.Load() }), never)
	text := func(s string) io.Reader { return strings.NewReader(s) }
	other := strings.NewReplacer("004.", "005.", "node7", "node8").Replace(held)
	for _, c := range []struct {
		request string
		body    io.Reader
		status  int
		want    string
	}{
		{"POST /api/explain", text(held), 200, "http://example.com/e/"},
		{"POST /api/explain?format=json", text(held), 200, `"status": "problem"`},
		{"POST /api/explain?format=mail", text(held), 200, "slot1_1@host1.example.org"},
		{"POST /api/explain?format=mail&redact=false", text(held), 200, "slot1_1@node7.example.edu"},
		{"POST /api/explain?redact", text(held), 200, "slot1_1@host1.example.org"},
		{"POST /api/explain?job=5", text(held + strings.ReplaceAll(held, "004.", "005.")), 200, "5.0"},
		{"POST /api/explain?host=node8&user=", text(held + other), 200, "Job 5.0"},
		{"POST /api/explain?host=node9", text(held + other), 422, "None of the chosen machines"},
		{"POST /api/explain?user=bob", text(held), 422, "None of the chosen jobs"},
		{"POST /api/explain?who=admin&format=json", text(held), 200, `"findings": []`},
		{"POST /api/explain?who=me", text(held), 400, "admin or user"},
		{"POST /api/explain?format=json", text("Hello, list."), 422, `"status": "no-logs"`},
		{"POST /api/explain?format=%1bpdf", text(held), 400, `unknown format "\x1bpdf"`},
		{"POST /api/explain?redact=maybe", text(held), 400, "true or false"},
		{"POST /api/explain?since=never", text(held), 400, "never"},
		{"POST /api/explain?colour=1", text(held), 400, `unknown parameter "colour"`},
		{"POST /api/explain", iotest.ErrReader(errors.New("reset")), 400, "did not arrive whole"},
		{"POST /api/explain", io.MultiReader(text(strings.Repeat("x", maxBody+1))), 413, "over 10 MB"},
		{"GET /api/explain", nil, 405, "POST the log"},
		{"POST /api/other", text(held), 404, "one route"},
	} {
		method, target, _ := strings.Cut(c.request, " ")
		response := httptest.NewRecorder()
		handler.ServeHTTP(response, httptest.NewRequest(method, target, c.body))
		if response.Code != c.status || !strings.Contains(response.Body.String(), c.want) {
			t.Errorf("%s: got %d, want %d and %q in\n%s", c.request, response.Code, c.status, c.want, response.Body)
		}
		if allowed := response.Header().Get("Allow"); (c.status == http.StatusMethodNotAllowed) != (allowed == "POST") {
			t.Errorf("%s: Allow is %q", c.request, allowed)
		}
	}
}

func TestFullMemoryIsARefusalWheneverItIsNoticed(t *testing.T) {
	rules := sync.OnceValues(func() (*knowledge.Base, error) { return markdown.Load() })
	for _, format := range []string{"text", "mail"} {
		for room, noticed := 0, true; noticed; room++ {
			asked, response := 0, httptest.NewRecorder()
			isFull := func() bool { asked++; return asked > room }
			Handler(rules, isFull).ServeHTTP(response, httptest.NewRequest(http.MethodPost, route+"?format="+format, strings.NewReader(held)))
			if noticed = asked > room; noticed != (response.Code == http.StatusRequestEntityTooLarge) || asked == 0 {
				t.Fatalf("%s, full after %d of %d looks: got %d", format, room, asked, response.Code)
			}
		}
	}
}

func TestARefusedBodyIsReadUpToALimit(t *testing.T) {
	for size, wantUnread := range map[int]int{maxBody + 1: 0, maxDiscarded + 7: 7} {
		body := strings.NewReader(strings.Repeat("x", size))
		response := httptest.NewRecorder()
		Handler(nil, never).ServeHTTP(response, httptest.NewRequest(http.MethodPost, route, body))
		if response.Code != http.StatusRequestEntityTooLarge || body.Len() != wantUnread {
			t.Errorf("%d bytes: got status %d with %d unread, want 413 with %d", size, response.Code, body.Len(), wantUnread)
		}
	}
}
