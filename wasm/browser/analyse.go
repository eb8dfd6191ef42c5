//go:build js && wasm

package main

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain"
	"github.com/condorwhy/condorwhy/explain/diagnose"
	"github.com/condorwhy/condorwhy/explain/render"
	"github.com/condorwhy/condorwhy/parser/input"
)

// maxMemory leaves room for garbage (GOMEMLIMIT in site/web/worker/main.js) within the 2 GiB
// that WebAssembly can count on.
const maxMemory = 768 << 20

type analyseRequest struct {
	SiteURL, Since, Until string
	Jobs, Users, Hosts    []string
}

func analyse(r analyseRequest, f files) (any, error) {
	result, err := diagnose.Run(base, f.walk, diagnose.Options{
		Options: explain.Options{SiteURL: r.SiteURL, Since: r.Since, Until: r.Until, Jobs: r.Jobs, Users: r.Users, Hosts: r.Hosts, MaxMemory: maxMemory},
	})
	if errors.Is(err, input.ErrTooLarge) {
		return nil, fmt.Errorf("%w. Give the page less of it, or use the command line", err)
	} else if err != nil {
		return nil, err
	}
	return result.Report, nil
}

type annotateRequest struct {
	Lines         []string
	Name, Version string // of the log that they are from
}

// annotate returns a few lines without their secrets, and the records in them.
func annotate(r annotateRequest, _ files) (any, error) {
	records := []explain.Record{}
	analysis, err := explain.New(base, explain.Options{Version: r.Version, OnRecord: func(record explain.Record) {
		record.Text, record.Fields = "", nil // the page shows the lines themselves
		records = append(records, record)
	}})
	if err != nil {
		return nil, err
	}
	if err := analysis.Read(r.Name, strings.NewReader(strings.Join(r.Lines, "\n"))); err != nil {
		return nil, err
	}
	return map[string]any{"lines": scrubLines(r.Lines), "records": records}, nil
}

// scrubLines finds a secret that is wrapped over lines too, unless removing it would renumber them.
func scrubLines(lines []string) []string {
	whole := render.WithoutSecrets(strings.Join(lines, "\n"))
	if clean := strings.Split(whole, "\n"); len(clean) == len(lines) {
		return clean
	}
	for i, line := range lines {
		lines[i] = render.WithoutSecrets(line)
	}
	return lines
}

type selectRequest struct {
	Job      string // a job, or a whole cluster
	Alarming bool
}

// selectLines writes the numbers of the lines that pass a filter, in order, as 32-bit integers.
func selectLines(r selectRequest, f files) (any, error) {
	var lines []uint32
	analysis, err := explain.New(base, explain.Options{MaxMemory: maxMemory, Untraced: true, OnRecord: func(record explain.Record) {
		ofJob := r.Job == "" || record.Job == r.Job || strings.HasPrefix(record.Job, r.Job+".")
		if ofJob && (!r.Alarming || record.Tone == "fault" || record.Tone == "symptom") {
			for line := record.Line; line <= record.EndLine; line++ {
				lines = append(lines, uint32(line))
			}
		}
	}})
	if err != nil {
		return nil, err
	}
	if err := f.each(analysis.Read); err != nil {
		return nil, err
	}
	slices.Sort(lines)
	out := f.output()
	var number [4]byte
	for _, line := range slices.Compact(lines) {
		binary.LittleEndian.PutUint32(number[:], line)
		_, _ = out.Write(number[:]) // Flush returns the error
	}
	return nil, out.Flush()
}
