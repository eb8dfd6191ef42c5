// Command types prints the report's JSON as TypeScript declarations, one
// namespace for each Go package. The page's lint step runs it before the type
// checker, so no copy is committed and none can be stale.
package main

import (
	"cmp"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain"
)

func main() {
	fmt.Println("// Written by scripts/types from explain/report.go, which documents each field.")
	fmt.Print(declarations(reflect.TypeFor[explain.Report](), reflect.TypeFor[explain.Record]()))
}

// declarations declares the given structs, and every struct that they hold.
func declarations(roots ...reflect.Type) string {
	var out strings.Builder
	d := declarer{structs: roots}
	for i := 0; i < len(d.structs); i++ { //nolint:intrange // the list grows meanwhile
		t := d.structs[i]
		fmt.Fprintf(&out, "declare namespace %s { interface %s %s }\n", path.Base(t.PkgPath()), t.Name(), d.object(t))
	}
	return out.String()
}

type declarer struct {
	structs []reflect.Type // the named ones met so far
}

// object lists a struct's fields as encoding/json writes them.
func (d *declarer) object(t reflect.Type) string {
	var fields []string
	for _, field := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if !field.IsExported() || field.Anonymous || name == "-" {
			continue
		}
		key, value := fmt.Sprintf("%q", cmp.Or(name, field.Name)), d.typeOf(field.Type)
		if strings.Contains(options, "omit") {
			key, value = key+"?", strings.TrimSuffix(value, orNull)
		}
		fields = append(fields, key+": "+value)
	}
	return "{ " + strings.Join(fields, "; ") + " }"
}

const orNull = " | null"

func (d *declarer) typeOf(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Bool:
		return "boolean"
	case reflect.String:
		return "string"
	case reflect.Interface:
		return "unknown"
	case reflect.Pointer:
		return d.typeOf(t.Elem()) + orNull
	case reflect.Slice, reflect.Array: // a report's lists are never nil
		return "Array<" + d.typeOf(t.Elem()) + ">"
	case reflect.Map:
		return "{ [key: string]: " + d.typeOf(t.Elem()) + " }"
	case reflect.Struct:
		if t.Name() == "" {
			return d.object(t)
		}
		if !slices.Contains(d.structs, t) {
			d.structs = append(d.structs, t)
		}
		return path.Base(t.PkgPath()) + "." + t.Name()
	default:
		return "number"
	}
}
