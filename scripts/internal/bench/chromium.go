//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
)

// chromium is a browser that stays open between trials. Each has a new tab.
type chromium struct {
	driver       *exec.Cmd
	files        io.WriteCloser
	answers      *json.Decoder
	longestBlock float64 // of the page's main thread, in ms
}

func startChromium() (*chromium, error) {
	driver := exec.Command("node", "site/test/support/bench.js")
	driver.Stderr = os.Stderr
	files, err := driver.StdinPipe()
	if err != nil {
		return nil, err
	}
	answers, err := driver.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &chromium{driver: driver, files: files, answers: json.NewDecoder(answers)}, driver.Start()
}

func (c *chromium) analyse(file string) (measurement, error) {
	if _, err := fmt.Fprintln(c.files, file); err != nil {
		return measurement{}, fmt.Errorf("asking Chromium: %w", err)
	}
	var run struct{ Seconds, Block, Memory float64 }
	if err := c.answers.Decode(&run); err != nil {
		return measurement{}, fmt.Errorf("reading Chromium's answer: %w", err)
	}
	c.longestBlock = max(c.longestBlock, run.Block)
	return measurement{run.Seconds, run.Memory / megabyte}, nil
}

func (c *chromium) close() error {
	_ = c.files.Close() // Wait reports what matters
	return c.driver.Wait()
}
