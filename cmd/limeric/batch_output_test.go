package main

import (
	"maps"
	"os"
	"strings"
	"testing"

	"limeric/internal/app/batch"
)

func (got outcome) mustFail(t *testing.T, status int, message string) {
	t.Helper()
	if got.status != status || !strings.Contains(got.err, message) {
		t.Errorf("got %+v, want status %d and %q", got, status, message)
	}
}

func TestZstdIsReadAndWritten(t *testing.T) {
	const line = `{"id":1,"text":"Hi.","entities":[]}` + "\n"
	workIn(t, map[string]string{"in/.keep": ""})
	invoke(t, line+line, "convert -o in/a.jsonl.zst").mustBe(t, outcome{})
	invoke(t, "", "convert -o in/empty.jsonl.zst").mustBe(t, outcome{})
	if got := tree(t, "in/"); got["a.jsonl.zst"] != line+line {
		t.Errorf("got %q", got)
	}
	invoke(t, "", "convert in").mustBe(t, outcome{out: line + line})
	data, _ := os.ReadFile("in/a.jsonl.zst")
	invoke(t, string(data), "convert").mustBe(t, outcome{out: line + line})
	for _, cut := range []int{5, len(data) - 3} {
		invoke(t, string(data[:cut]), "convert").mustFail(t, exitFailed, "damaged zstd data")
	}

	invoke(t, "Hi.", "resolve --stream -o s.zst").mustBe(t, outcome{})
	if got, want := tree(t, ".")["s.zst"], invoke(t, "Hi.", "resolve --stream").out; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOneRunAtATimeWritesAFile(t *testing.T) {
	workIn(t, map[string]string{"a.txt": "Hi.", "out.jsonl": "earlier"})
	unlock, err := batch.Lock("out.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	defer unlock()
	before := tree(t, ".")
	for _, command := range []string{"resolve a.txt", "resolve --stream a.txt"} {
		invoke(t, "", command+" -o out.jsonl").mustFail(t, exitFailed, "another run is writing it")
		if got := tree(t, "."); !maps.Equal(got, before) {
			t.Errorf("%s left %q", command, got)
		}
	}
}

func TestAStreamLeavesAnInterruptedBatchToGoOn(t *testing.T) {
	workIn(t, map[string]string{"in.jsonl": batchOf("")})
	runUntil(t, "e", "resolve in.jsonl -o x.jsonl")
	invoke(t, "Hi.", "resolve --stream -o x.jsonl").mustBe(t, outcome{})
	if _, resolved := runUntil(t, "", "resolve in.jsonl -o x.jsonl"); resolved != "e" {
		t.Errorf("resolved %q", resolved)
	}
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func link(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Skipf("needs symbolic links: %v", err)
	}
}

func TestBratKeepsATextThatItDidNotWrite(t *testing.T) {
	workIn(t, map[string]string{"page.html": "<p>Hi.</p>", "page.txt": "My notes."})
	before := tree(t, ".")
	invoke(t, "", "resolve page.html -o page.ann").mustFail(t, exitFailed, "page.txt is not as Limeric wrote it")
	if got := tree(t, "."); !maps.Equal(got, before) {
		t.Errorf("got %q", got)
	}
	invoke(t, "", "resolve page.html -o page.ann --overwrite").mustBe(t, outcome{})
	write(t, "page.html", "<p>Bye.</p>")
	invoke(t, "", "resolve page.html -o page.ann").mustBe(t, outcome{})
	if got := tree(t, ".")["page.txt"]; !strings.HasPrefix(got, "Bye.") {
		t.Errorf("its own text was not replaced: %q", got)
	}
}

func TestBratKeepsCorrections(t *testing.T) {
	const command, corrected = "convert in --to brat -o out", "T1\tperson 0 3\tAna\n"
	workIn(t, map[string]string{"in/a.txt": "Ana ran.", "in/b.txt": "Bo ran."})
	invoke(t, "", command).mustBe(t, outcome{})
	invoke(t, "", command).mustBe(t, outcome{})
	write(t, "out/a.ann", corrected)
	write(t, "in/a.txt", "Ann ran.")
	write(t, "in/b.txt", "Bo fell.")
	invoke(t, "", command).mustFail(t, exitFailed,
		"a.ann is not as Limeric wrote it, and is kept: to replace it, give --overwrite")
	fileHolds(t, "out/a.ann", corrected)
	fileHolds(t, "out/a.txt", "Ana ran.")
	fileHolds(t, "out/b.txt", "Bo fell.")
	invoke(t, "", command+" --overwrite").mustBe(t, outcome{})
	fileHolds(t, "out/a.ann", "")
}

func TestAFolderWithNothingToReadFails(t *testing.T) {
	workIn(t, map[string]string{"empty/.keep": "", "pictures/a.bmp": "", "out.jsonl": "earlier", "a.txt": "Hi."})
	for _, command := range []string{"resolve", "resolve --stream", "rewrite", "convert"} {
		for _, input := range []string{"empty", "pictures", "empty pictures"} {
			invoke(t, "", command+" "+input+" -o out.jsonl").mustFail(t, exitFailed, "file to read")
			fileHolds(t, "out.jsonl", "earlier")
		}
		invoke(t, "", command+" empty a.txt -o other.jsonl").mustBe(t, outcome{})
	}
}

func TestANameGetsItsFormatOrIsRefused(t *testing.T) {
	workIn(t, map[string]string{"in.jsonl": `{"text": "Hi."}`})
	for _, command := range []string{
		"resolve in.jsonl -o a.xlsx", "resolve in.jsonl --to csv -o a.XLSX", "convert in.jsonl -o a.parquet",
		"convert in.jsonl -o a.parquet.gz", "convert in.jsonl -o a.jsonl.xz", "convert in.jsonl -o a.xml",
		"convert in.jsonl -o a.sgm", "rewrite in.jsonl -o a.pdf", "rewrite in.jsonl -o a.yaml",
		"resolve --stream -o a.zip", "score in.jsonl in.jsonl -o a.xlsx",
	} {
		invoke(t, "", command).mustFail(t, exitUsage, "files cannot be written")
	}
	invoke(t, "", "train in.jsonl -o a.gz").mustFail(t, exitUsage, "a model is not compressed")
	if got := tree(t, "."); len(got) != 1 {
		t.Errorf("the folder holds %q", got)
	}
	invoke(t, "", "convert in.jsonl --to html -o a.xml").mustBe(t, outcome{})
}

func TestATSVFileIsTheTableOfMentionsUnlessTheInputIsGAP(t *testing.T) {
	workIn(t, nil)
	const in = `{"id": "a", "text": "Ana, Bo", "entities": [{"mentions": [{"start": 0, "end": 7}]}]}`
	invoke(t, in, "convert -o out.tsv").mustBe(t, outcome{})
	fileHolds(t, "out.tsv", "\ufeffdocument\tentity\tname\ttype\tgender\tnumber\t"+
		"start\tend\ttext\tkind\tsentence\tconfidence\tchapter\n"+
		"a\t0\t\t\t\t\t0\t7\tAna, Bo\t\t\t\t\n")
	const gap = "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\tURL\n" +
		"q1\tAna met Bo. She ran.\tShe\t12\tAna\t0\tTRUE\tBo\t8\tFALSE\t\n"
	write(t, "gap.tsv", gap)
	for _, input := range []string{"-", "gap.tsv"} {
		invoke(t, gap, "convert -o answers.tsv "+input).mustBe(t, outcome{})
		fileHolds(t, "answers.tsv", "q1\tTRUE\tFALSE\n")
	}
}

func TestALinkedFolderIsReadOnce(t *testing.T) {
	workIn(t, map[string]string{"in/m/a.txt": "a", "in/.data/b.txt": "b", "far/c.txt": "c", "beside.txt": "x"})
	for name, target := range map[string]string{
		"in/alias": "m", "in/data": ".data", "in/far": "../far", "in/far2": "../far",
		"in/up": "..", "in/m/loop": "..", "far/back": "../in", "far/self": ".",
	} {
		link(t, target, name)
	}
	invoke(t, "", "convert in").mustBe(t, outcome{out: `{"id":"in/data/b.txt","text":"b","entities":[]}
{"id":"in/far/c.txt","text":"c","entities":[]}
{"id":"in/m/a.txt","text":"a","entities":[]}
`})
	invoke(t, "", "convert in -o far/c.txt").mustFail(t, exitUsage, "would overwrite an input")
	invoke(t, "", "convert in --to brat -o far/out").mustFail(t, exitUsage, "inside a folder that is being read")
}

func TestASecondRunSkipsItsOwnOutput(t *testing.T) {
	for command, out := range map[string]string{
		"resolve in": "in/out.jsonl", "convert in": "in/sub/0.csv.gz",
		"rewrite in": "in/out.txt", "resolve --stream in": "in/out.jsonl",
	} {
		t.Run(command, func(t *testing.T) {
			workIn(t, map[string]string{"in/sub/a.txt": "Ana lost her key."})
			invoke(t, "", command+" -o "+out).mustBe(t, outcome{})
			first := tree(t, "in")
			invoke(t, "", command+" -o "+out).mustBe(t, outcome{})
			if got := tree(t, "in"); !maps.Equal(got, first) {
				t.Errorf("\n got %q\nwant %q", got, first)
			}
			invoke(t, "", command+" "+out+" -o "+out).mustFail(t, exitUsage, "would overwrite an input")
			write(t, out, "corrected")
			invoke(t, "", command+" -o "+out).mustFail(t, exitUsage, "would overwrite an input")
			fileHolds(t, out, "corrected")
		})
	}
}
