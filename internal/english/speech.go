package english

import "strings"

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
	expostulate remonstrate soliloquize soliloquise vociferate whimper whine`

var speechVerbTable = func() wordTable[bool] {
	t := wordTable[bool]{}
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
	return t
}()

// IsSpeechVerb reports whether a word is a form of a verb that can report speech
// or thought: "said", "whispers", "wonder".
func IsSpeechVerb(word string) bool { return speechVerbTable.get(word) }
