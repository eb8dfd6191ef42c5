package facts

import (
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
	"github.com/condorwhy/condorwhy/parser/joboutput"
)

// The codes of a job's own outputs in the log table.
const (
	Stderr = string(joboutput.Stderr)
	Stdout = string(joboutput.Stdout)
)

// IsJobOutput says that a job's own program wrote the source.
func (s *Source) IsJobOutput() bool { return s.Log == Stderr || s.Log == Stdout }

// A Guard watches for secrets in records that Read does not see.
type Guard struct{ reader reader }

// NewGuard notes the first secret in the given file.
func NewGuard(file *File) *Guard { return &Guard{reader{file: file}} }

// Check blanks a line of a private key, and returns the hits less those that only asked for the check.
func (g *Guard) Check(record *parser.Record, hits []rules.Hit) []rules.Hit {
	return g.reader.noteSecrets(record, hits)
}
