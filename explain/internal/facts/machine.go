package facts

import (
	"cmp"
	"strings"

	"github.com/condorwhy/condorwhy/parser"
)

// Names reads addresses and slots' names, which recur. What it returns shares no
// memory with the input. The zero value is ready.
type Names struct{ addresses, slots, users map[string]*place }

type place struct {
	slot    string
	machine Machine
}

// Address reads a daemon's address. A masked or loopback one names nothing.
func (n *Names) Address(address string) Machine {
	return recall(&n.addresses, address, func(own string) (string, Machine) { return "", machineAt(own) }).machine
}

// Slot is SplitSlot.
func (n *Names) Slot(name string) (slot string, machine Machine) {
	found := recall(&n.slots, name, SplitSlot)
	return found.slot, found.machine
}

// Peer reads an address, a bare IP address or a host's name.
func (n *Names) Peer(peer string) Machine {
	if strings.Trim(peer, "0123456789.") == "" {
		peer = "<" + peer + ":0>"
	}
	_, machine := n.Slot(peer)
	return machine
}

// User reads "ana" or "ana@example.org".
func (n *Names) User(name string) string {
	return recall(&n.users, name, func(own string) (string, Machine) {
		user, _, _ := strings.Cut(own, "@")
		return user, Machine{}
	}).slot
}

func recall(known *map[string]*place, text string, read func(string) (string, Machine)) *place {
	const most = 2000
	found := (*known)[text]
	if found == nil {
		if len(*known)%most == 0 {
			*known = map[string]*place{}
		}
		text, found = strings.Clone(text), &place{}
		found.slot, found.machine = read(text)
		(*known)[text] = found
	}
	return found
}

func machineAt(address string) Machine {
	parsed, _ := parser.ParseAddress(address)
	machine := Machine{Name: realName(parsed.Alias)}
	ip := parsed.IP
	if strings.Trim(ip, "0123456789.") == "" && !strings.HasPrefix(ip, "127.") || strings.HasPrefix(ip, "[") && ip != "[::1]" && !isMasked(ip) {
		machine.IP = ip
	}
	return machine
}

// SplitSlot reads "slot1_2@node7", "slot1_2" or "node7".
func SplitSlot(name string) (slot string, machine Machine) {
	if first, _, found := strings.Cut(name, "@"); found && name[0] != '<' {
		return first, Machine{Name: realName(name[strings.LastIndexByte(name, '@')+1:])}
	}
	if rest, ok := strings.CutPrefix(name, "slot"); ok && strings.Trim(rest, "0123456789_") == "" {
		return name, Machine{}
	}
	if strings.HasPrefix(name, "<") {
		return "", machineAt(name)
	}
	return "", Machine{Name: realName(name)}
}

// realName is "" for a masked name, so that masked hosts never join.
func realName(name string) string {
	if isMasked(name) || strings.ContainsAny(name, "<>()*") {
		return ""
	}
	return strings.ToLower(name)
}

func isMasked(name string) bool {
	return strings.Contains(name, "xxx") || strings.Contains(name, "XXX") || strings.HasPrefix(name, "xx.")
}

// Learn fills in what m lacks.
func (m *Machine) Learn(other Machine) {
	m.Name, m.IP = cmp.Or(m.Name, other.Name), cmp.Or(m.IP, other.IP)
}
