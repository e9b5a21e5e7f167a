package server

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"limeric/internal/app/service"
	"limeric/internal/base/pace"
	"limeric/internal/doc"
	"limeric/internal/pipeline"
	"limeric/internal/testutil/browsertest"
)

// halting stands for a slow model. It gets two fifths of the way, and goes on when it is told to.
type halting struct {
	service.Resolver
	goOn chan struct{}
}

func (h halting) Resolve(ctx context.Context, d *doc.Document, opts pipeline.Options) error {
	pace.Advance(ctx, 2, 5)
	select {
	case <-h.goOn:
	case <-ctx.Done():
	}
	return h.Resolver.Resolve(ctx, d, opts)
}

// site is a server that a test can take down, with a browser to visit it.
type site struct {
	*testing.T
	url  string
	tab  context.Context
	down atomic.Bool
	goOn chan struct{}
}

func newSite(t *testing.T) *site {
	s := &site{T: t, goOn: make(chan struct{}, 1)}
	config, rewriter := roomy(), realRewriter(t)
	config.MaxBody, config.Models = 100<<10, func() []string { return []string{"fast", "accurate"} }
	rewriter.MaxExplained = config.MaxExplained()
	rewriter.BuiltIn = func(string) (service.Model, error) {
		slow := rewriter.Model
		slow.Resolver = halting{slow.Resolver, s.goOn}
		return slow, nil
	}
	handler := New(rewriter, config)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.down.Load() {
			panic(http.ErrAbortHandler)
		}
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	s.url, s.tab = server.URL, browsertest.New(t)
	return s
}

// visit is a first visit.
func (s *site) visit(name string, width int64, use func(v visitor)) {
	s.Run(name, func(t *testing.T) {
		v := visitor{t, s.tab}
		v.screen(width, 740, "light")
		v.do(chromedp.Navigate(s.url))
		defer v.eval("sessionStorage.clear()")
		v.see("#marked", "Marta Lindqvist")
		v.see("#model-list", "accurate")
		use(v)
	})
}

