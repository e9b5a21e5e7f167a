package server

import (
	"context"
	"encoding/base64"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var screenshots = flag.String("screenshots", "", "write pictures of the page to this `folder`")

// The widths of screens.
const desktop, phone = 1200, 360

// visitor uses the page.
type visitor struct {
	*testing.T
	tab context.Context
}

func (v visitor) do(steps ...chromedp.Action[chromedp.Void]) {
	v.Helper()
	if err := chromedp.Do(v.tab, steps...); err != nil {
		v.Fatal(err)
	}
}

func (v visitor) eval(script string) string {
	v.Helper()
	value, err := chromedp.Run(v.tab, chromedp.Evaluate[string]("String("+script+")"))
	if err != nil {
		v.Fatalf("%s: %v", script, err)
	}
	return value
}

func (v visitor) check(script, want string) {
	v.Helper()
	if got := v.eval(script); got != want {
		v.Errorf("%s is %q, want %q", script, got, want)
	}
}

func textOf(selector string) string {
	return fmt.Sprintf("document.querySelector(%q)?.textContent", selector)
}

// see waits until an element is shown, and has the words.
func (v visitor) see(selector, words string) {
	v.Helper()
	const shows = "%s?.includes(%q) && document.querySelector(%q).checkVisibility()"
	test := fmt.Sprintf(shows, textOf(selector), words, selector)
	if _, err := chromedp.Run(v.tab, chromedp.Poll[bool](test)); err != nil {
		v.Fatalf("%s has %q, want %q: %v", selector, v.eval(textOf(selector)), words, err)
	}
}

func (v visitor) click(selector string) { v.Helper(); v.do(chromedp.Click(chromedp.CSS(selector))) }
func (v visitor) press(keys string)     { v.Helper(); v.do(chromedp.KeyEvent(keys)) }

// settle waits until the results are those of the text.
func (v visitor) settle() {
	v.Helper()
	v.await("results.checkVisibility() && stale.hidden && activity.hidden")
}

func (v visitor) await(test string) {
	v.Helper()
	if _, err := chromedp.Run(v.tab, chromedp.Poll[bool](test)); err != nil {
		v.Fatalf("%s never held: %v. The notice is %q", test, err, v.eval(textOf("#message")))
	}
}

// typing is a script that replaces the text as a visitor does.
func typing(text string) string {
	return fmt.Sprintf(`(input.focus(), input.select(), document.execCommand("insertText", false, %q))`, text)
}

func (v visitor) paste(text string) {
	v.Helper()
	v.eval(typing(text))
	v.settle()
}

func (v visitor) drop(name, content string) {
	v.Helper()
	v.eval(fmt.Sprintf(`(dataTransfer => {
		dataTransfer.items.add(new File([Uint8Array.from(atob(%q), c => c.charCodeAt())], %q));
		document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
	})(new DataTransfer())`, base64.StdEncoding.EncodeToString([]byte(content)), name))
}

// tabTo presses Tab until the focus is in what the selector matches.
func (v visitor) tabTo(selector string) {
	v.Helper()
	for range 40 {
		if v.press(kb.Tab); v.eval(fmt.Sprintf("document.activeElement.matches(%q)", selector)) == "true" {
			return
		}
	}
	v.Fatalf("Tab never reaches %s", selector)
}

// inView is a script that tells whether an element is whole on the screen.
func inView(selector string) string {
	return fmt.Sprintf(`(box => box.height > 0 && box.top > -1 && box.bottom < innerHeight + 1)(
		document.querySelector(%q).getBoundingClientRect())`, selector)
}

// screen is one for touch where it is as narrow as a phone's.
func (v visitor) screen(width, height int64, scheme string) {
	v.Helper()
	options := []chromedp.EmulateViewportOption{chromedp.EmulateScale(1.5)}
	if width == phone {
		options = append(options, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	v.do(chromedp.EmulateViewport(width, height, options...))
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	media := emulation.SetEmulatedMediaParams{Features: features}
	if _, err := chromedp.Call(v.tab, emulation.SetEmulatedMedia, media); err != nil {
		v.Fatal(err)
	}
}

func (v visitor) photograph(name string) {
	v.Helper()
	if *screenshots == "" {
		return
	}
	picture, err := chromedp.Run(v.tab, chromedp.FullScreenshot(100))
	if err == nil {
		err = os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o666)
	}
	if err != nil {
		v.Fatal(err)
	}
}
