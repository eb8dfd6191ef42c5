package redact

import (
	"strings"
	"testing"
)

func TestNamesGoFromTheAnswerToAWrappedCommand(t *testing.T) {
	for _, mail := range []string{
		"> $ condor_config_val -name a-long-name.physics.example.edu -schedd\n> QUEUE_SUPER_USERS\n> zzboss, zzdeputy\n",
		"> [root@ap /etc/condor/config.d/and/some/folder/below/it]# condor_config_val\n> -startd CONDOR_HOST\n> zzmanager\n",
		"> $ condor_config_val ALLOW_WRITE\n> zzone, zztwo,\n> zzthree\n",
		"> $ condor_history -constraint 'ExitCode != 0 && JobStatus == 4' -af\n> Owner ExitCode\n> zzowner 1\n",
	} {
		requireRedacted(t, mail)
	}
}

func TestNamesAndSecretsGoFromRarerPlaces(t *testing.T) {
	requireRedacted(t, `Failed to open '\\zzfiler\zzshare\in.txt' as standard input`)
	requireRedacted(t, "$ condor_store_cred add -p zzword\n")
	requireRedacted(t, "OWNER   CLIENT    SLOT JOB  RUNTIME    PID  PROGRAM\nzzjo    zzsubmit  1_1  72.0 0+00:00:42 7753 /bin/sleep\n")
}

// requireRedacted fails if a word with "zz" outlives redaction.
func requireRedacted(t *testing.T, text string) {
	t.Helper()
	var r Redactor
	if err := r.Learn(strings.NewReader(text)); err != nil {
		t.Fatal(err)
	}
	if got := r.Text(text, Input); strings.Contains(got, "zz") {
		t.Errorf("something private is left in\n%s", got)
	}
}
