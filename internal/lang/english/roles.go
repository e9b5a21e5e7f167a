package english

import "strings"

var nobleTitleTable = tableSet(`king queen emperor empress prince princess duke duchess archduke archduchess marquess
	marquis marchioness earl count countess viscount viscountess baron baroness baronet lord lady margrave landgrave
	elector`)

// IsNobleTitle reports whether a title names its holder together with a place: "Duke of Alba".
func IsNobleTitle(word string) bool { return nobleTitleTable.get(word) }

var generationalTable = tableSet(`jr sr jnr snr junior senior ii iii iv`)

// IsGenerational reports whether a word after a name tells a son from his father: "Jr.".
func IsGenerational(word string) bool { return generationalTable.get(strings.TrimSuffix(word, ".")) }

var askerTable = tableSet(`user human customer client caller visitor questioner q question`)

// IsAsker reports whether a speaker's label is the usual one for someone who asks, as "user" is.
func IsAsker(label string) bool { return askerTable.get(label) }

var answererTable = tableSet(`assistant ai bot chatbot model agent system developer tool function support a answer`)

// IsAnswerer reports whether a speaker's label is the usual one for the side that answers, as "assistant" is.
func IsAnswerer(label string) bool { return answererTable.get(label) }

var roleTable = tableSet(`speaker participant interviewer interviewee host guest moderator narrator operator patient
	nurse teacher student witness chair audience unknown me you all`)

// IsRole reports whether a speaker's label gives a part in the conversation, and no name.
func IsRole(label string) bool {
	return IsAsker(label) || IsAnswerer(label) || roleTable.get(label) || IsHonorific(label)
}

// StreetWords end the names of streets.
const StreetWords = `Street St Road Rd Avenue Ave Lane Ln Drive Boulevard Blvd Way Court Ct Place Pl Square Terrace
	Close Crescent Highway Parkway Row Gardens`

var questionOpenerTable = tableSet(`what who whom whose which when where why how is are was were do does did can could
	will would should has have`)

// OpensQuestion reports whether a sentence that starts with the word, and has no stop, is a question.
func OpensQuestion(word string) bool { return questionOpenerTable.get(word) }

var requestOpenerTable = tableSet(`tell describe explain show give list compare define recommend suggest find summarise
	summarize`)

// OpensRequest reports whether a sentence that starts with the word asks for information: "Explain tides."
func OpensRequest(word string) bool { return requestOpenerTable.get(word) }

var leadInTable = tableSet(`now ok okay so and also then please next well but thanks`)

// IsLeadIn reports whether a word may stand before a question or a request, and adds nothing to it.
func IsLeadIn(word string) bool { return leadInTable.get(word) }
