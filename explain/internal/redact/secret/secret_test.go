package secret

import (
	"strings"
	"testing"
)

const (
	claim = "<192.0.2.7:9618?addrs=192.0.2.7-9618&sock=startd_88_b1f2>#1798174237#12#"
	key   = "5f0c1e9a7b3d48e2a6c4f8091b2d3e4f5a6b7c8d9e0f1a2b3c4d5e6f708192a3"
	jwt   = "eyJhbGciOiJIUzI1NiIsImtpZCI6IlBPT0wifQ.eyJzdWIiOiJhbGljZUBleGFtcGxlLm9yZyJ9.Qm9ndXNTaWduYXR1cmU5eDdLcDJ3WnE0"
	token = "q7Zk2Lm9Xw4Rt8Vb1Nc6Yh3Pd5Sg0Jf"
)

// In each case, %s stands where the secret is.
var secrets = []struct{ line, secret, want string }{
	{"claim (" + claim + "%s) and more", key, ""},
	{"claim " + claim + "%s a bad one", key[:40], ""},
	{"(" + claim + `[Integrity="YES";Encryption="YES";]%s) and`, key, "(" + claim + "...) and"},
	{`ClaimId = "` + claim + `%s"`, key, ""},
	{`ods="AES";]%s) and`, key, ""},
	{`TransferKey = "%s"`, "1#6b2df6212d87dcfb3b710054", ""},
	{"read transkey=%s", "1#6b2df6212d87dcfb3b710054", ""},
	{`_condor_privSecret2 = "%s"`, token, ""},
	{`<a n="TransferKey"><s>%s</s></a>`, token, ""},
	{`{"access_token": "%s", "n": 1}`, token, ""},
	{"using %s for the transfer", jwt, ""},
	{"Authorization: Bearer %s was refused", token, ""},
	{`Environment = "HOME=/home/alice AWS_SECRET_ACCESS_KEY=%s LANG=C"`, token, ""},
	{"About to exec /bin/fit --api-key %s --steps 4", token, ""},
	{"About to exec /bin/fit --password=%s --steps 4", token, ""},
	{"get https://alice:%s@data.example.org/in.dat failed", token, "get https://...@data.example.org/in.dat failed"},
	{"get https://%s@git.example.org/in.dat failed", token, ""},
	{"get https://dav.example.org/x?rlkey=%s&dl=1 failed", token, "get https://dav.example.org/x?... failed"},
	{"get https://s3.example.org/b/o?X-Amz-Date=20260304&X-Amz-Signature=%s: 403", key, "get https://s3.example.org/b/o?...: 403"},
	{"get https://blob.example.org/o?sig=%s&se=2026 failed", token, "get https://blob.example.org/o?... failed"},
	{"-----BEGIN RSA PRIVATE KEY-----\n%s\n-----END RSA PRIVATE KEY-----", token + "\n" + token, ""},
	{"KEYPRINTF: [24] %s", key[:48], ""},
	{"git clone with %s failed", "ghp_" + token, ""},
}

func TestScrubRemovesOnlyTheSecret(t *testing.T) {
	for _, c := range secrets {
		want := c.want
		if want == "" {
			want = strings.Replace(c.line, "%s", "...", 1)
		}
		got, found := Scrub(strings.Replace(c.line, "%s", c.secret, 1))
		if got != want || !found {
			t.Errorf("got  %q, %v\nwant %q", got, found, want)
		}
		if again, found := Scrub(got); again != got || found {
			t.Errorf("%q is scrubbed a second time, to %q", got, again)
		}
	}
}