func TestPageViews(t *testing.T) {
	s := newSite(t)
	s.visit("colours and explains", desktop, func(v visitor) {
		v.paste("Hello 🙂\n\nPriya lost her key. Mr. Haddad lost his hat.")
		v.see("#entity-list", "Priya")
		v.check(`new Set([...marked.querySelectorAll(".mention")].slice(0, 3).map(m =>
			getComputedStyle(m, "::after").color)).size`, "2")
		v.click("#marked .mention")
		v.see("#why", "Priya is new here")
		v.click("#marked .mention:nth-child(2)")
		v.see("#why h2", "her is Priya")
		v.see("#why .summary", "This refers to “Priya”, who ")
		v.see("#why .sure", "% sure that it belongs with the earlier words")
		v.check(`[why.innerText.match(/%/g).length, /\d\.\d/.test(why.innerText)]`, "1,false")
		v.click("#why summary")
		v.see("#why .bars", "none of these")
		v.see("#why .reasons", ".")
		v.photograph("detail")
		v.check(`performance.getEntriesByType("resource").every(r => r.name.startsWith(origin))`, "true")
	})

	s.visit("rewrites, and says what it left", desktop, func(v visitor) {
		v.paste("🙂 Priya lost her key. It was raining. Priya blamed herself.")
		v.click("#rewrite-tab")
		v.see("#rewritten", "🙂 Priya lost Priya's key. It was raining.")
		v.see("#edit", "% sure that the name is right here")
		v.click("#rewritten .left")
		v.see("#edit", "It staysIt stands for nobody")
		v.click("#left-list li:last-child button")
		v.see("#edit", "herself stays")
		v.click("[name=annotate]")
		v.see("#rewritten", "Priya lost her [Priya] key.")
		v.do(chromedp.Focus(chromedp.CSS("[name=min-confidence]")))
		v.press(kb.End)
		v.see("#left-list", "Not sure enoughher×1")
	})

	for _, width := range []int64{desktop, phone} {
		s.visit(fmt.Sprint("works by keyboard at ", width), width, func(v visitor) {
			v.paste("Priya lost her key. It was raining.")
			v.tabTo("#marked .mention")
			v.check("document.activeElement.textContent", "her")
			v.press(kb.ArrowLeft)
			v.see("#why", "Priya is new here")
			v.press(kb.ArrowRight)
			v.tabTo("summary")
			v.press(kb.Enter)
			v.see("#why .bars", "Priya")
			v.tabTo("[role=tab]")
			v.press(kb.ArrowRight)
			v.tabTo("#rewritten ins")
			v.press(kb.End)
			v.see("#edit", "It stays")
			v.tabTo("[role=tab]")
			v.press(kb.End)
			v.see("#steps .guide", "A shift starts a new entity")
			v.see("#move", "shiftPriya starts an entity")
			v.tabTo("#step")
			v.press(kb.ArrowRight + kb.ArrowRight)
			v.see("#move", "3 of ")
			v.check(`[...forest.children].map(row =>
				[...row.querySelectorAll(".chip")].map(c => c.textContent).join("+")).sort()`, "Priya+her,her key")
			v.tabTo("#clear")
			v.press(kb.Enter)
			v.check("[input.value, results.hidden, document.activeElement.id]", ",true,input")
		})
	}

	s.visit("shows the panel of what is tapped", phone, func(v visitor) {
		v.paste(strings.Repeat("Priya lost her key.\n\n", 30))
		for _, c := range [][3]string{
			{"#entities-tab", "#marked > :nth-child(2)", "#why"},
			{"#rewrite-tab", "#rewritten > :nth-child(2)", "#edit"},
			{"#steps-tab", "#stepped > :nth-child(2)", "#move"},
		} {
			v.do(chromedp.Tap(chromedp.CSS(c[0])))
			v.see(c[1], "")
			v.eval("scrollTo(0, 0)")
			v.check(inView(c[2]), "false")
			v.do(chromedp.Tap(chromedp.CSS(c[1])))
			v.await(inView(c[1]) + " && " + inView(c[2]))
		}
	})

	s.visit("keeps markup as text", desktop, func(v visitor) {
		const text = `Ana wrote <img src=x onerror="window.ran=1"> and </div><script>window.ran=1</script> in her ` +
			`<b>diary</b>. She hid it &amp; left.`
		v.paste(text)
		v.eval(`results.querySelectorAll(".text *").forEach(m => m.click())`)
		v.check(textOf("#marked"), text)
		v.check(textOf("#stepped"), text)
		v.check(`[window.ran, results.querySelectorAll("img, script, .text b").length]`, ",0")
	})

	s.visit("fits each screen, light and dark", desktop, func(v visitor) {
		v.click("#steps-tab")
		v.eval("Array.from({length: 13}, () => forward.click())")
		for _, width := range []int64{desktop, phone} {
			for _, scheme := range []string{"light", "dark"} {
				v.screen(width, 740, scheme)
				v.check(`getComputedStyle(document.body).backgroundColor.match(/\d+/g).every(c => c < 50)`,
					fmt.Sprint(scheme == "dark"))
				for _, view := range []string{"entities", "rewrite", "steps"} {
					v.eval(fmt.Sprintf(`(document.getElementById("%s-tab").click(), scrollTo(0, 0))`, view))
					v.check(fmt.Sprint("document.documentElement.scrollWidth <= ", width), "true")
					v.photograph(fmt.Sprint(view, "-", width, "-", scheme))
				}
			}
		}
	})
}

