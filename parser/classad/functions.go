package classad

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A function takes from least to most arguments, none of them Unknown.
type function struct {
	least, most int
	apply       func(args []Value) Value
}

const many = math.MaxInt

var functions = sync.OnceValue(func() map[string]function {
	return map[string]function{
		"isundefined": isKind(Undefined), "iserror": isKind(Error), "isboolean": isKind(Bool), "isinteger": isKind(Int),
		"isreal": isKind(Real), "isstring": isKind(String), "islist": isKind(List), "isclassad": isKind(Record),

		"int":      {1, 1, strict(rounded(math.Trunc))},
		"floor":    {1, 1, rounded(math.Floor)},
		"ceil":     {1, 1, rounded(math.Ceil)},
		"ceiling":  {1, 1, rounded(math.Ceil)},
		"round":    {1, 1, rounded(math.RoundToEven)},
		"real":     {1, 1, strict(func(args []Value) Value { return toReal(args[0]) })},
		"quantize": {2, 2, quantize},
		"min":      {1, 1, strict(extreme("<"))},
		"max":      {1, 1, strict(extreme(">"))},
		"size":     {1, 1, strict(size)},
		"member":   {2, 2, strict(member)},

		"string":            {1, 1, onStrings(func(s []string) Value { return StringValue(s[0]) })},
		"strcat":            {0, many, strcat},
		"tolower":           {1, 1, onStrings(func(s []string) Value { return StringValue(strings.ToLower(s[0])) })},
		"toupper":           {1, 1, onStrings(func(s []string) Value { return StringValue(strings.ToUpper(s[0])) })},
		"strcmp":            {2, 2, onStrings(func(s []string) Value { return IntValue(int64(strings.Compare(s[0], s[1]))) })},
		"substr":            {2, 3, strict(substr)},
		"regexp":            {2, 3, matches},
		"split":             {1, 2, split},
		"stringlistmember":  {2, 3, listMember(func(a, b string) bool { return a == b })},
		"stringlistimember": {2, 3, listMember(strings.EqualFold)},
	}
})

// HTCondor's other functions, as of 25.13. A call of one is Unknown.
const lacking = ` abstime allcompare anycompare argstolist avg bool countmatches currenttime daytime debug envv1tov2 eval
 evalineachcontext formattime getdayofmonth getdayofweek getdayofyear getdays gethours getminutes getmonth getseconds getyear
 identicalmember interval isabstime isreltime join listtoargs log mergeenvironment pow random regexpmember regexps reltime
 replace replaceall splitslotname splittime splitusername stricmp stringlist_regexpmember stringlistavg stringlistisubsetmatch
 stringlistmax stringlistmin stringlistsintersect stringlistsize stringlistsubsetmatch stringlistsum sum time timezoneoffset
 unparse unresolved userhome usermap version_in_range versioncmp versioneq versionge versiongt versionle versionlt`

// IsFunction reports whether HTCondor has a function of this name. A call of any other is an error.
func IsFunction(name string) bool {
	name = strings.ToLower(name)
	_, ok := functions()[name]
	return ok || name == "ifthenelse" || slices.Contains(strings.Fields(lacking), name)
}

// strict gives up on an argument without a proper value. Unlike an operator, it puts undefined before error.
func strict(apply func([]Value) Value) func([]Value) Value {
	return func(args []Value) Value {
		if slices.ContainsFunc(args, func(v Value) bool { return v.Kind == Undefined }) {
			return undefined
		}
		if result, ok := spoiled(args...); ok {
			return result
		}
		return apply(args)
	}
}

func isKind(kind Kind) function {
	return function{1, 1, func(args []Value) Value { return BoolValue(args[0].Kind == kind) }}
}

func toReal(v Value) Value {
	if x, ok := v.Number(); ok {
		return RealValue(x)
	}
	text := strings.TrimSpace(v.text)
	if v.Kind != String || !strings.ContainsAny(text, "0123456789") {
		return failed
	}
	if x, err := strconv.ParseFloat(text, 64); err == nil {
		return RealValue(x)
	}
	return unknown // HTCondor reads the number that the text begins with, and in some releases a unit
}

func rounded(round func(float64) float64) func([]Value) Value {
	return func(args []Value) Value {
		if args[0].Kind == Int {
			return args[0]
		}
		v := toReal(args[0])
		switch {
		case v.Kind != Real:
			return v
		case math.Abs(v.float) >= math.MaxInt64:
			return unknown
		}
		return IntValue(int64(round(v.float)))
	}
}

// quantize rounds up to the first of a list of steps that is large enough, or else to a multiple of the last.
func quantize(args []Value) Value {
	amount, steps := args[0], args[1:]
	if args[1].Kind == List {
		steps = args[1].items
	}
	x, ok := amount.Number()
	if amount.Kind == String {
		return unknown // HTCondor converts it
	} else if !ok {
		return failed
	}
	for i, step := range steps {
		y, ok := step.Number()
		switch {
		case step.Kind == Unknown || step.Kind == String:
			return unknown
		case !ok:
			return failed
		case args[1].Kind == List && y >= x:
			return step
		case i < len(steps)-1 || y == 0:
			continue
		case amount.Kind == Int && step.Kind == Int:
			return IntValue(int64(math.Ceil(x/y)) * step.integer)
		}
		return RealValue(math.Ceil(x/y) * y)
	}
	return amount
}

func extreme(beats Op) func([]Value) Value {
	return func(args []Value) Value {
		if args[0].Kind != List {
			return failed
		}
		best, anyReal := undefined, false
		for _, item := range args[0].items {
			switch item.Kind {
			case Undefined:
			case Unknown, Bool:
				return unknown
			case Int, Real:
				anyReal = anyReal || item.Kind == Real
				if better, _ := comparison(beats, item, best).Truth(); better || best.Kind == Undefined {
					best = item
				}
			default:
				return failed
			}
		}
		if anyReal {
			return toReal(best)
		}
		return best
	}
}

func size(args []Value) Value {
	switch v := args[0]; v.Kind {
	case String:
		return IntValue(int64(len(v.text)))
	case List:
		return IntValue(int64(len(v.items)))
	case Record:
		return IntValue(int64(len(v.record.ad)))
	}
	return failed
}

func member(args []Value) Value {
	if args[1].Kind != List || args[0].Kind == List || args[0].Kind == Record {
		return failed
	}
	result := BoolValue(false)
	for _, item := range args[1].items {
		if equal, _ := comparison("==", args[0], item).Truth(); equal {
			return BoolValue(true)
		}
		if item.Kind == Unknown {
			result = unknown
		}
	}
	return result
}
