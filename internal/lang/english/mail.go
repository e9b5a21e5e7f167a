package english

import "strings"

var greetingTable = tableSet(`dear hi hello hey good morning afternoon evening`)

// IsGreeting reports whether a word may stand before the name that opens a letter.
func IsGreeting(word string) bool { return greetingTable.get(word) }

var writingTable = tableSet(`wrote writes said`)

// IsWritingVerb reports whether a word is one with which mail programs introduce a quoted message.
func IsWritingVerb(word string) bool { return writingTable.get(word) }

var clockTable = tableSet(`am pm a.m p.m utc gmt est edt cst cdt mst mdt pst pdt cet cest bst ist jst aest aedt`)

// FollowsTime reports whether a word is part of a time of day: "PM", "UTC".
func FollowsTime(word string) bool { return clockTable.get(strings.TrimSuffix(word, ".")) }
