package main

import (
	"context"
	"slices"
)

type resolveCommand struct {
	transferFlags
	modelFlags
	xleFlags
	Singletons bool   `help:"Also report the entities that have one mention."`
	Mentions   string `enum:"given,predicted" default:"predicted" placeholder:"WHICH" help:"Group the spans that the input marks (given), or find the mentions (predicted, the default)."`
	Spans      bool   `help:"Give each mention's head word and proper name, as spans in JSON."`
	Profiles   bool   `help:"Count in JSON what each entity does, what is done to it, what it has and how it is described."`
	Network    bool   `help:"List in JSON which characters speak to each other, and which appear together."`
	Explain    bool   `help:"Tell for each mention which entities competed, their scores, and what decided it."`
	Stream     bool   `help:"Read plain text as it comes, in bounded memory, and write a JSON record for each step. A form feed flushes."`
}

// Help adds examples to the command's help.
func (*resolveCommand) Help() string {
	return `Examples:

	limeric resolve story.txt
	limeric resolve articles/ -o entities.jsonl
	limeric resolve reviews.csv --text-field comment
	limeric resolve story.txt --to cast -o cast.csv
	limeric resolve --explain story.txt
	tail -f transcript.txt | limeric resolve --stream
	limeric resolve --mentions given dev.conllu -o response.conllu`
}

// Run finds the entities of each document.
func (c *resolveCommand) Run(ctx context.Context, std *streams) error {
	t, err := c.plan(ctx, std, true)
	if err != nil {
		return err
	}
	t.English = true
	switch {
	case c.Stream && c.XLE != "":
		return usagef("--xle needs whole documents, and cannot go with --stream")
	case c.Stream && (c.Profiles || c.Network):
		return usagef("--profiles and --network count over whole documents, and cannot go with --stream")
	case c.Stream:
		return c.stream(ctx, t)
	case t.To == "ptb":
		return usagef("ptb has no place for entities: choose another format with --to")
	case c.Explain && t.To != "jsonl" && t.To != "pretty":
		return usagef("%s has no place for explanations: choose jsonl or pretty with --to", t.To)
	case c.Profiles && t.To != "jsonl" && !t.NeedsProfiles():
		return usagef("%s has no place for profiles: choose profiles, html or jsonl with --to", t.To)
	case c.Network && !slices.Contains([]string{"jsonl", "html", "gexf", "graphml"}, t.To):
		return usagef("%s has no place for the network: choose gexf, graphml, html or jsonl with --to", t.To)
	}
	s, err := c.service(c.Jobs)
	if err != nil {
		return err
	}
	s.Defaults.Singletons, s.Defaults.GivenMentions, s.Defaults.Explain = c.Singletons, c.Mentions == "given", c.Explain
	s.Defaults.KeepLayers, s.Spans = t.NeedsWords(), c.Spans
	s.Defaults.Profiles, s.Network = c.Profiles || t.NeedsProfiles(), c.Network
	t.Read.SkipCoreference = !s.Defaults.GivenMentions
	return t.Run(ctx, c.withParses(s.Resolve))
}
