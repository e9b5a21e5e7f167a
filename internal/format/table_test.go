package format_test

import (
	"strings"
	"testing"
	"testing/iotest"

	"limeric/internal/base/limit"
	"limeric/internal/base/limit/limittest"
	"limeric/internal/format"
	"limeric/internal/format/csv"
)

// cells gives the texts of a table with a bar between them, and "!" for a row that fails.
func cells(opts format.ReadOptions, table string) (texts, failures string) {
	var all []string
	opts.From, opts.Stdin = "csv", iotest.OneByteReader(strings.NewReader(table))
	for d, err := range format.Documents(nil, opts) {
		if err != nil {
			all, failures = append(all, "!"), failures+err.Error()
		} else {
			all = append(all, d.Text)
		}
	}
	return strings.Join(all, "|"), failures
}

func TestAQuotationMarkSwallowsNoRows(t *testing.T) {
	const both = "id\ttext\n1\t\"Wait, said Bo.\n2\tIda ran.\n3\tIt is 6\"\n4\tEnd.\n"
	for _, c := range []struct {
		table         string
		quoting       csv.Quoting
		want, message string
	}{
		{both, "", "!|End.", ":2: a quotation mark opens a cell here and one closes it in line 4"},
		{both, csv.Unquoted, `"Wait, said Bo.|Ida ran.|It is 6"|End.`, ""},
		{both, csv.Quoted, "Wait, said Bo.\n2\tIda ran.\n3\tIt is 6|End.", ""},
		{"id,text\n1,\"Wait\n2,It is 6\"\n", "", "!", "--quoting none"},
		{"id\ttext\n1\t\"Wait.\n\n2\tIda ran.\n", "", `"Wait.|Ida ran.`, ""},
		{"text\tid\n\"Wait.\t1\nShe said \"no\" twice.\t2\n\"Go,\" he said.\t3", "",
			`"Wait.|She said "no" twice.|"Go," he said.`, ""},
		{"text\n\"Wait.\nIda ran.\n", "", `"Wait.|Ida ran.`, ""},
		{"id\ttext\n1\t\"One.\n\tTwo.\"\n2\t\"A \"\"b\"\"\nc\td\"\n", "", "One.\n\tTwo.|A \"b\"\nc\td", ""},
		{"id,text\n1,\"Hi Ida\nThanks, Bo\"  \n", "", "Hi Ida\nThanks, Bo", ""},
		{"who,text\n\"Li, Bo\",A 6\" nail.\nIda, \"Yes, it is.\"\n", "", `A 6" nail.|Yes, it is.`, ""},
		{"size,text\n6\",\"Wait.\n7,Ida ran.\n", "", "!|Ida ran.",
			":2: a quotation mark opens a cell here, but none ends it"},
		{"id,text\n1,\"One.\nA \"b\" c.\"\n2,End.\n", "", "!|End.", "The lines up to 3 are not read"},
	} {
		for _, end := range []string{"\n", "\r\n", "\r"} {
			table := strings.ReplaceAll(c.table, "\n", end)
			texts, failures := cells(format.ReadOptions{Quoting: c.quoting}, table)
			if equal(t, table, texts, strings.ReplaceAll(c.want, "\n", end)); !strings.Contains(failures, c.message) {
				t.Errorf("%q: got %q, want %q", table, failures, c.message)
			}
		}
	}
}

func TestAnOpenQuotationMarkInALongTable(t *testing.T) {
	limittest.Lower(t, limit.Line, 1000)
	texts, _ := cells(format.ReadOptions{}, "id\ttext\n1\t\"Wait.\n"+strings.Repeat("2\tIda ran.\n", 500))
	equal(t, "texts", texts, `"Wait.`+strings.Repeat("|Ida ran.", 500))
	equal(t, "a long row", outcomes("csv", strings.NewReader("id,text\n1,"+strings.Repeat("a", 2000))), "too_large")
}

func TestAFirstRowIsNeverLostAsAHeader(t *testing.T) {
	const prose = "Ida sold her boat to Bo."
	for _, c := range []struct{ table, field, want string }{
		{"good,Works well\nbad," + prose, "", "!"},
		{"good,Works well\nbad," + prose, "2", "Works well|" + prose},
		{"good,Works well\nbad," + prose, "Works well", prose},
		{"good,Great story\nbad," + prose, "", "!"},
		{"bad,Why bother?\ngood," + prose, "", "!"},
		{"n/a,Works well\n4," + prose, "", "!"},
		{"Works well\n" + prose, "", "!"},
		{"good,Superb\ngood," + prose, "", "Superb|" + prose},
		{"5,Superb\n1," + prose, "", "Superb|" + prose},
		{"Nr,Kommentar\n1," + prose, "", prose},
		{"who,Guest comment\nBo," + prose, "", prose},
		{"who,free_form\nBo," + prose, "2", prose},
		{"0,1\nBo," + prose, "", prose},
	} {
		texts, failures := cells(format.ReadOptions{TextField: c.field}, c.table)
		equal(t, c.table, texts, c.want)
		equal(t, c.table, strings.Contains(failures, "there seems to be no header: give --text-field"), c.want == "!")
	}
}
