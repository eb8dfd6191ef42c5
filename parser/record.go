// Package parser turns text into records: daemon log lines, job events, ClassAd
// attributes and other text. It undoes what mail and copying do to a log. It
// knows formats, never meanings.
package parser

import (
	"strconv"
	"strings"
)

// Kind says what form a record has.
type Kind uint8

// The kinds of record.
const (
	Text     Kind = iota // a tool's output, a fragment or prose: only its meaning can tell
	Daemon               // a line of a daemon log, with the lines that continue it
	Event                // a job event; XML and JSON events are given in the text form
	Ad                   // one attribute of a ClassAd
	Document             // a statement of a submit description, a DAG file or configuration; Parse gives none
)

// Wrap stands in a record's Text where a line seems to have been wrapped. A
// break that the writer meant is "\n".
const Wrap = '\v'

// MaxLine is the number of bytes of a line that are read. The rest is cut off.
const MaxLine = 64 << 10

// Record is one unit of a log. Its strings share memory with the input buffer,
// so clone those that you keep.
type Record struct {
	Kind          Kind
	Line, EndLine int    // physical lines, from 1
	Header        string // the time and tags, as written
	Text          string // the rest, repaired

	Time  Time
	Job   JobID
	Event int    // the event's number
	Pid   int    // of the writer; 0 when the header has none
	Slot  string // a startd's tag, such as "slot1_2"
	Host  string // from syslog
	Label string // the file name that grep put in front, or syslog's program

	Shadow  bool   // the header has a shadow's tag
	Name    string // of an Ad attribute
	Begins  bool   // it is the first attribute of its ClassAd, whose dates hold for them all
	Command bool   // Text that is a shell prompt with its command

	order dateOrder
}

// Whole is the record as one would quote it: with its header, and unwrapped.
func (r *Record) Whole() string {
	return r.Header + strings.ReplaceAll(r.Text, string(Wrap), " ")
}

// JobID names a job within one schedd. The zero value is no job.
type JobID struct {
	Cluster, Proc int32
	Known         bool
}

// ParseJobID reads "129.10" or "129.010.000". Masked ids are not Known.
func ParseJobID(text string) JobID {
	cluster, rest, _ := strings.Cut(text, ".")
	proc, _, _ := strings.Cut(rest, ".")
	return newJobID(cluster, proc)
}

func newJobID(cluster, proc string) JobID {
	c, okCluster := integer(cluster)
	p, okProc := integer(proc)
	if !okCluster || !okProc {
		return JobID{}
	}
	return JobID{Cluster: int32(c), Proc: int32(p), Known: true}
}

// String writes the id as "129.10", or "" for no job.
func (j JobID) String() string {
	if !j.Known {
		return ""
	}
	return strconv.Itoa(int(j.Cluster)) + "." + strconv.Itoa(int(j.Proc))
}

// integer reads a number that fits an int32. Unlike strconv, it allocates
// nothing when it fails, which it does for every absent part of a header.
func integer(text string) (int, bool) {
	digits, negative := strings.CutPrefix(text, "-")
	if digits == "" || len(digits) > 10 {
		return 0, false
	}
	var n int64
	for i := range len(digits) {
		if !isDigit(digits[i]) {
			return 0, false
		}
		n = n*10 + int64(digits[i]-'0')
	}
	if negative {
		n = -n
	}
	return int(n), n == int64(int32(n))
}

func isDigit(c byte) bool  { return c-'0' <= 9 }
func isUpper(c byte) bool  { return c-'A' < 26 }
func isLower(c byte) bool  { return c-'a' < 26 }
func isLetter(c byte) bool { return isLower(c | 0x20) }
func isWord(c byte) bool   { return isLetter(c) || isDigit(c) || c == '_' }
func isBlank(c byte) bool  { return c == ' ' || c == '\t' }

// skip returns the first offset from i on whose byte fails the test.
func skip(text string, i int, test func(byte) bool) int {
	for i < len(text) && test(text[i]) {
		i++
	}
	return i
}
