package rewrite

import (
	"strings"
	"testing"
)

//nolint:lll // a case a line
func TestANameLosesWhatAReaderWouldNotRepeat(t *testing.T) {
	check(t, Options{}, `
		{1:A ferry operated by the city} sank. We miss {1:it}. => We miss the ferry.
		{1:Patients| who smoke} came. We warned {1:them}. => We warned the patients.
		We keep {1:owls|, which hunt at night}. We like {1:them}. => We like owls.
		{1:A merger with Sprint} failed. We miss {1:it}. => We miss the merger with Sprint.
		{1:A clerk in a grey coat} came. We met {1:him}. => We met the clerk.
		{1:The owner of the van parked outside} came. We met {1:her}. => We met the owner of the van.
		We bought {1:the book Ana wrote}. We read {1:it}. => We read the book.
		{1:The song "Blue Moon"} is old. We like {1:it}. => We like the song "Blue Moon".
		{1:The song "Blue Moon"} is old. We like {1:its} tune. => We like the song Blue Moon's tune.
		{1:The Office of Management and Budget} grew. We like {1:it}. => We like the Office of Management and Budget.
		{1:A dog called Rufus} barked. We fed {1:him}. => We fed Rufus.
		{1:That ladder} fell. We sold {1:it}. => We sold the ladder.
		{1:THE two boys} ran. We saw {1:them}. => We saw the two boys.
		{1:Hundreds of thousands of fans} came. We saw {1:them}. => We saw the fans.
		{1:Almost all patients} came. We saw {1:them}. => We saw the patients.
		{1:More than 75 people} came. We saw {1:them}. => We saw the people.
		{1:Six million voters} came. We saw {1:them}. => We saw the six million voters.
		{1:The dispute between the Duchy of Milan and the Republic of Venice} ended. We miss {1:it}. => We miss the dispute.
		{1:The war between Peru and Chile} ended. We study {1:it}. => We study the war between Peru and Chile.
		{1:A lot of fans in the stands} came. {1:They} are loud. => The fans are loud.`)
}

func TestANameIsNoFragmentOfSpeech(t *testing.T) {
	check(t, Options{}, `
		We asked {1:the um tenants} today. We like {1:them}. => We like the tenants.
		We sold {1:the, uh, boiler} today. We miss {1:it}. => We miss the boiler.
		{1:Even the janitor} was gone. We miss {1:him}. => We miss the janitor.
		Come here, {1:my dear}. We like {1:her}.
		We hope {1:to sell the farm}. We like {1:it}.
		{1:What the men said} is true. We like {1:it}.`)
}

func TestAPersonsNameIsWhole(t *testing.T) {
	for _, c := range []struct{ text, name, want string }{
		{"{1:The Bishop} came in.", "Bishop", "the Bishop"},
		{"{1:The Duke of Kent} came in.", "Duke", "the Duke of Kent"},
		{"{1:Omar Diaz of Lima} came in.", "Omar Diaz", "Omar Diaz"},
		{"{1:The novelist Omar Diaz} came in.", "Omar Diaz", "Omar Diaz"},
		{"{1:Vice President Diaz} came in.", "President Diaz", "Diaz"},
		{"We met {1:captain Omar Diaz}.", "captain Omar Diaz", "Omar Diaz"},
		{"{1:Old Mr. Diaz} came in.", "Mr. Diaz", "Mr. Diaz"},
		{"{1:Director of Finance Omar Diaz} came in.", "Finance Omar Diaz", "Omar Diaz|Director of Finance Omar Diaz"},
		{"{1:Omar Diaz OBE} came in.", "Omar Diaz OBE", "Omar Diaz"},
		{"{1:Ana ROTH} came in.", "Ana ROTH", "Ana ROTH"},
		{"{1:Dr. Ana LEE} came in.", "Dr. Ana LEE", "Dr. Ana LEE"},
		{"{1:Ana SMITH} came in.", "Ana SMITH", "Ana SMITH"},
		{"{1:Wei LI} came in.", "Wei LI", "Wei LI"},
		{"{1:Henry VIII} came in.", "Henry VIII", "Henry VIII"},
		{"We met {1:coach Omar Diaz}.", "coach Omar Diaz", "Omar Diaz"},
		{"{1:Stone} was born in the north.", "Stone", "Stone"},
	} {
		d := marked(c.text + " We like {1:him}.")
		d.Entities[0].Name, d.Entities[0].Type = c.name, "person"
		_, got, _ := strings.Cut(strings.TrimSuffix(rewritten(d, Options{}), "."), "We like ")
		if !strings.Contains("|"+c.want+"|", "|"+got+"|") {
			t.Errorf("%s: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestADefinedTermKeepsItsCapital(t *testing.T) {
	check(t, Options{}, `
		We bill Customer monthly. {1:Customer} pays {1:its} taxes. => Customer pays Customer's taxes.
		{1:Water} is cheap. We like {1:it}. => We like water.`)
}

func TestAnOwnerIsNotToldTwiceInASentence(t *testing.T) {
	d := marked("{1:Leo} took {2:{1:his} coat} and folded {2:it}.")
	d.Entities[1].Type = "object"
	if got, want := rewritten(d, Options{}), "Leo took Leo's coat and folded the coat."; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestANameKeepsItsInitials(t *testing.T) {
	check(t, Options{}, `
		B. {1:J. Ruiz} was born in Lima. We like {1:him}. => We like B. J. Ruiz.
		B. {1:Omar Ruiz} was born in Lima. We like {1:him}. => We like Omar Ruiz.
		{1:P. falciparum malaria} is common. We fear {1:it}. => We fear P. falciparum malaria.`)
}

func TestAPronounThatAQuantifierBindsIsLeft(t *testing.T) {
	check(t, Options{}, `
		{1:Few women} lose {1:their} jobs.
		{1:Very few women} lose {1:their} jobs.
		{1:Almost every pilot} checks {1:her} fuel.
		{1:A few women} lost {1:their} jobs. => lost the women's jobs.
		{1:The few women} lost {1:their} jobs. => lost the few women's jobs.`)
}
