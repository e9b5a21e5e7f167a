package pipeline_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"testing"

	"limeric/internal/nn/modelfile"
	"limeric/internal/pipeline"
	"limeric/model/accurate"
	"limeric/model/fast"
)

// ReadManifest verifies the checksums, which OpenBuiltIn leaves to this test.
func TestABuiltInModelIsSoundAndHasItsWholeManifest(t *testing.T) {
	for _, file := range [][]byte{fast.Bytes(), accurate.Bytes()} {
		want, err := pipeline.ReadManifest(file)
		if err != nil {
			t.Fatal(err)
		}
		m, err := pipeline.OpenBuiltIn(file)
		if err != nil {
			t.Fatal(err)
		}
		want.Mentions.Definitions = true // Opening sets it.
		if got, err := m.Manifest(); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v and %v, want %+v", got.Summary, err, want.Summary)
		}
	}
}

func TestTheTrainingDocumentsComeLastAndAreReadOnRequest(t *testing.T) {
	if all := reflect.VisibleFields(reflect.TypeFor[pipeline.Manifest]()); all[len(all)-2].Name != "AnnotatorData" {
		t.Error("opening a model would miss a field after the training documents")
	}
	sections, err := modelfile.Decode(fast.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	whole, err := pipeline.ReadManifest(fast.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	summary, err := json.Marshal(whole.Summary)
	if err != nil {
		t.Fatal(err)
	}
	sections[pipeline.ManifestSection] = append(summary[:len(summary)-1], `,"annotator_data":7}`...)
	m, err := pipeline.OpenSections(sections)
	if err != nil || m.Preset != "fast" {
		t.Fatalf("it does not open: %v", err)
	}
	if _, err := m.Manifest(); !errors.Is(err, modelfile.ErrDamaged) {
		t.Errorf("got %v for a list that is none", err)
	}
}
