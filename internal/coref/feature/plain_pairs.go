package feature

import (
	"fmt"
	"sync"
)

func agreementWords(what string) words { return oneOf("", what+" agrees", what+" differs") }

func both(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + ", and " + b
}

func nearest(above int, one string) string {
	return [...]string{
		"it is the nearest " + one, "there is a nearer " + one, "there is more than one nearer " + one,
	}[min(above, 2)]
}

var inclusionWords = [inclusions]string{
	"have nothing in common", "overlap", "are a longer form of the entity's", "are a shorter form of the entity's",
	"are the same",
}

// pairWords describe how a mention and an entity compare.
var pairWords = sync.OnceValue(func() map[string]words {
	return map[string]words{
		"rule-for":             ruleForWords,
		"rule-against":         ruleAgainstWords,
		"last-similarity":      similarityWords("the entity's latest mention"),
		"described-similarity": unlessZero(similarityWords("the entity's name or description")),
		"exact-match": func(v int) string {
			return [...]string{"no earlier mention has the same words", "an earlier mention has the same words"}[min(v, 1)]
		},
		"relaxed-match": oneOf("no earlier mention has the same words", "an earlier mention has the same words"),
		"head-match": func(v int) string {
			return [...]string{"the main words differ", "the main word is the same"}[min(v, 1)]
		},
		"acronym":             oneOf("neither is an acronym of the other", "one is an acronym of the other"),
		"new-proper-modifier": oneOf("the mention adds no new name", "the mention adds a name that the entity lacks"),
		"conjuncts-disagree":  oneOf("neither is a list, or both are", "only one of the two is a list of that length"),
		"class-agreement":     agreementWords("the kind of thing"),
		"stem-match":          unlessZero(oneOf("the phrases differ", "the phrases are the same but for an article")),
		"name-match": unlessZero(func(v int) string {
			if v == 0 {
				return "at most one of the two has a name"
			}
			return "the names " + inclusionWords[(v-1)/4]
		}),
		"name-clash": unlessZero(func(v int) string {
			return both([...]string{"no two full names conflict", "two full names conflict"}[v%2],
				agreementWords("the title")(v/2))
		}),
		"content-overlap": unlessZero(func(v int) string {
			return fmt.Sprintf("the mention repeats %s of the entity and adds %s", amount(v/4, 4, "word"),
				amount(v%4, 4, "word"))
		}),
		"head-inside": unlessZero(func(v int) string {
			return [...]string{
				"neither has the other's main word", "the entity has the mention's main word",
				"the mention has the entity's main word", "each has the other's main word",
			}[v]
		}),
		"matched-content": unlessZero(func(v int) string {
			return "the main word is the same, and the words " + inclusionWords[v]
		}),
		"matched-contrast": unlessZero(func(v int) string {
			return both("the main word is the same", agreementWords("a number or contrast")(v/2))
		}),
		"matched-form": unlessZero(func(v int) string { return "the same main word was used in " + formWords(v) }),
		"head-match-rank": func(v int) string {
			if v%2 == 1 {
				return nearest(v/2, "entity with that main word")
			}
			return [...]string{
				"no nearer entity has the mention's main word", "a nearer entity has the mention's main word",
			}[min(v/2, 1)]
		},
		"relatedness": unlessZero(func(v int) string {
			return both([...]string{
				"", "the meanings are unrelated", "the meanings are a little related", "the meanings are related",
				"the meanings are close",
			}[v/4],
				flags(v%4, "", "the words are used alike", "the mention is a more general word for it"))
		}),
		"gender-evidence": oneOf("nothing shows whether gender agrees", "gender agrees", "gender differs",
			"gender agrees, going by a first name", "gender differs, going by a first name"),
		"number-and-animacy": func(v int) string {
			if v == Agreements*Agree+Disagree {
				v = Disagree // that number agrees is then beside the point
			}
			number := oneOf("", "both are singular or both plural", "one is singular and the other plural")
			animacy := oneOf("", "both are people or both things", "only one is a person or animal")
			return both(number(v/Agreements), animacy(v%Agreements))
		},
		"type-and-pronoun": func(v int) string {
			return both("they "+oneOf("may not be", "may be", "are", "are")(v%4)+" the same kind of thing",
				[...]string{"", "the entity has had this pronoun", "the entity has had other pronouns"}[v/4])
		},
		"agreement-rank": func(v int) string {
			if v%2 == 1 {
				return nearest(v/2, "entity that takes the same pronoun")
			}
			return "the two would not take the same pronoun"
		},
		"relation": oneOf("they are in different sentences", "they are in different clauses of a sentence",
			"they are in the same clause",
			"the mention is the subject of a clause that holds the entity", "the entity is the subject of a higher clause",
			"the entity is the subject of the mention's clause",
			"the mention is said of the entity", "they are items of one list",
			"the entity is the understood subject of the mention's verb",
			"the mention follows a preposition, and the entity is its verb's subject", "they go with the same verb",
			"one phrase is inside the other", "they are phrases around one word"),
		"parallelism": func(v int) string {
			return "they share " + flags(v, "no role or verb", "a grammatical role", "a verb", "a preposition")
		},
		"path": func(v int) string {
			if v < 2 {
				return [...]string{"they are in different sentences", "they are far apart in the sentence's structure"}[v]
			}
			steps := (v-2)/2/(maxDown+1) + (v-2)/2%(maxDown+1)
			return "they are " + amount(min(steps, 4), 5, "step") + " apart in the sentence's structure" +
				[...]string{"", ", the pronoun first"}[v%2]
		},
		"named-later": oneOf("the entity is not named again soon", "the entity is named in the next sentence's subject",
			"the entity is named in the next sentence",
			"the entity is named in a later clause", "the entity is named later in the clause",
			"the entity is named where the pronoun cannot mean it"),
		"salience": func(v int) string {
			return "the entity is " +
				[...]string{
					"out of focus", "at the edge of attention", "in focus", "the centre of attention",
				}[is(v > 2)+is(v > 6)+is(v > 9)]
		},
		"share": func(v int) string {
			return "the entity has " + [...]string{"a small", "a fair", "a large"}[v/3] + " share of the text's mentions"
		},
		"prominence": func(v int) string {
			return "the entity has " + amount(v/2, 4, "mention") + " in the last three sentences" +
				[...]string{"", ", as a subject"}[v%2]
		},
		"sentences-apart": func(v int) string {
			if v == 0 {
				return "the entity came up in the same sentence"
			}
			return "the entity last came up " + amount(v, 13, "sentence") + " back"
		},
		"mentions-apart": func(v int) string { return "the entity last came up " + amount(v, 17, "mention") + " back" },
		"paragraphs-apart": func(v int) string {
			if v == 0 {
				return "the entity came up in the same paragraph"
			}
			return "the entity last came up " + amount(v, 7, "paragraph") + " back"
		},
		"fine-recurring-depth": func(v int) string { return amount(v, 8, "other recurring thing") + " came up since" },
		"voices": func(v int) string {
			return both([...]string{
				"", "the entity is another speaker", "the entity is who is being answered", "the entity is speaking",
				"the entity has the voice that the mention names",
			}[v/5],
				[...]string{
					"", "another speaker addresses the entity", "the last speaker addressed the entity",
					"this speaker addresses the entity", "the entity has this listener's part",
				}[v%5])
		},
		"own-last-mention": func(v int) string {
			if v == 0 {
				return "this speaker has not mentioned the entity lately"
			}
			return [...]string{"the entity came up", "the entity was a subject"}[(v-1)%2] +
				[...]string{" in this sentence", " in the sentence before", " two sentences back", " three sentences back"}[(v-1)/2]
		},
		"closest-speaker": oneOf("the same speaker mentioned it last", "the speaker who is being answered mentioned it last",
			"someone else mentioned it last"),
	}
})