func TestScrubEmptiesThePlacesWhereSecretsStand(t *testing.T) {
	for line, want := range map[string]string{
		"( URL = https://jo:k7/Qx@dav.example.org/x.tar )":                   "( URL = https://...@dav.example.org/x.tar )",
		"https://jo:12/Q@x@dav.example.org/x":                                "https://...@dav.example.org/x",
		"https://jo:a@b/c?d#e@dav.example.org:8443/x":                        "https://...@dav.example.org:8443/x",
		"s3://AB/CD@s3.example.org/x and ftp://jo:pw@files/x":                "s3://...@s3.example.org/x and ftp://...@files/x",
		`"https:\/\/jo:pw@example.org\/f?a=1\u0026b=2"`:                      `"https:\/\/...@example.org\/f?..."`,
		"<s>davs://example.org/f?abcdef&amp;b=2</s>":                         "<s>davs://example.org/f?...</s>",
		"http_proxy=jo:word@proxy.example.org:3128":                          "http_proxy=...@proxy.example.org:3128",
		"> A=b\n> PWD=/srv\n> C=d":                                           "> A=...\n> PWD=/srv\n> C=...",
		"GET /f?share=abc failed":                                            "GET /f?... failed",
		`docker create -e A=my\ word -e B=p4;x -e C=a b -e D=1 img`:          "docker create -e A=... -e B=... -e C=... -e D=... img",
		`docker run --env 'A=b c' --env=PATH=/bin img`:                       `docker run --env 'A=...' --env=PATH=/bin img`,
		`Environment = "A=b PATH=/bin C='d e=f' G=h;i j"`:                    `Environment = "A=... PATH=/bin C='...' G=..."`,
		"environment = PATH=/bin;A=b;C=d\nqueue":                             "environment = PATH=/bin;A=...\nqueue",
		"environment = \"A=b \\\n  C=$(d)\"\nqueue":                          "environment = \"A=... \\\n  C=$(d)\"\nqueue",
		"> Environment = \"A=b\n> c D=e\"\n> Owner = 1":                      "> Environment = \"A=... D=...\"\n> Owner = 1",
		`{"Environment": "A=b\"c D=e", "Cpus": 1}`:                           `{"Environment": "A=...\"... D=...", "Cpus": 1}`,
		`<a n="Env"><s>A=b</s></a>`:                                          `<a n="Env"><s>A=...</s></a>`,
		"STARTER_JOB_ENVIRONMENT = \"A=b\"\nENV SET C=d":                     "STARTER_JOB_ENVIRONMENT = \"A=...\"\nENV SET C=...",
		"+ export A='b c'\nD=e\nPWD=/srv\nF=g h\ndone":                       "+ export A='...'\nD=...\nPWD=/srv\nF=...\ndone",
		`DB_PASSWORD=/word PASS=$ecret X_PW=a;b\ c and`:                      "DB_PASSWORD=... PASS=... X_PW=... and",
		`environ({'PATH': '/bin', 'DB': "it's", 'N': None, 'X': 'a\'b'}) ok`: `environ({'PATH': '/bin', 'DB': "...", 'N': None, 'X': '...'}) ok`,
		"\"env\": {\n  \"DB\": \"word\"\n}, \"name\": \"fit\"":               "\"env\": {\n  \"DB\": \"...\"\n}, \"name\": \"fit\"",
		"env={'DB': 'wo\nnext line":                                          "env={'DB': '...\nnext line",
		"mysql -h db -pword -P 3306; mkdir -p x":                             "mysql -h db -p... -P 3306; mkdir -p x",
		"curl -u jo:word x; curl --user 'jo:a b' x":                          "curl -u ... x; curl --user '...' x",
	} {
		got, _ := Scrub(line)
		if again, found := Scrub(got); got != want || again != want || found {
			t.Errorf("got  %q, then %q\nwant %q", got, again, want)
		}
	}
}

// Only its place shows such a password, so it is found where a mail wraps: at a space.
func TestScrubFindsPasswordsByTheirPlaceInACommand(t *testing.T) {
	for _, line := range []string{
		`net use Z: \\files\share winter /user:LAB\jo`,
		`NET USE * "\\files\my share" /user:jo "late winter" >nul`,
		`net use \\files\share winter7 System error 5`,
		"cmdkey /add:files /user:jo /pass:winter",
		`psexec \\files -u jo -p winter cmd`,
		"smbclient //files/share -U jo%winter -c ls",
		"echo 'late winter' | kinit jo",
		"echo winter | sudo -S ls",
	} {
		got, found := Scrub(line)
		if again, foundAgain := Scrub(got); strings.Contains(got, "winter") || !found || again != got || foundAgain {
			t.Errorf("got %q, %v, and then %q, %v", got, found, again, foundAgain)
		}
		for at := range len(line) {
			if line[at] != ' ' {
				continue
			}
			if got, _ := Scrub("> " + strings.Repeat("x", 68-at) + " " + line[:at] + "\n> " + line[at+1:]); strings.Contains(got, "winter") {
				t.Errorf("wrapped at %d: %q", at, got)
			}
		}
	}
}

