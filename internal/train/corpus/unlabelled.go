package corpus

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
)

// Text is a passage with no labels, as a line of JSON Lines.
type Text struct {
	ID    string `json:"id"`
	Text  string `json:"text,omitempty"`
	Turns []Turn `json:"turns,omitempty"`
}

// Turn is what one speaker of a Text says.
type Turn struct {
	Speaker string `json:"speaker"`
	Text    string `json:"text"`
}

// Words counts what stands between blanks.
func (t Text) Words() int {
	n := len(strings.Fields(t.Text))
	for _, turn := range t.Turns {
		n += len(strings.Fields(turn.Text))
	}
	return n
}

// InPDNC matches the novels of LitBank that are also in PDNC, on which speakers and casts are measured.
var InPDNC = []string{
	"11_*", "45_*", "105_*", "158_*", "160_*", "174_*", "208_*", "541_*", "730_*", "1245_*", "1342_*", "1695_*",
	"2641_*", "2891_*", "5230_*",
}

// genres has the share of the words that each genre of the unlabelled text gets, in percent.
var genres = []struct {
	name  string
	share int
}{
	{"wiki", 27}, {"novels", 14}, {"news", 11}, {"dialogue", 11}, {"fiction", 7}, {"blog", 7}, {"legal", 6},
	{"science", 5}, {"press", 5}, {"travel", 3}, {"nonfiction", 4},
}

// A passage ends with the paragraph or turn that brings it to passageWords. One under leastWords is dropped.
const passageWords, leastWords = 700, 60

// Unlabelled returns the unlabelled text in passages, in an order in which any beginning has every
// genre in its share, and as many works as it can.
func (f Folder) Unlabelled() ([]Text, error) {
	random := rand.New(rand.NewPCG(1, 1))
	queues, taken := make([][]Text, len(genres)), make([]int, len(genres))
	for g, genre := range genres {
		works, err := f.works(genre.name)
		if err != nil {
			return nil, err
		}
		random.Shuffle(len(works), func(i, j int) { works[i], works[j] = works[j], works[i] })
		var rounds [][]Text
		for _, work := range works {
			passages := work.passages(genre.name)
			if genre.name == "novels" { // Their openings are LitBank's own text.
				passages = passages[min(4, len(passages)):]
				random.Shuffle(len(passages), func(i, j int) { passages[i], passages[j] = passages[j], passages[i] })
				passages = passages[:min(20, len(passages))]
			}
			for i, p := range passages {
				if i == len(rounds) {
					rounds = append(rounds, nil)
				}
				rounds[i] = append(rounds[i], p)
			}
		}
		queues[g] = slices.Concat(rounds...)
	}
	var texts []Text
	for {
		next := -1
		for g := range genres {
			if len(queues[g]) > 0 && (next < 0 || taken[g]*genres[next].share < taken[next]*genres[g].share) {
				next = g
			}
		}
		if next < 0 {
			return texts, nil
		}
		texts, taken[next] = append(texts, queues[next][0]), taken[next]+queues[next][0].Words()
		queues[next] = queues[next][1:]
	}
}

func (f Folder) works(genre string) (works []Text, err error) {
	if genre == "novels" {
		novels, err := f.Novels(Train)
		for _, d := range Without(novels, InPDNC) {
			works = append(works, Text{ID: d.ID, Text: strings.ReplaceAll(d.Text, "\r\n", "\n")})
		}
		return works, err
	}
	path := f.Path("text", genre+".jsonl.gz")
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // It was only read.
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for lines := json.NewDecoder(unpacked); lines.More(); {
		works = append(works, Text{})
		if err := lines.Decode(&works[len(works)-1]); err != nil {
			return nil, fmt.Errorf("%s: document %d: %w", path, len(works), err)
		}
	}
	return works, nil
}

func (t Text) passages(genre string) (passages []Text) {
	var open Text
	flush := func(least int) {
		if open.Words() >= least {
			open.ID, open.Text = fmt.Sprintf("%s/%s/%d", genre, t.ID, len(passages)), strings.TrimSpace(open.Text)
			passages, open = append(passages, open), Text{}
		}
	}
	for _, turn := range t.Turns {
		open.Turns = append(open.Turns, turn)
		flush(passageWords)
	}
	for paragraph := range strings.SplitAfterSeq(t.Text, "\n\n") {
		open.Text += paragraph
		flush(passageWords)
	}
	flush(leastWords)
	return passages
}
