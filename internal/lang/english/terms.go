package english

var (
	gatheringTable    = tableSet(`collectively together jointly`)
	introducingTable  = tableSet(`the this hereinafter hereafter herein referred to as called known also or and , :`)
	pointingTermTable = tableSet(`the this said`)
)

// IntroducesTerm reports whether a word may stand before a defined term in its brackets. "Each" and "a"
// may not, since what they introduce is a class.
func IntroducesTerm(word string) bool { return introducingTable.get(word) || GathersTerm(word) }

// GathersTerm reports whether a word gives a defined term to several things at once.
func GathersTerm(word string) bool { return gatheringTable.get(word) }

// PointsToTerm reports whether a defined term still means what it was defined as after that word.
func PointsToTerm(word string) bool { return pointingTermTable.get(word) }
