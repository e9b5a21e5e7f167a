package source

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"limeric/internal/base/limit"
)

func TestASpoolGivesBackItsText(t *testing.T) {
	var s Spool
	for _, size := range []int{3*spoolBlock + 5, spoolBlock, 0, 7} {
		var want strings.Builder
		for s.Reset(); want.Len() < size; {
			line := fmt.Sprintln(want.Len(), strings.Repeat("x", 999))
			line = line[:min(len(line), size-want.Len())]
			want.WriteString(line)
			s.Add(line)
		}
		if s.String() != want.String() || s.Len() != size {
			t.Errorf("%d bytes come back changed, as %d", size, s.Len())
		}
	}
}

func TestLookingAheadPassesOnNoLineOverTheLimit(t *testing.T) {
	most := limit.Line.At(4*spoolBlock, "the line")
	ends := func(part []byte) bool { return bytes.Contains(part, []byte("\n")) }
	long := strings.Repeat("abcdefg", most.Max/7)
	text := "first\n" + long + "\n" + long
	if got, err := io.ReadAll(LookAhead(strings.NewReader(text), most, ends)); err != nil || string(got) != text {
		t.Errorf("got %d of %d bytes: %v", len(got), len(text), err)
	}
	got, err := io.ReadAll(LookAhead(strings.NewReader("first\n"+long+long+"\n"), most, ends))
	if !limit.Exceeded(err) || len(got) > 2*spoolBlock {
		t.Errorf("got %d bytes: %v", len(got), err)
	}
}

func TestRefusingAnOversizedGzipTakesLittleMemory(t *testing.T) {
	var member bytes.Buffer
	z := gzip.NewWriter(&member)
	if _, err := z.Write(bytes.Repeat([]byte("She ran. "), limit.MiB)); err != nil || z.Close() != nil {
		t.Fatal(err)
	}
	packed := bytes.Repeat(member.Bytes(), limit.Document.Max/limit.MiB/8)
	for name, read := range map[string]func(*File) error{
		"text": func(f *File) error { _, err := f.Text(); return err },
		"line": func(f *File) error { _, err := f.readLine(); return err },
	} {
		f, err := Options{}.New("big.gz", bytes.NewReader(packed))
		if err != nil {
			t.Fatal(err)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		err = read(f)
		runtime.ReadMemStats(&after)
		if taken := (after.TotalAlloc - before.TotalAlloc) / limit.MiB; !limit.Exceeded(err) || taken > 32 {
			t.Errorf("%s: %v, after %d MiB", name, err, taken)
		}
	}
}
