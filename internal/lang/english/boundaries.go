package english

import "strings"

var sentenceOpenerTable = tableSet(`the a an this that these those there here it its he she they we i
	you his her their our my your but and or so yet however then thus also still now when while if
	although though because since as after before once in on at for from with by to of what who why how
	where which some many most all both each every no not one such other another is are was were do does
	did can could would should let please yes oh well meanwhile instead today yesterday according
	despite during thanks thank`)

// OpensSentence reports whether a word is one that has a capital only at the
// start of a sentence or in a title: "The", "However".
func OpensSentence(word string) bool { return sentenceOpenerTable.get(word) }

var danglingTable = tableSet(`the a an and or but nor of to in on at by for from with into onto upon
	than as that which whose whom his their our my your its is are was were has had be been if when
	while because between among against under said`)

// Dangles reports whether a word needs more after it, so that a line which ends
// with it is unfinished: "the", "and", "of".
func Dangles(word string) bool { return danglingTable.get(word) }

var conversationalTable = tableSet(`i im me my we us our you your u yes yeah yep no nope ok okay oh hi
	hey hello thanks thank please sorry sure well um uh lol`)

// IsConversational reports whether a word shows that one person is talking to another.
func IsConversational(word string) bool { return conversationalTable.get(word) }

var fieldNameTable = tableSet(`note notes nb ps step source sources warning caution tip tips hint
	example examples eg update edit correction important breaking exclusive opinion review analysis
	editorial report watch video photo image credit figure fig table chart chapter part section act scene
	book volume appendix lesson rule item option phase stage day week level method case exhibit article
	from to cc bcc re fw fwd subject date sent received attachment attachments reply title name address
	phone tel fax mobile cell email e-mail website web url link links contact location time place venue
	price cost total age status type category tags keywords author authors by abstract summary overview
	background introduction conclusion conclusions result results methods objective objectives goal goals
	purpose aim problem solution issue cause reason fix error info debug todo usage input output pros cons
	verdict ingredients directions instructions materials definition description disclaimer copyright
	references related see read more also first second third finally next last then bonus fact facts myth
	reminder notice attention attn agenda topic present attendees action deadline dear tldr version
	default size color colour monday tuesday wednesday thursday friday saturday sunday remember
	translation context prompt comment comments quote moral bottom key again listing`)

// IsFieldName reports whether a word before a colon names a field or a part of a
// text, and not a speaker: "Note", "Subject", "Step".
func IsFieldName(word string) bool { return fieldNameTable.get(word) }

var abstractSuffixes = strings.Fields(`tion tions sion ment ments ness ility sis ism ics ogy ency ally
	ously ately stly antly`)

// LooksAbstract reports whether a word ends as abstract nouns and adverbs do, and
// names seldom do.
func LooksAbstract(word string) bool {
	for _, suffix := range abstractSuffixes {
		if len(word) > len(suffix)+3 && strings.EqualFold(word[len(word)-len(suffix):], suffix) {
			return true
		}
	}
	return false
}
