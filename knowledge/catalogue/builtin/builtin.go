// Package builtin embeds the catalogue of HTCondor's source, which
// scripts/catalogue writes. It stands alone so that the browser's WebAssembly
// need not link it.
package builtin

import (
	_ "embed"

	"github.com/condorwhy/condorwhy/knowledge/catalogue"
)

// File is the catalogue as catalogue.Encode wrote it.
//
//go:embed catalogue.gz
var File []byte

// Load opens File, once.
var Load = catalogue.Lazily(func() []byte { return File })
