package mention

// Later is a name that follows a pronoun closely.
type Later struct {
	// Word is the key of its first word, and Last that of its last.
	Word, Last uint64
	Place      LaterPlace
}

// LaterPlace is where a later name stands, as seen from the pronoun.
type LaterPlace uint8

// The places, after one for no name. The higher, the less the name can mean the same.
const (
	NextSentenceSubject LaterPlace = 1 + iota
	NextSentence
	LaterClause
	SameClause
	Commanded
	LaterPlaces
)

// lookAhead tells each third-person pronoun of a passage, which is in reading order,
// of the next names.
func lookAhead(mentions []*Mention) {
	const reach, most = 16, 5
	for i, m := range mentions {
		if !m.Pronoun.Third() {
			continue
		}
		for _, name := range mentions[i+1 : min(i+1+reach, len(mentions))] {
			if name.Sentence > m.Sentence+1 || len(m.Later) == most {
				break
			}
			if len(name.NameWords) > 0 {
				m.Later = append(m.Later, Later{name.NameWords[0], name.NameWords[len(name.NameWords)-1], laterPlace(m, name)})
			}
		}
	}
}

func laterPlace(m, name *Mention) LaterPlace {
	switch {
	case name.Sentence > m.Sentence && name.Host <= PassiveSubject:
		return NextSentenceSubject
	case name.Sentence > m.Sentence:
		return NextSentence
	case m.Role == Conjunct && name.Governor == m.Head || m.Role <= IndirectObject && m.Domain.Has(name.Head):
		return Commanded
	case name.Clause == m.Clause:
		return SameClause
	}
	return LaterClause
}
