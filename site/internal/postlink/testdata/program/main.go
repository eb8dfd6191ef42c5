// This program leans on the runtime's tables: it grows its stack, collects
// garbage from deep within it, recovers, and asks where it is.
package main

import (
	"fmt"
	"runtime"
)

func descend(depth int, kept *[]int) int {
	if depth == 0 {
		runtime.GC()
		return len(*kept)
	}
	own := make([]int, depth)
	own[0] = depth
	return descend(depth-1, &own) + own[0]
}

func inlined(list []int, i int) int { return list[i] }

func main() {
	defer func() {
		pc, _, line, _ := runtime.Caller(0)
		fmt.Println(recover(), "|", runtime.FuncForPC(pc).Name(), line)
	}()
	fmt.Println(descend(500, nil), interleave(), survive(6))
	fmt.Println(inlined(make([]int, 2), 5))
}
