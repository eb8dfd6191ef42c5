package classad

import (
	"cmp"
	"math"
	"strings"
)

// condition turns a number into a Bool, and anything else that has a proper value into an error.
func condition(v Value) Value {
	if holds, ok := v.Truth(); ok {
		return BoolValue(holds)
	}
	if result, ok := spoiled(v); ok {
		return result
	}
	return failed
}

// applyLogical is || if true is decisive, and && if false is. An unknown operand is taken not to be an error.
func applyLogical(decisive bool, left Value, evalRight func() Value) Value {
	decides := func(v Value) bool {
		holds, ok := v.Truth()
		return v.Kind == Error || ok && holds == decisive
	}
	if left = condition(left); decides(left) {
		return left
	}
	right := condition(evalRight())
	switch {
	case left.Kind == Unknown && right.Kind == Error:
		return unknown
	case decides(right):
		return right
	}
	if result, ok := spoiled(left, right); ok {
		return result
	}
	return right
}

func applyUnary(op Op, v Value) Value {
	if result, ok := spoiled(v); ok {
		return result
	}
	holds, isNumber := v.Truth()
	switch {
	case op == "!" && isNumber:
		return BoolValue(!holds)
	case op == "+" && v.Kind != Bool && isNumber:
		return v
	case op == "-" && v.Kind == Real:
		return RealValue(-v.float)
	case op == "-" && v.Kind == Int:
		return IntValue(-v.integer)
	case op == "~" && v.Kind == Int:
		return IntValue(^v.integer)
	}
	return failed
}

func applyBinary(op Op, left, right Value) Value {
	if op == "=?=" || op == "=!=" {
		return identity(op == "=?=", left, right)
	}
	if result, ok := spoiled(left, right); ok {
		return result
	}
	switch op {
	case "==", "!=", "<", "<=", ">", ">=":
		return comparison(op, left, right)
	case "+", "-", "*", "/", "%":
		return arithmetic(op, left, right)
	}
	return bitwise(op, left, right)
}

func identity(want bool, left, right Value) Value {
	switch {
	case left.Kind == Unknown || right.Kind == Unknown:
		return unknown
	case left.Kind != right.Kind:
		return BoolValue(!want)
	case left.Kind == List || left.Kind == Record:
		return unknown // releases differ
	}
	return BoolValue(want == (left.integer == right.integer && left.float == right.float && left.text == right.text))
}

func comparison(op Op, left, right Value) Value {
	x, leftIsNumber := left.Number()
	y, rightIsNumber := right.Number()
	var order int
	switch {
	case left.Kind == String && right.Kind == String:
		order = strings.Compare(strings.ToLower(left.text), strings.ToLower(right.text))
	case left.isIntegral() && right.isIntegral():
		order = cmp.Compare(left.integer, right.integer)
	case leftIsNumber && rightIsNumber:
		order = cmp.Compare(x, y)
	default:
		return failed
	}
	switch {
	case order < 0:
		return BoolValue(op == "<" || op == "<=" || op == "!=")
	case order > 0:
		return BoolValue(op == ">" || op == ">=" || op == "!=")
	}
	return BoolValue(op == "==" || op == "<=" || op == ">=")
}

func arithmetic(op Op, left, right Value) Value {
	x, leftIsNumber := left.Number()
	y, rightIsNumber := right.Number()
	integral := left.isIntegral() && right.isIntegral()
	switch {
	case !leftIsNumber || !rightIsNumber, op == "%" && !integral, integral && y == 0 && (op == "/" || op == "%"):
		return failed
	case op == "%":
		return IntValue(left.integer % right.integer)
	case integral:
		return IntValue(calculate(op, left.integer, right.integer))
	}
	if result := calculate(op, x, y); !math.IsInf(result, 0) && !math.IsNaN(result) {
		return RealValue(result)
	}
	return unknown // it depends on the platform
}

func calculate[N int64 | float64](op Op, x, y N) N {
	switch op {
	case "+":
		return x + y
	case "-":
		return x - y
	case "*":
		return x * y
	}
	return x / y
}

func bitwise(op Op, left, right Value) Value {
	if left.Kind != Int || right.Kind != Int {
		return failed
	}
	x, y := left.integer, right.integer
	switch {
	case op == "&":
		return IntValue(x & y)
	case op == "|":
		return IntValue(x | y)
	case op == "^":
		return IntValue(x ^ y)
	case y < 0 || y > 63:
		return unknown // C++ leaves it open
	case op == "<<":
		return IntValue(x << y)
	case op == ">>":
		return IntValue(x >> y)
	}
	return IntValue(int64(uint64(x) >> y))
}
