package alias

import (
	"cmp"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/redact/wrapped"
)

// LearnFile learns the names in the path of an input, which may be relative or a.zip!member.
func (t *Table) LearnFile(name string) {
	for _, path := range strings.Split(strings.ReplaceAll(name, `\`, "/"), "!") {
		t.finder(path, Prose).find()
		if folders := path[:strings.LastIndexByte(path, '/')+1]; folders != "" && folders[0] != '/' && !strings.Contains(folders, ":") {
			t.finder("/data/"+folders, Prose).find()
		}
		// Logs are often sorted by machine, so here even node05 is not plain.
		for _, folder := range strings.Split(path[:strings.LastIndexByte(path, '/')+1], "/") {
			if stem := strings.TrimRight(folder, "0123456789-_"); stem != "" && stem != folder && isLetter(rune(stem[0])) && !countedFolders.has(stem) {
				t.add(Folder, folder)
			}
		}
	}
}

// path finds the folders of an absolute path whose first part is at i. Any of
// them may be named after a user or a project, so only plain ones stay.
func (f *finder) path(i int) {
	text := f.text
	if i < f.pathEnd || i > 0 && isNameByte(text[i-1]) {
		return
	}
	wordEnd := skip(text, i, isNameByte)
	isServed := startsServed(text, i, wordEnd)
	if !isServed && !startsPath(text, i) {
		f.knownFolder(i, wordEnd)
		return
	}
	separator, root := byte('/'), i
	if !isServed {
		separator, root = text[i-1], len(strings.TrimRight(text[:i], `/\`))
	}
	onDrive := isDrive(text, root)
	if onDrive {
		root -= len("C:")
	}
	isFolder := follows(text, root, folderCues...) && !follows(text, root, "or directory")
	isBounded := !isServed && (isFolder || separator == '\\' || root > 0 && (text[root-1] == '\'' || text[root-1] == '"'))
	isPrivate, hasOwner := true, false
	for depth := 0; ; depth++ {
		end := partEnd(text, i, separator)
		if isBounded && end > i {
			end = f.spacedEnd(i, end, separator)
		}
		next := afterSeparator(text, end, separator)
		name := unwrap(text[i:end])
		f.pathEnd = end
		switch {
		case isServed:
			if end > i {
				f.folder(i, end, next > 0 || depth == 0 && strings.Contains(text[max(0, i-30):i], "git") && isHostWord(name))
			}
		case depth == 0 && next > 0 && isServer(text, i): // of \\server\share
			f.found(Host, i, end)
		case depth == 0 && (!onDrive || systemRoots.has(name)): // a mount point
			isPrivate = !systemRoots.has(name) || strings.HasPrefix(text[end:], "/tmp/") || strings.HasPrefix(text[end:], "/shm/")
		case depth > 0 && systemFolders.has(name):
			isPrivate = false
		case imageFolders.has(name):
			isPrivate = true
		case isPrivate && end > i:
			// The last part is a file's, unless it may be the owner's own folder.
			isOwners := !hasOwner && !strings.Contains(name, ".") && (isHostWord(name) || strings.Contains(text[i:end], " "))
			hasOwner = f.folder(i, end, next > 0 || isOwners || isFolder && !fileEndings.has(name[strings.LastIndexByte(name, '.')+1:])) || hasOwner
		}
		if i = next; i == 0 {
			return
		}
	}
}

// folder reports whether it found a name.
func (f *finder) folder(start, end int, mayBeNew bool) bool {
	name := unwrap(f.original[start:end])
	if entry := cmp.Or(f.lookup(User, name), f.lookup(Host, name), f.lookup(Folder, name)); entry != nil {
		f.matches = append(f.matches, match{start, end, entry})
		return true
	}
	isSpaced := strings.Contains(f.text[start:end], " ") && !strings.Contains(f.text[start:end], "\n")
	if homeOwnerEnd(f.text, start) > start {
		if isSpaced {
			f.found(User, start, end)
		}
		return true
	}
	if f.isHostName(name) {
		return true
	}
	if !mayBeNew || f.isPlain(f.text[start:end]) {
		return false
	}
	f.found(Folder, start, end)
	if entry := f.lookup(Folder, name); isSpaced && entry != nil {
		f.known.insert(f.text[start:end], entry) // elsewhere nothing may show where it ends
	}
	return true
}

// isPlain reports whether a folder's name is nothing but common words and numbers.
func (f *finder) isPlain(name string) bool {
	if name[0] == '.' || strings.ContainsAny(name, "$*") || isMasked(name) || systemAccounts.has(name) || systemFolders.has(name) ||
		strings.HasPrefix(name, "glide_") || strings.HasPrefix(name, "FS_") || strings.Contains(name, ".condor_") {
		return true
	}
	for _, word := range strings.FieldsFunc(name, func(r rune) bool { return !isLetter(r) && r != filler }) {
		if len(word) > 2 && !commonWords.has(word) && !plainFolders.has(word) && !homeFolders.has(word) && !services.has(word) {
			return false
		}
	}
	return true
}

// knownFolder finds, in a relative path, a folder or a user that is known.
func (f *finder) knownFolder(i, end int) {
	isSeparator := func(at int) bool { return at >= 0 && at < len(f.text) && (f.text[at] == '/' || f.text[at] == '\\') }
	if !isSeparator(end) && !isSeparator(i-1) && !followsDir(f.text, i) {
		return
	}
	end = nameEnd(f.text, i)
	name := f.original[i:end]
	if entry := f.lookup(Folder, name); entry != nil {
		f.matches = append(f.matches, match{i, end, cmp.Or(f.lookup(User, name), f.lookup(Host, name), entry)})
	}
}

// followsDir is true after a DAG's DIR and a submit description's initialdir =.
func followsDir(text string, i int) bool {
	for i > 0 && (text[i-1] == ' ' || text[i-1] == '=') {
		i--
	}
	return i >= 3 && lower(text[i-1]) == 'r' && strings.EqualFold(text[i-3:i], "dir")
}

// follows reports whether one of endings, and perhaps a sign and a quote, comes before i.
func follows(text string, i int, endings ...string) bool {
	before := strings.TrimRight(text[max(0, i-40):i], " \n\v=:(\"'\\")
	for _, ending := range endings {
		if len(before) >= len(ending) && strings.EqualFold(before[len(before)-len(ending):], ending) {
			return true
		}
	}
	return false
}

// startsServed is true at the first folder of a web address, a bucket or an
// image's name. That is no mount point, and often an account.
func startsServed(text string, i, end int) bool {
	if isDigit(text[i]) || i == 0 || text[i-1] != '/' && !strings.HasPrefix(text[end:], "/") && !strings.HasPrefix(text[end:], `\/`) {
		return false
	}
	from := max(0, i-maxName)
	from += strings.LastIndexAny(text[from:i], " \t\n\v\"'=(,[<>\x7f") + 1
	scheme, server, isURL := strings.Cut(strings.ReplaceAll(text[from:i], `\/`, "/"), "://")
	if !isURL {
		scheme, server = "docker", scheme
	}
	isWeb := scheme == "http" || scheme == "https"
	switch {
	case !isWeb && !servedSchemes.has(scheme), !isURL && !follows(text, from, "image", "pull", "access denied for"):
		return false
	case server == "":
		return !isWeb && !strings.Contains(text[i:end], ".")
	}
	address := strings.ToLower("/" + server + text[i:skip(text, i, wrapped.InWord)])
	isPublic := isWeb && wrapped.ContainsOne(address, publicPages)
	return len(server) > 1 && strings.IndexByte(server, '/') == len(server)-1 && !isPublic
}

// isDrive reports whether C: ends at i.
func isDrive(text string, i int) bool {
	return i >= 2 && text[i-1] == ':' && isLetter(rune(text[i-2])) && startsWord(text, i-2)
}

// startsPath is true after /, C:\, \\ and the server of a URL for storage.
func startsPath(text string, i int) bool {
	if i == 0 || text[i-1] != '/' && text[i-1] != '\\' {
		return false
	}
	root := len(strings.TrimRight(text[max(0, i-4):i], `/\`)) + max(0, i-4)
	switch {
	case isDrive(text, root):
		return true
	case text[i-1] == '\\':
		return i-root >= 2 && (root == 0 || !isAlnum(text[root-1]))
	case root == 0 || strings.IndexByte(" \t\n\v\"'`=(,[{\x7f", text[root-1]) >= 0:
		return true
	case text[root-1] == '<' || text[root-1] == '>' || text[root-1] == ':':
		return i-root != 2 && !strings.HasPrefix(text[skip(text, i, isAlnum):], ">") // not a server, nor a tag
	}
	before := text[max(0, root-maxName):root]
	scheme, server, isURL := strings.Cut(before[strings.LastIndexAny(before, " \t\n\v\"'=(,[<\x7f")+1:], "://")
	return isURL && !strings.Contains(server, "/") && !strings.HasPrefix(scheme, "http")
}

// isServer reports whether the path whose first part is at i is a Windows network path.
func isServer(text string, i int) bool {
	return strings.HasSuffix(text[:i], `\\`) && !strings.HasSuffix(strings.TrimRight(text[:i], `\`), ":")
}

// partEnd returns the end of a path's part. It may hold a gap, if another part follows.
func partEnd(text string, i int, separator byte) int {
	end := skip(text, i, inPart)
	if strings.HasPrefix(text[max(end-1, 0):], "$(") {
		return skip(text, end, func(c byte) bool { return c > ' ' && c != separator })
	}
	for stop, gaps := end, 0; gaps < 2 && end > i && !strings.Contains(text[i:stop], "."); gaps++ {
		next := wrapped.AfterGap(text, stop)
		if next == stop || next == len(text) || separator == '/' && text[stop] == ' ' && next == stop+1 && !isCapital(text[next]) {
			break
		}
		if stop = skip(text, next, inPart); stop > next && stop < len(text) && text[stop] == separator {
			return stop
		}
	}
	if end < len(text) && text[end] == separator {
		return end
	}
	return i + len(strings.TrimRight(text[i:end], "."))
}

func inPart(c byte) bool { return isNameByte(c) || c == filler || strings.IndexByte("$+~@*", c) >= 0 }

// spacedEnd extends the part at text[start:end] over more words, if the path
// goes on after them, or if they are uncommon and a quote, a colon or the line ends them.
func (f *finder) spacedEnd(start, end int, separator byte) int {
	const maxWords = 5
	text, isName := f.text, true
	isPlain := f.isPlain(text[start:end]) // and then more likely the start of a sentence
	if fileEndings.has(text[start+strings.LastIndexByte(text[start:end], '.')+1 : end]) {
		return end
	}
	for n, stop := 0, end; n < maxWords && strings.HasPrefix(text[stop:], " "); n++ {
		next := stop + 1
		stop = skip(text, next, inPart)
		word, rest := text[next:stop], text[stop:]
		if word == "" || linkWords.has(word) || word[0] == '-' && len(word) > 1 {
			break
		}
		isName = isName && !f.isCommon(word) && !isDigit(word[0]) && (!isPlain || isCapital(word[0]))
		isEnded := wrapped.Over(rest, 0, `"'`) > 0 || strings.HasPrefix(rest, ": ") || (rest == "" || rest[0] == '\n') && isCapital(word[0])
		if rest != "" && rest[0] == separator || strings.HasPrefix(rest, `\/`) || isName && isEnded {
			return stop
		}
	}
	return end
}

func isCapital(c byte) bool { return 'A' <= c && c <= 'Z' || c >= 0x80 }

// afterSeparator returns where the next part starts, or 0.
func afterSeparator(text string, end int, separator byte) int {
	next := wrapped.Skip(text, end, func(c byte) bool {
		return c == '/' || c == '\\' && (separator == '\\' || strings.HasPrefix(text[end:], `\/`))
	})
	if next == end || next == len(text) {
		return 0
	}
	if text[next] == '\n' || text[next] == '\v' {
		return wrapped.AfterGap(text, next)
	}
	return next
}

// homeOwnerEnd returns the end of the user's name at i if the folder before it
// holds homes, as in /home/alice, C:\Users\Alice Smith\ or /work/a/alice; or else 0.
func homeOwnerEnd(text string, i int) int {
	if i > 0 && text[i-1] == '~' {
		name := text[i:nameEnd(text, i)]
		if strings.HasPrefix(text[i+len(name):], "/") || isLetter(rune(text[i])) && isHostWord(name) && !commonWords.has(name) {
			return i + len(name)
		}
	}
	slash := wrapped.BeforeGap(text, i)
	if slash == 0 || text[slash-1] != '/' && text[slash-1] != '\\' {
		return 0
	}
	end := nameEnd(text, i)
	if end-i < 2 || !holdsHomes(text[max(0, slash-60):slash], text[i:end], strings.HasPrefix(text[end:], "/")) {
		return 0
	}
	if next := wrapped.AfterGap(text, end); next > end {
		if stop := nameEnd(text, next); stop > next && stop < len(text) && text[stop] == text[slash-1] && isLetter(rune(text[stop-1])) {
			return stop
		}
	}
	return end
}

// holdsHomes reports whether name, in the folder at the end of path, is a user's.
func holdsHomes(path, name string, isFolder bool) bool {
	parts := strings.FieldsFunc(path, func(r rune) bool { return r == '/' || r == '\\' })
	if len(parts) == 0 || len(parts) == 1 && path[0] != '/' && path[0] != '\\' {
		return false
	}
	folder := unwrap(parts[len(parts)-1])
	if homeFolders.has(strings.TrimRight(folder, "0123456789")) {
		return true
	}
	isSorted := strings.EqualFold(strings.TrimPrefix(folder, "home-"), name[:1]) // by initial
	isDomain := len(parts) > 1 && homeFolders.has(parts[len(parts)-2]) && strings.ToUpper(folder) == folder
	return (isSorted || isDomain || workFolders.has(strings.TrimRight(folder, "0123456789"))) &&
		isFolder && !commonWords.has(name) && !plainFolders.has(name) && !strings.Contains(name, "_")
}
