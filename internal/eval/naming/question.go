package naming

import (
	"regexp"
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
)

var wordPattern = regexp.MustCompile(`[\pL\pN]+`)

func foldedWords(text string) []string { return wordPattern.FindAllString(english.Fold(text), -1) }

func count(text string, test func(grammar.Nominative) bool) (n int) {
	for _, w := range foldedWords(text) {
		if test(english.NominativeOf(w)) {
			n++
		}
	}
	return n
}

// Pronouns counts those of the third person.
func Pronouns(text string) int { return count(text, grammar.Nominative.Third) }

// Answers are the replacements that are right.
func (m Mark) Answers() []string { return m.answers }

// AddsOnly reports whether all the content words that a changed question adds are in a person's rewrite of it. The
// form of a verb that a new subject calls for is no new word.
func AddsOnly(question, changed, rewrite string) bool {
	known := slices.Concat(ContentWords(question), ContentWords(rewrite),
		strings.Fields("is was has does are were have do had would will"))
	return !slices.ContainsFunc(ContentWords(changed), func(w string) bool { return !slices.Contains(known, w) })
}

// Replaced returns what a person's rewrite has in place of a question's pronoun, or nil where it has the pronoun.
// That is not known for a pronoun after the first of its kind.
func Replaced(question, rewrite string, pronoun doc.Span) (answers []string, known bool) {
	same := func(n grammar.Nominative) bool { return n == english.NominativeOf(question[pronoun.Start:pronoun.End]) }
	if count(question[:pronoun.Start], same) > 0 {
		return nil, false
	} else if count(rewrite, same) >= count(question, same) {
		return nil, true
	}
	// Each run of new words is an answer. The one after the word that the pronoun followed is the only one.
	old, before, words := foldedWords(question), foldedWords(question[:pronoun.Start]), foldedWords(rewrite)
	for i := 0; i < len(words); i++ {
		end := i
		for end < len(words) && (!slices.Contains(old, words[end]) || len(ContentWords(words[end])) == 0) {
			end++
		}
		if run := strings.Join(words[i:end], " "); len(ContentWords(run)) > 0 {
			if i > 0 && len(before) > 0 && words[i-1] == before[len(before)-1] {
				return []string{run}, true
			}
			answers = append(answers, run)
		}
		i = end
	}
	return answers, answers != nil
}
