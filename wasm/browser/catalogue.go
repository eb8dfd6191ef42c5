//go:build js && wasm

package main

import (
	"errors"
	"syscall/js"

	"github.com/condorwhy/condorwhy/knowledge/catalogue"
)

var errNoCatalogue = errors.New("the catalogue of HTCondor's messages could not be loaded, so an unknown fatal message may have been missed: " +
	"reload the page")

// pageCatalogue is the source catalogue, which the page hands over when a line first needs it.
type pageCatalogue struct {
	opened *catalogue.Catalogue
	asked  bool
}

var sourceCatalogue pageCatalogue

func (p *pageCatalogue) load() *catalogue.Catalogue {
	if !p.asked {
		p.asked = true
		steps <- map[string]any{"catalogue": true}
		if bytes := <-fed; bytes.Type() != js.TypeString {
			file := make([]byte, bytes.Length())
			js.CopyBytesToGo(file, bytes)
			p.opened, _ = catalogue.Decode(file) // isMissing tells
		}
	}
	return p.opened
}

func (p *pageCatalogue) isMissing() bool { return p.asked && p.opened == nil }
