package table

import (
	"math"
	"testing"
)

func TestForms(t *testing.T) {
	shares := &Table{Name: "shares", Title: "Shares", Note: "A note.", Columns: Columns(1, "word", "n", "share")}
	shares.Add("\x1b[2J\"", 12, 33.333)
	shares.Add("猫", 0, math.NaN())
	shares.Add("b", nil, -0.01)
	report := Report{Tables: []*Table{shares}}

	const text = "Shares\n\nword    n  share\n␛[2J\"  12   33.3\n猫      0\nb            0.0\n\nA note.\n"
	if got := string(report.Text()); got != text {
		t.Errorf("got\n%s\nwant\n%s", got, text)
	}
	const object = `{"tables":[{"name":"shares","title":"Shares","note":"A ` +
		`note.","rows":[{"word":"\u001b[2J\"","n":12,"share":33.3},` +
		`{"word":"猫","n":0,"share":null},{"word":"b","n":null,"share":0.0}]}]}` + "\n"
	if got, err := report.JSON(); string(got) != object || err != nil {
		t.Errorf("got %s (%v), want %s", got, err, object)
	}
	if h := shares.HeatMap(1, 3); h.Rows[1] != "猫" || h.Values[0][1] != 33.333 || !math.IsNaN(h.Values[2][0]) {
		t.Errorf("got %+v", h)
	}
}
