package english

var weatherTable = tableSet(`rain snow hail sleet drizzle thunder`)

// IsWeatherVerb reports whether a lemma's subject "it" refers to nothing.
func IsWeatherVerb(lemma string) bool { return weatherTable.get(lemma) }

var timeTable = tableSet(`o'clock noon midnight a.m. p.m. am pm time morning afternoon evening night day dawn dusk
	spring summer autumn winter monday tuesday wednesday thursday friday saturday sunday
	sunny rainy windy cloudy foggy`)

// TellsTime reports whether "it is" before a word tells the time or the weather.
func TellsTime(word string) bool { return timeTable.get(word) }

var impersonalTable = tableSet(`seem appear turn happen transpire`)

// IsImpersonalWithClause reports whether a verb's "it" refers to nothing where a finite
// clause follows: "it turned out that".
func IsImpersonalWithClause(lemma string) bool { return impersonalTable.get(lemma) }
