package alias

import (
	"strings"
	"sync"
)

// wordSet is a set of lower-case words, split on first use to keep start-up quick.
type wordSet struct {
	list  string
	split sync.Once
	set   map[string]bool
}

func (s *wordSet) has(word string) bool {
	s.split.Do(func() {
		s.set = map[string]bool{}
		for _, word := range strings.Fields(s.list) {
			s.set[word] = true
		}
	})
	return s.set[strings.ToLower(word)]
}

// isCommon reports whether a word is more likely HTCondor's than a name.
func (t *Table) isCommon(word string) bool {
	return commonWords.has(word) || t.words[strings.ToLower(word)]
}

// Protect tells the table of words that are HTCondor's or our own. A name that
// is one of them is left alone where it has the same neighbour as there.
func (t *Table) Protect(phrase string) {
	if t.words == nil {
		t.words, t.pairs = map[string]bool{}, map[[2]string]bool{}
	}
	previous := ""
	for _, word := range strings.FieldsFunc(strings.ToLower(phrase), isBetweenWords) {
		t.words[word] = true
		if previous != "" {
			t.pairs[[2]string{previous, word}] = true
		}
		previous = word
	}
}

func isBetweenWords(r rune) bool { return r < 0x80 && !isAlnum(byte(r)) }

// isQuoted reports whether text[start:end] stands as it does in a protected phrase.
func (t *Table) isQuoted(text string, start, end int) bool {
	word := strings.ToLower(text[start:end])
	if !t.words[word] {
		return false
	}
	const reach = 40
	before := strings.FieldsFunc(strings.ToLower(text[max(0, start-reach):start]), isBetweenWords)
	after := strings.FieldsFunc(strings.ToLower(text[end:min(len(text), end+reach)]), isBetweenWords)
	return len(before) > 0 && t.pairs[[2]string{before[len(before)-1], word}] || len(after) > 0 && t.pairs[[2]string{word, after[0]}]
}

// isDistinctive reports whether a name can be replaced wherever it stands.
// For a machine called submit or a user called will, that would garble the
// log, so such a name is replaced only in the places of its kind.
func isDistinctive(name string) bool {
	return (len(name) > 2 || len(name) == 2 && isDigit(name[1])) && name[0] != filler && !commonWords.has(name) &&
		(strings.ContainsAny(name, ".:") || strings.ContainsFunc(name, isLetter) || isStudentNumber(name))
}

// Names that say nothing about a site, and much about a failure.
var (
	systemAccounts = wordSet{list: `root condor nobody system daemon condor_pool unauthenticated anonymous unmapped unknown
		gsi ssl scitokens kerberos munge password token fs dedicatedscheduler execute-side submit-side
		negotiator-side collector-side user owner name username you public shared default undefined
		true false none null all everyone administrator administrators docker mysql`}
	anyMachine = wordSet{list: `localhost localhost.localdomain unmapped unmappeduser unknown family child parent matchsession
		password host hostname machine domain sha256 none null undefined true false`}
	publicHosts = wordSet{list: `htcondor.org htcondor.readthedocs.io docker.io github.com`}
)

