package classad

import "strings"

// Attributes may refer to each other in a circle, or double the work at every step. Past these limits the result is Unknown.
const (
	maxDepth = 500
	maxWork  = 1 << 20 // a step for each node, and for each byte or item of its value
)

// An Env is what an expression's attributes refer to. A name without a scope is sought in My, then in Target.
type Env struct {
	My, Target Ad
	// Partial says that the ads may have more attributes than they show, so that a missing one is Unknown and not undefined.
	Partial bool
}

// Eval evaluates the expression.
func (e *Expr) Eval(env Env) Value {
	my := &frame{ad: env.My}
	my.other = &frame{ad: env.Target, other: my}
	run := evaluation{partial: env.Partial}
	result := run.eval(e, my)
	if run.exhausted {
		return unknown
	}
	return result
}

// A frame is an ad with its surroundings: the ad that it is written in, or the one that it is matched against.
type frame struct {
	ad            Ad
	parent, other *frame
}

type evaluation struct {
	partial     bool
	depth, work int
	exhausted   bool
}

func (run *evaluation) eval(e *Expr, in *frame) Value {
	if run.exhausted = run.exhausted || run.depth > maxDepth || run.work > maxWork; run.exhausted {
		return unknown
	}
	run.depth++
	result := run.apply(e, in)
	run.depth--
	run.work += 1 + len(result.text) + len(result.items)
	return result
}

func (run *evaluation) apply(e *Expr, in *frame) Value {
	switch e.Op {
	case Literal:
		return e.Value
	case Attribute:
		return run.attribute(e, in)
	case Call:
		return run.call(e, in)
	case Choice:
		return run.choose(e.Args, in)
	case MakeList:
		return Value{Kind: List, items: run.each(e.Args, in)}
	case MakeAd:
		ad := Ad{}
		for _, field := range e.Args {
			ad.Set(field.Name, field.Args[0])
		}
		return Value{Kind: Record, text: e.Text, record: &frame{ad: ad, parent: in}}
	case Subscript:
		return run.subscript(run.eval(e.Args[0], in), run.eval(e.Args[1], in))
	case Define:
		return run.eval(e.Args[0], in)
	}
	result := run.eval(e.Args[0], in)
	if len(e.Args) == 1 {
		return applyUnary(e.Op, result)
	}
	for _, arg := range e.Args[1:] {
		switch e.Op {
		case "?:":
			if result.Kind == Undefined {
				result = run.eval(arg, in)
			}
		case "&&", "||":
			result = applyLogical(e.Op == "||", result, func() Value { return run.eval(arg, in) })
		default:
			result = applyBinary(e.Op, result, run.eval(arg, in))
		}
	}
	return result
}

func (run *evaluation) each(args []*Expr, in *frame) []Value {
	values := make([]Value, len(args))
	for i, arg := range args {
		values[i] = run.eval(arg, in)
	}
	return values
}

func (run *evaluation) attribute(e *Expr, in *frame) Value {
	for ; in.parent != nil; in = in.parent {
		if found := in.ad.Get(e.Name); found != nil && e.Scope == "" {
			return run.eval(found, in)
		}
	}
	if found := in.ad.Get(e.Name); found != nil && e.Scope != "TARGET" {
		return run.eval(found, in)
	}
	if found := in.other.ad.Get(e.Name); found != nil && e.Scope != "MY" {
		return run.eval(found, in.other)
	}
	if run.partial || strings.EqualFold(e.Name, "CurrentTime") {
		return unknown
	}
	return undefined
}

func (run *evaluation) choose(args []*Expr, in *frame) Value {
	test := condition(run.eval(args[0], in))
	switch holds, ok := test.Truth(); {
	case !ok:
		return test
	case holds:
		return run.eval(args[1], in)
	}
	return run.eval(args[2], in)
}

func (run *evaluation) subscript(whole, index Value) Value {
	if result, ok := spoiled(whole, index); ok {
		return result
	}
	switch {
	case whole.Kind == List && index.Kind == Int && index.integer >= 0 && index.integer < int64(len(whole.items)):
		return whole.items[index.integer]
	case whole.Kind == Record && index.Kind == String:
		if found := whole.record.ad.Get(index.text); found != nil {
			return run.eval(found, whole.record)
		}
		return undefined
	}
	return failed
}

func (run *evaluation) call(e *Expr, in *frame) Value {
	name := strings.ToLower(e.Name)
	if name == "ifthenelse" {
		if len(e.Args) != 3 {
			return failed
		}
		return run.choose(e.Args, in)
	}
	f, ok := functions()[name]
	switch {
	case !ok && IsFunction(name):
		return unknown
	case !ok || len(e.Args) < f.least || len(e.Args) > f.most:
		return failed
	}
	args := run.each(e.Args, in)
	for _, arg := range args {
		if arg.Kind == Unknown {
			return unknown
		}
	}
	return f.apply(args)
}
