package parser

import (
	"encoding/json"
	"encoding/xml"
	"io"
	"sort"
	"strconv"
	"strings"
)

// A member is one attribute of a JSON or XML object or, with no name, a line
// that could not be decoded.
type member struct {
	name, value   string
	isText        bool
	nested        bool
	line, endLine int
}

// String writes it as condor_q -long would.
func (m member) String() string {
	switch {
	case m.name == "":
		return m.value
	case m.isText:
		return m.name + ` = "` + m.value + `"`
	}
	return m.name + " = " + m.value
}

// An objectDecoder gathers members. It reads token by token, so that an object
// that is cut short still gives what it has.
type objectDecoder struct {
	lines   []numberedLine
	starts  []int // of each line, in the joined text
	objects [][]member
	done    int // the offset up to which all is decoded
}

// decodeObjects keeps a line that the decoder rejects as text, and goes on at the next.
func decodeObjects(lines []numberedLine, isJSON, tooDeep bool) [][]member {
	d := objectDecoder{lines: lines, objects: [][]member{nil}}
	var joined strings.Builder
	for _, line := range lines {
		d.starts = append(d.starts, joined.Len())
		if joined.WriteString(line.text); line.text != "" {
			joined.WriteByte(' ')
		}
	}
	text := joined.String()
	for d.done < len(text) {
		switch {
		case tooDeep:
		case isJSON:
			d.readJSON(text)
		default:
			d.readXML(text)
		}
		d.done += len(text[d.done:]) - len(strings.TrimLeft(text[d.done:], " \t,"))
		at := d.lineAt(d.done)
		end := d.starts[at] + len(lines[at].text)
		if rest := text[min(d.done, end):end]; strings.Trim(rest, "{}[], \t") != "" {
			d.add(member{value: rest}, d.done, end)
		}
		d.done = max(d.done, end) + 1
	}
	return d.objects
}

func (d *objectDecoder) lineAt(offset int) int { return sort.SearchInts(d.starts, offset+1) - 1 }

func (d *objectDecoder) add(m member, start, end int) {
	m.line, m.endLine = d.lines[d.lineAt(start)].number, d.lines[d.lineAt(end-1)].number
	last := &d.objects[len(d.objects)-1]
	*last = append(*last, m)
}

func (d *objectDecoder) beginObject() {
	if len(d.objects[len(d.objects)-1]) > 0 {
		d.objects = append(d.objects, nil)
	}
}

func (d *objectDecoder) readJSON(text string) {
	opener := ""
	if text[d.done] == '"' {
		opener = "{" // it goes on within an object
	}
	decoder := json.NewDecoder(io.MultiReader(strings.NewReader(opener), strings.NewReader(text[d.done:])))
	decoder.UseNumber()
	base := d.done - len(opener)
	var open []json.Delim
	var name string
	var start, depth int
	for named := false; ; {
		token, err := decoder.Token()
		if err != nil {
			return
		}
		end := base + int(decoder.InputOffset())
		switch delim, _ := token.(json.Delim); {
		case delim == '{' || delim == '[':
			if delim == '{' {
				if depth++; depth == 1 && opener == "" {
					d.beginObject()
				}
			}
			open, named = append(open, delim), false
		case delim != 0:
			if open = open[:len(open)-1]; delim == '}' {
				depth--
			}
		case len(open) == 0:
			return
		case open[len(open)-1] == '{' && !named:
			name, _ = token.(string)
			start, named = end-1, true
			continue
		default:
			if !named {
				start = end - 1 // each element of a list is a member of its name
			}
			m := jsonMember(token)
			m.name, m.nested, named = name, depth > 1, false
			d.add(m, start, end)
		}
		d.done = end
	}
}

func jsonMember(token json.Token) member {
	switch value := token.(type) {
	case string:
		if expression, ok := strings.CutPrefix(value, "/Expr("); ok {
			return member{value: strings.TrimSuffix(expression, ")/")}
		}
		return member{value: value, isText: true}
	case json.Number:
		return member{value: strings.TrimSuffix(value.String(), ".0")}
	case bool:
		return member{value: strconv.FormatBool(value)}
	}
	return member{value: "undefined"}
}

// readXML reads a ClassAd: <c><a n="Name"><s>text</s></a><a n="Flag"><b v="t"/></a></c>.
func (d *objectDecoder) readXML(text string) {
	decoder := xml.NewDecoder(strings.NewReader(text[d.done:]))
	decoder.Strict, decoder.Entity = false, map[string]string{"nbsp": " "}
	base := d.done
	var m member
	var start, depth int
	for inValue := false; ; {
		token, err := decoder.RawToken()
		if err != nil {
			return
		}
		end := base + int(decoder.InputOffset())
		switch token := token.(type) {
		case xml.StartElement:
			switch tag := token.Name.Local; {
			case tag == "c":
				if depth++; depth == 1 && base == 0 {
					d.beginObject()
				}
				d.done = end
			case tag == "a" && len(token.Attr) > 0:
				m, start = member{name: token.Attr[0].Value, nested: depth > 1}, end-1
			case m.name == "":
				return
			case tag == "b" && len(token.Attr) > 0:
				m.value, inValue = strconv.FormatBool(token.Attr[0].Value == "t"), true
			case tag == "un":
				m.value, inValue = "undefined", true
			default:
				m.value, m.isText, inValue = "", tag == "s", true
			}
		case xml.CharData:
			if inValue {
				m.value += string(token)
			} else if strings.TrimSpace(string(token)) != "" {
				return
			}
		case xml.EndElement:
			if token.Name.Local == "c" {
				depth--
			} else if inValue {
				d.add(m, start, end)
				start = end - 1 // of the next element, if this is in a list
			}
			d.done, inValue = end, false
		}
	}
}
