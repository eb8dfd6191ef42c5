// Package redact takes what is private out of text and out of any value that
// holds text. Below it, secret finds what no output may show, and alias the
// names that what is shared must not.
package redact

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/condorwhy/condorwhy/internal/sorting"
)

// Mark is a field's `redact` tag. It holds for every string in the field, down
// to the next struct, whose fields have their own.
type Mark string

// The marks. A field without one is taken for text from the input.
const (
	Input  Mark = ""
	Own    Mark = "own"    // our own words, ids and times, with nothing from the input
	Prose  Mark = "prose"  // our own sentence or command, with values from the input
	Host   Mark = "host"   // a machine's name, whatever it looks like
	User   Mark = "user"   // a user's name, likewise
	Values Mark = "values" // a map from our own words to text from the input
)

// Copy returns a deep copy of value, with every string that is not marked as
// our own passed through edit. It reaches what JSON does: the exported fields.
func Copy[T any](value T, edit func(string, Mark) string) T {
	editor(edit).rewrite(reflect.ValueOf(&value).Elem(), Input)
	return value
}

type editor func(string, Mark) string

// rewrite changes v in place, but first copies whatever v shares with the original.
func (edit editor) rewrite(v reflect.Value, mark Mark) {
	if mark == Own || v.IsZero() {
		return
	}
	switch v.Kind() {
	case reflect.String:
		v.SetString(edit(v.String(), mark))
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Type().Field(i); field.IsExported() || field.Anonymous && field.Type.Kind() == reflect.Struct {
				edit.rewrite(v.Field(i), Mark(field.Tag.Get("redact")))
			}
		}
	case reflect.Pointer:
		v.Set(edit.copied(v.Elem(), mark).Addr())
	case reflect.Interface:
		v.Set(edit.copied(v.Elem(), mark))
	case reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			edit.rewrite(v.Index(i), mark)
		}
	case reflect.Map:
		v.Set(edit.copiedMap(v, mark))
	}
}

func (edit editor) copied(v reflect.Value, mark Mark) reflect.Value {
	duplicate := reflect.New(v.Type()).Elem()
	duplicate.Set(v)
	edit.rewrite(duplicate, mark)
	return duplicate
}

func (edit editor) copiedMap(v reflect.Value, mark Mark) reflect.Value {
	keyMark := mark
	if mark == Values {
		keyMark, mark = Own, Input
	}
	keys := v.MapKeys() // sorted, as the order decides the aliases of new names
	sorting.Stable(keys, func(a, b reflect.Value) int { return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	duplicate := reflect.MakeMapWithSize(v.Type(), len(keys))
	for _, key := range keys {
		duplicate.SetMapIndex(edit.copied(key, keyMark), edit.copied(v.MapIndex(key), mark))
	}
	return duplicate
}
