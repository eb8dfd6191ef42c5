package facts

import (
	"io"
	"runtime"

	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
)

const (
	batchSize = 256 // records; few, so that they are still in the cache at the next stage
	batches   = 8
)

// batch carries records from one stage to the next. Its slices are reused.
type batch struct {
	records []parser.Record
	size    int
	ends    []int // of each record's hits
	hits    []rules.Hit
	fields  []rules.Field
}

// recognise parses the text and finds each record's messages. With more than one
// core, both run ahead of emit, which always runs on the caller's goroutine.
func recognise(set *rules.Set, text io.Reader, emit func(*parser.Record, []rules.Hit)) (summary parser.Summary, err error) {
	recogniser := rules.NewRecogniser(set)
	if runtime.GOMAXPROCS(0) == 1 {
		return parser.Parse(text, func(record *parser.Record) { emit(record, recogniser.Recognise(record)) })
	}
	empty, parsed, recognised := make(chan *batch, batches), make(chan *batch, batches), make(chan *batch, batches)
	for range batches {
		empty <- &batch{}
	}
	go func() {
		defer close(parsed)
		b := <-empty
		summary, err = parser.Parse(text, func(record *parser.Record) {
			b.records = append(b.records, *record)
			if b.size += len(record.Text); len(b.records) == batchSize || b.size > 4*parser.MaxLine {
				parsed <- b
				b = <-empty
			}
		})
		parsed <- b
	}()
	go func() {
		defer close(recognised)
		for b := range parsed {
			for i := range b.records {
				b.keep(recogniser.Recognise(&b.records[i]))
			}
			recognised <- b
		}
	}()
	for b := range recognised {
		start := 0
		for i, end := range b.ends {
			emit(&b.records[i], b.hits[start:end])
			start = end
		}
		*b = batch{records: b.records[:0], ends: b.ends[:0], hits: b.hits[:0], fields: b.fields[:0]}
		empty <- b
	}
	return summary, err
}

// keep copies hits, which the recogniser will overwrite.
func (b *batch) keep(hits []rules.Hit) {
	for _, hit := range hits {
		if start := len(b.fields); len(hit.Fields) > 0 {
			b.fields = append(b.fields, hit.Fields...)
			hit.Fields = b.fields[start:]
		}
		b.hits = append(b.hits, hit)
	}
	b.ends = append(b.ends, len(b.hits))
}
