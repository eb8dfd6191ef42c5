package explain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
)

// citeSettings shows, for a finding that speaks of a knob or a submit command,
// the line of the given documents that sets it. So every article, a site's too,
// leads to the line without a rule of its own.
func (r *Report) citeSettings(files []*facts.File) {
	byName := map[string][]*facts.Setting{}
	for _, file := range files {
		for _, source := range file.Sources {
			for _, setting := range source.Settings {
				byName[setting.Name] = append(byName[setting.Name], setting)
				if attribute := attributeOf(setting.Name); setting.Jobs != nil {
					byName[attribute] = append(byName[attribute], setting)
				}
			}
		}
	}
	for i := range r.Findings {
		if f := &r.Findings[i]; len(byName) > 0 && f.Severity == "problem" && !citesDocument(f, files) {
			f.citeSetting(byName)
		}
	}
}

// attributeOf turns request_memory into RequestMemory, as condor_qedit names it.
func attributeOf(command string) string {
	words := strings.Split(command, "_")
	for i := range words {
		words[i] = capitalise(words[i])
	}
	return strings.Join(words, "")
}

func citesDocument(f *Finding, files []*facts.File) bool {
	return slices.ContainsFunc(f.Evidence, func(e Evidence) bool {
		return slices.ContainsFunc(files, func(file *facts.File) bool { return file.Name == e.File && file.HasDocumentAt(e.Line) })
	})
}

// citeSetting takes the first setting that the verdict names, or else the advice.
// It is a cause if the verdict is certain and names it, or if it is the job's own
// and the first step is to change it.
func (f *Finding) citeSetting(byName map[string][]*facts.Setting) {
	texts := []string{f.Verdict}
	for _, step := range f.Fix {
		texts = append(texts, step.Do+" "+step.Command)
	}
	for rank, text := range texts {
		for word := range strings.FieldsFuncSeq(text, isNoPartOfName) {
			candidates := slices.DeleteFunc(slices.Clone(byName[word]), func(s *facts.Setting) bool { return !s.Concerns(f.Jobs, f.Hosts) })
			if len(candidates) > 1 { // as when each machine's configuration is given
				candidates = slices.DeleteFunc(candidates, func(s *facts.Setting) bool { return !slices.Contains(f.Hosts, s.Line.Source.Machine.Name) })
			}
			if len(candidates) != 1 {
				continue
			}
			setting, line := candidates[0], candidates[0].Line
			evidence := Evidence{File: line.Source.File, Line: line.Line, EndLine: line.EndLine, Role: "context", Text: scrub(line.Text), Meaning: line.Meaning, Count: 1}
			evidence.EndLine = min(line.EndLine, line.Line+maxEvidenceLines-1)
			at := len(f.Evidence)
			if f.Confidence == "certain" && (rank == 0 || rank == 1 && setting.Jobs != nil) {
				evidence.Role, at = "cause", min(at, 1)
				if sentence := cmp.Or(fitting(maxVerdict-length(f.Verdict)-len(" ()"), whereSet(setting))...); sentence != "" {
					if !strings.HasSuffix(f.Verdict, ".") { // it ends in a quotation
						sentence = "(" + sentence + ")"
					}
					f.Verdict += " " + sentence
				}
			}
			f.Evidence = slices.Insert(f.Evidence, at, evidence)
			return
		}
	}
}

func isNoPartOfName(r rune) bool {
	return r != '_' && (r|0x20 < 'a' || r|0x20 > 'z') && (r < '0' || r > '9')
}

// whereSet lists the sentences that tell of a setting, the fullest first.
func whereSet(s *facts.Setting) []string {
	var sentences []string
	for _, overrides := range []string{s.Overrides, ""} {
		for _, value := range []string{s.Value, ""} {
			if details := clause(" to ", value) + clause(" in ", s.Place) + clause(", which overrides ", overrides); details != "" {
				sentences = append(sentences, s.Name+" is set"+details+".")
			}
		}
	}
	return sentences
}

func clause(words, value string) string {
	if value == "" {
		return ""
	}
	return words + value
}

func fitting(room int, sentences []string) []string {
	return slices.DeleteFunc(sentences, func(sentence string) bool { return length(sentence) > room })
}
