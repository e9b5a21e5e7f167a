package main

import (
	"context"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

var confidences = regexp.MustCompile(`,"confidence":[\d.]+`)

func TestStream(t *testing.T) {
	got := invoke(t, "\ufeff😀 Zoë lost her key.\f", "resolve --stream --offsets utf16")
	got.out = confidences.ReplaceAllString(got.out, "")
	got.mustBe(t,
		outcome{out: `{"record":"entity","id":0,"name":"Zoë","type":"person","gender":"feminine","number":"singular"}
{"record":"mention","entity":0,"start":3,"end":6,"text":"Zoë","kind":"name","sentence":0,"alias":"Zoë"}
{"record":"mention","entity":0,"start":12,"end":15,"text":"her","kind":"pronoun","sentence":0}
{"record":"flush","end":21}
{"record":"end","id":"-"}
`})
}

func TestStreamCountsOffsetsAcrossReads(t *testing.T) {
	const filler = "Ça va… très bien.\n\n"
	got := invoke(t, strings.Repeat(filler, 1000)+"Zoë lost her key.", "resolve --stream")
	if want := `"start":19000,"end":19003,"text":"Zoë"`; !strings.Contains(got.out, want) {
		t.Errorf("no %s", want)
	}
}

func TestStreamKeepsWhatCameBeforeAFault(t *testing.T) {
	workIn(t, map[string]string{"a.txt": "Zoë lost her key.\n\xe9", "b.jsonl": "{}", "c.txt": "Omar found his pen."})
	got := invoke(t, "", "resolve --stream a.txt b.jsonl c.txt -o out.jsonl")
	out, _ := os.ReadFile("out.jsonl")
	for _, want := range []string{
		`"text":"her"`, `"id":"a.txt","error":{"code":"malformed","message":"a.txt:2: byte 0xE9 is not UTF-8`,
		`"id":"b.jsonl","error":{"code":"unsupported"`, `"text":"his"`, `{"record":"end","id":"c.txt"}`,
	} {
		if got.status != exitFailed || !strings.Contains(string(out), want) {
			t.Errorf("no %s in %s, with %+v", want, out, got)
		}
	}
}

func TestStreamRefusesOtherFormats(t *testing.T) {
	for _, flags := range []string{"--from conllu", "--to html", "-o x.conllu", "--mentions given"} {
		if got := invoke(t, "", "resolve --stream "+flags); got.status != exitUsage {
			t.Errorf("%s: got %+v", flags, got)
		}
	}
}

func TestCtrlCEndsAStreamThatHasNotBegun(t *testing.T) {
	workIn(t, nil)
	synctest.Test(t, func(t *testing.T) {
		silent, w := io.Pipe()
		defer w.Close()
		ctx, interrupt := context.WithCancel(t.Context())
		defer interrupt()
		time.AfterFunc(time.Second, interrupt)
		var messages strings.Builder
		status := run(ctx, strings.Fields("resolve --stream -o out.jsonl"), &streams{
			in: silent, out: io.Discard, err: &messages,
		})
		outcome{status: status, err: messages.String()}.mustBe(t, outcome{exitFailed, "", "limeric: interrupted\n"})
	})
	if left, _ := os.ReadDir("."); len(left) != 0 {
		t.Errorf("the folder holds %v", left)
	}
}

func TestAStreamWithNothingToShowLeavesTheOutputAlone(t *testing.T) {
	workIn(t, map[string]string{"a.txt": "\xe9 Zoë", "out.jsonl": "earlier"})
	if got := invoke(t, "", "resolve --stream --encoding utf-8 a.txt -o out.jsonl"); got.status != exitFailed {
		t.Errorf("got %+v", got)
	}
	fileHolds(t, "out.jsonl", "earlier")
}
