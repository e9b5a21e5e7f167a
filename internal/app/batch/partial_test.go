package batch

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func open(t *testing.T, path string, settings Digest) *Partial {
	t.Helper()
	p, err := OpenPartial(path, settings)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// finish keeps what it can, adds the other documents, and returns how many it kept.
func finish(t *testing.T, p *Partial, documents []string) (kept int) {
	t.Helper()
	for r := range p.Records(true) {
		if string(r.Data) != documents[kept] || r.Input != Digest(documents[kept]) {
			t.Fatalf("record %d is %+v", kept, r)
		}
		p.Keep(r)
		kept++
	}
	for _, d := range documents[kept:] {
		must(t, p.Append(Record{Input: Digest(d), Data: []byte(d)}))
	}
	return kept
}

func TestAnyTearOrFlawCostsOnlyWhatFollowsIt(t *testing.T) {
	path, documents := filepath.Join(t.TempDir(), "out"), []string{"one ", "", "three"}
	names := []string{path + ".partial", filepath.Join(filepath.Dir(path), ".out.partial")}
	p := open(t, path, "settings")
	finish(t, p, documents)
	p.Close()
	var whole [2][]byte
	for i, name := range names {
		whole[i], _ = os.ReadFile(name)
	}
	// intact is the documents that the first n bytes of each file vouch for.
	intact := [2]func(n int) int{
		func(n int) int { return min(n/len(documents[0]), 1) * 2 },
		func(n int) int { return max(strings.Count(string(whole[1][:n]), "\n")-1, 0) },
	}
	for i, name := range names {
		for n := range whole[i] {
			flawed := slices.Clone(whole[i])
			flawed[n] ^= 1
			for _, damaged := range [][]byte{whole[i][:n], flawed} {
				must(t, os.WriteFile(names[1-i], whole[1-i], 0o666))
				must(t, os.WriteFile(name, damaged, 0o666))
				p := open(t, path, "settings")
				if kept := finish(t, p, documents); kept != intact[i](n) {
					t.Fatalf("%q: kept %d, want %d", damaged, kept, intact[i](n))
				}
				p.Close()
				for j, name := range names {
					if got, _ := os.ReadFile(name); !slices.Equal(got, whole[j]) {
						t.Fatalf("%q: %s holds %q", damaged, name, got)
					}
				}
			}
		}
	}
}

func TestOneRunAtATime(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	p := open(t, path, "")
	finish(t, p, []string{"one"})
	if _, err := OpenPartial(path, ""); err == nil || !strings.Contains(err.Error(), "another run is writing it") {
		t.Errorf("got %v", err)
	}
	must(t, p.Commit([]byte(".")))
	if got, _ := os.ReadFile(path); string(got) != "one." {
		t.Errorf("got %q", got)
	}
	if left, _ := os.ReadDir(filepath.Dir(path)); len(left) != 1 {
		t.Errorf("the folder holds %v", left)
	}
}

func TestLinksAndPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix links and permissions")
	}
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("target", []byte("old"), 0o400))
	must(t, os.Symlink("target", "link"))
	must(t, os.Symlink("target", "planted.partial"))
	_, err := OpenPartial("planted", "")
	if err == nil || !strings.Contains(err.Error(), "planted.partial is in the way") {
		t.Errorf("got %v", err)
	}
	must(t, open(t, "link", "").Commit([]byte("new")))
	info, _ := os.Lstat("target")
	if got, _ := os.ReadFile("target"); string(got) != "new" || info.Mode() != 0o400 {
		t.Errorf("target holds %q, with mode %v", got, info.Mode())
	}
}
