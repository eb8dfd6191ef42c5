package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/condorwhy/condorwhy/knowledge/catalogue"
	"github.com/condorwhy/condorwhy/scripts/internal/source"
)

const (
	oldestVersion = "8.0"
	labVersion    = "23.9.6" // which the fault lab runs
)

// build makes a catalogue of the last release of each series.
func build(out io.Writer, clone *source.Clone) ([]byte, error) {
	all, err := clone.Releases()
	if err != nil {
		return nil, err
	}
	var releases []string
	for i, tag := range all {
		version, endsSeries := catalogue.Version(tag), i+1 == len(all) || source.Series(all[i+1]) != source.Series(tag)
		if version == labVersion || endsSeries && catalogue.CompareVersions(version, oldestVersion) >= 0 {
			releases = append(releases, tag)
		}
	}
	if len(releases) == 0 {
		return nil, fmt.Errorf("%s has no release's tag; git fetch --tags gets them", clone.Path)
	}
	table := placeTable{releases: len(releases), index: map[identity][]int{}}
	for release, tag := range releases {
		messages, err := clone.Messages(tag)
		if err != nil {
			return nil, err
		}
		for _, message := range messages {
			table.add(message, release)
		}
		fmt.Fprintf(out, "%-10s %6d places\n", tag, len(messages))
	}
	slices.SortStableFunc(table.places, func(a, b catalogue.Entry) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Program, b.Program), cmp.Compare(a.Function, b.Function))
	})
	file := catalogue.Encode(releases, table.places)
	fmt.Fprintf(out, "%-10s %6d places, %d bytes\n", "in all", len(table.places), len(file))
	return file, nil
}

// identity is what makes a place the same one in two releases.
type identity struct {
	wording, file, program, function string
	prints, exits                    bool
}

type placeTable struct {
	releases int
	places   []catalogue.Entry
	index    map[identity][]int // a function may print the same words more than once
}

func (t *placeTable) add(m source.Message, release int) {
	key := identity{m.Wording.Key(), m.File, m.Program, m.Function.Name, m.Prints, m.Exits}
	for _, at := range t.index[key] {
		if lines := t.places[at].Lines; lines[release] == 0 {
			lines[release] = int32(m.Line)
			return
		}
	}
	place := catalogue.Entry{Wording: m.Wording, Place: catalogue.Place{
		File: m.File, Program: m.Program, Function: m.Function.Name,
		Prints: m.Prints, Exits: m.Exits, Lines: make([]int32, t.releases),
	}}
	place.Lines[release] = int32(m.Line)
	t.index[key], t.places = append(t.index[key], len(t.places)), append(t.places, place)
}
