package corpus

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"

	"limeric/internal/doc"
)

// Exchange is a question to a search assistant, with a person's rewrite that stands alone, and the answer if
// the corpus has one.
type Exchange struct{ Question, Rewrite, Answer string }

// Asking returns the document of a question that follows some exchanges.
func Asking(earlier []Exchange, question string) *doc.Document {
	var c doc.Conversation
	for _, e := range earlier {
		if c.Add("user", e.Question); e.Answer != "" {
			c.Add("assistant", e.Answer)
		}
	}
	return &doc.Document{Text: question, Context: c.Text(), ContextTurns: c.Turns}
}

func readJSON(path string, v any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, v); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// CAsT is the conversations of TREC's track of 2020, which is Train, or of 2022. Those of 2022 branch from trees,
// so some start alike.
func (f Folder) CAsT(split Split) (conversations [][]Exchange, err error) {
	path := f.Path("treccastweb", "2022", "2022_evaluation_topics_flattened_duplicated_v1.0.json")
	if split == Train {
		path = f.Path("treccastweb", "2020", "2020_manual_evaluation_topics_v1.0.json")
	}
	var topics []struct {
		Turn []struct {
			Raw                 string `json:"raw_utterance"`
			Rewrite             string `json:"manual_rewritten_utterance"`
			Utterance, Response string
		}
	}
	err = readJSON(path, &topics)
	for _, topic := range topics {
		var exchanges []Exchange
		for _, t := range topic.Turn {
			exchanges = append(exchanges, Exchange{cmp.Or(t.Utterance, t.Raw), t.Rewrite, t.Response})
		}
		conversations = append(conversations, exchanges)
	}
	return conversations, err
}

// CANARD is the conversations of its dev set. Each is about an article, whose title opens it as a request.
func (f Folder) CANARD() (conversations [][]Exchange, err error) {
	var rows []struct {
		History           []string
		Question, Rewrite string
	}
	err = readJSON(f.Path("canard", "dev.json"), &rows)
	for _, row := range rows {
		const titles = 2
		if len(row.History) == titles {
			request := "Tell me about " + row.History[0] + "."
			conversations = append(conversations, []Exchange{{Question: request, Rewrite: request}})
		}
		if n := len(conversations) - 1; n >= 0 {
			if len(row.History) > titles {
				conversations[n][len(conversations[n])-1].Answer = row.History[len(row.History)-1]
			}
			conversations[n] = append(conversations[n], Exchange{Question: row.Question, Rewrite: row.Rewrite})
		}
	}
	return conversations, err
}
