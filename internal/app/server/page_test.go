package server

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"limeric/internal/testutil/browsertest"
)

var screenshots = flag.String("screenshots", "", "write pictures of the page to this `folder`")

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
	test := fmt.Sprintf("%s?.includes(%q) && document.querySelector(%q).checkVisibility()", textOf(selector), words, selector)
	if _, err := chromedp.Run(v.tab, chromedp.Poll[bool](test)); err != nil {
		v.Fatalf("%s has %q, want %q: %v", selector, v.eval(textOf(selector)), words, err)
	}
}

func (v visitor) click(selector string) { v.Helper(); v.do(chromedp.Click(chromedp.CSS(selector))) }
func (v visitor) press(keys string)     { v.Helper(); v.do(chromedp.KeyEvent(keys)) }

func (v visitor) paste(text string) {
	v.Helper()
	v.eval(fmt.Sprintf(`input.focus() + input.select() + document.execCommand("insertText", false, %q)`, text))
	v.see("#marked", text)
}

func (v visitor) drop(name, bytes string) {
	v.Helper()
	v.eval(fmt.Sprintf(`(dataTransfer => dataTransfer.items.add(new File([%s], %q)) +
		document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true})))(new DataTransfer())`, bytes, name))
}

func (v visitor) screen(width, height int64, scheme string) {
	v.Helper()
	v.do(chromedp.EmulateViewport(width, height, chromedp.EmulateScale(1.5)))
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	if _, err := chromedp.Call(v.tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}); err != nil {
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

func TestPage(t *testing.T) {
	config := roomy()
	config.MaxBody = 100_000
	url, stop := start(t, New(realRewriter(t), config))
	tab := browsertest.New(t)
	visit := func(name string, use func(v visitor)) {
		t.Run(name, func(t *testing.T) {
			v := visitor{t, tab}
			v.screen(1200, 700, "light")
			v.do(chromedp.Navigate(url))
			v.see("#marked", "Marta Lindqvist")
			use(v)
		})
	}

	visit("colours and explains", func(v visitor) {
		v.photograph("page")
		v.paste("Hello 🙂\n\nPriya lost her key. Mr. Haddad lost his hat.")
		v.see("#entity-list", "Priya")
		v.check(`new Set([...marked.querySelectorAll(".mention")].slice(0, 3).map(m => m.style.getPropertyValue("--hue"))).size`, "2")
		v.click("#marked .mention")
		v.see("#why", "Priya starts an entity")
		v.click("#marked .mention:nth-child(2)")
		v.see("#why", "her is Priya")
		v.see("#why .bars", "%")
		v.see("#why .reasons", "+")
		v.check(`performance.getEntriesByType("resource").every(r => r.name.startsWith(origin))`, "true")
	})

	visit("rewrites", func(v visitor) {
		v.click("#rewrite-tab")
		v.photograph("rewrite")
		v.click("#entities-tab")
		v.paste("Priya lost her key.")
		v.click("#rewrite-tab")
		v.see("#rewritten", "Priya lost Priya's key.")
		v.click("[name=annotate]")
		v.see("#rewritten", "Priya lost her [Priya] key.")
	})

	visit("works by keyboard", func(v visitor) {
		v.paste("Priya lost her key.")
		v.press(strings.Repeat(kb.Tab, 7))
		v.check("document.activeElement.textContent", "her")
		v.press(kb.ArrowLeft)
		v.see("#why", "Priya starts an entity")
		v.do(chromedp.KeyEvent(kb.Tab, chromedp.KeyModifiers(chromedp.ModifierShift)))
		v.press(kb.End)
		v.see("#move", "shiftPriya starts an entity")
		v.check(`document.querySelectorAll("#stepped .unread").length`, "2")
		for range 4 { // The text may be a stop too, where it scrolls.
			if v.eval("document.activeElement.id") != "step" {
				v.press(kb.Tab)
			}
		}
		v.press(kb.End)
		v.see("#move", "3 of 3")
		v.check(`[...forest.children].map(row => [...row.querySelectorAll(".chip")].map(c => c.textContent).join("+")).sort()`, "Priya+her,her key")
	})

	visit("keeps markup as text", func(v visitor) {
		const text = `Ana wrote <img src=x onerror="window.ran=1"> and </div><script>window.ran=1</script> in her <b>diary</b>. She hid it &amp; left.`
		v.paste(text)
		v.eval(`document.querySelectorAll(".mention").forEach(m => m.click())`)
		v.check(textOf("#marked"), text)
		v.check(textOf("#stepped"), text)
		v.check(`[window.ran, results.querySelectorAll("img, script, .text b").length]`, ",0")
	})

	visit("takes a dropped file", func(v visitor) {
		v.drop("a.txt", `"Zoë lost her key."`)
		v.see("#marked", "Zoë lost her key.")
		v.drop("<i>.png", `new Uint8Array([137, 80, 255])`)
		v.see("#error", "<i>.png is not plain text")
		v.drop("big.txt", `"word ".repeat(30000)`)
		v.see("#error", "over the limit")
	})

	visit("fits a narrow dark screen", func(v visitor) {
		v.click("#steps-tab")
		for range 13 {
			v.click("#forward")
		}
		v.screen(1200, 700, "dark")
		v.photograph("steps")
		v.screen(340, 700, "dark")
		v.check(`getComputedStyle(document.body).backgroundColor.match(/\d+/g).every(c => c < 50)`, "true")
		for _, view := range []string{"steps", "rewrite", "entities"} {
			v.click("#" + view + "-tab")
			v.check("document.documentElement.scrollWidth <= 340", "true")
			v.photograph("narrow-" + view)
		}
	})

	visit("says when the server is gone", func(v visitor) {
		if err := stop(); err != nil {
			v.Fatal(err)
		}
		v.click("#resolve")
		v.see("#error", "did not answer")
	})
}
