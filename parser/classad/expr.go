// Package classad parses and evaluates ClassAd expressions, the language of a job's requirements and a pool's policy.
//
// Besides HTCondor's undefined and error, a result can be Unknown: it depends on something that is not at hand here, such as
// the clock or an ad that was not given. An unknown result says nothing for or against an expression.
package classad

import (
	"iter"
	"strings"
)

// An Op is what an expression does. An operator is its own spelling, such as "&&"; "is" and "isnt" become "=?=" and "=!=".
type Op string

// The operations that have no single spelling.
const (
	Literal   Op = "literal"   // Value
	Attribute Op = "attribute" // Name, after Scope if one is written
	Call      Op = "call"      // Name(Args...)
	Choice    Op = "choice"    // Args[0] ? Args[1] : Args[2]
	Subscript Op = "subscript" // Args[0][Args[1]], and Args[0].name
	MakeList  Op = "list"      // {Args...}
	MakeAd    Op = "ad"        // [Args...], each a Define
	Define    Op = "define"    // Name = Args[0]
)

// An Expr is a node of a parsed expression. A unary operator has one argument. A binary one has two or more, and applies from
// the left. Parentheses leave no node.
type Expr struct {
	Op    Op
	Args  []*Expr
	Value Value
	Scope string // "MY", "TARGET" or ""
	Name  string
	Text  string // as written, without the parentheses around it
}

// All yields the expression and everything in it, in the order of the text.
func (e *Expr) All() iter.Seq[*Expr] {
	return func(yield func(*Expr) bool) { e.walk(yield) }
}

func (e *Expr) walk(yield func(*Expr) bool) bool {
	if !yield(e) {
		return false
	}
	for _, arg := range e.Args {
		if !arg.walk(yield) {
			return false
		}
	}
	return true
}

// Attributes returns the references to attributes, in the order of the text.
func (e *Expr) Attributes() []*Expr {
	var references []*Expr
	for node := range e.All() {
		if node.Op == Attribute {
			references = append(references, node)
		}
	}
	return references
}

// Conjuncts returns the conditions that && joins, however they are bracketed. All must hold for the expression to.
func (e *Expr) Conjuncts() []*Expr {
	if e.Op != "&&" {
		return []*Expr{e}
	}
	var conditions []*Expr
	for _, arg := range e.Args {
		conditions = append(conditions, arg.Conjuncts()...)
	}
	return conditions
}

// An Ad holds expressions by the lower case of their names.
type Ad map[string]*Expr

// Set defines an attribute.
func (a Ad) Set(name string, e *Expr) { a[strings.ToLower(name)] = e }

// Get returns an attribute's expression, or nil.
func (a Ad) Get(name string) *Expr { return a[strings.ToLower(name)] }

// Constant returns an expression that always has the given value.
func Constant(v Value) *Expr { return &Expr{Op: Literal, Value: v, Text: v.String()} }
