package papers_test

import (
	"strings"
	"testing"

	"limeric/internal/nn/modelfile"
	"limeric/internal/papers"
	"limeric/internal/papers/webster"
	"limeric/internal/pipeline"
	"limeric/model/fast"
)

func TestANetworkCannotNameALinearFeature(t *testing.T) {
	sections, err := modelfile.Decode(fast.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	name, manifest := webster.Search("anaphoricity.*")[0], string(sections[pipeline.ManifestSection])
	sections[pipeline.ManifestSection] = []byte(strings.Replace(manifest, `"features":[`, `"features":["`+name+`",`, 1))
	_, err = papers.Parts.OpenSections(sections)
	if err == nil || !strings.Contains(err.Error(), "cannot use the feature "+name) {
		t.Errorf("got %v", err)
	}
}
