package corpus

import (
	"slices"
	"strings"
	"testing"
)

func TestPassagesEndWithAParagraphOrATurn(t *testing.T) {
	paragraph := strings.Repeat("word ", 400)
	for _, c := range []struct {
		work Text
		want []int
	}{
		{Text{Text: strings.Repeat(paragraph+"\n\n", 3)}, []int{800, 400}},
		{Text{Text: paragraph + paragraph + "\n\nThe end."}, []int{800}},
		{Text{Turns: slices.Repeat([]Turn{{"Ana", paragraph}}, 5)}, []int{800, 800, 400}},
	} {
		var got []int
		for _, p := range c.work.passages("genre") {
			got = append(got, p.Words())
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("got passages of %v words, want %v", got, c.want)
		}
	}
}
