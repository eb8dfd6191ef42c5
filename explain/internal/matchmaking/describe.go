package matchmaking

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser/classad"
	"github.com/condorwhy/condorwhy/parser/names"
)

// describe gives the fields of one unmet condition among all that are.
func (t *table) describe(c *condition, unmet []*condition) []rules.Field {
	fields := rules.Fields("condition", t.text(c), "unmet", strconv.Itoa(len(unmet)))
	others := slices.DeleteFunc(slices.Clone(unmet), func(other *condition) bool { return other == c })
	for i, name := range []string{"second", "third"}[:min(2, len(others))] {
		fields = append(fields, rules.Fields(name, t.text(others[i]))...)
	}
	expr, err := classad.ParseOld(t.text(c))
	if err != nil {
		return fields
	}
	var mentions []string
	for node := range expr.All() {
		if node.Op == classad.Attribute || node.Op == classad.Call {
			mentions = append(mentions, node.Name)
		}
	}
	fields = append(fields, rules.Fields("mentions", strings.Join(mentions, " "))...)
	return slices.Concat(fields, t.demand(expr), t.misspelling(expr))
}

// ofMachine says that a reference is to the machine's ad. One without a scope is, unless the job has it or HTCondor's jobs do.
func (t *table) ofMachine(e *classad.Expr) bool {
	return e.Op == classad.Attribute && (e.Scope == "TARGET" ||
		e.Scope == "" && t.job.Get(e.Name) == nil && !strings.HasPrefix(strings.ToLower(e.Name), "request"))
}

var mirrored = map[classad.Op]classad.Op{"==": "==", "=?=": "==", "!=": "!=", "=!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}

// demand gives the first of the machine's attributes that a condition names, and what it is compared with.
func (t *table) demand(condition *classad.Expr) []rules.Field {
	attributes := slices.DeleteFunc(condition.Attributes(), func(e *classad.Expr) bool { return !t.ofMachine(e) })
	if len(attributes) == 0 {
		return nil
	}
	subject := attributes[0]
	fields := rules.Fields("attribute", subject.Name)
	if !names.Attributes.Has(subject.Name) {
		fields = append(fields, rules.Fields("custom", subject.Name)...)
	}
	for node := range condition.All() {
		relation, compares := mirrored[node.Op]
		if !compares || len(node.Args) != 2 {
			continue
		}
		own, other := node.Args[0], node.Args[1]
		if slices.Contains(other.Attributes(), subject) {
			own, other = other, own
		} else if relation = mirrored[relation]; !slices.Contains(own.Attributes(), subject) {
			continue
		}
		fields = append(fields, rules.Fields("relation", string(relation))...)
		if other.Op == classad.Literal {
			fields = append(fields, rules.Fields("literal", "true")...)
		}
		if other.Op == classad.Attribute && other.Scope == "" && t.ofMachine(other) && !names.Attributes.Has(other.Name) && own.Op == classad.Attribute {
			fields = append(fields, rules.Fields("bare_word", other.Name)...)
		}
		// Memory * 1024 >= 4096 asks for something other than 4096.
		if own == subject {
			fields = append(fields, rules.Fields("wanted", plain(other.Eval(classad.Env{My: t.job})))...)
		}
		break
	}
	return fields
}

func plain(v classad.Value) string {
	if x, ok := v.Number(); ok && v.Kind != classad.Bool {
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	text, _ := v.Text()
	return text
}

// misspelling finds a name that HTCondor does not have, and that is nearly one that it does.
func (t *table) misspelling(condition *classad.Expr) []rules.Field {
	for _, e := range condition.Attributes() {
		if meant := cmp.Or(names.Attributes.Nearest(e.Name), spelledOut(e.Name)); meant != "" && t.ofMachine(e) {
			return rules.Fields("misspelt", e.Name, "meant", meant)
		}
	}
	return nil
}

// spelledOut finds the attribute whose last word a name gives in full, as OpSysMajorVersion does for OpSysMajorVer.
func spelledOut(name string) string {
	const shortest = 8
	for end := len(name) - 1; end >= shortest && name[end] >= 'a' && !names.Attributes.Has(name); end-- {
		if names.Attributes.Has(name[:end]) {
			return name[:end]
		}
	}
	return ""
}
