//go:build linux

package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"
)

// measurement is the wall time and the peak resident memory of a whole process.
type measurement struct{ seconds, megabytes float64 }

func (b *bench) once(arguments ...string) measurement {
	if b.err != nil {
		return measurement{}
	}
	command := exec.Command(arguments[0], arguments[1:]...)
	command.Env = append(os.Environ(), "HOME="+b.folder, "XDG_CONFIG_HOME="+b.folder, "CONDOR_CONFIG=/dev/null")
	var complaints strings.Builder
	command.Stderr = &complaints
	// A child's peak memory begins at this process's, so that is reset.
	debug.FreeOSMemory()
	b.fail(os.WriteFile("/proc/self/clear_refs", []byte("5"), 0))
	start := time.Now()
	err := command.Run()
	elapsed := time.Since(start)
	// condorwhy's status 1 is a diagnosis, and its 2 is right for a refusal.
	isOurs := slices.Contains(arguments, "condorwhy") || arguments[0] == firstRelease
	if state := command.ProcessState; err != nil && (state == nil || !isOurs || strings.Contains(complaints.String(), "goroutine ") || !state.Exited()) {
		b.fail(fmt.Errorf("%s: %w\n%s", strings.Join(arguments, " "), err, &complaints))
		return measurement{}
	}
	return measurement{elapsed.Seconds(), float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) * 1024 / megabyte}
}

// A trial does its work once.
type trial func() measurement

func (b *bench) command(arguments ...string) trial {
	return func() measurement { return b.once(arguments...) }
}

// medians runs the trials in turn, so that a busy moment slows them alike.
func (b *bench) medians(runs int, trials ...trial) []measurement {
	all := make([][]measurement, len(trials))
	for range runs {
		for i, run := range trials {
			all[i] = append(all[i], run())
		}
	}
	var medians []measurement
	for _, taken := range all {
		medians = append(medians, median(taken))
	}
	return medians
}

func median(runs []measurement) measurement {
	slices.SortFunc(runs, func(a, b measurement) int { return cmp.Compare(a.seconds, b.seconds) })
	middle := runs[len(runs)/2]
	for _, run := range runs {
		middle.megabytes = max(middle.megabytes, run.megabytes)
	}
	return middle
}
