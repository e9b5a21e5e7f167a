package atomicfile_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"limeric/internal/base/atomicfile"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func holds(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("the file holds %q (%v), want %q", got, err, want)
	}
}

func TestOnlyCommitReplaces(t *testing.T) {
	for want, commit := range map[string]bool{"old": false, "new": true} {
		dir := t.TempDir()
		path := filepath.Join(dir, "out")
		must(t, atomicfile.WriteFile(path, []byte("old")))
		f, err := atomicfile.Create(path)
		must(t, err)
		_, err = f.Write([]byte("new"))
		must(t, err)
		holds(t, path, "old")
		if commit {
			must(t, f.Commit())
		}
		f.Discard()
		holds(t, path, want)
		if left, _ := os.ReadDir(dir); len(left) != 1 {
			t.Errorf("the folder holds %v", left)
		}
	}
}

func TestLinksAndPermissionsSurvive(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix links and permissions")
	}
	path, link := filepath.Join(t.TempDir(), "private"), filepath.Join(t.TempDir(), "link")
	must(t, os.WriteFile(path, nil, 0o600))
	must(t, os.Symlink(path, link))
	must(t, atomicfile.WriteFile(link, []byte("new")))
	holds(t, path, "new")
	if info, _ := os.Stat(path); info.Mode().Perm() != 0o600 {
		t.Errorf("the mode is %v", info.Mode())
	}
}

func TestALinkToANewFileIsFollowed(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix links")
	}
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("disk", 0o777))
	must(t, os.Symlink("disk/next", "link"))
	must(t, os.Symlink("out", "disk/next"))
	if got := atomicfile.DraftName("link"); got != "disk/out.partial" {
		t.Errorf("the draft is %s", got)
	}
	must(t, atomicfile.WriteFile("link", []byte("new")))
	holds(t, "disk/out", "new")
	holds(t, "link", "new")
}

func TestErrorsNameTheUsersPath(t *testing.T) {
	dir := t.TempDir()
	for path, cause := range map[string]string{
		dir: "is a directory", filepath.Join(dir, "no", "out"): "its folder does not exist",
	} {
		if err := atomicfile.WriteFile(path, nil); err == nil || !strings.HasSuffix(err.Error(), path+": "+cause) {
			t.Errorf("got %v, want %s: %s", err, path, cause)
		}
	}
}
