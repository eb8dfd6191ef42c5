package explain_test

import (
	"strings"
	"testing"
)

func TestStepsSuitTheSystemThatWroteTheLog(t *testing.T) {
	for platform, want := range map[string]string{"x86_64_AlmaLinux9": "systemctl", "x86_64_Windows10": "sc.exe"} {
		report := reportOn(t, "03/04/26 09:00:00 ** condor_master (CONDOR_MASTER) STARTING UP\n"+
			"03/04/26 09:00:00 ** $CondorPlatform: "+platform+" $\n"+
			"03/04/26 10:00:01 All daemons are gone.  Exiting.\n")
		if command := onlyFinding(t, report, "htcondor-shut-down").Fix[0].Command; !strings.HasPrefix(command, want) {
			t.Errorf("on %s the step is %q, want %s", platform, command, want)
		}
	}
}