func TestAnOrdinaryValueIsLeftOutWithoutAnAlarm(t *testing.T) {
	if got, found := Scrub(`environment = "MODE=fast"`); found || strings.Contains(got, "fast") {
		t.Errorf("got %q, %v", got, found)
	}
}

func TestArgumentsGoButTheirQuotesStay(t *testing.T) {
	const row = " 812.0   jo              3/4  10:00   0+00:10:03 C   3/4  10:11"
	const words = "--input data.csv --output result.csv --steps 10 --login"
	const long = "arguments = " + words + " joanna"
	for line, want := range map[string]string{
		"About to exec /bin/fit -p word\n03/04/26 10:11:12 next":                          "About to exec /bin/fit ...\n03/04/26 10:11:12 next",
		"> 03/04/26 10:11:11 About to exec /bin/fit -p\n> word\n> 03/04/26 10:11:12 next": "> 03/04/26 10:11:11 About to exec /bin/fit ...\n> 03/04/26 10:11:12 next",
		"About to exec /bin/fit \n03/04/26 10:11:12 next":                                 "About to exec /bin/fit \n03/04/26 10:11:12 next",
		"Using wrapper /bin/w to exec /bin/fit a b":                                       "Using wrapper /bin/w to exec /bin/fit ...",
		"execute 'x' with arguments a: b: (errno=13: 'Permission denied')":                "execute 'x' with arguments ...: (errno=13: 'Permission denied')",
		"arguments = --title \"A b\" $(year)\nqueue":                                      "arguments = ... \"...\" $(year)\nqueue",
		"submitting: condor_submit -a dag_node_name=a -a b=c d -a +E=f a.sub":             "submitting: condor_submit -a dag_node_name=a -a b=... -a +E=... a.sub",
		"execute 'x' with arguments a b: glexec call exited":                              "execute 'x' with arguments ...: glexec call exited",
		"Failed to exec /usr/bin/java, errno=2":                                           "Failed to exec /usr/bin/java, errno=2",
		`Args = "a b"`:                                                                    `Args = "..."`,
		"SCRIPT PRE a check.sh b c\nVARS a b=\"c\" n=\"4\"":                               "SCRIPT PRE a check.sh ...\nVARS a b=\"...\" n=\"4\"",
		"> " + long + "\n> word --n=1\n> log=a.log":                                       "> arguments = ...\n> log=a.log",
		long + "\nlog=a.log":                                                              "arguments = ...\nlog=a.log",
		long + "\n# what is next":                                                         "arguments = ...\n# what is next",
		long + "\nrequirements=\"a\"":                                                     "arguments = ...\nrequirements=\"a\"",
		long + "\n+Project=\"a\"":                                                         "arguments = ...\n+Project=\"a\"",
		`VARS a b="` + words + "\" n=\"4\"\nc=\"word\"":                                   "VARS a b=\"...\" n=\"4\"\nc=\"...\"",
		long + "\nqueue": "arguments = ...\nqueue",
		"SCRIPT PRE a check.sh " + words + "\nword\nJob b b.sub": "SCRIPT PRE a check.sh ...\nJob b b.sub",
		`VARS a b="` + words + " and more\nwords\"\nRETRY a 3":   "VARS a b=\"...\"\nRETRY a 3",
		"+ ./fit a b\nKilled":                             "+ ./fit ...\nKilled",
		"4.0 jo 3/4 08:00 0+00:10:01 R 0 0.3 fit a b":     "4.0 jo 3/4 08:00 0+00:10:01 R 0 0.3 fit ...",
		"4.0 jo 3/4 08:00 0+00:10:01 X ??? fit a b":       "4.0 jo 3/4 08:00 0+00:10:01 X ??? fit ...",
		"> " + row + "\n> /usr/local/bin/fit a b\n> Why?": "> " + row + "\n> /usr/local/bin/fit ...\n> Why?",
		row + " fit\nlongword b\n" + row + " fit":         row + " fit\n...\n" + row + " fit",
		"Command '['fit', 'a']' returned non-zero":        "Command '['fit', '...']' returned non-zero",
		"the arguments are wrong; f(*args, **kwargs)":     "the arguments are wrong; f(*args, **kwargs)",
	} {
		if got := WithoutArguments(line); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func TestScrubFindsWrappedSecrets(t *testing.T) {
	const leak = 8 // a remainder shorter than this cannot be told from a word, and is of no use
	for _, c := range secrets {
		line := strings.Replace(c.line, "%s", c.secret, 1)
		for _, gap := range []string{" ", "\n", "\r\n> > ", "\\\n"} {
			for at := 1; at < len(line); at++ {
				if strings.ContainsAny(line[at-1:at+1], " \n") {
					continue
				}
				got, _ := Scrub(line[:at] + gap + line[at:])
				for i := 0; i+leak <= len(c.secret); i++ {
					if strings.Contains(got, c.secret[i:i+leak]) {
						t.Errorf("wrapped at %d: %q", at, got)
						break
					}
				}
			}
		}
	}
}

// Joining lines that were cut at a space can lose that space.
func TestScrubFindsSecretsJoinedToTheirNeighbours(t *testing.T) {
	for _, c := range secrets {
		for at := range len(c.line) {
			if c.line[at] != ' ' || strings.HasPrefix(c.line, "<a") {
				continue
			}
			line := strings.Replace(c.line[:at]+c.line[at+1:], "%s", c.secret, 1)
			if got, _ := Scrub(line); strings.Contains(got, c.secret[8:20]) {
				t.Errorf("joined at %d: %q", at, got)
			}
		}
	}
}

func TestScrubLeavesOrdinaryLines(t *testing.T) {
	for _, line := range []string{
		`net use Z: \\files\share /persistent:no`,
		`net use \\files\share fails with error 5`,
		`net use \\files\share %PASSWORD% /user:jo`,
		"echo $PASS | kinit jo",
		"",
		"Match record (slot1@ep1.example.org " + claim + "... for alice, 4.0) deleted",
		"session " + strings.TrimSuffix(claim, "#") + " because it conflicts",
		`PublicClaimId = "` + claim + `..."`,
		"TOKEN: No token found.",
		"Failed to request a new token: DAEMON:1:failed to start command",
		"SCITOKENS:2:Failed to deserialize scitoken: token verification failed",
		"BEARER_TOKEN_FILE=/tmp/bt_u1000 X509_USER_KEY=/home/alice/key.pem PWD=/tmp",
		"no bearer token was found; Basic authentication failed",
		"Capability = 8.6",
		"ClaimId =!= undefined && GPUs_Capability =?= undefined",
		"fit --token-file-version2 --tokenizer=bert --passwordless-login",
		"Requirements = (Capability == 7) && use_token = true",
		"https://data.example.org:8443 refused it for alice@example.org",
		"osdf:///ospool/data/in.tar?pack=auto and https://s3.example.org/o?...",
		"reading hf_model_2026_weights.tar and task-0001-retry-2-of-3-again",
		"docker://registry.example.org:5000/img@sha256:ab12 docker://ubuntu@sha256:ab12 ssh://git@example.org/r",
		"docker create --user 1000:1000; is it so? a=1 <192.0.2.1:9618?addrs=192.0.2.1-9618&noUDP>",
		"MAX_JOBS=4\nSTART=TRUE\ngetenv = true",
		"GlobalJobId = \"ap.example.org#12.0#1798174237\"",
	} {
		if got, found := Scrub(line); found || got != line {
			t.Errorf("%q became %q", line, got)
		}
	}
}

func FuzzScrub(f *testing.F) {
	for _, c := range secrets {
		f.Add(strings.Replace(c.line, "%s", c.secret, 1))
	}
	f.Add(`net use Z: "\\files\share" winter /user:jo`)
	f.Add("echo winter | kinit\narguments = --input data.csv --output result.csv --steps 10 --login joanna\nword\nVARS a b=\"c\"")
	f.Fuzz(func(t *testing.T, text string) {
		// Only an environment's values go without a warning.
		if got, found := Scrub(text); !found && got != without(text, environmentValues(text)) {
			t.Errorf("%q became %q with no secret found", text, got)
		}
		if got := WithoutArguments(text); got != text && !strings.Contains(got, mark) {
			t.Errorf("%q became %q with no mark", text, got)
		}
	})
}

func BenchmarkScrubCleanLine(b *testing.B) {
	line := "03/04/26 10:11:12 (pid:812) Started shadow for job 4.0 on slot1@ep1.example.org " + claim + "... for alice, (shadow pid = 9)"
	b.SetBytes(int64(len(line)))
	for b.Loop() {
		Scrub(line)
	}
}
