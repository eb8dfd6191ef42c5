package alias

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/redact/wrapped"
)

// hostPlaces are the words around a machine's name, "_", in what MPI, PyTorch, Slurm and ssh print.
var hostPlaces = indexPlaces(
	"Local host: _", "Remote host: _", "Peer host: _", "on node _ exited", "RUNNING AT _", "processor _ rank", "host : _",
	"ON _ CANCELLED", "srun: error: _ task", "srun: error: _ tasks", "Permanently added _", "to host _ port",
)

func indexPlaces(places ...string) map[string][][]string {
	byFirstWord := map[string][][]string{}
	for _, place := range places {
		words := strings.Fields(place)
		byFirstWord[words[0]] = append(byFirstWord[words[0]], words)
	}
	return byFirstWord
}

// programLine finds the machines that a job's own programs name.
func (f *finder) programLine(cells []cell) {
	for i, c := range cells {
		rest := cells[i:]
		if isUname(rest) {
			f.machine(rest[1])
		} else if name, isTag := taggedHost(rest); isTag {
			f.machine(name)
		}
		for _, place := range hostPlaces[c.text] {
			if slices.EqualFunc(place, rest[:min(len(rest), len(place))], func(word string, c cell) bool { return word == "_" || word == c.text }) {
				f.machine(rest[slices.Index(place, "_")])
			}
		}
	}
}

func (f *finder) machine(c cell) {
	name := bare(c.text)
	if name != "" && isLetter(rune(name[0])) && wrapped.Skip(name, 0, isNameByte) == len(name) && !f.isCommon(name) {
		start := c.start + strings.Index(c.text, name)
		f.found(Host, start, start+len(name))
	}
}

// isUname knows "Linux NAME 5.14.0 #1" and "Darwin NAME 23.1.0 Darwin".
func isUname(cells []cell) bool {
	return len(cells) > 3 && (cells[0].text == "Linux" || cells[0].text == "Darwin" || cells[0].text == "FreeBSD") &&
		isDigit(cells[2].text[0]) && (cells[3].text[0] == '#' || cells[3].text == cells[0].text)
}

// taggedHost reads the start of a line of Open MPI or UCX, [NAME:PID] or [NAME][[JOB, and of NCCL, NAME:PID:THREAD.
func taggedHost(cells []cell) (name cell, isTag bool) {
	const shortestPid = 4 // digits, which few line numbers have
	c := cells[0]
	word, isBracketed := strings.CutPrefix(c.text, "[")
	if !isBracketed && (len(cells) < 3 || !slices.ContainsFunc(cells[2:min(len(cells), 4)], func(c cell) bool { return c.text == "NCCL" })) {
		return cell{}, false
	}
	end := wrapped.Skip(word, 0, isNameByte)
	pid, hasColon := strings.CutPrefix(word[end:], ":")
	digits := wrapped.Skip(pid, 0, isDigit)
	isTag = hasColon && (digits >= shortestPid || digits > 0 && !isBracketed) || strings.HasPrefix(word[end:], "][[")
	start := c.end - len(word)
	return cell{word[:end], start, start + end}, isTag && isHostWord(word[:end])
}
