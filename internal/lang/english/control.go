package english

var subjectControlTable = tableSet(`promise vow swear pledge threaten strike`)

// KeepsControl reports whether a verb's subject, and not its object, is the
// understood subject of its complement: "She promised him to go".
func KeepsControl(lemma string) bool { return subjectControlTable.get(lemma) }

var raisingTable = tableSet(`seem appear happen tend prove turn begin start continue cease go use have
	become remain likely unlikely certain sure bound believe consider expect find suppose`)

// IsRaising reports whether a predicate gives no role of its own to the argument
// that it shares with its complement: "She seems to know", "I expect him to go".
func IsRaising(lemma string) bool { return raisingTable.get(lemma) }

var controlAdjectiveTable = tableSet(`able unable ready willing unwilling eager keen reluctant prone apt liable due
	quick slow likely unlikely certain sure bound`)

// IsControlAdjective reports whether an adjective's subject is also that of its infinitive: "She is ready to go".
func IsControlAdjective(word string) bool { return controlAdjectiveTable.get(word) }

var toughTable = tableSet(`hard harder easy easier difficult tricky simple simpler tough
	expensive costly cheap cheaper safe safer dangerous`)

// IsToughAdjective reports whether an adjective's subject can be its infinitive's object: "Welsh is hard to learn".
func IsToughAdjective(word string) bool { return toughTable.get(word) }

var transitiveTable = tableSet(`beat build buy catch clean cook cure detect diagnose drink eat find fix follow get
	grow install keep learn maintain make miss own pass play prevent produce read remove repair replace run set spot
	take treat understand use`)

// WantsObject reports whether a verb's base form is seldom without an object after such an adjective.
func WantsObject(verb string) bool { return transitiveTable.get(verb) }

var attitudeTable = tableSet(`assume believe claim deny doubt expect fear feel guess hope imagine intend
	need plan pretend say seem suggest suppose suspect think try want wish wonder`)

// IsAttitudeVerb reports whether a lemma takes a clause without vouching for it.
func IsAttitudeVerb(lemma string) bool { return attitudeTable.get(lemma) }
