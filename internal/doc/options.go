package doc

// Unit is what an offset counts outside the program. The zero value counts code points.
type Unit string

// Options is a document's own settings, which overrule those of its batch or server.
// Those that it leaves to them are nil or empty.
type Options struct {
	Singletons, GivenMentions, Explain, Spans *bool
	Offsets                                   Unit
	// Model is the name of a built-in model, and Scheme that of the conventions to follow.
	Model, Scheme string
	Hints         Hints
	// Profiles, Network and Cast add to what is reported.
	Profiles, Network, Cast *bool
	// Markup names the language, such as "markdown", of a text whose Markup is yet to be found.
	Markup string

	// The rest is for rewriting.
	Descriptions, Dialogue, Annotate *bool
	MinConfidence                    *float64
	OncePer                          string
	ChunkSize                        *int
	// Redact has some of Types, whose names are hidden. RedactionTable asks for what undoes that.
	Redact         []string
	RedactionTable *bool
}

// MaybeHTML is the Options.Markup of a text that says nothing of itself, and may have come from the web.
const MaybeHTML = "text or html"
