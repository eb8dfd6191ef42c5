package documents

import "github.com/condorwhy/condorwhy/parser/document"

// outermost reads the documents of one kind, and leaves out those that another includes.
func outermost[T any](given []*document.Document, kind document.Kind, read func(*document.Document, []*document.Document) T, parts func(T) []*document.Document) (kept []T) {
	readings, included := map[*document.Document]T{}, map[*document.Document]bool{}
	for _, d := range given {
		if d.Kind == kind {
			readings[d] = read(d, given)
			for _, part := range parts(readings[d]) {
				included[part] = true
			}
		}
	}
	for _, d := range given {
		if d.Kind == kind && !included[d] {
			kept = append(kept, readings[d])
		}
	}
	return kept
}
