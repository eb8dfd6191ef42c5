package classad

import (
	"strconv"
	"strings"
)

// A Kind is the type of a Value.
type Kind uint8

// The kinds of value. All but Unknown are HTCondor's.
const (
	Undefined Kind = iota
	Error
	Unknown
	Bool
	Int
	Real
	String
	List
	Record
)

// A Value is the result of an expression. The zero Value is undefined.
type Value struct {
	Kind    Kind
	integer int64 // of an Int or a Bool
	float   float64
	text    string
	items   []Value
	record  *frame
}

var (
	undefined = Value{Kind: Undefined}
	failed    = Value{Kind: Error}
	unknown   = Value{Kind: Unknown}
)

// BoolValue makes a Bool.
func BoolValue(b bool) Value {
	if b {
		return Value{Kind: Bool, integer: 1}
	}
	return Value{Kind: Bool}
}

// IntValue makes an Int.
func IntValue(n int64) Value { return Value{Kind: Int, integer: n} }

// RealValue makes a Real.
func RealValue(x float64) Value { return Value{Kind: Real, float: x} }

// StringValue makes a String.
func StringValue(s string) Value { return Value{Kind: String, text: s} }

// Number returns an Int, a Real or a Bool as a number.
func (v Value) Number() (x float64, ok bool) {
	if v.Kind == Real {
		return v.float, true
	}
	return float64(v.integer), v.isIntegral()
}

// Truth returns the value as a condition, in which any number but 0 is true.
func (v Value) Truth() (holds, ok bool) {
	x, ok := v.Number()
	return x != 0, ok
}

// Text returns the content of a String.
func (v Value) Text() (s string, ok bool) { return v.text, v.Kind == String }

func (v Value) isIntegral() bool { return v.Kind == Int || v.Kind == Bool }

// String writes the value as HTCondor does.
func (v Value) String() string {
	switch v.Kind {
	case Bool:
		return strconv.FormatBool(v.integer != 0)
	case Int:
		return strconv.FormatInt(v.integer, 10)
	case Real:
		if v.float == 0 {
			return "0.0"
		}
		return strconv.FormatFloat(v.float, 'E', 15, 64)
	case String:
		return strconv.Quote(v.text)
	case List:
		items := make([]string, len(v.items))
		for i, item := range v.items {
			items[i] = item.String()
		}
		return "{ " + strings.Join(items, ",") + " }"
	case Record:
		return v.text
	}
	return [...]string{Undefined: "undefined", Error: "error", Unknown: "unknown"}[v.Kind]
}

// spoiled returns the result of a strict operation if one of its arguments decides it by having no proper value.
func spoiled(args ...Value) (Value, bool) {
	for _, kind := range [...]Kind{Error, Unknown, Undefined} {
		for _, arg := range args {
			if arg.Kind == kind {
				return arg, true
			}
		}
	}
	return Value{}, false
}
