// Package sorting sorts slices of structs in little code. The sorts of package
// slices are compiled anew for each such type, at 3 kB apiece of the page's
// download. They remain the choice for pointers, which share one copy, and for long lists.
package sorting

import "sort"

// Stable is slices.SortStableFunc.
func Stable[T any](list []T, compare func(a, b T) int) {
	if len(list) > 1 {
		sort.SliceStable(list, func(i, j int) bool { return compare(list[i], list[j]) < 0 })
	}
}
