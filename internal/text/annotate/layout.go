package annotate

import (
	"fmt"
	"math/bits"

	"limeric/internal/doc"
	"limeric/internal/nn/kernel"
)

// Prefix starts the name of every section of the annotator.
const Prefix = "annotator/"

// Tag is a pair of a universal and a Penn Treebank tag, predicted as one.
type Tag struct {
	UPOS string `json:"upos"`
	XPOS string `json:"xpos"`
}

// Layout is the shape of the network, and the meaning of its outputs.
//
// A word's embeddings are summed and pass through bidirectional LSTM layers. One
// linear map of the top layer then gives everything else, in the columns below.
type Layout struct {
	Embedding int      `json:"embedding"`
	Hidden    int      `json:"hidden"`
	Layers    int      `json:"layers"`
	Tags      []Tag    `json:"tags"`
	Relations []string `json:"relations"`
	// Coreference says that two further maps of the top layer score mentions and links.
	Coreference bool `json:"coreference,omitempty"`
}

// The columns of a word's output. An arc scores the dot product of the
// dependent's query and the head's key, both squashed, plus the dependent's
// score for that Offset. Its relation is a linear map of the squashed sum of the
// dependent's and the head's relation columns.
const (
	ArcWidth      = 96
	RelationWidth = 96
	Offsets       = 32
	// MaxTags and MaxRelations bound what a network can tell apart.
	MaxTags      = 80
	MaxRelations = kernel.Block

	QueryColumn     = 0
	KeyColumn       = QueryColumn + ArcWidth
	DependentColumn = KeyColumn + ArcWidth
	HeadColumn      = DependentColumn + RelationWidth
	OffsetColumn    = HeadColumn + RelationWidth
	TypeColumn      = OffsetColumn + Offsets
	TagColumn       = TypeColumn + 16
	Columns         = TagColumn + MaxTags

	// ArcScale weighs the dot product.
	ArcScale = 0.5
	// NoEntity is the type column of a word that heads no mention. The columns
	// before it are doc.Types.
	NoEntity = len(doc.Types)
)

// Offset numbers the place of a head as seen from its dependent: exactly where
// it is near, and coarsely where it is far. A root is its own head.
func Offset(dependent, head int) int {
	distance := max(head-dependent, dependent-head)
	if distance > 8 {
		distance = min(5+bits.Len(uint(distance-1)), Offsets/2-1)
	}
	if head < dependent {
		return Offsets/2 + distance
	}
	return distance
}

// LayerInput is the width of what layer reads.
func (l *Layout) LayerInput(layer int) int {
	if layer == 0 {
		return l.Embedding
	}
	return 2 * l.Hidden
}

func (l *Layout) validate() error {
	for _, width := range []int{l.Embedding, l.Hidden} {
		if width <= 0 || width > 4096 || width%kernel.Block != 0 {
			return fmt.Errorf("a layer of width %d", width)
		}
	}
	if l.Layers < 1 || l.Layers > 16 || len(l.Tags) < 1 || len(l.Tags) > MaxTags ||
		len(l.Relations) < 1 || len(l.Relations) > MaxRelations {
		return fmt.Errorf("%d layers, %d tags and %d relations", l.Layers, len(l.Tags), len(l.Relations))
	}
	return nil
}
