package names

import "testing"

func TestNearest(t *testing.T) {
	for _, c := range []struct {
		list       *List
		word, want string
	}{
		{Commands, "transfer_input_file", "transfer_input_files"},
		{Commands, "Excutable", "executable"},
		{Commands, "ouptut", "output"},
		{Commands, "REQUEST_MEMORY", ""},
		{Commands, "job_name", ""},
		{Commands, "dog", ""},
		{Knobs, "CONDOR_HSOT", "CONDOR_HOST"},
		{Knobs, "CONDORHOST", "CONDOR_HOST"},
		{Knobs, "NUM_SLOT_TYPE_2", "NUM_SLOTS_TYPE_2"},
		{Knobs, "SEC_DEFAULTT_AUTHENTICATION", "SEC_DEFAULT_AUTHENTICATION"},
		{Knobs, "ALLOW_WIRTE", "ALLOW_WRITE"},
		{Attributes, "OpSysAndVr", "OpSysAndVer"},
		{Attributes, "HasFastScratch", ""},
	} {
		if got := c.list.Nearest(c.word); got != c.want {
			t.Errorf("%s: got %q, want %q", c.word, got, c.want)
		}
	}
}

func TestAPartOfTheUsersChoosing(t *testing.T) {
	const name = "STARTD_CRON_DISKS_PERIOD"
	if Knobs.Has(name) || !Knobs.Allows(name) || Knobs.Allows("ROOM") {
		t.Error("only Allows should accept a name with a chosen part, and not every name")
	}
}
