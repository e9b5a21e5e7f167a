package rewrite

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
	"limeric/internal/pipeline"
	"limeric/internal/testutil/proptest"
	"limeric/internal/text/segment"
	"limeric/model/fast"
)

var model = sync.OnceValue(func() *pipeline.Model {
	m, err := pipeline.Open(fast.Bytes())
	if err != nil {
		panic(err)
	}
	return m
})

var opening = regexp.MustCompile(`^\{(\d)(?:/([\d.]+))?:`)

// marked parses a text and takes its entities from marks, so that a test of grammar
// does not hang on the resolver. "{1/0.4:her}" is a mention of entity 1 with that
// confidence, and in "{1:Ana|, a pilot}" the bar ends the core.
func marked(text string) *doc.Document {
	type open struct {
		entity int
		doc.Mention
	}
	d, stack, entities := &doc.Document{}, []open{}, make([]doc.Entity, 10)
	for text != "" {
		switch m := opening.FindStringSubmatch(text); {
		case m != nil:
			o := open{int(m[1][0] - '0'), doc.Mention{Span: doc.Span{Start: len(d.Text)}, Confidence: 1}}
			if m[2] != "" {
				o.Confidence, _ = strconv.ParseFloat(m[2], 64)
			}
			stack, text = append(stack, o), text[len(m[0])-1:]
		case text[0] == '|':
			stack[len(stack)-1].Core = doc.Span{Start: stack[len(stack)-1].Start, End: len(d.Text)}
		case text[0] == '}':
			o := stack[len(stack)-1]
			if stack, o.End = stack[:len(stack)-1], len(d.Text); o.Core.Len() == 0 {
				o.Core = o.Span
			}
			entities[o.entity].Mentions = append(entities[o.entity].Mentions, o.Mention)
		default:
			d.Text += text[:1]
		}
		text = text[1:]
	}
	segment.Document(d)
	for _, s := range d.Sentences {
		model().Annotator.Annotate(s)
	}
	d.Entities = slices.DeleteFunc(entities, func(e doc.Entity) bool { return e.Mentions == nil })
	doc.SortEntities(d.Entities)
	for i := range d.Entities {
		e := &d.Entities[i]
		e.Mentions[0].Confidence = 0
		for j := range e.Mentions {
			m := &e.Mentions[j]
			m.Sentence, _, _ = d.Locate(m.Span)
			if m.Kind = doc.KindPronoun; english.NominativeOf(d.Slice(m.Span)) == grammar.NoPronoun {
				if m.Kind = doc.KindNominal; e.Name == "" {
					e.Name = strings.Join(strings.Fields(d.Slice(m.Core)), " ")
				}
			}
		}
	}
	return d
}

func rewritten(d *doc.Document, opts Options) string {
	return Apply(d.Text, Document(d, model().Annotator, opts).Edits)
}

