package result

import (
	"cmp"

	"limeric/internal/coref/forest"
	"limeric/internal/doc"
)

// group is a mention of an entity that stands for several others.
type group struct {
	doc.Group
	members []party
}

// Group records that e, which has just been shifted, stands for its members together.
func (r *Recorder) Group(e *forest.Entity, members []*forest.Entity, probability float64) {
	account := accountOf(e)
	account.chance = probability
	for _, member := range members {
		account.members = append(account.members, party{accountOf(member), accountOf(member).latest})
	}
	if len(account.pending) > 0 {
		r.addGroup(account, account.pending[0])
	}
}

func (r *Recorder) addGroup(e *entity, m doc.MentionRecord) {
	r.groups = append(r.groups, group{
		doc.Group{Span: m.Span, Text: m.Text, Confidence: confidence(e.chance * cmp.Or(m.Confidence, 1))}, e.members,
	})
}

func (r *Recorder) appendGroups(records []doc.Record) []doc.Record {
	for _, g := range r.groups {
		for _, member := range g.members {
			g.Members = append(g.Members, *member.reference())
		}
		records = append(records, doc.Record{Group: &g.Group})
	}
	r.groups = nil
	return records
}
