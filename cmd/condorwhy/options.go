package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/condorwhy/condorwhy/explain"
)

const usage = `condorwhy explains HTCondor logs.

Usage:
  condorwhy [FLAGS] [FILE|FOLDER|-]...   diagnose logs, archives or saved mail
  condorwhy show [ARTICLE|CODE|WORDS]    look up an article, a code or a message
  condorwhy show messages                list the message ids that a rule may use
  condorwhy check [FOLDER|ARTICLE]...    validate articles and run their samples;
                                         with --coverage, list untested branches

Examples:
  condorwhy job.log /var/log/condor
  condor_q -hold | condorwhy
  condorwhy --format mail question.eml
  condorwhy show hold 13

Output:
  --format FORMAT        text (the default), summary, json, records, annotated, or,
                         with names redacted, mail, markdown or question
  --redact               replace hosts, addresses and users with aliases
  --no-redact            keep them in mail, markdown and question too
  --save-redacted DIR    also write the whole input, redacted, to a new folder;
                         with -, print it in place of the report
  --site-url URL         link to the articles at this copy of the site
                         (default: $CONDORWHY_SITE_URL)

Choice (all is analysed; these choose among the results):
  --since TIME           from this time on: "2026-03-04 10:00", 10:00 or 24h
  --until TIME           up to this time
  --job ID               only these jobs or clusters, as in 129.10,130
  --user NAME            only these owners' jobs
  --host NAME            only what happened on these machines
  --who admin|user       only what that person can fix

Input:
  --articles FOLDER      add a site's own articles, besides those in the
                         folders that $CONDORWHY_ARTICLES lists
  --max-bytes SIZE       limit on the input, decompressed (default 2G)
  --max-members N        limit on members of archives (default 10000)
  --max-memory SIZE      limit on the memory for jobs and facts (default 1536M)

  -h, --help             print this help
  --version              print the version

Exit status: 0 no problem found, 1 a problem found, 2 nothing could be analysed.
Secrets are always removed. Nothing is sent anywhere.
`

var (
	formats      = []string{"text", "summary", "json", "mail", "markdown", "question", "records", "annotated"}
	replyFormats = []string{"mail", "markdown", "question"}
)

type options struct {
	command  string // "show", "check", or "" to diagnose
	operands []string

	analysis      explain.Options
	format        string
	redact        bool
	saveRedacted  string
	articles      []string
	maxBytes      int64
	maxMembers    int
	coverage      bool
	help, version bool
}

func (o *options) listsRecords() bool { return o.format == "records" || o.format == "annotated" }

func parseOptions(arguments []string) (*options, error) {
	o := &options{}
	flags := pflag.NewFlagSet("condorwhy", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&o.format, "format", "text", "")
	flags.BoolVar(&o.redact, "redact", false, "")
	noRedact := flags.Bool("no-redact", false, "")
	flags.StringVar(&o.saveRedacted, "save-redacted", "", "")
	flags.StringVar(&o.analysis.SiteURL, "site-url", os.Getenv("CONDORWHY_SITE_URL"), "")
	flags.StringVar(&o.analysis.Since, "since", "", "")
	flags.StringVar(&o.analysis.Until, "until", "", "")
	flags.StringSliceVar(&o.analysis.Jobs, "job", nil, "")
	flags.StringSliceVar(&o.analysis.Users, "user", nil, "")
	flags.StringSliceVar(&o.analysis.Hosts, "host", nil, "")
	flags.StringVar(&o.analysis.Who, "who", "", "")
	maxMemory := flags.String("max-memory", "1536M", "")
	flags.StringArrayVar(&o.articles, "articles", nil, "")
	maxBytes := flags.String("max-bytes", "2G", "")
	flags.IntVar(&o.maxMembers, "max-members", 10_000, "")
	flags.BoolVar(&o.coverage, "coverage", false, "")
	flags.BoolVarP(&o.help, "help", "h", false, "")
	flags.BoolVar(&o.version, "version", false, "")
	if err := flags.Parse(normalise(flags, arguments)); err != nil {
		return nil, err
	}

	listed := filepath.SplitList(os.Getenv("CONDORWHY_ARTICLES"))
	o.articles = append(slices.DeleteFunc(listed, func(folder string) bool { return folder == "" }), o.articles...)
	o.operands = flags.Args()
	if len(o.operands) > 0 && flags.ArgsLenAtDash() != 0 && (o.operands[0] == "show" || o.operands[0] == "check") {
		o.command, o.operands = o.operands[0], o.operands[1:]
	}
	if o.redact && *noRedact {
		return nil, errors.New("--redact and --no-redact contradict each other")
	}
	if !flags.Changed("redact") {
		o.redact = slices.Contains(replyFormats, o.format) && !*noRedact
	}
	var err error
	if o.maxBytes, err = parseSize("--max-bytes", *maxBytes); err != nil {
		return nil, err
	}
	if o.analysis.MaxMemory, err = parseSize("--max-memory", *maxMemory); err != nil {
		return nil, err
	}
	return o, o.validate()
}

// normalise accepts -help and -format, as HTCondor's own tools would, and the
// negative number in "show dag-result -1001".
func normalise(flags *pflag.FlagSet, arguments []string) []string {
	arguments = slices.Clone(arguments)
	for i, argument := range arguments {
		name, _, _ := strings.Cut(argument, "=")
		if argument == "--" {
			break
		}
		if n, err := strconv.Atoi(argument); err == nil && n < 0 && arguments[0] == "show" {
			return slices.Insert(arguments, i, "--")
		}
		if strings.HasPrefix(name, "-") && flags.Lookup(name[1:]) != nil {
			arguments[i] = "-" + argument
		}
	}
	return arguments
}

func (o *options) validate() error {
	if !slices.Contains(formats, o.format) {
		return fmt.Errorf("unknown format %q: use one of %s", o.format, strings.Join(formats, ", "))
	}
	if o.maxMembers < 1 {
		return errors.New("--max-members must be at least 1")
	}
	if o.command != "" && o.format != "text" {
		return fmt.Errorf("%s writes only text, not %s", o.command, o.format)
	}
	if o.coverage && o.command != "check" {
		return errors.New("--coverage belongs to condorwhy check")
	}
	if o.analysis.SiteURL != "" {
		site, err := url.Parse(o.analysis.SiteURL)
		if err != nil || site.Host == "" || site.Scheme != "https" && site.Scheme != "http" {
			return fmt.Errorf("the site's address %q must start with https:// or http://", o.analysis.SiteURL)
		}
	}
	return nil
}

// parseSize reads 4096, 500M or 8GiB. Every unit is a power of 1024.
func parseSize(flag, text string) (int64, error) {
	digits := strings.TrimRight(text, "KMGTkmgtiBb")
	shift, known := map[string]int{"": 0, "K": 10, "M": 20, "G": 30, "T": 40}[strings.TrimRight(strings.ToUpper(text[len(digits):]), "IB")]
	n, err := strconv.ParseInt(digits, 10, 64)
	if err != nil || !known || n < 1 || n > math.MaxInt64>>(shift+1) {
		return 0, fmt.Errorf("%s takes a size such as 500M or 8G, not %q", flag, text)
	}
	return n << shift, nil
}
