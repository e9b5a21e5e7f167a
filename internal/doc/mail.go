package doc

// Mail is a sentence's place in a thread of messages. A party has one key however the thread names it, and also
// where it has no name.
type Mail struct {
	// From and To are the keys of who writes the sentence, and to whom. Each is empty where it is unknown.
	From, To string
	// Names are in order.
	Names []PartyName
}

// PartyName is words that the layout of mail shows to stand for a party: a name in a header, a greeting or a
// signature, or an address.
type PartyName struct {
	Range
	Party   string
	Address bool
}
