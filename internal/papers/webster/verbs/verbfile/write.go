package verbfile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"limeric/internal/papers/webster/verbs"
)

// Clusters returns a file of Brown clusters: a path, a word and a count on each line.
func Clusters(words []verbs.ClusteredWord) (data []byte) {
	for _, w := range words {
		data = fmt.Appendf(data, "%s\t%s\t%d\n", w.Path, w.Word, w.Count)
	}
	return data
}

// Pairs returns a file of verb pairs: two verbs and a count on each line.
func Pairs(pairs map[[2]string]int) (data []byte) {
	alphabetical := func(a, b [2]string) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) }
	for _, pair := range slices.SortedFunc(maps.Keys(pairs), alphabetical) {
		data = fmt.Appendf(data, "%s\t%s\t%d\n", pair[0], pair[1], pairs[pair])
	}
	return data
}

// Schemas returns a file of narrative schemas.
func Schemas(schemas []verbs.Schema) (data []byte) {
	printf := func(format string, args ...any) { data = fmt.Appendf(data, format, args...) }
	for _, s := range schemas {
		printf("%s\nscore=%.3f\nEvents:", schemaStart, s.Score)
		for _, event := range s.Events {
			printf(" %s", event.Word)
		}
		printf("\nScores:")
		for _, event := range s.Events {
			printf(" %.3f", event.Score)
		}
		for _, role := range s.Roles {
			printf("\n[")
			for _, slot := range role.Slots {
				printf(" %s%s", slot.Verb, argumentSuffixes[slot.Argument])
			}
			printf(" ] (")
			for _, filler := range role.Fillers {
				printf(" %s %.3f", filler.Word, filler.Score)
			}
			printf(" )")
		}
		printf("\n\n")
	}
	return data
}
