package limit

// The limits that refuse an input. Each is far above what users bring, and below what
// would exhaust an ordinary machine.
var (
	Document = add(Limit{"Document", 256 * MiB, Bytes,
		"One document as it is stored, with its markup or annotation, once decompressed",
		"the document", "split it, or read plain text with resolve --stream"})
	Line = add(Limit{"Line", 256 * MiB, Bytes, "One line of JSON Lines or of a table, once decompressed",
		"the line", "put each document on a line of its own"})
	Unpacked = add(Limit{"Unpacked size", 256 * MiB, Bytes,
		"What is taken out of one zip archive, such as a .docx or .epub file",
		"the unpacked content", "save it as plain text"})
	Nesting = add(Limit{"Nesting", 1000, "levels",
		"Brackets, tags, terms or mentions that are open at once in a marked-up file. Plain text has no such limit",
		"the nesting", "is a closing mark missing?"})
	// Depth is the JSON parser's own limit, which cannot be changed.
	Depth = add(Limit{"Depth", 10_000, "levels", "Arrays and objects that are open at once in a document of JSON",
		"the nesting", ""})
	Marks = add(Limit{"Marks", 5000, "marks", "The brackets, emphasis and code of one paragraph of Markdown",
		"the paragraph", "part it with blank lines, or read it as plain text"})
	Parts = add(Limit{"Parts", 50, "levels", "The parts and attached messages of one mail message that are open at once",
		"the message", "save the part that you need"})
	Columns = add(Limit{"Columns", 65_536, "cells", "One row of a table",
		"the row", "is this a table?"})
	Facts = add(Limit{"Facts", 500_000, "facts", "One sentence of XLE's output",
		"the sentence", "have XLE write one reading"})
	Model = add(Limit{"Model", 1024 * MiB, Bytes, "A model file",
		"the file", "is it a model?"})
	Request = add(Limit{"Request", 4 * MiB, Bytes,
		"The body of an HTTP request, unless `--max-body` says otherwise. That may be as much as a line",
		"the body", "send less, or raise --max-body"})
	Queue = add(Limit{"Queue", 1 << 20, "requests", "`--queue`", "--queue", ""})
	Jobs  = add(Limit{"Jobs", 4096, "jobs", "`--jobs`", "--jobs", ""})
)

// The lengths at which text is cut, and nothing is refused.
const (
	SentenceWords = 160
	WordBytes     = 1024
)
