// Package caption reads SubRip and WebVTT.
//
// A document's text is the whole file, and its prose the words of the cues, run together. So a rewrite changes
// nothing but those words.
package caption

import (
	"strconv"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/format/fault"
	"limeric/internal/format/source"
)

const clock = `((?:\d+:)?\d\d?:\d\d?(?:[,.:]\d+)?)`

var (
	timing   = source.Pattern(`\A\s*` + clock + `\s*--?>\s*` + clock)
	srtStart = source.Pattern(`\A\s*\d+[ \t]*(?:\r\n?|\n)` + clock + ` *--> *` + clock)
	vttStart = source.Pattern(`\AWEBVTT(?:\s|\z)`)
	// aside opens a block of WebVTT that is no cue.
	aside = source.Pattern(`\A(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|\z)`)
)

// StartsSRT reports whether a file starts with a numbered cue.
func StartsSRT(head []byte) bool { return srtStart().Match(head) }

// StartsVTT reports whether a file says that it is WebVTT.
func StartsVTT(head []byte) bool { return vttStart().Match(head) }

type cue struct {
	// start and end are in seconds.
	start, end float64
	lines      []doc.Span
}

// Read returns the one document of f.
func Read(f *source.File) (*doc.Document, error) {
	text, err := f.Text()
	if err != nil {
		return nil, err
	}
	cues, err := parseCues(text)
	if err != nil {
		return nil, f.Fail(f.Path, err)
	}
	d := &doc.Document{ID: f.Path, Text: text}
	d.Markup, d.Turns = transcribe(text, cues)
	return d, nil
}

// parseCues goes by the lines of times, as players do: a blank line may be missing before a cue, or stray inside one.
func parseCues(text string) (cues []cue, err error) {
	var lines []source.Line
	for line := range source.Split(text, 1) {
		lines = append(lines, line)
	}
	isTiming := func(i int) bool {
		return i < len(lines) && strings.Contains(lines[i].Text, "->") && timing().MatchString(lines[i].Text)
	}
	vtt, at, opensBlock, skipping := StartsVTT([]byte(text[:min(len(text), 8)])), 0, true, false
	for i, line := range lines {
		span := doc.Span{Start: at, End: at + len(line.Text)}
		at += len(line.Raw)
		_, notNumber := strconv.Atoi(strings.TrimSpace(line.Text))
		switch {
		case line.Blank():
			skipping = false
		case isTiming(i):
			times := timing().FindStringSubmatch(line.Text)
			cues, skipping = append(cues, cue{start: seconds(times[1]), end: seconds(times[2])}), false
		case skipping, opensBlock && vtt && aside().MatchString(line.Text):
			skipping = true
		case isTiming(i+1) && (opensBlock || notNumber == nil): // the cue's number or name
		case strings.Contains(line.Text, "-->") && strings.Contains(line.Text, ":") && len(line.Text) < 40:
			return nil, fault.Errorf(line.Number, `these times cannot be read: write "00:01:02,500 --> 00:01:04,000"`)
		case len(cues) == 0:
			return nil, fault.Errorf(line.Number, "captions need a line of times here: is this plain text?")
		default:
			cues[len(cues)-1].lines = append(cues[len(cues)-1].lines, span)
		}
		// A line of spaces is a line of its cue, as in automatic captions.
		opensBlock = line.Text == "" || line.Blank() && !isTiming(max(i-1, 0))
	}
	return cues, nil
}

func seconds(clock string) (total float64) {
	if strings.Count(clock, ":") == 3 { // Some programs part the milliseconds with a colon too.
		clock = clock[:strings.LastIndexByte(clock, ':')]
	}
	for part := range strings.SplitSeq(strings.ReplaceAll(clock, ",", "."), ":") {
		n, _ := strconv.ParseFloat(part, 64) // The pattern admits only numbers.
		total = 60*total + n
	}
	return total
}
