package facts

import (
	"errors"
	"io"
	"sync/atomic"

	"github.com/condorwhy/condorwhy/knowledge/rules"
)

// ErrFull says that the input needs more memory than the Store may take.
var ErrFull = errors.New("the store is full")

// What each thing costs by the end of the second pass, in bytes, as measured.
const (
	sourceCost   = 2500
	stubCost     = 400
	factCost     = 700
	sightingCost = 32
)

// Store is what all the files of one analysis share. Once it has met many
// tracks it seals them, so that each takes a fraction of the room and nothing is lost.
type Store struct {
	set *rules.Set
	// Whole is how many tracks there may be before any is sealed.
	Whole int

	limit, spent int64
	full         atomic.Bool
	tracks       int
	vault        vault
	stubs        [][]byte // in pages
	hasher       hasher
}

// NewStore makes a Store that may take about limit bytes.
func NewStore(set *rules.Set, limit int64) *Store {
	return &Store{set: set, Whole: 3000, limit: limit, hasher: hasher{tested: map[*rules.Use]*tested{}}}
}

// Room is how many bytes are left.
func (s *Store) Room() int64 { return s.limit - s.spent - s.vault.size }

func (s *Store) spend(bytes int) {
	if s.spent += int64(bytes); s.Room() < 0 {
		s.full.Store(true)
	}
}

// Full says whether the limit was passed. What was read is then incomplete.
func (s *Store) Full() bool { return s.full.Load() }

// untilFull stops the parser, which may run ahead on another goroutine.
type untilFull struct {
	io.Reader
	store *Store
}

func (u untilFull) Read(p []byte) (int, error) {
	if u.store.Full() {
		return 0, ErrFull
	}
	return u.Reader.Read(p)
}
