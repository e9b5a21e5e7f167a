package corpus

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"limeric/internal/doc"
)

func TestPDNCCountsCharactersAndReadsPythonsLists(t *testing.T) {
	data := Folder(t.TempDir())
	folder := data.Path("pdnc", "data", "Tale")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	const text = "“Go,” said Zoé, “now.”"
	for name, content := range map[string]string{
		"novel_text.txt":     text,
		"character_info.csv": "Main Name,Aliases,Gender,Category\nZoé,\"{'Zoé', \"\"Miss O'Dea\"\"}\",F,major\n",
		"quotation_info.csv": "quoteByteSpans,speaker,addressees,quoteType\n\"[[1, 4], [17, 21]]\",Zoé,['Leo'],Explicit\n",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want := []Novel{{
		"Tale", text, []Character{{"Zoé", []string{"Zoé", "Miss O'Dea"}, "F", "major"}},
		[]Quotation{{[]doc.Span{{Start: 3, End: 6}, {Start: 24, End: 28}}, "Zoé", []string{"Leo"}, "Explicit"}},
	}}
	if got, err := data.PDNC(nil); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}
