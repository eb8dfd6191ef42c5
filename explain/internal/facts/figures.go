package facts

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
)

// Figures holds the greatest value of each of rules.Figures. Zero means unknown.
type Figures [len(rules.Figures)]float32

// The places in Figures. Memory is in MB and disk in KB.
const (
	MemoryRequest = iota
	MemoryUsed
	DiskRequest
	DiskUsed
	CpusRequest
	CpusUsed
	GpusRequest
	GpusUsed
	TransferTime  // seconds, like the next
	WallTime      // of all the job's runs, by its ad; see also ledger.Run.Seconds
	CommittedTime // of those whose work was kept
)

// Unused is the figure for GPUs whose use was measured as none. It is too small to show.
const Unused = 1.0 / (1 << 30)

// Shown is a figure as a report gives it.
func Shown(figure float32) float32 {
	if figure <= Unused {
		return 0
	}
	return figure
}

const transferEvent = 40

// timeTransfer adds up the time from each transfer's first event to its last.
func (t *Track) timeTransfer(e *entry) {
	if !strings.HasPrefix(e.Text, "Finished") {
		t.transferring = cmp.Or(t.transferring, e.Time.Seconds)
	} else if t.transferring != 0 {
		seconds := e.Time.Seconds - t.transferring
		if e.Time.Form == parser.NoYear && !t.Source.ShowsLeapDay {
			seconds -= parser.LeapDaysBetween(t.transferring, e.Time.Seconds)
		}
		t.Figures[TransferTime] += float32(max(0, seconds))
		t.transferring = 0
	}
}

// Learn takes in another view of the same run.
func (f *Figures) Learn(other *Figures) {
	for i := range f {
		f[i] = max(f[i], other[i])
	}
}

// Reading is a run's memory use at one time.
type Reading struct {
	Source  *Source
	Seconds int64
	Line    int
	MB      int
}

const maxReadings = 1000

func (t *Track) measure(e *entry, fields []rules.Field) {
	for _, field := range fields {
		at := slices.Index(rules.Figures[:], field.Name)
		if field.Name == rules.MemoryPeak || field.Name == rules.MemoryKB {
			at = MemoryUsed
		}
		if at < 0 {
			continue
		}
		value, err := strconv.ParseFloat(field.Value, 32)
		if err != nil || !(value <= math.MaxFloat32) {
			continue
		}
		if at == GpusUsed && value >= 0 {
			value = max(value, Unused)
		}
		if field.Name == rules.MemoryKB {
			value = math.Ceil(value / 1024)
		}
		t.Figures[at] = max(t.Figures[at], float32(value))
		if at == MemoryUsed && e.Time.Form != parser.NoTime && !t.Ambient {
			if len(t.Readings) == maxReadings {
				t.Readings = halve(t.Readings)
			}
			t.Readings = append(t.Readings, Reading{t.Source, e.Time.Seconds, e.Line, int(value)})
		}
	}
}

// halve keeps the higher of each two readings, so that no peak is lost.
func halve(readings []Reading) []Reading {
	kept := readings[:0]
	for i, reading := range readings {
		if i%2 == 0 {
			kept = append(kept, reading)
		} else if reading.MB > kept[i/2].MB {
			kept[i/2] = reading
		}
	}
	return kept
}

// Percent is the field memory_percent or disk_percent: the use that a record
// reports, against the allowance in that record or else in one of the others.
func Percent(name string, record []rules.Field, others [][]rules.Field) string {
	var usedFields, allowedFields []string // the most exact first
	switch name {
	case "memory_percent":
		usedFields, allowedFields = []string{rules.MemoryPeak, "memory_used"}, []string{"limit", "memory_request"}
	case "disk_percent":
		usedFields, allowedFields = []string{"disk_used"}, []string{"disk_request"}
	}
	used, ok := firstNumber(record, usedFields)
	if !ok {
		return ""
	}
	allowed, ok := firstNumber(record, allowedFields)
	for i := 0; !ok && i < len(others); i++ {
		allowed, ok = firstNumber(others[i], allowedFields)
	}
	if allowed <= 0 {
		return ""
	}
	return strconv.Itoa(int(100 * used / allowed))
}

func firstNumber(fields []rules.Field, names []string) (float64, bool) {
	for _, name := range names {
		if value := rules.Get(fields, name); value != "" {
			x, err := strconv.ParseFloat(value, 64)
			return x, err == nil
		}
	}
	return 0, false
}
