package render

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain"
)

// This file holds what a reply or a question says about itself.

func aliasNote(report *explain.Report) string {
	if isRedacted(report) {
		return "Aliases stand for the names and addresses found, in commands too."
	}
	return ""
}

// unreadNote tells of input that the answer does not rest on, or could not.
func unreadNote(report *explain.Report) string {
	const maxTold, maxLength = 2, 180
	var notes []string
	isUnread := false
	for _, w := range report.Warnings {
		if w.Kind == "input" || w.Kind == "limit" {
			isUnread = isUnread || w.Kind == "input" && w.File != ""
			name := []rune(w.File)
			if len(name) > maxLength/3 {
				w.File = "..." + string(name[len(name)-maxLength/3:])
			}
			notes = append(notes, sentence(clip(warningText(w), 1, maxLength)))
		}
	}
	if len(notes) > maxTold {
		notes = append(notes[:maxTold], "Not listed: "+count(len(notes)-maxTold, "more such note")+".")
	}
	if !isUnread || report.Status == explain.StatusNoLogs {
		return strings.Join(notes, " ")
	}
	return "Not all of the input was read. " + strings.Join(notes, " ")
}

// caveats are the other warnings that matter to the reader of a reply.
func caveats(report *explain.Report) string {
	text := ""
	if at := slices.IndexFunc(report.Warnings, func(w explain.Warning) bool { return w.Kind == "clock" }); at >= 0 {
		text, _, _ = strings.Cut(report.Warnings[at].Text, ". ")
	}
	if slices.ContainsFunc(report.Warnings, func(w explain.Warning) bool { return w.Kind == "secret" }) {
		return sentence(text) + " The original logs hold a secret, such as a claim id or a token. Remove it before you post them."
	}
	return sentence(text)
}

// placeholderWords stand in the articles' commands for a value that the logs did not give.
var placeholderWords = strings.Fields(`ADDRESS ATTRIBUTE CE_HOST CLUSTER CONDITION DIRECTORY DOMAIN FILE HOST ID IMAGE ISSUER_URL JOB KILOBYTES LINK
	MACHINE MEGABYTES NAME NODE PATH PID PLUGIN PORT PROGRAM PROXY SCRIPT SECONDS SERVER SETTING SLOT URL USER YOUR_VO`)

func placeholders(all []instruction) (found []string) {
	for _, step := range all {
		for word := range strings.FieldsFuncSeq(step.command, func(r rune) bool { return strings.ContainsRune(` "'/:@(),;`, r) }) {
			word, _, _ = strings.Cut(word[strings.IndexByte(word, '=')+1:], ".")
			if slices.Contains(placeholderWords, word) && !slices.Contains(found, word) {
				found = append(found, word)
			}
		}
	}
	return found
}
