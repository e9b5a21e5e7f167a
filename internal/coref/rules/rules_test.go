package rules_test

import (
	"slices"
	"strings"
	"testing"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/rules"
	"limeric/internal/doc"
	"limeric/internal/testutil/modeltest"
)

// left lists the candidates that a mention keeps, by their first mentions and from
// the top down, with "!" where one is required. Each of links is "later>earlier",
// and every other mention is an entity of its own.
func left(t *testing.T, text, anaphor string, links ...string) string {
	t.Helper()
	q := modeltest.Extract(t, &doc.Document{Text: text}, mention.Config{SpeakersFirst: true, FixParseErrors: true})
	f := forest.New(forest.Limits{})
	m, entities := q.Find(t, anaphor), map[*mention.Mention]*forest.Entity{}
	for _, earlier := range q.Mentions[:m.Index] {
		for _, link := range links {
			if from, to, _ := strings.Cut(link, ">"); q.Find(t, from) == earlier {
				entities[earlier] = entities[q.Find(t, to)]
				f.Reduce(earlier, entities[earlier])
			}
		}
		if entities[earlier] == nil {
			entities[earlier] = f.Shift(earlier)
		}
	}
	candidates, required := rules.Apply(m, f.Candidates(nil, m))
	var names []string
	for _, c := range candidates {
		names = append(names, q.Slice(c.First().Span))
	}
	if required != "" {
		names = slices.Insert(names, 0, "!")
	}
	return strings.Join(names, "|")
}

func TestApply(t *testing.T) {
	for _, c := range []struct {
		why, text, anaphor, want string
		links                    []string
	}{
		{"an object is not its subject", "The guard saw him.", "him", "", nil},
		{"nor a shared subject", "The guard stood up and thanked him.", "him", "", nil},
		{"unless it is reflexive", "The guard saw himself.", "himself", "The guard", nil},
		{"or follows a preposition", "The guard looked behind him.", "him", "The guard", nil},
		{"a nominal is not one that holds it", "The head of the school left.", "the school", "", nil},
		{"a title shows gender", "Mrs. Hale knew that he was late.", "he", "", nil},
		{"so does a pronoun", "The pilot said that she knew. He left.", "He", "", []string{"she>The pilot"}},
		{"an occupation does not", "The nurse knew that he was late.", "he", "The nurse", nil},
		{"nor a first name alone", "Mary knew that he was late.", "he", "Mary", nil},
		{"but a name breaks a tie", "Mary met Peter. He was late.", "He", "Peter", nil},
		{"though not against someone nearer", "Peter left. Mary knew that he was late.", "he", "Mary|Peter", nil},
		{"you is who spoke last", "\"Ready?\" asked Tom.\n\n\"Are you?\" said Ana.", "you", "!|Tom", nil},
		{"I is whose turn it is", "\"Ready?\" asked Tom.\n\n\"No,\" said Ana.\n\n\"Then follow me.\"", "me", "!|Tom", nil},
		{"or whom the last paragraph announced", "Tom said to Ana:\n\n\"Follow me.\"", "me", "!|Tom", nil},
		{"a person is no thing", "Mrs. Hale bought a boat. It leaked.", "It", "a boat", nil},
		{"but a first name may be one", "Mary Hale said that it would close.", "it", "Mary Hale", nil},
		{"one is not several", "The guards met a guest. He smiled.", "He", "a guest", nil},
		{"they may be one", "A guest said that they were late.", "they", "A guest", nil},
		{"though not beside a plural", "The guest ate the pears. They were ripe.", "They", "the pears", nil},
		{"unless that holds the pronoun", "A guest lost their keys.", "their", "their keys|A guest", nil},
		{"the weather is nobody's", "The roof leaks. It rained all day.", "It", "!", nil},
		{"it prefers a thing to a person", "The chef dropped a plate. It shattered.", "It", "a plate", nil},
		{"a short form", "Margaret left. A guest came. Maggie waved.", "Maggie", "!|Margaret", nil},
		{"but not of someone in the same clause", "Margaret thanked Maggie.", "Maggie", "", nil},
		{"a wife is no daughter", "Mrs. Hale left. Miss Hale waved.", "Miss Hale", "", nil},
		{"of two speakers, you is the other", "Nadia: It is late.\nOmar: The bus left without you.", "you", "!|Nadia", nil},
		{"of three, that is a guess", "Nadia: Hello.\nWen: Hello.\nOmar: Hello to you.", "you", "Wen|Nadia", nil},
		{"an expletive is no antecedent", "It seems that it works.", "it", "", nil},
		{"nor is an appositive", "Ana Roth, a lawyer, said that she won.", "she", "Ana Roth, a lawyer", nil},
		{"contrast", "The north gate opened. The south gate closed.", "The south gate", "", nil},
		{"different names inside", "The port of Genoa is old. The port of Naples is new.", "The port of Naples",
			"Genoa", nil},
		{"another surname", "Mr. Hale smiled. Mr. Roth frowned.", "Mr. Roth", "", nil},
		{"another first name and gender", "Mr. Hale smiled. Harriet Hale frowned.", "Harriet Hale", "", nil},
		{"the same name", "Peter Hale smiled. A guest left. Peter Hale frowned.", "Peter Hale#2", "!|Peter Hale", nil},
		{"a part of the name", "Peter Hale smiled. A guest left. Hale frowned.", "Hale", "!|Peter Hale", nil},
		{"a middle name", "Ana Maria Roth Vega smiled. Roth frowned.", "Roth", "Ana Maria Roth Vega", nil},
		{"two names of several", "Ana Maria Roth Vega smiled. Roth Vega frowned.", "Roth Vega", "Ana Maria Roth Vega", nil},
		{"but not with another", "Ana Maria Roth Vega smiled. Peter Roth frowned.", "Peter Roth", "", nil},
		{"I is the speaker", `A guest left. "I agree," said Peter.`, "I", "!|Peter", nil},
		{"you is not", `A guest left. "You win," said Peter.`, "You", "A guest", nil},
		{"two turns have two speakers", "Nadia: I am late.\nOmar: I know.", "Omar", "", []string{"I>Nadia"}},
	} {
		if got := left(t, c.text, c.anaphor, c.links...); got != c.want {
			t.Errorf("%s: %q in %q keeps %q, want %q", c.why, c.anaphor, c.text, got, c.want)
		}
	}
}

func TestAnEncoderMayChooseAnAppositive(t *testing.T) {
	forbids := func(config mention.Config) rules.Rule {
		q := modeltest.Extract(t, &doc.Document{Text: "Ana Roth, a lawyer, said that she won."}, config)
		return rules.Forbids(q.Find(t, "she"), forest.New(forest.Limits{}).Shift(q.Find(t, "a lawyer")))
	}
	if without, with := forbids(mention.Config{}), forbids(mention.Config{Anchors: true}); without == "" || with != "" {
		t.Errorf("got %q without an encoder, and %q with one", without, with)
	}
}
