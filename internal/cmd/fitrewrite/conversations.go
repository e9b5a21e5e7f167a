package main

import (
	"embed"
	"errors"
	"slices"
	"strings"

	"limeric/internal/eval/naming"
	"limeric/internal/text/segment"
	"limeric/internal/train/corpus"
)

//go:embed conversations
var written embed.FS

// source is conversations of one kind.
type source struct {
	name          string
	conversations []conversation
	weight        float64
	views         []view
	// marked tells that the labels are marks, and not a person's rewrites.
	marked bool
	// apart gives the source a second copy of each feature, which takes up what holds only there.
	apart bool
}

type conversation struct {
	exchanges []corpus.Exchange
	// asked has the exchanges' questions, and others that could have taken their place.
	asked []asked
}

// asked is a question that comes after so many exchanges.
type asked struct {
	corpus.Exchange
	after int
	marks []naming.Mark
}

func sourcesIn(data corpus.Folder) ([]source, error) {
	short, errShort := read("short-answers")
	plain, errPlain := read("advice", "explainers", "society")
	rambling, errRambling := read("home", "science", "work", "world")
	cast, errCAsT := data.CAsT(corpus.Train)
	canard, errCANARD := data.CANARD()
	return []source{
		{"short answers", short, 1, []view{asAsked, afterAnother, withoutAnswers, byAccurate}, true, false},
		{"plain answers", plain, 1, []view{asAsked, byAccurate}, true, false},
		{"rambling answers", rambling, 0.7, []view{asAsked, reordered, byAccurate}, true, false},
		{"CAsT 2020", rewritten(cast), 1, []view{asAsked, afterAnother, byAccurate}, false, false},
		{"CANARD", rewritten(canard), 0.15, []view{asAsked, afterAnother}, false, true},
	}, errors.Join(errShort, errPlain, errRambling, errCAsT, errCANARD)
}

func rewritten(conversations [][]corpus.Exchange) (all []conversation) {
	for _, exchanges := range conversations {
		c := conversation{exchanges: exchanges}
		for i, e := range exchanges {
			c.asked = append(c.asked, asked{Exchange: e, after: i})
		}
		all = append(all, c)
	}
	return all
}

// read returns the conversations of some of the written files.
func read(names ...string) (all []conversation, err error) {
	for _, name := range names {
		file, err := written.ReadFile("conversations/" + name + ".txt")
		if err != nil {
			return nil, err
		}
		for block := range strings.SplitSeq(strings.ReplaceAll(string(file), "\r\n", "\n"), "\n\n") {
			if c := parse(block); c.exchanges != nil {
				all = append(all, c)
			}
		}
	}
	return all, nil
}

func parse(block string) (c conversation) {
	for line := range strings.Lines(block) {
		switch speaker, text, _ := strings.Cut(strings.TrimSpace(line), ": "); speaker {
		case "A":
			c.exchanges[len(c.exchanges)-1].Answer = text
		case "U", "Or":
			marked := append(naming.ParseCases(text), naming.Case{Text: text})[0]
			e := corpus.Exchange{Question: marked.Text}
			if speaker == "U" {
				c.exchanges = append(c.exchanges, e)
			}
			c.asked = append(c.asked, asked{e, len(c.exchanges) - 1, marked.Marks})
		}
	}
	return c
}

// view is a way to show a question's past, given another conversation.
type view struct {
	name   string
	weight float64
	// accurate has that model resolve it, so that the weights know what a surer link is worth.
	accurate bool
	of       func(other, own []corpus.Exchange) []corpus.Exchange
}

var (
	asAsked        = view{name: "as asked", weight: 0.4, of: whole}
	afterAnother   = view{name: "after another subject", weight: 0.2, of: afterOpening}
	withoutAnswers = view{name: "without answers", weight: 0.2, of: questionsAlone}
	reordered      = view{name: "reordered", weight: 0.4, of: endingMoved}
	byAccurate     = view{name: "by accurate", weight: 0.4, accurate: true, of: lastThree}
)

func whole(_, own []corpus.Exchange) []corpus.Exchange { return own }

func lastThree(_, own []corpus.Exchange) []corpus.Exchange { return own[max(len(own)-3, 0):] }

func afterOpening(other, own []corpus.Exchange) []corpus.Exchange {
	return slices.Concat(other[:min(len(other), 2)], own)
}

func questionsAlone(_, own []corpus.Exchange) []corpus.Exchange {
	own = slices.Clone(own)
	for i := range own {
		own[i].Answer = ""
	}
	return own
}

// endingMoved puts each answer's last sentence second. A model that writes both sides ends its answers on what it
// means to ask about next, and an assistant cannot.
func endingMoved(_, own []corpus.Exchange) []corpus.Exchange {
	own = slices.Clone(own)
	for i, e := range own {
		var sentences []string
		for s := range segment.Sentences(e.Answer, nil) {
			span := s.Span(s.All())
			sentences = append(sentences, e.Answer[span.Start:span.End])
		}
		if n := len(sentences); n > 2 {
			own[i].Answer = strings.Join(slices.Concat(sentences[:1], sentences[n-1:], sentences[1:n-1]), " ")
		}
	}
	return own
}