func TestPageText(t *testing.T) {
	s := newSite(t)
	s.visit("reads a dropped file as the command does", desktop, func(v visitor) {
		const cue, code = "1\n00:00:01,000 --> 00:00:02,000\n", "\n\n```\nAna lost her key\n```"
		v.click("#rewrite-tab")
		for _, c := range [][3]string{
			{"a.docx", wordFile("Ana lost her hat.", 0), "Ana lost Ana's hat."},
			{"a.html", "<p>Leo lost his key.</p><pre><code>Leo lost his way</code></pre>", "Leo lost Leo's key."},
			{"a.srt", cue + "Leo lost his key.", cue + "Leo lost Leo's key."},
			{"a.md", "Ana lost her key." + code, "Ana lost Ana's key." + code},
		} {
			v.drop(c[0], c[1])
			v.see("#file-name", c[0])
			v.settle()
			v.check(textOf("#rewritten"), c[2])
		}
		v.paste("Leo lost his key.\n\n    Leo lost his key.")
		v.do(chromedp.Reload())
		v.settle()
		v.check(textOf("#rewritten"), "Leo lost Leo's key.\n\n    Leo lost his key.")

		v.drop("a.txt", "Zo\xeb lost her key.")
		v.see("#marked", "Zoë lost her key.")
		v.see("#message", "is read as Windows-1252. If any letters are wrong, save the file as UTF-8.")
		v.drop("<i>.png", "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR")
		v.see("#message", "That cannot be read. <i>.png: ")
		v.check("[input.value, stale.hidden]", "Zoë lost her key.,true")
	})

	s.visit("loses nothing to a word that is dragged away", desktop, func(v visitor) {
		v.paste("Priyamvada lost her key.")
		var box struct{ X, Y float64 }
		place := v.eval("(input.setSelectionRange(0, 10), JSON.stringify(input.getBoundingClientRect()))")
		if err := json.Unmarshal([]byte(place), &box); err != nil {
			v.Fatal(err)
		}
		v.eval(`input.ondragstart = () => { window.dragged = true; }`)
		v.do(chromedp.DragAndDropXY(box.X+40, box.Y+22, box.X+300, box.Y+400))
		v.check("[window.dragged, input.value, stale.hidden]", "true,Priyamvada lost her key.,true")
	})

	s.visit("keeps the text until it is cleared", phone, func(v visitor) {
		v.paste("Priya lost her key.")
		v.do(chromedp.Reload())
		v.see("#marked", "Priya lost her key.")
		v.click("#examples button")
		v.see("#marked", "Marta")
		v.click("#undo")
		v.see("#marked", "Priya lost her key.")
		v.click("#clear")
		v.do(chromedp.Reload())
		v.see("#model-list", "fast")
		v.check(`[input.value, results.hidden, JSON.stringify(sessionStorage).includes("Priya")]`, ",true,false")
	})

	s.visit("marks old results at once", desktop, func(v visitor) {
		v.check("["+typing("Priya lost her key.")+", stale.checkVisibility(), downloads.disabled]", "true,true,true")
		v.settle()
		v.check("downloads.disabled", "false")
	})
}

func TestPageRequests(t *testing.T) {
	s := newSite(t)
	s.visit("switches models, and shows progress", desktop, func(v visitor) {
		v.check(textOf("#model-list"), "fastaccurate")
		v.click("[value=accurate]")
		v.see("#doing", "Working with the accurate model: 40%")
		v.see("#stale", "Out of date")
		v.photograph("working")
		s.goOn <- struct{}{}
		v.settle()
		v.click("#resolve")
		v.see("#doing", "40%")
		v.click("#stop")
		v.check("[activity.hidden, notice.hidden]", "true,true")
		v.do(chromedp.Focus(chromedp.CSS("[value=accurate]")))
		v.press(kb.ArrowLeft)
		v.settle()
	})

	s.visit("says what went wrong, and tries again", phone, func(v visitor) {
		s.down.Store(true)
		v.eval(typing("Priya lost her key."))
		v.see("#message", "The server cannot be reached.")
		v.see("#stale", "Out of date")
		v.photograph("failure")
		s.down.Store(false)
		v.click("#retry")
		v.see("#marked", "Priya lost her key.")
		v.check("notice.hidden", "true")

		v.drop("long.txt", strings.Repeat("Go. ", 30_000))
		v.see("#message", "takes up to 100 KB at a time")
		v.paste(strings.Repeat("Priya lost her key. ", 400))
		v.see("#why", "too long for explanations")
		// Only the server finds this one too large, since it counts bytes.
		v.eval(typing(strings.Repeat("é", 60_000)))
		v.see("#message", "takes up to 100 KB at a time")
		v.see("#retry", "Try again")
	})

	s.visit("downloads", desktop, func(v visitor) {
		folder := v.TempDir()
		saving := browser.SetDownloadBehaviorParams{
			Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: folder,
		}
		if _, err := chromedp.CallBrowser(v.tab, browser.SetDownloadBehavior, saving); err != nil {
			v.Fatal(err)
		}
		v.drop("notes.md", "🙂 Priya lost her key.\r\n")
		v.see("#file-name", "notes.md")
		v.settle()
		for _, c := range [][3]string{
			{"#save-json", "notes-entities.json", `{"start":2,"end":7,"text":"Priya"`},
			{"#save-text", "notes-rewritten.md", "🙂 Priya lost Priya's key.\r\n"},
			{"#save-report", "notes-entities.html", `data-id="notes.md">{"text":"🙂 Priya`},
		} {
			v.click(c[0])
			var saved []byte
			for len(saved) == 0 && v.tab.Err() == nil {
				time.Sleep(20 * time.Millisecond)
				saved, _ = os.ReadFile(filepath.Join(folder, c[1])) // It is not there until it is whole.
			}
			if !strings.Contains(string(saved), c[2]) {
				v.Errorf("%s has no %s: %s", c[1], c[2], saved)
			}
		}
	})
}
