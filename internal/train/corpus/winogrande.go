package corpus

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
	"limeric/internal/nn/hash"
)

// problem is a sentence with a blank, and two options for it. Twins share an id up to its last dash.
type problem struct {
	ID       string `json:"qID"`
	Sentence string `json:"sentence"`
	Option1  string `json:"option1"`
	Option2  string `json:"option2"`
	Answer   string `json:"answer"`
}

// WinoGrande is a split of WinoGrande (Sakaguchi et al. 2020) with a pronoun in each blank. A
// problem is left out where the pronoun's form cannot be told without a parser. In half of those
// on people, the names become descriptions such as "the baker", with a gender that is drawn by lot.
func (f Folder) WinoGrande(split Split) ([]*doc.Document, error) {
	path := f.Path("winogrande", "dev.jsonl")
	if split == Train {
		path = f.Path("winogrande", "train_l.jsonl")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var w pronounWriter
	if w.genders, err = f.firstNames(); err != nil {
		return nil, err
	}
	if w.nouns, err = f.personalNouns(); err != nil {
		return nil, err
	}
	var docs []*doc.Document
	for i, line := range slices.Collect(strings.Lines(string(data))) {
		var p problem
		if err := json.Unmarshal([]byte(line), &p); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
		}
		if d := w.document(p); d != nil {
			docs = append(docs, d)
		}
	}
	return docs, nil
}

// firstNames has the gender of most bearers of each name.
func (f Folder) firstNames() (map[string]grammar.Nominative, error) {
	data, err := os.ReadFile(f.Path("lexicons", "ssa-first-names.tsv"))
	genders := map[string]grammar.Nominative{}
	for line := range strings.Lines(string(data)) {
		if fields := strings.Fields(line); len(fields) == 3 {
			men, _ := strconv.Atoi(fields[1])
			women, _ := strconv.Atoi(fields[2])
			if genders[fields[0]] = grammar.He; women > men {
				genders[fields[0]] = grammar.She
			}
		}
	}
	return genders, err
}

// personalNouns lists the nouns for one person of either gender in GUM's training documents.
func (f Folder) personalNouns() ([]string, error) {
	docs, err := f.GUM(Train)
	nouns, agent := map[string]bool{}, regexp.MustCompile(`^[a-z]{3,}(er|or|ist|ian|ant|ent|ee)$`)
	for _, d := range docs {
		for _, e := range d.Entities {
			for _, m := range e.Mentions {
				if i, words, ok := d.Locate(m.Span); ok && e.Type == "person" {
					w := d.Sentences[i].Words[d.Sentences[i].HeadOf(words)]
					if strings.HasPrefix(w.XPOS, "NN") && agent.MatchString(w.Lemma) && english.GenderOf(w.Lemma) == 0 {
						nouns[w.Lemma] = true
					}
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(nouns)), err
}

type pronounWriter struct {
	genders map[string]grammar.Nominative
	nouns   []string
}

var (
	opensClause = regexp.MustCompile(
		`(?i)(^|[,.;:]|\b(because|so|but|since|as|and|although|though|when|while|that|if|then|however|yet|until|unless|` +
			`whereas|therefore|thus|after|before|cause))\s*$`)
	article     = regexp.MustCompile(`(?i)\bthe\s+$`)
	verbFollows = regexp.MustCompile(
		`^ ((is|was|are|were|has|had|have|does|did|do|would|could|will|can|might)(n't)?|\w+ed|\w+ly|felt|took|made|got)\b`)
	wordPattern = regexp.MustCompile(`\pL+`)
)

func (w *pronounWriter) document(p problem) *doc.Document {
	before, after, ok := strings.Cut(p.Sentence, "_")
	at := strings.LastIndex(p.ID, "-")
	if !ok || at < 0 {
		return nil
	}
	options, pronoun := [2]string{p.Option1, p.Option2}, grammar.It
	if p.Answer == "2" {
		options = [2]string{p.Option2, p.Option1}
	}
	gender, named := w.genders[strings.ToLower(options[0])]
	switch {
	case named && english.Capitalized(options[0]) && english.Capitalized(options[1]):
		pronoun = gender
		rng := rand.New(rand.NewPCG(hash.String(p.ID[:at]), 0))
		if rng.IntN(2) == 0 && len(w.nouns) > 1 && !showsGender(p.Sentence) {
			pronoun = [...]grammar.Nominative{grammar.He, grammar.She}[rng.IntN(2)]
			before, after, options = w.describe(before, after, options, rng)
		}
	case article.MatchString(before) && verbFollows.MatchString(after):
		before = article.ReplaceAllString(before, "")
		if plural(options[0], after) {
			pronoun = grammar.They
		}
	default:
		return nil
	}
	form := english.Form(pronoun, english.CaseOf("he", false))
	if rest, possessive := strings.CutPrefix(after, "'s"); possessive {
		form, after = english.Form(pronoun, english.CaseOf("his", true)), rest
	} else if !opensClause.MatchString(before) {
		return nil
	}
	if opensSentence(before) {
		form = strings.ToUpper(form[:1]) + form[1:]
	}
	d := &doc.Document{ID: p.ID[:at] + "#" + p.ID[at+1:], Text: before + form + after}
	for _, option := range options {
		var e doc.Entity
		for _, found := range regexp.MustCompile(`(?i)\b`+regexp.QuoteMeta(option)+`\b`).FindAllStringIndex(before, -1) {
			e.Mentions = append(e.Mentions, doc.Mention{Span: doc.Span{Start: found[0], End: found[1]}})
		}
		if d.Entities = append(d.Entities, e); e.Mentions == nil {
			return nil
		}
	}
	answer := &d.Entities[0]
	answer.Mentions = append(answer.Mentions, doc.Mention{
		Span: doc.Span{Start: len(before), End: len(before) + len(form)},
	})
	return d
}

func plural(noun, after string) bool {
	switch verb, _, _ := strings.Cut(after[1:], " "); strings.TrimSuffix(verb, "n't") {
	case "are", "were", "have", "do":
		return true
	case "is", "was", "has", "does":
		return false
	}
	return strings.HasSuffix(noun, "s") && !strings.HasSuffix(noun, "ss")
}

func opensSentence(before string) bool {
	before = strings.TrimSpace(before)
	return before == "" || strings.ContainsAny(before[len(before)-1:], ".!?")
}

func showsGender(text string) bool {
	return slices.ContainsFunc(wordPattern.FindAllString(text, -1), func(word string) bool {
		n := english.NominativeOf(word)
		return n == grammar.He || n == grammar.She || english.GenderOf(word) != 0
	})
}

// describe puts a description in place of each name. Twins get the same for the same name.
func (w *pronounWriter) describe(before, after string, names [2]string, rng *rand.Rand) (_, _ string, _ [2]string) {
	order := rng.Perm(len(w.nouns))
	if names[0] > names[1] {
		order[0], order[1] = order[1], order[0]
	}
	text, descriptions := before+"_"+after, [2]string{}
	for i, name := range names {
		descriptions[i] = "the " + w.nouns[order[i]]
		found := regexp.MustCompile(`\b`+regexp.QuoteMeta(name)+`\b`).FindAllStringIndex(text, -1)
		for _, at := range slices.Backward(found) {
			description := descriptions[i]
			if opensSentence(text[:at[0]]) {
				description = "T" + description[1:]
			}
			text = text[:at[0]] + description + text[at[1]:]
		}
	}
	before, after, _ = strings.Cut(text, "_")
	return before, after, descriptions
}
