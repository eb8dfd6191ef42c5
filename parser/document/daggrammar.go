package document

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// DAGKeywords are the words with which a line of a DAG file may begin.
var DAGKeywords = []string{
	"JOB", "FINAL", "PROVISIONER", "SERVICE", "SUBDAG", "SPLICE", "INCLUDE", "SUBMIT-DESCRIPTION", "CATEGORY", "PARENT", "WEAK",
	"SCRIPT", "RETRY", "ABORT-DAG-ON", "VARS", "PRIORITY", "PRE_SKIP", "DONE", "MAXJOBS", "CONFIG", "DOT", "NODE_STATUS_FILE",
	"JOBSTATE_LOG", "SAVE_POINT_FILE", "SET_JOB_ATTR", "ENV", "REJECT", "CONNECT", "PIN_IN", "PIN_OUT", "DATA",
}

// dagKeyword is the usual spelling of a keyword, or "". Hyphens and underscores are alike.
func dagKeyword(word string) string {
	at := slices.IndexFunc(DAGKeywords, func(keyword string) bool {
		return len(keyword) == len(word) && strings.EqualFold(strings.ReplaceAll(keyword, "-", "_"), strings.ReplaceAll(word, "-", "_"))
	})
	if at < 0 {
		return ""
	}
	return DAGKeywords[at]
}

// dagCommand is one line of a DAG file.
type dagCommand struct {
	Node        *dagNode `parser:"  @@"`
	Edges       *dagEdge `parser:"| @@"`
	Vars        *dagVars `parser:"| @@"`
	Description string   `parser:"| 'SUBMIT-DESCRIPTION' @(Word | Number) Word"`
	Include     string   `parser:"| 'INCLUDE' @Word"`
	About       *dagRule `parser:"| @@"`
	Other       bool     `parser:"| @( 'MAXJOBS' (Word | Number) Number | ('CONFIG' | 'JOBSTATE_LOG') Word | 'CONNECT' Word Word | 'REJECT' | ('DOT' | 'NODE_STATUS_FILE' | 'SET_JOB_ATTR' | 'ENV' ('SET' | 'GET')) (Word | Number)+ )"`
}

type dagNode struct {
	Type   string `parser:"@('JOB' | 'FINAL' | 'PROVISIONER' | 'SERVICE' | 'SPLICE' | 'DATA' | 'SUBDAG' 'EXTERNAL')"`
	Name   string `parser:"@(Word | Number)"`
	Source string `parser:"@(Word | Number)"`
	Folder string `parser:"('DIR' @(Word | Number) | 'NOOP' | 'DONE')*"`
}

type dagEdge struct {
	Parents  []string `parser:"'WEAK'? 'PARENT' @(~'CHILD')+"`
	Children []string `parser:"'CHILD' @(Word | Number)+"`
}

type dagVars struct {
	Node  string   `parser:"'VARS' @(Word | Number) ('PREPEND' | 'APPEND')?"`
	Pairs []string `parser:"@(Word | Number)+"`
}

// dagRule is any other line about one node.
type dagRule struct {
	Node string `parser:"  'RETRY' @(Word | Number) Number ('UNLESS-EXIT' Number)? | 'ABORT-DAG-ON' @(Word | Number) Number ('RETURN' Number)? | ('PRIORITY' | 'PRE_SKIP' | 'PIN_IN' | 'PIN_OUT') @(Word | Number) Number | 'CATEGORY' @(Word | Number) (Word | Number) | 'DONE' @(Word | Number) | 'SAVE_POINT_FILE' @(Word | Number) Word? | 'SCRIPT' ('DEFER' Number Number | 'DEBUG' Word Word)* ('PRE' | 'POST' | 'HOLD') @(Word | Number) (Word | Number)+"`
}

var dagGrammar = sync.OnceValue(func() *participle.Parser[dagCommand] {
	words := lexer.MustSimple([]lexer.SimpleRule{
		{Name: "space", Pattern: `\s+`},
		{Name: "Word", Pattern: `(?:[+-]?\d+[^\s\d]|[+-][^\s\d]|[^\s\d"+-]|"(?:\\.|[^"\\])*")(?:"(?:\\.|[^"\\])*"|\S)*|"\S*|[+-](?:\s|$)`},
		{Name: "Number", Pattern: `[+-]?\d+`},
	})
	return participle.MustBuild[dagCommand](participle.Lexer(words), participle.CaseInsensitive("Word"), participle.UseLookahead(0))
})

// parseDAGCommand returns nil for a faulty line, with the word at which it goes
// wrong, or "" if it ends too soon.
func parseDAGCommand(text string) (command *dagCommand, unexpected string) {
	word := firstWord(text)
	if dagKeyword(word) == "" {
		return nil, word
	}
	command, err := dagGrammar().ParseString("", dagKeyword(word)+text[len(word):])
	if err == nil {
		return command, ""
	}
	if token, ok := errors.AsType[*participle.UnexpectedTokenError](err); ok {
		return nil, token.Unexpected.Value
	}
	return nil, ""
}
