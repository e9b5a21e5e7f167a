package english

var cliticTable = tableSet(`'s 'm 'd 're 've 'll n't`)

// IsClitic reports whether a word is one that is split from the end of its host: "'ll", "n't".
func IsClitic(word string) bool { return cliticTable.get(word) }

// fusedTable holds the length of the second word. Spellings that are also
// ordinary words ("its", "well", "were", "id", "ill") are left out.
var fusedTable = tableOf(map[int]string{
	1: `im thats whats theres heres wheres whos hes shes youd theyd`,
	2: `gonna wanna gotta outta lotta oughta lemme gimme ive youve weve theyve youre theyre youll theyll itll
		dont doesnt didnt cant wont isnt arent wasnt werent hasnt havent hadnt aint couldnt wouldnt
		shouldnt mustnt neednt couldve wouldve shouldve 'tis`,
	3: `cannot alot 'twas`,
	4: `'twere 'twill`,
	5: `'twould`,
})

// FusedAt returns the offset at which a spelling such as "cannot", "gonna" or
// "dont" parts into two words, or 0 where it is one word.
func FusedAt(word string) int {
	if n := fusedTable.get(word); n > 0 {
		return len(word) - n
	}
	return 0
}

var afterItIsTable = tableSet(`a an the not been just so too like all my your ok okay because going gonna
	really pretty probably still always never about in on at for up what that`)

// FollowsItIs reports whether a word shows that the "its" before it means "it's".
func FollowsItIs(word string) bool { return afterItIsTable.get(word) }

var elisionTable = tableSet(`em tis twas twere twill twould til cause cos cuz bout n ere im er un ud
	ave ad ee neath tween gainst`)

// IsElision reports whether an apostrophe before the word stands for dropped
// letters, as in "'em", and so opens no quotation.
func IsElision(word string) bool { return elisionTable.get(word) }
