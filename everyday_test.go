package limeric_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

var markPattern = regexp.MustCompile(`\{(\d+):([^}]*)\}`)

type mark struct {
	label      string
	start, end int
}

func unmark(line string) (text string, marks []mark) {
	line = strings.ReplaceAll(line, `\n`, "\n")
	done := 0
	for _, at := range markPattern.FindAllStringSubmatchIndex(line, -1) {
		text += line[done:at[0]]
		marks = append(marks, mark{line[at[2]:at[3]], len(text), len(text) + at[5] - at[4]})
		text, done = text+line[at[4]:at[5]], at[1]
	}
	return text + line[done:], marks
}

// holds reports whether every mark of a line is resolved as it says.
func holds(t *testing.T, line string) bool {
	t.Helper()
	text, marks := unmark(line)
	entities, found := resolve(t, text, nil).Entities, make([]int, len(marks))
	for i, want := range marks {
		// A mark that no mention covers is an entity of its own.
		found[i] = -1 - i
		shortest := len(text) + 1
		for e, entity := range entities {
			for _, m := range entity.Mentions {
				if m.StartByte <= want.start && want.end <= m.EndByte && len(m.Text) < shortest {
					found[i], shortest = e, len(m.Text)
				}
			}
		}
		if want.label == "0" && found[i] >= 0 {
			return false
		}
		for j, earlier := range marks[:i] {
			if want.label != "0" && (want.label == earlier.label) != (found[i] == found[j]) {
				return false
			}
		}
	}
	return true
}

func checkShare(t *testing.T, path string, floor float64) {
	t.Helper()
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	right, all := 0, 0
	for line := range strings.Lines(string(file)) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		if all++; holds(t, line) {
			right++
		} else {
			t.Log("wrong:", line)
		}
	}
	t.Logf("%d of %d right", right, all)
	if all == 0 || float64(right) < floor*float64(all) {
		t.Errorf("under the floor of %v", floor)
	}
}

func checkShares(t *testing.T, path string, fast, accurate float64) {
	t.Run("fast", func(t *testing.T) { checkShare(t, path, fast) })
	useAccurate(t)
	t.Run("accurate", func(t *testing.T) { checkShare(t, path, accurate) })
}

func TestEverydayTexts(t *testing.T) { checkShares(t, "testdata/everyday.txt", 0.85, 0.88) }

func TestOtherEverydayTexts(t *testing.T) {
	path := os.Getenv("LIMERIC_CASES")
	if path == "" {
		t.Skip("set LIMERIC_CASES to a file of texts that are marked as in testdata/everyday.txt")
	}
	checkShares(t, path, 0.8, 0.88)
}
