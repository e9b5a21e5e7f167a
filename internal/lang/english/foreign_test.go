package english_test

import (
	"testing"

	"limeric/internal/format"
	"limeric/internal/lang/english"
	"limeric/internal/testutil/corpustest"
)

func TestIsForeign(t *testing.T) {
	for _, text := range []string{
		"María compró el faro viejo en 2019. Ella contrató a un carpintero.",
		"Marie a acheté le vieux phare. Elle a engagé un charpentier du village.",
		"Maria kaufte den alten Leuchtturm. Sie stellte einen Zimmermann ein.",
		"Maria ha comprato il vecchio faro. Lei ha assunto un falegname.",
		"Maria kocht de oude vuurtoren. Ze huurde een timmerman voor het dak.",
		"Maria osti vanhan majakan. Hän palkkasi kylästä puusepän, joka työskenteli siellä läpi talven. Kesällä majakka " +
			"näytti jälleen hyvältä, vaikka katto vuoti yhä vähän.",
		"Мария купила старый маяк.", "玛丽亚买下了那座旧灯塔。",
	} {
		if !english.IsForeign(text) {
			t.Errorf("%q passed for English", text)
		}
	}
	for _, text := range []string{
		"", "12 34", "Hi", "Zoë Müller, José de la Cruz, Ludwig von Mises", "Eggs, flour, milk, butter, sugar",
		`She ordered "la soupe du jour et un café", and he paid for it.`, "Her name is Мария Иванова, and she paints.",
		"lol ok ur gr8 thx c u l8r",
	} {
		if english.IsForeign(text) {
			t.Errorf("%q did not pass for English", text)
		}
	}
}

func TestNoEnglishDocumentIsForeign(t *testing.T) {
	paths := []string{
		corpustest.Path(t, "ontogum-text"), corpustest.Path(t, "UD_English-EWT"), corpustest.Path(t, "gap-coreference"),
	}
	n := 0
	for d, err := range format.Documents(paths, format.ReadOptions{SkipCoreference: true}) {
		if n++; err == nil && english.IsForeign(d.Text) {
			t.Errorf("%s: %.200q", d.ID, d.Text)
		}
	}
	t.Logf("%d documents", n)
}
