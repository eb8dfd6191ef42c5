package main

import "runtime"

// interleave is put aside and resumed within nested loops, and within a switch.
func interleave() (sum int) {
	numbers := make(chan int)
	go func() {
		defer close(numbers)
		for i := range 20 {
			for j := 0; j < i; j++ {
				if j%3 == 1 {
					continue
				}
				numbers <- i * j
			}
		}
	}()
	for n := range numbers {
		switch n % 4 {
		case 0:
			runtime.Gosched()
			fallthrough
		case 1:
			sum += n
		case 2:
			sum -= tangle(n)
		}
	}
	return sum
}

// tangle has a loop with two ways in.
//
//go:noinline
func tangle(n int) (steps int) {
	if n%8 == 2 {
		goto odd
	}
even:
	n, steps = n/2, steps+1
odd:
	if n, steps = n-1, steps+2; n > 0 {
		goto even
	}
	return steps
}

// survive resumes each function at its deferred calls, after a panic in a loop.
func survive(depth int) (count int) {
	for i := range depth {
		defer func() {
			if recover() != nil {
				count += i + 1
			}
		}()
		if count += survive(i); i == depth-1 {
			var none *int
			count += *none
		}
	}
	return count
}
