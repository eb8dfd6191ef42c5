package alias

import (
	"cmp"
	"fmt"
	"strings"
)

// spell returns the alias of entry in the style of written.
func (t *Table) spell(entry *Entry, written string) string {
	if entry.Alias == "" {
		t.number()
		entry.Alias = t.aliasFor(entry, cmp.Or(entry.sameAs, entry).number)
		if entry.Alias != entry.Original {
			t.used = append(t.used, entry)
		}
	}
	if entry.Kind == Address && strings.Contains(written, "-") {
		return strings.ReplaceAll(entry.Alias, ":", "-")
	}
	return entry.Alias
}

// number goes by the order of the input, so that no alias depends on what is
// written first. It waits until one is needed, as none may be a name in the input.
func (t *Table) number() {
	for _, entry := range t.unnumbered {
		if len(t.used) == 0 && t.primary == nil {
			for domain := t.domainOf(entry); domain != nil; domain = t.domainOf(domain) {
				t.primary = domain
			}
		}
	}
	for _, entry := range t.unnumbered {
		if entry == t.primary || entry.Kind == Host && entry.qualified && entry.number == 0 {
			continue // a short name is numbered with its full one
		}
		for holder := cmp.Or(entry.sameAs, entry); holder.number == 0; {
			t.numbered[entry.Kind]++
			n := t.numbered[entry.Kind]
			if t.lookup(entry.Kind, t.aliasFor(entry, n)) == nil && t.lookup(entry.Kind, t.aliasFor(holder, n)) == nil {
				holder.number = n
			}
		}
	}
	t.unnumbered = nil
}

// domainOf returns the nearest domain of a host that the input names by itself, or nil.
func (t *Table) domainOf(host *Entry) *Entry {
	_, domain, _ := strings.Cut(host.Original, ".")
	for ; host.Kind == Host && strings.Contains(domain, "."); _, domain, _ = strings.Cut(domain, ".") {
		if entry := t.lookup(Host, domain); entry != nil {
			return entry
		}
	}
	return nil
}

func (t *Table) aliasFor(entry *Entry, n int) string {
	dotted := strings.Contains(entry.Original, ".")
	switch {
	case entry.Kind == Host && dotted:
		return t.fullAlias(entry, n)
	case entry.Kind == Address && strings.HasSuffix(entry.Original, "*"):
		return fmt.Sprintf("100.%d.%d.*", 64+n/256%64, n%256)
	case entry.Kind == Address && dotted:
		return ipv4Alias(n)
	case entry.Kind == Address:
		return "2001:db8::" + strings.TrimPrefix(fmt.Sprintf("%x:%x", n>>16, n&0xffff), "0:")
	case entry.Kind == DN:
		return fmt.Sprintf("/DC=org/DC=example/CN=name%d", n)
	case entry.Kind == Contact:
		return "[signature]"
	}
	return fmt.Sprintf("%s%d", entry.Kind, n)
}

// fullAlias keeps a machine within its domain and out of others, since whether
// it is in UID_DOMAIN or matches *.domain may be the verdict.
func (t *Table) fullAlias(host *Entry, n int) string {
	domain := "example.org"
	switch parent := t.domainOf(host); {
	case host == t.primary:
		return domain
	case parent != nil:
		domain = t.fullAlias(parent, cmp.Or(parent.sameAs, parent).number)
	case t.primary != nil:
		domain = "example.net"
	}
	return fmt.Sprintf("host%d.%s", n, domain)
}

// ipv4Alias counts through the networks reserved for documentation, then on
// from the one reserved for benchmarks.
func ipv4Alias(n int) string {
	const perNetwork = 254
	documentation := []string{"192.0.2", "198.51.100", "203.0.113"}
	network, host := (n-1)/perNetwork, (n-1)%perNetwork+1
	if network < len(documentation) {
		return fmt.Sprintf("%s.%d", documentation[network], host)
	}
	return fmt.Sprintf("198.%d.%d.%d", 18+network/256, network%256, host)
}
