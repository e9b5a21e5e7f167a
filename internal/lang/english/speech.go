package english

import (
	"strings"

	"limeric/internal/lang/grammar"
)

// speechVerbs are verbs that report words or thoughts. Irregular past forms
// follow a slash.
const speechVerbs = `say/said tell/told ask answer reply respond add continue resume begin/began/begun
	cry exclaim shout yell scream shriek roar bellow call whisper murmur mutter mumble stammer stutter
	falter gasp pant breathe sigh sob wail moan groan growl grumble grunt snap/snapped snarl hiss bark
	laugh chuckle giggle sneer scoff drawl ejaculate blurt burst remark observe comment note state
	declare announce proclaim assert claim insist maintain argue contend explain conclude admit/admitted
	confess concede acknowledge agree assent object protest complain retort rejoin return counter
	interrupt interpose interject repeat echo pursue persist inquire enquire demand query question beg/begged
	plead/pled implore entreat urge suggest propose advise warn caution promise assure order command
	recall remind report write/wrote/written tweet post text testify think/thought wonder muse reflect
	speak/spoke/spoken quote quoth sing/sang/sung pray swear/swore joke quip/quipped tease venture
	volunteer offer correct confirm stress emphasize emphasise lament boast inform greet mention
	expostulate remonstrate soliloquize soliloquise vociferate whimper whine howl guess
	apologize apologise`

var speechVerbTable = func() *wordTable[bool] {
	t := map[string]bool{}
	for entry := range strings.FieldsSeq(speechVerbs) {
		forms := strings.Split(entry, "/")
		verb := forms[0]
		stem := strings.TrimSuffix(verb, "e")
		forms = append(forms, verb+"s", stem+"es", stem+"ed", stem+"ing")
		if stem, ok := strings.CutSuffix(verb, "y"); ok {
			forms = append(forms, stem+"ies", stem+"ied")
		}
		for _, form := range forms {
			t[form] = true
		}
	}
	return tableFrom(t)
}()

// IsSpeechVerb reports whether a word is a form of a verb that can report speech
// or thought: "said", "whispers", "wonder".
func IsSpeechVerb(word string) bool { return speechVerbTable.get(word) }

var neutralSpeechTable = tableSet(`said says say told tells added adds adding saying wrote writes stated
	states stating noted notes noting explained explains continued commented claimed claims argued argues
	announced reported tweeted posted warned concluded according`)

// IsNeutralSpeechVerb reports whether a speech verb is one of those that news
// reports keep to: "said", "added", but not "cried" or "replied".
func IsNeutralSpeechVerb(word string) bool { return neutralSpeechTable.get(word) }

var namingTable = tableSet(`called call calls calling named titled entitled dubbed nicknamed termed
	labelled labeled word words term phrase title song book film novel poem album episode`)

// IntroducesName reports whether quotation marks after a word hold a name or a
// title: "called", "entitled", "song".
func IntroducesName(word string) bool { return namingTable.get(word) }

// Participant is the part that a pronoun gives its referent in a conversation.
type Participant uint8

// The participants. A word that is no pronoun for a person is NoParticipant.
const (
	NoParticipant Participant = iota
	SpeakingParticipant
	AddressedParticipant
	ThirdParticipant
)

var someoneTable = tableSet(`someone somebody everyone everybody`)

// ParticipantOf classifies a pronoun. "Hers" and "herself" bring nobody into a scene.
func ParticipantOf(word string) Participant {
	switch f := pronounTable.get(word); {
	case f.rare || f.Nominative == grammar.It:
	case f.Person() == 1:
		return SpeakingParticipant
	case f.Person() == 2:
		return AddressedParticipant
	case f.has(Subjective), f.has(Objective), f.has(Determinative), someoneTable.get(word):
		return ThirdParticipant
	}
	return NoParticipant
}

var speakerNounTable = tableSet(`men women person people wife husband stranger visitor guest companion
	host hostess gentleman youth kid guy baby servant maid nurse king queen prince princess teacher priest
	soldier driver clerk waiter waitress landlord landlady lawyer judge neighbour neighbor nephew niece
	spokesman spokeswoman spokesperson president minister official policeman sergeant colonel voice
	lass maiden widow damsel squire parson vicar rector curate clergyman butler footman coachman housekeeper
	governess cook keeper farmer sailor merchant constable inspector detective sheriff chief boss manager
	secretary partner comrade lover newcomer traveller traveler prisoner student pupil patient physician surgeon
	duke duchess earl countess baron latter`)

// IsSpeakerNoun reports whether a common noun is one that stories and reports use
// for someone who speaks: "stranger", "spokesman", "voice".
func IsSpeakerNoun(word string) bool { return speakerNounTable.get(word) || IsTermOfAddress(word) }

var utteranceTable = tableSet(`voice tone tones words answer reply response question query remark advice exclamation
	observation comment rejoinder retort greeting explanation cry inquiry enquiry salutation`)

// IsUtterance reports whether a noun stands for its owner speaking: "her voice", "his reply".
func IsUtterance(word string) bool { return utteranceTable.get(word) }

var (
	resumingTable = tableSet(`added adds continued continues resumed resumes pursued persisted repeated concluded
		proceeded went and besides`)
	answeringTable = tableSet(`replied replies answered answers returned rejoined retorted responded assented agreed
		interrupted interposed echoed objected protested admitted yes no aye ay nay certainly because`)
)

// ResumesSpeech reports whether a tag's verb, or the first word of a speech, suggests that the last speaker goes on.
func ResumesSpeech(word string) bool { return resumingTable.get(word) }

// AnswersSpeech reports whether such a word suggests that another replies.
func AnswersSpeech(word string) bool { return answeringTable.get(word) }

// SpeechVerbs lists the lemmas of the verbs that can report speech.
func SpeechVerbs() (lemmas []string) {
	for entry := range strings.FieldsSeq(speechVerbs) {
		lemma, _, _ := strings.Cut(entry, "/")
		lemmas = append(lemmas, lemma)
	}
	return lemmas
}

var (
	letterTable     = tableSet(`letter note telegram message postcard epistle missive billet email`)
	presentingTable = tableSet(`read reads reading ran follows contained`)
	closeTable      = tableSet(`yours your ever sincerely faithfully affectionately regards`)
)

// IsLetter reports whether a noun is something that one person writes to another.
func IsLetter(word string) bool { return letterTable.get(word) }

// PresentsWriting reports whether a verb may lead up to written words: "she read", "as follows".
func PresentsWriting(word string) bool { return presentingTable.get(word) }

// OpensClose reports whether a word may open the close of a letter: "Yours truly", "Your loving niece".
func OpensClose(word string) bool { return closeTable.get(word) }

var standInTable = tableSet(`other latter former companion friend child youth visitor guest cousin`)

// StandsForName reports whether a noun that shows no gender often stands in for a name: "the other", "his friend".
func StandsForName(word string) bool { return standInTable.get(word) }
