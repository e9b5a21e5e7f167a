package conllu

import (
	"slices"
	"strings"

	"limeric/internal/doc"
)

// Extras names what d's file has that only CoNLL-U can hold.
func Extras(d *doc.Document) []string {
	o, ok := d.Origin.(*origin)
	if !ok {
		return nil
	}
	blocks, _ := parseBlocks(o.raw, o.firstLine) // They have been read before.
	found := map[string]bool{}
	for _, b := range blocks {
		b.dropComments("newdoc", "newdoc id", "global.Entity", "newpar", "sent_id", "speaker", "text")
		found["comments"] = found["comments"] || len(b.comments) > 0
		for i := range b.rows {
			r := &b.rows[i]
			switch {
			case r.kind == tokenRow:
				found["multiword tokens"] = true
			case r.kind == emptyRow:
				found["empty nodes"] = true
			case r.value(colDeps) != "":
				found["enhanced dependencies"] = true
			}
			for attribute := range strings.SplitSeq(r.cols[colMisc], "|") {
				switch key, _, _ := strings.Cut(attribute, "="); key {
				case "_", "Entity", "SpaceAfter", "SpacesAfter", "SpacesBefore", "NewPar":
				case "Bridge":
					found["bridging"] = true
				case "SplitAnte":
					found["split antecedents"] = true
				default:
					found["other MISC attributes"] = true
				}
			}
		}
	}
	return slices.DeleteFunc(
		[]string{
			"multiword tokens", "empty nodes", "enhanced dependencies", "bridging", "split antecedents",
			"other MISC attributes", "comments",
		},
		func(what string) bool { return !found[what] })
}
