package rules

import (
	"slices"
	"strconv"
	"strings"
)

// Condition holds when any of its chains does.
type Condition []Chain

// Chain holds when all its steps do. In a "when", its first step is the anchor.
type Chain []Step

// Order relates a step to the last one that found something.
type Order uint8

// The orders of a step.
const (
	And   Order = iota
	Then        // at the same time or later
	After       // at the same time or earlier
)

// Reach says where a step looks, seen from the anchor.
type Reach uint8

// The reaches of a step.
const (
	Local  Reach = iota // the same run, daemon log or block of output
	Record              // the same record
	Job                 // any run of the same job
	Log                 // the same log, whatever the job
	Host
	Pool
)

var reaches = []string{"local", "record", "job", "log", "host", "pool"}

// NoWindow is the Within of a step that has none.
const NoWindow = -1

// Step looks for any one of its atoms.
type Step struct {
	Order      Order
	Not, Maybe bool
	Reach      Reach
	Within     int64 // seconds
	Atoms      []Atom
}

// Symptoms stands, in "explains", for every symptom and every finding that names
// no cause.
const Symptoms = "symptoms"

// Atom names a message, or in "explains" also an article, with tests on its fields.
type Atom struct {
	ID      string
	Message *Message
	Article *Article
	Tests   []Test
}

// Test compares a field.
type Test struct {
	Field    string
	Operator string // "" for presence, "!" for absence
	Values   []Operand
	search   func(string) bool
}

// Operand is a literal, or the name of another field.
type Operand struct {
	Text    string
	IsField bool
}

// Values gives a field's value by name, or "" if it has none.
type Values func(name string) string

// Two nodes are one only if they are spelt alike: to DAGMan, a is not A, nor is 0.1 the node 0.10.
const nodeField = "node"

// Holds is false for a field that is absent, whatever the comparison.
func (t *Test) Holds(values Values) bool {
	value := values(t.Field)
	switch {
	case t.Operator == "!" || value == "":
		return (t.Operator == "!") == (value == "")
	case t.Operator == "":
		return true
	case t.search != nil:
		return t.search(value) == (t.Operator == "~")
	}
	holds := func(operand Operand) bool {
		other := operand.Text
		if operand.IsField {
			other = values(other)
		}
		if t.Field == nodeField && operand.IsField && other != "" {
			return satisfies(t.Operator, strings.Compare(value, other))
		}
		return other != "" && satisfies(t.Operator, compare(value, other))
	}
	if t.Operator == "!=" {
		return !slices.ContainsFunc(t.Values, func(operand Operand) bool { return !holds(operand) })
	}
	return slices.ContainsFunc(t.Values, holds)
}

// AllHold says whether every test holds.
func AllHold(tests []Test, values Values) bool {
	for i := range tests {
		if !tests[i].Holds(values) {
			return false
		}
	}
	return true
}

func satisfies(operator string, order int) bool {
	switch {
	case operator == "!=":
		return order != 0
	case order < 0:
		return operator[0] == '<'
	case order > 0:
		return operator[0] == '>'
	}
	return strings.HasSuffix(operator, "=")
}

// compare orders numbers as numbers, versions part by part, and other text as
// text, which is equal whatever its case.
func compare(a, b string) int {
	if a == b {
		return 0
	}
	if strings.Count(a, ".") > 1 || strings.Count(b, ".") > 1 {
		if x, y := versionParts(a), versionParts(b); x != nil && y != nil {
			return slices.Compare(x, y)
		}
	}
	if a[0] <= '9' && b[0] <= '9' {
		x, errX := strconv.ParseFloat(a, 64)
		y, errY := strconv.ParseFloat(b, 64)
		if errX == nil && errY == nil {
			return slices.Compare([]float64{x}, []float64{y})
		}
	}
	if strings.EqualFold(a, b) {
		return 0
	}
	return strings.Compare(a, b)
}

func versionParts(version string) []int {
	var parts []int
	for part := range strings.SplitSeq(version, ".") {
		n, err := strconv.Atoi(part)
		if err != nil {
			return nil
		}
		parts = append(parts, n)
	}
	return parts
}
