package redact

import (
	"context"
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/lexicon"
	"limeric/internal/nn/loglinear"
	"limeric/internal/text/annotate"
)

//go:embed people.tsv
var peopleFile string

// people gives the log odds that a name is a person's.
var people = sync.OnceValue(func() loglinear.Weights { return loglinear.MustParse(peopleFile) })

// Threshold names the weight that is the least log odds of a name that is hidden.
const Threshold = "threshold"

// Candidate is a run of words that may be a person's name.
type Candidate struct {
	// Last is its last word. Name is the same for all of its uses, whose log odds are averaged.
	Last     doc.Span
	Name     string
	Features []string
}

// Candidates lists those of a document that is as Document needs it, for training.
func Candidates(ctx context.Context, d *doc.Document, annotator *annotate.Annotator) (all []Candidate, err error) {
	f := &finder{vocabulary: vocabulary{annotator.Lexicon()}, annotator: annotator}
	err = f.eachRun(ctx, d, func(s annotate.Sentence, run doc.Range) {
		if keys := keysIn(s, run); !f.nameless(s, run, keys) {
			all = append(all, Candidate{s.Words[run.End-1].Span, strings.Join(keys, " "), f.features(s, run, keys)})
		}
	})
	return all, err
}

func keysIn(s annotate.Sentence, run doc.Range) (keys []string) {
	for _, w := range s.Words[run.First:run.End] {
		keys = append(keys, keysOf(w.Form)...)
	}
	return keys
}

// nameless reports words that stand for people and name nobody: "Sir", "the Prime Minister", "Italians".
func (f *finder) nameless(s annotate.Sentence, run doc.Range, keys []string) bool {
	every := func(test func(string) bool) bool {
		return !slices.ContainsFunc(keys, func(key string) bool { return !test(key) })
	}
	if len(keys) == 2 && english.StyleOf(keys[0]) != 0 || len(keys) > 2 && english.IsNobleTitle(keys[0]) {
		return false // "Mr. King", "the Duke of York"
	}
	last := keys[len(keys)-1]
	return every(func(key string) bool {
		return english.IsHonorific(key) && !f.commonFirstName(key) || english.PassesForName(key) || f.nationality(key) ||
			isInitial(key) && len(keys) == 1
	}) || every(func(key string) bool { return f.ordinary(key) && !f.commonFirstName(key) }) &&
		(determined(s, run) && f.title(last) || s.Words[run.End-1].XPOS == "NNPS" && f.title(strings.TrimSuffix(last, "s")))
}

func determined(s annotate.Sentence, run doc.Range) bool {
	return slices.ContainsFunc(s.Words[max(run.First-3, 0):run.First], func(w doc.Word) bool {
		return w.Deprel == "det" && run.Has(w.Head)
	})
}

func (f *finder) features(s annotate.Sentence, run doc.Range, keys []string) []string {
	head := s.HeadOf(run)
	length := loglinear.Bin("words", len(keys), 2, 3, 4)
	single := loglinear.Bin("several", len(keys), 2)
	typed := "type=" + doc.Types[s.Tokens[head].Type]
	all := []string{
		"bias", length, typed, typed + " " + single, "tag=" + s.Words[head].XPOS, "relation=" + s.Words[head].Deprel,
		typed + " " + loglinear.Bin("lead", float64(s.Tokens[head].Certainty), 0.5, 1, 2, 3, 5),
		"determined=" + strconv.FormatBool(determined(s, run)), f.usage("phrase", strings.Join(keys, " ")) + " " + single,
	}
	add := func(holds bool, name string) {
		if holds {
			all = append(all, name)
		}
	}
	for _, end := range [...]struct {
		side, key string
		i         int
	}{{"first", keys[0], run.First}, {"last", keys[len(keys)-1], run.End - 1}} {
		if len(keys) == 1 && end.side == "first" {
			continue
		}
		for _, feature := range f.wordFeatures(&s.Words[end.i], end.key) {
			all = append(all, end.side+" "+feature)
		}
		all = append(all, end.side+" "+single+" "+loglinear.Bin("given", int(f.FirstName(end.key).Evidence), 1, 7, 11, 15))
		add(doc.Types[s.Tokens[end.i].Type] == person, end.side+" typed person")
	}
	add(slices.ContainsFunc(keys, isInitial), "initial")
	add(slices.ContainsFunc(keys[:len(keys)-1], english.IsHonorific), "honorific")
	add(slices.ContainsFunc(keys[:len(keys)-1], english.IsNobleTitle), "noble")
	add(len(keys) > 1 && strings.Trim(keys[len(keys)-1], "ivx") == "", "numbered")
	add(slices.ContainsFunc(keys, english.BeginsSurname), "particle")
	add(!slices.ContainsFunc(keys, f.ordinary), "no ordinary word "+single)
	for _, near := range [...]struct {
		side string
		i    int
	}{{"before", run.First - 1}, {"after", run.End}, {"governor", s.Words[head].Head}} {
		if near.i < 0 || near.i >= len(s.Words) {
			all = append(all, near.side+" nothing")
			continue
		}
		w := &s.Words[near.i]
		all = append(all, near.side+"="+keyOf(w.Form), near.side+" tag="+w.XPOS)
		add(f.title(keyOf(w.Lemma)), near.side+" title")
		add(near.side == "governor" && w.UPOS != "VERB",
			"under "+doc.Types[s.Tokens[near.i].Type]+" as "+s.Words[head].Deprel)
	}
	if i := f.entityOf(s, run); i != doc.Unreported {
		e := &f.in.Entities[i]
		all = append(all, "entity="+e.Type, "entity gender="+e.Gender)
	}
	return all
}

func (f *finder) wordFeatures(w *doc.Word, key string) []string {
	cluster, letters := f.Cluster(english.Normalize(w.Form)), []rune(key)
	all := []string{
		"word=" + key, "ending=" + string(letters[max(len(letters)-2, 0):]), f.usage("word", key),
		"cluster=" + strconv.Itoa(int(cluster.Prefix(lexicon.ClusterBits))), "branch=" + strconv.Itoa(int(cluster.Prefix(8))),
		"ordinary=" + strconv.FormatBool(f.ordinary(key)), "tag=" + w.XPOS,
	}
	if _, senses := f.WordNet(key); len(senses) > 0 {
		all = append(all, "sense="+strconv.Itoa(int(f.Supersense(senses[0]))))
	}
	switch w.Form {
	case strings.ToLower(w.Form):
		all = append(all, "lower")
	case strings.ToUpper(w.Form):
		all = append(all, loglinear.Bin("upper", len(letters), 2, 5))
	}
	return all
}

// usage is how often a large corpus has "he" or "she" for the phrase.
func (v vocabulary) usage(name, phrase string) string {
	usage := v.Usage(phrase)
	if usage[lexicon.Evidence] == 0 {
		return name + " unseen"
	}
	return loglinear.Bin(name+" usage", int(usage[lexicon.Masculine])+int(usage[lexicon.Feminine]), 40, 100, 160, 215)
}
