package builtin_test

import (
	"testing"

	"github.com/condorwhy/condorwhy/knowledge/catalogue"
	"github.com/condorwhy/condorwhy/knowledge/catalogue/builtin"
)

func TestItIsSmall(t *testing.T) {
	if size := len(builtin.File); size > 600_000 {
		t.Errorf("it has %d bytes", size)
	}
}

var lines = map[string]string{
	"foreign": "Thanks for your answer, I will try it tomorrow on the other machine",
	"traced":  "Failed to create parent spool directories for 12.0: /var/lib/condor/spool/12/0: Permission denied",
}

func BenchmarkFirstLine(b *testing.B) {
	for name, line := range lines {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				opened, _ := catalogue.Decode(builtin.File)
				opened.Trace(catalogue.Query{Text: line})
			}
		})
	}
}

func BenchmarkFurtherLine(b *testing.B) {
	for name, line := range lines {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				builtin.Load().Trace(catalogue.Query{Text: line})
			}
		})
	}
}
