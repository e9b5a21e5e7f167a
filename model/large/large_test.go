package large

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"testing"

	"limeric/internal/app/modelcache"
	"limeric/internal/nn/modelfile"
	"limeric/internal/nn/pretrained"
	"limeric/internal/pipeline"
	"limeric/internal/testutil/modeltest"
)

func TestSize(t *testing.T) {
	if size := len(Trained()); size > 20e6 {
		t.Errorf("%d bytes", size)
	}
}

func TestVersionFollowsWhatPullWrites(t *testing.T) {
	manifest, err := pipeline.ReadManifest(Trained())
	if err != nil {
		t.Fatal(err)
	}
	sum := sha256.Sum256(slices.Concat(Trained(), modeltest.Fast(t).SectionsFor(&manifest.Design).Encode()))
	if want := fmt.Sprintf("%x", sum[:6]); modelcache.Version != want {
		t.Errorf("set modelcache.Version = %q, and run scripts/check_large.sh", want)
	}
}

func TestEncoderIsPinnedAndDataIsCommercial(t *testing.T) {
	part, err := modelfile.Decode(Trained())
	if err != nil {
		t.Fatal(err)
	}
	source, err := pretrained.SourceOf(part)
	if err != nil || !regexp.MustCompile(`^[0-9a-f]{40}$`).MatchString(source.Revision) || len(source.Files) != 4 {
		t.Errorf("got %+v, %v", source, err)
	}
	manifest, err := pipeline.ReadManifest(Trained())
	if err != nil || len(manifest.ResolverData) == 0 {
		t.Fatal("the model does not say what it was trained on")
	}
	for _, c := range manifest.ResolverData {
		i := slices.IndexFunc(c.Documents, regexp.MustCompile(`^GUM_(essay|fiction|letter|podcast|whow)_`).MatchString)
		if i >= 0 {
			t.Errorf("%s is for non-commercial use only", c.Documents[i])
		}
	}
}
