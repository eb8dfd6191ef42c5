package parser

import (
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/condorwhy/condorwhy/internal/shape"
)

// The kinds of token. Numbers are told apart by length, so that the shape of a
// line decides how it parses.
const (
	kindSpace  shape.Kind = shape.FirstNamed + iota
	kindShort             // one or two digits
	kindYear              // four digits
	kindEpoch             // ten digits
	kindNumber            // any other digits
	kindMask              // digits replaced by x
	kindMonth
	kindWeekday
	kindHalfDay // AM, PM
	kindZone
	kindPidKey
	kindOtherKey  // fd, tid, cid
	kindBacktrace // bt:1a2b:7
	kindCategory  // D_ALWAYS
	kindSlot
	kindHost    // syslog's
	kindProgram // syslog's
	kindAlias
	kindName
	kindRest
)

var kinds = map[string]shape.Kind{
	"Sp": kindSpace, "Short": kindShort, "Year": kindYear, "Epoch": kindEpoch, "Number": kindNumber,
	"Mask": kindMask, "Month": kindMonth, "Weekday": kindWeekday, "HalfDay": kindHalfDay, "Zone": kindZone,
	"PidKey": kindPidKey, "OtherKey": kindOtherKey, "Backtrace": kindBacktrace, "Category": kindCategory,
	"Slot": kindSlot, "Host": kindHost, "Program": kindProgram, "Alias": kindAlias, "Name": kindName, "Rest": kindRest,
}

var (
	headerGrammar    = shape.New[header](kinds)
	attributeGrammar = shape.New[attribute](kinds)
	addressGrammar   = shape.New[address](kinds)
	stackGrammar     = shape.New[stackEntry](kinds)
)

// header begins a daemon log line or a job event:
//
//	08/09/10 05:29:58.123 (pid:77) (D_ALWAYS) (727.0) (27355):
//	012 (129.010.000) 2024-01-02 03:04:05
//	Aug  9 05:29:58 node1 condor_master[77]:
type header struct {
	Event  *eventID   `parser:"@@?"`
	Stamp  stamp      `parser:"'['? @@ ']'? ':'?"`
	Syslog *syslogTag `parser:"@@?"`
	Tags   []tag      `parser:"(Sp? @@)*"`
	Gap    bool       `parser:"(Sp ':')? @Sp?"` // the ProcLog adds the colon
	EndPos lexer.Position
}

type eventID struct {
	Number  lexer.Token `parser:"@(Short | Number) Sp '('"`
	Cluster id          `parser:"@@ '.'"`
	Proc    id          `parser:"@@ '.'"`
	Subproc id          `parser:"@@ ')' Sp"`
}

type id struct {
	Negative bool        `parser:"@'-'?"`
	Digits   lexer.Token `parser:"@(Short | Year | Epoch | Number | Mask | '?')"`
}

type stamp struct {
	Pos    lexer.Position
	Epoch  lexer.Token `parser:"  @Epoch ('.' (Short | Number))? | '(' @Epoch ')'"`
	Civil  *civil      `parser:"| @@"`
	EndPos lexer.Position
}

type civil struct {
	Date  date  `parser:"(Weekday ','? Sp)? @@ (Sp | 'T' | '_' | '-' | ':')"`
	Clock clock `parser:"@@"`
}

type date struct {
	YearFirst  *yearFirst  `parser:"  @@"`
	MonthFirst *monthFirst `parser:"| @@"`
	DayFirst   *dayFirst   `parser:"| @@"`
}

type yearFirst struct {
	Year  lexer.Token `parser:"@Year ('-' | '/' | '.')"`
	Month lexer.Token `parser:"@(Short | Month) ('-' | '/' | '.')"`
	Day   lexer.Token `parser:"@Short"`
}

type monthFirst struct {
	Month lexer.Token `parser:"(@Short ('/' | '-') | @Month Sp)"`
	Day   lexer.Token `parser:"@Short"`
	Year  lexer.Token `parser:"(('/' | '-') @(Short | Year) | ','? Sp @Year)?"`
}

type dayFirst struct {
	Day   lexer.Token `parser:"@Short"`
	Month lexer.Token `parser:"('.' @Short '.' | ('-' | '/' | Sp) @Month ('-' | '/' | Sp))"`
	Year  lexer.Token `parser:"@(Short | Year)"`
}

type clock struct {
	Hour    lexer.Token `parser:"@Short ':'"`
	Minute  lexer.Token `parser:"@Short"`
	Second  lexer.Token `parser:"(':' @Short (('.' | ',') (Short | Year | Number))?)?"`
	HalfDay lexer.Token `parser:"(Sp @HalfDay)?"`
	Zoned   bool        `parser:"@(Sp? Zone | ('+' | '-') (Year | Short ':' Short) | Sp ('+' | '-') Year)?"`
	Year    lexer.Token `parser:"(Sp @Year)?"` // as ctime writes it
}

type syslogTag struct {
	Host    lexer.Token `parser:"Sp @Host Sp"`
	Program lexer.Token `parser:"@Program"`
	Pid     *id         `parser:"('[' @@ ']')? ':'"`
}

type tag struct {
	Shadow *shadowTag  `parser:"  @@"`
	Pid    *id         `parser:"| '(' PidKey ':' @@ ')'"`
	Other  *id         `parser:"| '(' OtherKey ':' @@ ')' | '(' Backtrace ')' | '(' Category ('|' Category | ':' Short)* ')'"`
	Grid   *id         `parser:"| '[' @@ ']'"`
	Slot   lexer.Token `parser:"| @Slot ':'"`
}

// shadowTag is "(727.0) (27355):". A local-universe starter writes only the job.
type shadowTag struct {
	Cluster id  `parser:"'(' @@ '.'"`
	Proc    id  `parser:"@@ ')'"`
	Pid     *id `parser:"(Sp '(' @@"`
	Child   *id `parser:"('>' @@)? ')' ':')?"`
}

// attribute is one line of a ClassAd.
type attribute struct {
	Name  lexer.Token `parser:"@Name Sp '=' Sp"`
	Value lexer.Token `parser:"@Rest"`
}

// address is a "sinful string", and with a suffix a claim id:
//
//	<10.0.0.1:9618?addrs=10.0.0.1-9618&alias=node1&noUDP>#1700000000#4#...
type address struct {
	IP     ip          `parser:"'<' @@"`
	Port   lexer.Token `parser:"':' @Name"`
	Alias  lexer.Token `parser:"(('?' | '&') (Alias '=' @Name | (~('&' | '>'))+))* '>'"`
	Claim  lexer.Token `parser:"('#' Name '#' @Name)?"`
	EndPos lexer.Position
}

type ip struct {
	Pos    lexer.Position
	Parts  bool `parser:"@(Name | '[' (Name | ':')+ ']')"`
	EndPos lexer.Position
}

// stackEntry begins one entry of an error stack, as in "CEDAR:6001:".
type stackEntry struct {
	Subsystem lexer.Token `parser:"@Name ':'"`
	Code      id          `parser:"@@ ':'"`
	EndPos    lexer.Position
}