var (
	determiners = wordSet{list: `a an the this that each every any some one another same my our your their no per`}
	// workFolders hold a folder for each user, among other things.
	workFolders = wordSet{list: `scratch staging`}
	homeFolders = wordSet{list: `home homes users user u documentsandsettings oauth_credentials`}
	// Below a root or a folder of these, the names are a package's or HTCondor's own.
	systemRoots   = wordSet{list: `usr etc var bin sbin lib lib64 opt proc sys dev run boot cvmfs slots builddir windows condor programfiles programdata`}
	systemFolders = wordSet{list: `site-packages dist-packages lib lib64 libexec src execute spool`}
	// plainFolders say nothing of whose they are.
	plainFolders = wordSet{list: `analysis apps archive builds code conda containers datasets desktop documents downloads envs
		experiments groups images inputs miniconda miniforge anaconda models opt outputs packages private proj project projects
		protected public results runs scripts share sim software staging sw tests tools venv workflow workspace
		api blob issues latest program pull raw refs heads releases sample samples simple squid
		almalinux apptainer biocontainers chtc continuumio jupyter nvidia opensciencegrid pytorch rocker rockylinux tensorflow`}
	// countedFolders are followed by a number, and are no machines.
	countedFolders = wordSet{list: `attempt case cluster condor data dir folder htcondor job jobs lib log logs out output run slot test try v`}
	// imageFolders hold the images of a registry's accounts, in CVMFS.
	imageFolders  = wordSet{list: `singularity.opensciencegrid.org registry.hub.docker.com`}
	servedSchemes = wordSet{list: `docker oras library shub s3 gs`}
	// publicPages are parts of the addresses of manuals and list archives.
	publicPages = []string{"/htcondor", "condorwhy", "docs.", "/lists.", "/lists/", "/pipermail/", "github.com/chtc/"}
	folderCues  = []string{"dir", "directory", "folder", "iwd", "cwd", "pwd", " cd"}
	// linkWords carry a sentence on after a path, and are in few folders' names.
	linkWords = wordSet{list: `and as at because but by does failed for from has in into is it not on or then to under was with`}
	// services are the first parts of addresses that are no machine's name.
	services = wordSet{list: `archive blog cdn dav docs download downloads files forum ftp git gitlab gmail help hub lists mailman
		outlook pypi registry research science smtp support webdav wiki`}
	registries = wordSet{list: `ac co com edu ernet go gov net or org res`}

	domainEndings = wordSet{list: `org edu com net gov mil io localdomain internal lan
		at au be br ca ch cn cz de dk es eu fi fr gr hu ie il it jp kr mx nl no nz pt ro ru se si tw uk us za`}
	// localEndings end files too, so they count only in a name of three or more parts.
	localEndings = wordSet{list: `local cluster private corp cloud int info dev intra intranet hpc grid novalocal example test invalid`}

	fileEndings = wordSet{list: `ad bak bat bin cc cfg conf cpp csv dag dat db dll err exe go gz h html in ini inp jl js json
		lock log md old out pem pid ps py rb rs sh sif so sub tar tgz tmp txt xml xz yaml yml zip`}
)

// commonWords are those of HTCondor's messages and of the articles that could
// be taken for a name, or that a site may have used as one.
var commonWords = wordSet{list: `a about above access account accounting active ad ads address admin after again agent all
	allow allowed already also an and any app are as at attempt attribute auth authentication authorization available
	back bad batch be because been before being bin both build busy but by bytes cache called can cannot cant ce central
	certificate change check checkpoint child claim claimed client closed cloud cluster code collector command completed
	compute condor config configuration connect connection container control copy core could count cpu cpus create
	credd credential credentials current daemon dag dagman data default defined denied details dev did dir directory disk
	docker does doesn domain done down during each end entry env error event events example exceeded exception exec
	executable execute execution exist exists exit exited expired expression fail failed failure false fast file files
	finished first for found free from full gate gateway get given going got gpu gpus grid group had has have head held
	here hold home hook host hosts htcondor id identity idle if image in info init initial input instead interactive into
	invalid ipv4 ipv6 is it its job jobs just key kill killed last lease level lib library limit line link linux list load
	local lock log login logs long lost machine mail main manager map mapped mapping mark master match max may memory
	message method min missing mode more must name named names namespace namespaces needs negotiator net network never new next no node
	nodes none normal not now null of off ok old on once one only open operations or origin os other out output over owner
	parallel pass password path peer per permission pid plugin point policy pool port post pre prio priority priv
	privileges process production proxy python query queue ran read ready real reason received record records
	rejected release remote remove removed repo request requested required requirements reset resource result retry
	return root route router run running same schedd scheduler scratch script search second seconds security see send
	sent server service session set shadow shared should signal since site size slot so socket source space specified
	spool stage start startd started starter state status still stop stopped storage store stream submit submitted
	submitter successfully sum supplied switch system temp test than that the their them then there they this time timeout
	tmp to token tokens too tool total transfer true try two type uid unable under universe unknown until up update updates
	upload url usage use used user users using usr valid value var version via wait want warning was web were what when
	where which while who whose will windows with without work worker would write www x509 yes yet you your anymore anyway either`}
