// Package share packs a finding into the fragment of a link, which a browser
// sends to no server.
//
// A fragment is "share=", the format's version, a dot, the finding as
// zlib-compressed JSON in URL-safe base64, and "z". The last letter shows that
// the link is whole, and keeps it from ending in a sign that a mail program
// would leave out. Links live in list archives, so version 1 must open for ever.
package share

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/condorwhy/condorwhy/explain"
)

// Prefix starts every fragment, of any version.
const Prefix = "share="

const (
	version    = 1
	terminator = "z"

	maxLink     = 1999
	minSiteRoom = 200       // characters kept for the address before the '#'
	maxUnpacked = 128 << 10 // bytes of JSON
)

// Each error is a whole message for the person who made or opened the link.
var (
	errNoRoom    = errors.New("this diagnosis does not fit in a link of 2,000 characters; link to its article, or copy the reply")
	errNotShared = errors.New("this link holds no shared diagnosis")
	errCut       = errors.New("this link is cut short or damaged, perhaps by a mail program that wrapped it; copy all of it, or ask for it again")
	errOversized = errors.New("this link holds more than condorwhy ever puts in one, so it was not opened")
	errNewer     = errors.New("this link was made by a newer condorwhy; open it in an up-to-date copy")
)

// Shared is what a link holds. Anyone can write one, so show it as text and as
// someone else's. Its Finding has no URL, Fix or Next: those come from the article.
type Shared struct {
	Finding explain.Finding `json:"finding"`
	Omitted int             `json:"omitted"` // records of evidence left out to make it fit
}

// Encode returns the fragment, without '#', for a finding that the caller has
// redacted. It sheds the least telling evidence until the whole link fits.
func Encode(finding explain.Finding) (fragment string, err error) {
	room := maxLink - max(len(finding.URL), minSiteRoom) - len("#")
	stored := store(finding)
	var packed bytes.Buffer
	compressor, err := zlib.NewWriterLevel(&packed, zlib.BestCompression)
	if err != nil {
		return "", err
	}
	for {
		data, err := json.Marshal(stored)
		if err != nil {
			return "", err
		}
		packed.Reset()
		compressor.Reset(&packed)
		if _, err := compressor.Write(data); err != nil {
			return "", err
		}
		if err := compressor.Close(); err != nil {
			return "", err
		}
		fragment = Prefix + strconv.Itoa(version) + "." + base64.RawURLEncoding.EncodeToString(packed.Bytes()) + terminator
		if len(fragment) <= room && len(data) <= maxUnpacked {
			return fragment, nil
		}
		if !stored.shed() {
			return "", errNoRoom
		}
	}
}

// Decode opens a fragment, with or without its '#'.
func Decode(fragment string) (Shared, error) {
	fragment = unmangled(fragment)
	rest, ok := strings.CutPrefix(fragment, Prefix)
	if !ok {
		if fragment != "" && strings.HasPrefix(Prefix, fragment) {
			return Shared{}, errCut
		}
		return Shared{}, errNotShared
	}
	number, payload, _ := strings.Cut(rest, ".")
	if n, err := strconv.Atoi(number); err != nil || n < 1 {
		return Shared{}, errCut
	} else if n > version {
		return Shared{}, errNewer
	}
	if len(fragment) > 2*maxLink {
		return Shared{}, errOversized
	}
	data, err := unpack(payload)
	if err != nil {
		return Shared{}, err
	}
	var stored storedFinding
	if json.Unmarshal(data, &stored) != nil || !stored.valid() {
		return Shared{}, errCut
	}
	return stored.shared(), nil
}

// unmangled undoes what mail, chat and then a browser do to a link: wrapping,
// quotation marks and the punctuation after it, all of it percent-encoded.
func unmangled(fragment string) string {
	decoded := percentEscape.ReplaceAllStringFunc(fragment, func(escape string) string {
		b, _ := hex.DecodeString(escape[1:]) // the pattern has checked it
		return string(b)
	})
	return foreign.ReplaceAllString(decoded, "")
}

var (
	percentEscape = regexp.MustCompile(`%[[:xdigit:]]{2}`)
	foreign       = regexp.MustCompile(`[^\w=.-]+`)
)

func unpack(payload string) ([]byte, error) {
	// Quoted-printable mail ends a wrapped line with "=".
	payload, whole := strings.CutSuffix(strings.TrimRight(strings.ReplaceAll(payload, "=", ""), "._-"), terminator)
	packed, err := base64.RawURLEncoding.DecodeString(payload)
	if !whole || err != nil {
		return nil, errCut
	}
	unpacker, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, errCut
	}
	data, err := io.ReadAll(io.LimitReader(unpacker, maxUnpacked+1))
	if err != nil {
		return nil, errCut
	}
	if len(data) > maxUnpacked {
		return nil, errOversized
	}
	return data, nil
}
