// Package rules holds the compiled knowledge base: articles, their messages and
// conditions, and the code tables. It serves condorwhy's own packages, and is no
// part of the promised interface.
package rules

import (
	"github.com/condorwhy/condorwhy/knowledge/internal/pattern"
	"github.com/condorwhy/condorwhy/knowledge/schema"
)

// Article is a written article with its compiled parts.
type Article struct {
	*schema.Article
	Messages  []*Message
	Abilities []*Ability
	Rule      Rule
}

// Message is a written message with its compiled patterns.
type Message struct {
	schema.Message
	Article  *Article
	Number   int // its place among all messages
	Loudness Loudness
	Patterns []*pattern.Pattern
	Kept     bool // a rule may ask about it, so it becomes a fact

	where       []Test
	Opener      uint32 // a bit of its own, if it opens a run
	Measures    bool   // it captures one of the Figures
	Transitions []Transition
	Proofs      []*Proof
}

// Loudness is a message's tone as an order.
type Loudness uint8

// The tones of a message.
const (
	Routine Loudness = iota
	Harmless
	Symptom
	Fault
)

// Tones names each Loudness.
var Tones = []string{"routine", "harmless", "symptom", "fault"}

// Depth is an article's level as an order: how much of the why it tells.
type Depth uint8

// The levels of an article.
const (
	Lookup       Depth = iota // explains a code; shown when nothing else is found
	Outcome                   // what became of the job
	SymptomLevel              // what broke, but not why
	Cause
)

var levels = []string{"lookup", "outcome", "symptom", "cause"}

// What a message may declare about a run.
const (
	Queues = "queues"
	Opens  = "opens"
	Within = "within"
	Closes = "closes"

	Success = "success"
	Failure = "failure"
	Status  = "status"  // success if its status field is 0
	Follows = "follows" // the rest of the record gives it

	NextLine     = "next-line"
	PreviousLine = "previous-line"
	Block        = "block"
)

// Rule is the compiled part of an article that can fire.
type Rule struct {
	Depth      Depth
	When       Condition
	Cases      [][]Test // the "if" of each case
	Breaks     []Break  // the first whose tests hold
	Recovered  Condition
	Explains   []Step
	Harmless   []Step
	Supersedes []*Article
}
