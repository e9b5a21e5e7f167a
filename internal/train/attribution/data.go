package attribution

import (
	"context"
	"math/rand/v2"
	"slices"

	"limeric/internal/base/parallel"
	"limeric/internal/doc"
	"limeric/internal/pipeline"
	"limeric/internal/train/corpus"
)

// stretchesPerNovel keeps the talkative novels from crowding out the rest.
const stretchesPerNovel = 14

// Documents resolves and labels the training data, of which nothing is in PDNC: LitBank's passages, both as they are
// printed and with a sentence on each line, and so many stretches of its novels.
func Documents(ctx context.Context, m *pipeline.Model, data corpus.Folder, stretches, jobs int) ([]*Document, error) {
	novels, err := data.Novels(corpus.Train)
	if err != nil {
		return nil, err
	}
	keys, err := data.LitBankQuotations(corpus.Train)
	if err != nil {
		return nil, err
	}
	var annotatedKeys []*doc.Document
	var rich []stretch
	for _, novel := range corpus.Without(novels, corpus.InPDNC) {
		rich = append(rich, richest(novel, stretchesPerNovel)...)
		if i := slices.IndexFunc(keys, func(key *doc.Document) bool { return key.ID == novel.ID }); i >= 0 {
			annotatedKeys = append(annotatedKeys, keys[i])
			// A few passages are from another edition than their novel.
			if printed, err := corpus.AsPrinted(keys[i], novel.Text); err == nil {
				annotatedKeys = append(annotatedKeys, printed)
			}
		}
	}
	slices.SortStableFunc(rich, func(a, b stretch) int { return b.tags - a.tags })
	docs := make([]*Document, len(annotatedKeys)+min(stretches, len(rich)))
	return docs, parallel.Try(ctx, jobs, len(docs), func(i int) (err error) {
		if n := i - len(annotatedKeys); n >= 0 {
			docs[i], err = rich[n].resolve(ctx, m, rand.New(rand.NewPCG(1, uint64(n))))
		} else {
			docs[i], err = annotated(ctx, m, annotatedKeys[i])
		}
		return err
	})
}
