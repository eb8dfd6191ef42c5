package classad

import (
	"cmp"
	"errors"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
)

// onStrings makes a strict function that takes any scalar as the text that it is written with.
func onStrings(apply func([]string) Value) func([]Value) Value {
	return strict(func(args []Value) Value {
		texts := make([]string, len(args))
		for i, arg := range args {
			switch arg.Kind {
			case String:
				texts[i] = arg.text
			case List, Record:
				return unknown // HTCondor writes out their expressions, unevaluated
			default:
				texts[i] = arg.String()
			}
		}
		return apply(texts)
	})
}

// strcat stops at the first argument without a proper value.
func strcat(args []Value) Value {
	for _, arg := range args {
		if result, ok := spoiled(arg); ok {
			return result
		}
	}
	return onStrings(func(s []string) Value { return StringValue(strings.Join(s, "")) })(args)
}

func allAre(kind Kind, args []Value) bool {
	return !slices.ContainsFunc(args, func(v Value) bool { return v.Kind != kind })
}

// substr counts a negative offset or length from the end.
func substr(args []Value) Value {
	if args[0].Kind != String || !allAre(Int, args[1:]) {
		return failed
	}
	position := func(n int64, text string) int64 {
		if n < 0 {
			n += int64(len(text))
		}
		return max(0, min(n, int64(len(text))))
	}
	text := args[0].text[position(args[1].integer, args[0].text):]
	if len(args) == 3 {
		text = text[:position(args[2].integer, text)]
	}
	return StringValue(text)
}

// A match costs the pattern's length times the text's.
const maxMatchWork = 1 << 20

// matches is Unknown for a pattern that PCRE may accept and Go's package does not, such as one that looks ahead.
func matches(args []Value) Value {
	if result, ok := spoiled(args...); ok {
		return result
	}
	if !allAre(String, args) {
		return failed
	}
	pattern, target := args[0].text, args[1].text
	if len(pattern)*len(target) > maxMatchWork {
		return unknown
	}
	if len(args) == 3 && args[2].text != "" {
		pattern = "(?" + strings.ToLower(args[2].text) + ")" + pattern
	}
	compiled, err := regexp.Compile(pattern)
	if err == nil {
		return BoolValue(compiled.MatchString(target))
	}
	if bad, ok := errors.AsType[*syntax.Error](err); ok &&
		slices.Contains([]syntax.ErrorCode{syntax.ErrMissingParen, syntax.ErrUnexpectedParen, syntax.ErrMissingBracket}, bad.Code) {
		return failed
	}
	return unknown
}

// items splits a string list, which is the first argument, at the characters of the second or else at commas and spaces.
func items(args []Value) []string {
	separators := ", \t"
	if len(args) > 1 {
		separators = cmp.Or(args[1].text, separators)
	}
	return strings.FieldsFunc(args[0].text, func(r rune) bool { return strings.ContainsRune(separators, r) })
}

func split(args []Value) Value {
	if !allAre(String, args) {
		return failed
	}
	list := Value{Kind: List}
	for _, item := range items(args) {
		list.items = append(list.items, StringValue(item))
	}
	return list
}

func listMember(equal func(a, b string) bool) func([]Value) Value {
	return func(args []Value) Value {
		switch {
		case slices.ContainsFunc(args, func(v Value) bool { return v.Kind != String && v.Kind != Undefined }):
			return failed
		case allAre(Undefined, args[:2]):
			return undefined
		}
		return BoolValue(slices.ContainsFunc(items(args[1:]), func(item string) bool { return equal(args[0].text, strings.TrimSpace(item)) }))
	}
}
