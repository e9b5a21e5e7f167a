package shiftreduce_test

import (
	"testing"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/rules"
	"limeric/internal/coref/shiftreduce"
)

// shifter would start an entity for every mention.
type shifter struct{}

func (shifter) Observe(*forest.Entity) {}

func (shifter) Score(scores []float32, _ *mention.Mention, _ []forest.Candidate) {
	clear(scores)
	scores[shiftreduce.Shift] = 10
}

func TestAPartyToMailBindsWhereEveryRuleIsSoft(t *testing.T) {
	machine := shiftreduce.New(shiftreduce.Config{Constraints: true, Soft: rules.All}, shifter{})
	var entities []*forest.Entity
	for i, party := range []mention.VoiceID{7, 8, 7} {
		m := &mention.Mention{Index: i, Sentence: i, Voice: mention.Voice{Party: party}}
		entities = append(entities, machine.Apply(machine.Classify(m).Best()))
	}
	if entities[0] != entities[2] || entities[0] == entities[1] {
		t.Errorf("the entities are %d, %d and %d", entities[0].ID, entities[1].ID, entities[2].ID)
	}
}