// check takes lines of "marked text => what it ends with", or of a text that must stay.
func check(t *testing.T, opts Options, cases string) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(cases)) {
		text, want, changes := strings.Cut(strings.ReplaceAll(strings.TrimSpace(line), `\n`, "\n"), " => ")
		d := marked(text)
		if !changes {
			want = d.Text
		}
		if got := rewritten(d, opts); !strings.HasSuffix(got, want) {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestPossessives(t *testing.T) {
	check(t, Options{}, `
		{1:Ana} left. We saw {1:her} at {1:her} desk. => We saw Ana at Ana's desk.
		{1:Ana} left. We gave {1:her} the keys. => We gave Ana the keys.
		{1:Ana} left. The coat is {1:hers}. => The coat is Ana's.
		{1:Leo} left. {1:His} coat is here, and the hat is {1:his}. => Leo's coat is here, and the hat is Leo's.
		{1:James} left {1:his} coat. => James's coat.
		{1:The twins} sold {1:their} car. The van is {1:theirs}. => the twins' car. The van is the twins'.
		{1:The children} lost {1:their} ball. => the children's ball.
		{1:McDonald's} raised {1:its} prices. => raised McDonald's prices.
		{1:Ana and Leo} sold {1:their} car. => Ana and Leo's car.
		{1:People living in cities} love {1:their} parks. => love the people's parks.
		{1:Shops in the north} shut {1:their} doors. => shut the shops' doors.
		{1:Tom Sam, 42}, sold {1:his} car. => sold Tom Sam's car.
		{1:Ana} hates salt. Salt gives {1:her} headaches.
		{1:Ana} didn’t bring {1:her} coat. => Ana’s coat.
		“Hello,” said {1:Ana} to {1:her} cat. => Ana’s cat.`)
}

func TestContractions(t *testing.T) {
	check(t, Options{}, `
		{1:Leo} rang. {1:He}'s late. => Leo's late.
		{1:Leo} rang. {1:He}’s been ill. => Leo’s been ill.
		{1:Max} rang. {1:He}'s late. => Max is late.
		{1:Max} rang. {1:He}'s been ill. => Max has been ill.
		{1:Max} rang. {1:He}'s already sold the car. => Max has already sold the car.
		{1:The bus} is old. {1:It}'s made of steel. => The bus is made of steel.
		{1:Ana} rang. {1:She}'d like tea. => Ana would like tea.
		{1:Ana} rang. {1:She}'d never seen snow. => Ana had never seen snow.
		{1:Ana} rang. {1:She}'d better hurry. => Ana had better hurry.
		{1:Ana} rang. {1:She}’ll be late. => Ana will be late.
		{1:The twins} rang. {1:They}'ve left, and {1:they}'re late. => The twins have left, and the twins are late.
		{1:The twins} rang. I think {1:they}re late. => the twins are late.`)
}

func TestArticlesAndCapitals(t *testing.T) {
	check(t, Options{}, `
		{1:An owl} called. {1:It} flew off, and we lost {1:it}. => The owl flew off, and we lost the owl.
		{1:A boy and a girl} came. We fed {1:them}. => We fed the boy and the girl.
		{1:Two men} came. We fed {1:them}. => We fed the two men.
		{1:A lot of fans} came. We fed {1:them}. => We fed the fans.
		{1:Several guests} came. We fed {1:them}. => We fed the guests.
		{1:Another guest} came. We fed {1:him}. => We fed the other guest.
		{1:Dogs} bark. We like {1:them}. => We like dogs.
		{1:French wines} are good. We like {1:them}. => We like French wines.
		{1:Old wines} are good. We like {1:them}. => We like old wines.
		We went to {1:The Hague}. We liked {1:it}. => We liked The Hague.
		We sell on {1:eBay}. {1:It} is cheap. => eBay is cheap.
		We met {1:a pilot}. Ana said, "{1:He} is late." => "The pilot is late."
		We met {1:Leo}. WE SAW {1:HIM} THERE. => WE SAW LEO THERE.
		We met {1:Ana\nRuiz} today. {1:She} is well. => Ana Ruiz is well.`)
}

func TestAnAbbreviationSharesTheSentencesStop(t *testing.T) {
	check(t, Options{Descriptions: true}, `
		{1:Acme Inc.} grew. We like {1:it}. => We like Acme Inc.
		{1:Acme Inc.} grew. We like {1:the firm}. => We like Acme Inc.
		{1:The U.S.} is big. Is {1:it} far? We like {1:it}, and go. => Is the U.S. far? We like the U.S., and go.`)
}

func TestNamesThatNeedWork(t *testing.T) {
	check(t, Options{}, `
		{1:Ana|, a pilot,} left. We miss {1:her}. => We miss Ana.
		{1:Ana} rang. {2:{1:Her} neighbours} heard. We met {2:them}. => We met Ana's neighbours.
		{2:Her neighbours} heard. We met {2:them}. => We met her neighbours.
		{2:{1:Ana} and {1:her} son} came. We met {2:them}. => We met Ana and her son.
		{1:My sister} rang. I miss {1:her}. => I miss my sister.
		Ana: {1:My sister} rang.\nLeo: I miss {1:her}.
		{1:A long report on the state of the roads in the north} came out. We read {1:it}. => We read the long report.
		{1:Tom Sam, 42, and a young nurse from Leeds} came. We met {1:them}. => We met Tom Sam and the young nurse.
		{1:The shed next to it} burnt. We miss {1:it}. => We miss the shed.
		We saw {1:bird} cages. We fed {1:it}.
		{1:The mayor of Graz} spoke. We like {1:her}. => We like the mayor of Graz.`)
}

func TestAPersonGoesByTheNameInAnAppositive(t *testing.T) {
	for text, want := range map[string]string{
		"Acme is thriving. Its CEO, Dana Whitfield, said she was pleased.": "said Dana Whitfield was pleased.",
		"The vet, Dr. Osei, lost his keys.":                                "lost Dr. Osei's keys.",
		"The vet, a friend of Ana, lost his keys.":                         "lost the vet's keys.",
	} {
		if got := rewritten(resolved(t, &doc.Document{Text: text}), Options{}); !strings.HasSuffix(got, want) {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}

//nolint:lll // a case a line
func TestSingularThey(t *testing.T) {
	check(t, Options{}, `
		{1:Sam} rang. {1:They} are late, and {1:they} have a cold. => Sam is late, and Sam has a cold.
		{1:Sam} rang. {1:They}'re late. {1:They}'ve been ill. => Sam is late. Sam has been ill.
		{1:Sam} rang. {1:They} were late. {1:They} weren't sorry. => Sam was late. Sam wasn't sorry.
		{1:Sam} rang. {1:They} don't drink or smoke. => Sam doesn't drink or smoke.
		{1:Sam} rang. {1:They} often worry, watch the news and go to bed. => Sam often worries, watches the news and goes to bed.
		{1:Sam} rang. {1:They} are ill and need help. => Sam is ill and needs help.
		{1:Sam} rang. {1:They} can sing and dance. => Sam can sing and dance.
		{1:Sam} rang. {1:They} can sing but don't dance. => Sam can sing but doesn't dance.
		{1:Sam} rang. {1:They} sing and we dance. => Sam sings and we dance.
		{1:Sam} rang. Do {1:they} want tea? Where are {1:they}? => Does Sam want tea? Where is Sam?
		{1:Sam} rang. Haven't {1:they} left? => Hasn't Sam left?
		{1:Sam} rang. What're {1:they} doing? => What is Sam doing?
		{1:Sam} rang. The trouble is {1:they} are late. => The trouble is Sam is late.
		{1:Sam} rang. We insist that {1:they} be there. => We insist that Sam be there.
		{1:Sam} rang. We let {1:them} go. => We let Sam go.
		{1:Sam} rang. {1:They} wanna go.
		{1:The firm} grew. {1:They} sell boats. => The firm sells boats.
		{1:The twins} rang. {1:They} sell boats. => The twins sell boats.`)
}

//nolint:lll // a case a line
func TestQuantifiers(t *testing.T) {
	check(t, Options{}, `
		{1:The twins} came. We fed {1:them} all. => We fed all of the twins.
		{1:Ana and Leo} came. We fed {1:them} both. => We fed both Ana and Leo.
		{1:Ana and Leo} came. {1:They} both ate. => Ana and Leo both ate.
		{1:Ana and Leo} came. Both of {1:them} ate. => Both Ana and Leo ate.
		{1:Ana and Leo} came. One of {1:them} ate.
		{1:Dogs} came. One of {1:them} barked. => One of the dogs barked.
		{1:Both Ana and Leo} came. Both of {1:them} ate. We fed {1:them} both. => Both Ana and Leo ate. We fed both Ana and Leo.
		{1:All the students} came. {1:They} ate. We fed {1:them} all. => The students ate. We fed all of the students.
		{1:Both his sons} came. Each of {1:them} ate. => Each of his sons ate.
		{1:Both firms} grew. {1:They} hired. Each of {1:them} is big. => Both firms hired. Each of the firms is big.
		{1:All three men} came. We fed {1:them} all. => We fed all of the three men.
		{1:The team} came. {1:They} all ate.`)
}

func TestWhatOnlyLooksLikeAnIdiomIsReplaced(t *testing.T) {
	check(t, Options{}, `
		{1:Ana} won. We are proud of {1:her}. => We are proud of Ana.
		{1:Ana and Leo} came. We are fond of {1:them}. => We are fond of Ana and Leo.
		{1:Dogs} bark. We are afraid of {1:them}. => We are afraid of dogs.
		{1:Dogs} came. The biggest of {1:them} barked. => The biggest of the dogs barked.
		{1:The twins} act as if {1:they} own the place. => as if the twins own the place.
		{1:The shed} is new. {1:It} is big enough to hold a car. => The shed is big enough to hold a car.
		{1:The firm} grew. {1:It} is able to hire staff. => The firm is able to hire staff.
		{1:The firm} grew. {1:It} is likely to raise prices. => The firm is likely to raise prices.
		{1:The battery} is new. {1:It} takes an hour to charge. => The battery takes an hour to charge.
		{1:The firm} grew. {1:It} is easy enough to find work.
		{1:The firm} grew. {1:It} is likely to rain.`)
}

//nolint:lll // a case a line
func TestWhatIsLeftAlone(t *testing.T) {
	check(t, Options{}, `
		{1:Ana} hurt {1:herself}.
		{1:Ana} lives on {1:her} own.
		{1:The car} stopped. {1:It} was raining.
		{1:The bakery} opened. {1:It} began to rain.
		{1:The bakery} opened. {1:It} started to snow.
		{1:The car} stopped. {1:It} is hard to say why.
		{1:The canal} opened. How long does {1:it} take to get a passport?
		{1:The canal} opened. {1:It} costs a fortune to buy a house.
		{1:The car} stopped. {1:It} is nearly noon, and {1:it} was worth {1:it}. => It is nearly noon, and the car was worth it.
		{1:The car} stopped. {1:It} is said that we left.
		{1:He} left. We miss {1:him}.
		{1:He} is {1:a doctor}. {1:He} lives here. => He is a doctor. The doctor lives here.
		{1:She} became {1:the mayor}.
		We met {1:a man| who had lost {1:his} hat}.
		{1:Every pilot} checks {1:her} fuel.
		{1:Someone} rang. {1:They} left no name.
		{1:Some of the crew} left. {1:They} were tired.
		{1:The twins} are late, aren't {1:they}?
		{1:Leo} didn't ring, did {1:he}?
		{1:A user} may change {1:his} or {1:her} password.
		{1:The song} is called Let {1:It} Be.
		{1:The twins} came. We saw {1:him}.
		{1:Ana} rang. {1:I} am late.`)
}

func TestTheEntitysTypeTellsANamesNumber(t *testing.T) {
	for _, c := range []struct{ entityType, text, want string }{
		{"person", "{1:James} rang. {1:They} sell {1:their} art.", "James sells James's art."},
		{"organization", "{1:The Kinks} rang. {1:They} sell {1:their} art.", "The Kinks sell the Kinks' art."},
		{"object", "{1:The bag} fell. {1:They} are wet.", "They are wet."},
		{"person", "{1:Player} wins. We like {1:him}.", "We like the player."},
	} {
		d := marked(c.text)
		d.Entities[0].Type = c.entityType
		if got := rewritten(d, Options{}); !strings.HasSuffix(got, c.want) {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

//nolint:lll // a case a line
func TestLeastConfidence(t *testing.T) {
	check(t, Options{MinConfidence: 0.6}, `
		{1:Ana} rang. {1/0.6:She} is late. {1/0.59:She} is ill. => Ana is late. She is ill.
		{1:Ana} rang. {1/0.5:She} is late. {1:She} is ill. {1/0.5:Ana} said {1:she} is well. => She is late. She is ill. Ana said Ana is well.
		{1:Airbus} grew. {1/0.5:The firm} hired {1:its} own staff, and {1:it} grew.
		{1:Ana} rang. We ate. {1/0.7:She} is late. {1/0.7:She} is ill. => Ana is late. She is ill.
		When {1:she} rang, {1/0.9:Ana} was ill. => When Ana rang, Ana was ill.
		When {1:she} rang {1:her} son, {1/0.3:Ana} was ill.`)
}

func TestOncePerScope(t *testing.T) {
	const text = `{1:Ana} lost {1:her} key. {1:She} rang {1:her} son.\n\n{1:She} found {1:her} key. {1:She} left. => `
	check(t, Options{OncePer: Sentence}, text+`Ana lost her key. Ana rang her son.\n\nAna found her key. Ana left.`)
	check(t, Options{OncePer: Paragraph}, text+`Ana lost her key. She rang her son.\n\nAna found her key. She left.`)
}

func TestDescriptions(t *testing.T) {
	check(t, Options{}, `{1:Airbus} grew. {1:The company} sells jets.`)
	check(t, Options{Descriptions: true}, `
		{1:Airbus} grew. {1:The company} sells jets. => Airbus sells jets.
		{1:Airbus} grew. We like {1:the company|'s} jets. => We like Airbus's jets.
		{1:Leo} met {2:Ana}. We like {1:{2:her} brother}. => We like Leo.
		{1:Airbus} grew. {1:The company|, which sells jets,} is big.
		{1:Dana Roth} spoke. {1:The CEO}, {1:Dana Roth}, is glad.
		{1:Airbus} grew. {1:The planemakers} are glad.
		{1:The League} grew. {1:The old league} is big.
		{1:A firm} grew. {1:The company} sells jets.`)
}

//nolint:lll // a case a line
func TestDialogue(t *testing.T) {
	check(t, Options{}, `{1:Ana}: {1:I} am late.\n{2:Leo}: {1:You} are.`)
	check(t, Options{Dialogue: true}, `
		{1:Ana}: {1:I}'m late, and {1:I} need {1:my} keys.\n{2:Leo}: Do {1:you} want {2:mine}? => Ana: Ana is late, and Ana needs Ana's keys.\nLeo: Does Ana want Leo's?
		{1:Ana}: {1:I} see, {1:my} dear Leo.\n{2:Leo}: Have {1:you} the key? => Ana: Ana sees, my dear Leo.\nLeo: Has Ana the key?
		Ana: Are you late?\nLeo: Yes. => Ana: Is Leo late?\nLeo: Yes.
		Ana: Are you late?\nLeo: Yes.\nWen: No.
		Ana: I have a cold.\nLeo: So have I. => Ana: Ana has a cold.\nLeo: So has Leo.
		{1:Ana}: {1:My sister} rang.\n{2:Leo}: Thank {1:you}. {2:I} hurt {2:myself}. {2:I}'m {2:Leo}. => Leo: Thank you. I hurt myself. I'm Leo.
		{1:Ana}: {3:{1:My} sister} rang.\n{2:Leo}: We miss {3:her}. => Leo: We miss Ana's sister.
		{1:Ana} rang. {1:I} am late.`)

	d := marked(`"{1:I} know," said {1:a pilot}.`)
	d.Quotations = []doc.Quotation{{Span: doc.Span{End: 9}}}
	if got, want := rewritten(d, Options{Dialogue: true}), `"The pilot knows," said a pilot.`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAQuotationGoesOnAfterThoseInsideIt(t *testing.T) {
	for text, want := range map[string]string{
		`"He told me, 'Go now,' and then, 'Run away,' but I know better," said Ana.`: `but Ana knows better," said Ana.`,
		`"Tom shouted, 'Stop right now!' and I stopped at once," said Ana.`:          `and Ana stopped at once," said Ana.`,
	} {
		for _, speaker := range []string{"", "Leo"} {
			d := &doc.Document{Text: text, Turns: []doc.Turn{{Span: doc.Span{End: len(text)}, Speaker: speaker}}}
			if got := rewritten(resolved(t, d), Options{Dialogue: true}); !strings.HasSuffix(got, want) {
				t.Errorf("in the turn of %q got %s\nwant %s", speaker, got, want)
			}
		}
	}
}

func TestAnnotate(t *testing.T) {
	check(t, Options{Annotate: true, Descriptions: true}, `
		{1:Priya} rang. {1:She} lost {1:her} key. => She [Priya] lost her [Priya] key.
		{1:A user} rang. {1:They}'re late. => They're [the user] late.
		{1:Airbus} grew. {1:The company} is big. => The company [Airbus] is big.`)
}

func TestNamesFromOutsideTheText(t *testing.T) {
	for _, c := range []struct{ context, name, text, want string }{
		{"Students protested.", "Students", "Who leads {1:them}?", "Who leads students?"},
		{"Apple grew.", "Apple", "What do {1:they} sell?", "What does Apple sell?"},
		{"We saw a red\nfox.", "a red fox", "Was {1:it} tame?", "Was the red fox tame?"},
		{"My sisters rang.", "My sisters", "Are {1:they} well?", "Are my sisters well?"},
	} {
		d := marked(c.text)
		d.Context, d.Entities[0].Name = c.context, c.name
		if got := rewritten(d, Options{}); got != c.want {
			t.Errorf("after %q got %q, want %q", c.context, got, c.want)
		}
	}
	d := marked("We pay {1:them}.")
	d.Entities[0].Name, d.Entities[0].Hint = "A Team", &doc.EntityHint{Aliases: []string{"A Team"}}
	if got, want := rewritten(d, Options{}), "We pay A Team."; got != want {
		t.Errorf("with a hint got %q, want %q", got, want)
	}
}

func TestGroups(t *testing.T) {
	d := marked("Ana met {1:a pilot} and rang Leo. They're friends.")
	members := []doc.Reference{
		{Span: doc.Span{End: 3}, Entity: doc.Unreported, Name: "Ana"}, {Entity: 0}, {Entity: doc.Unreported, Name: "Leo"},
	}
	d.Groups = []doc.Group{{Span: doc.Span{Start: 30, End: 34}, Members: members, Confidence: 0.8}}
	want := []Edit{
		{doc.Span{Start: 30, End: 34}, "Ana, the pilot and Leo", Pronoun, doc.Unreported, 0.85},
		{doc.Span{Start: 34, End: 37}, " are", Verb, doc.Unreported, 0.85},
	}
	if got := Document(d, model().Annotator, Options{}).Edits; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := Document(d, model().Annotator, Options{MinConfidence: 0.9}).Edits; len(got) > 0 {
		t.Errorf("an unsure group got %v", got)
	}
}

func TestEditsAreOrderedAndEachChangesSomething(t *testing.T) {
	pieces := strings.Split(`Ana |Leo |the twins |a firm |her |his |she|they|They|them |it|I|you|'s |'re |'d | | |are `+
		`|do |n't |sing |and |of |all |own |, |. |? |"|(|é|`+"\n|\nAna: |\xff", "|")
	proptest.Check(t, func(t *rapid.T) {
		d := &doc.Document{
			Text:    strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 40).Draw(t, "text"), ""),
			Context: "A pilot met Wen.",
		}
		if err := model().Resolve(t.Context(), d, pipeline.Options{KeepLayers: true}); err != nil {
			t.Fatal(err)
		}
		opts, done := Options{Descriptions: true, Dialogue: true, Annotate: rapid.Bool().Draw(t, "annotate")}, 0
		for _, e := range Document(d, model().Annotator, opts).Edits {
			if e.Start < done || e.Len() <= 0 || e.End > len(d.Text) || e.Replacement == "" || e.Replacement == d.Slice(e.Span) {
				t.Fatalf("in %q, after byte %d: %+v", d.Text, done, e)
			}
			done = e.End
		}
	})
}
