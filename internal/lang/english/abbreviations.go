package english

// Abbreviation says how a word behaves before a full stop.
type Abbreviation uint8

// The classes of abbreviation.
const (
	// NotAbbreviation leaves the full stop to the sentence.
	NotAbbreviation Abbreviation = iota
	// LeadingAbbreviation introduces what follows, and so ends no sentence: "Dr.", "vs.".
	LeadingAbbreviation
	// TrailingAbbreviation always owns its full stop, and may end a sentence: "etc.", "Inc.".
	TrailingAbbreviation
	// TitleAbbreviation is leading when capitalised, and an ordinary word otherwise: "Gen.", "rep".
	TitleAbbreviation
	// DoubtfulAbbreviation is also an ordinary word, so only what follows tells: "No. 5", "Sat.,".
	DoubtfulAbbreviation
)

var abbreviationTable = tableOf(map[Abbreviation]string{
	LeadingAbbreviation: `mr mrs messrs mme mmes mlle mlles dr drs mx lt lieut sgt cpl pvt capt cmdr
		supt insp msgr revd asst atty vs cf viz approx attn e.g i.e eg ie a.k.a p.s p.p.s n.b`,
	TitleAbbreviation: `ms prof profs gen col maj adm brig rev hon gov sen sens rep reps pres det fr
		mt amb ald`,
	TrailingAbbreviation: `etc jr sr esq inc ltd corp bros plc dept univ assn st ste ave blvd rd hwy ft
		feb apr aug sept oct nov dec tues thur thurs fri calif conn fla mich minn okla tenn wis wyo
		ariz colo nev neb kan ky va vt pp vol vols ibid incl esp misc govt mfg intl natl`,
	DoubtfulAbbreviation: `no nos art fig figs sec sect ch chap para pt ed eds ext tel ref eq op cit ca
		al et co jan mar jun jul sep mon tue wed thu sat sun ill mass miss wash ore pa la ga md mo ala
		ark del ind tex oz lb lbs yr yrs hr hrs min mins max mi sq est div apt ph pg pop trans tbsp tsp
		doz gal qt vv rs`,
})

// AbbreviationOf classifies a word, given without its last full stop.
func AbbreviationOf(word string) Abbreviation { return abbreviationTable.get(word) }

var unitTable = tableSet(`am pm a.m p.m k m b bn mn mm cm km nm mi ft yd kg mg g lb lbs oz ml l
	mph kph kmh hz khz mhz ghz kb mb gb tb kbps mbps w kw mw gw kwh v mah sec secs ms min mins h hr hrs
	yr yrs x c f usd eur gbp percent million billion day days week weeks month months year years`)

// IsUnit reports whether a word is a unit, which is split from a number before it: "5km", "9am".
func IsUnit(word string) bool { return unitTable.get(word) }

var addressEndingTable = tableSet(`com org net edu gov mil int info biz io ai dev app co uk ca au nz
	de fr nl eu ru jp cn ch es se tv fm ly html htm php pdf doc docx xls xlsx ppt pptx txt csv json xml
	yaml yml md jpg jpeg png gif svg mp3 mp4 zip gz exe js py`)

// EndsAddress reports whether a word after a dot makes a domain or a file name.
// Endings that are also common words, such as "it" and "us", are left out.
func EndsAddress(word string) bool { return addressEndingTable.get(word) }
