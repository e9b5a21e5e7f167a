package conllu

import (
	"cmp"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/text/lfg"
)

// addFunctions gives each word the path to its matrix, as in FPath=COMP.SUBJ. An
// f-structure is no tree of Universal Dependencies, so the HEAD column cannot hold it.
func (b *block) addFunctions(f *doc.FStructure) {
	g := lfg.NewGraph(f)
	for word, matrix := range f.Phi {
		if matrix == doc.NoMatrix {
			continue
		}
		path := strings.Join(strings.FieldsFunc(strings.Join(g.Path(nil, matrix), "."), func(r rune) bool {
			return r <= ' ' || r == '|'
		}), "_")
		misc := &b.rows[word].cols[colMisc]
		*misc = strings.TrimSuffix("FPath="+cmp.Or(path, "ROOT")+"|"+*misc, "|_")
	}
}
