package server

import (
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"

	"limeric/internal/app/service"
	"limeric/internal/doc"
	"limeric/internal/pipeline"
	"limeric/internal/rewrite"
)

var description = sync.OnceValue(func() *openapi3.T {
	data, _ := files.ReadFile("openapi.json")
	spec, err := openapi3.NewLoader().LoadFromData(data)
	if err == nil {
		err = spec.Validate(context.Background())
	}
	if err != nil {
		panic(err)
	}
	return spec
})

func described(r *http.Request) *openapi3filter.RequestValidationInput {
	item := description().Paths.Find(r.URL.Path)
	route := &routers.Route{
		Spec: description(), Path: r.URL.Path, PathItem: item, Method: r.Method, Operation: item.GetOperation(r.Method),
	}
	return &openapi3filter.RequestValidationInput{
		Request: r, Route: route, Options: &openapi3filter.Options{SkipSettingDefaults: true},
	}
}

// conform checks a response's status, headers and body against the description.
func conform(t *testing.T, r *http.Request, response *http.Response) {
	t.Helper()
	defer response.Body.Close()
	err := openapi3filter.ValidateResponse(t.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: described(r), Status: response.StatusCode, Header: response.Header, Body: response.Body,
		Options: &openapi3filter.Options{IncludeResponseStatus: true},
	})
	if err != nil {
		t.Errorf("%s: %v", r.URL.Path, err)
	}
}

func ask(t *testing.T, s *Server, path, body string, header ...string) *httptest.ResponseRecorder {
	t.Helper()
	r, w := httptest.NewRequest(s.routes[path].method, path, strings.NewReader(body)), httptest.NewRecorder()
	if header != nil {
		r.Header.Set(header[0], header[1])
	}
	s.ServeHTTP(w, r)
	conform(t, r, w.Result())
	return w
}

func TestEveryRouteIsDescribed(t *testing.T) {
	s := New(realRewriter(t), roomy())
	paths := slices.DeleteFunc(slices.Sorted(maps.Keys(s.routes)), func(p string) bool {
		return strings.HasPrefix(p, "/page/")
	})
	if want := slices.Sorted(maps.Keys(description().Paths.Map())); !slices.Equal(paths, want) {
		t.Fatalf("the routes are %v, and the description has %v", paths, want)
	}
	for _, path := range paths {
		if w := ask(t, s, path, `{"text": ""}`); w.Code != http.StatusOK {
			t.Errorf("%s: status %d", path, w.Code)
		}
	}
}

func TestEveryOptionIsDescribed(t *testing.T) {
	refusal := ask(t, New(realRewriter(t), roomy()), "/v1/resolve", `{"text": "", "options": {"?": 1}}`).Body.String()
	options := description().Components.Schemas["Options"].Value.Properties
	if want := "can set " + strings.Join(slices.Sorted(maps.Keys(options)), ", ") + `"`; !strings.Contains(refusal, want) {
		t.Errorf("the description says that a document %s, and the server says %s", want, refusal)
	}
	page, _ := files.ReadFile("page/index.html")
	slider := regexp.MustCompile(`name="min-confidence".* value="(.*)"`).FindSubmatch(page)
	stated := options["min-confidence"].Value.Default
	if stated != rewrite.DefaultConfidence || string(slider[1]) != fmt.Sprint(stated) {
		t.Errorf("the least confidence is %v, but %v in the description and %s on the page", rewrite.DefaultConfidence,
			stated, slider[1])
	}
}

func TestAnswersFitTheDescription(t *testing.T) {
	s := New(realRewriter(t), roomy())
	var all string
	for _, body := range []string{
		`{"id": 7, "text": "Ana met Leo. They talked. \"I know you,\" she told him.", "mine": [1], "options": {"explain": ` +
			`true, "spans": true, "singletons": true}}`,
		`{"turns": [{"speaker": "Ana", "text": "I'm late 🙂."}], "options": {"dialogue": true, "offsets": "utf16", ` +
			`"once-per": "sentence", "model": "fast"}}`,
		`{"text": "Is she in?", "context": "Ana left.", "options": {"min-confidence": 0, "hints": {"entities": [{"id": ` +
			`"a", "aliases": ["Ana"], "pronouns": "she"}]}}}`,
		`{"turns": [{"text": "Is Leo in?"}], "context": [{"role": "user", "content": [{"text": "Hi."}]}, "Yes?"], ` +
			`"options": {"chunk-size": 20}}`,
		`{"sentences": [["Leo", "lost", "his", "key"]], "options": {"annotate": true, "descriptions": true}}`,
	} {
		for _, path := range []string{"/v1/resolve", "/v1/rewrite"} {
			r := httptest.NewRequest(http.MethodPost, path, strings.NewReader(body))
			r.Header.Set("Content-Type", jsonType)
			if err := openapi3filter.ValidateRequest(t.Context(), described(r)); err != nil {
				t.Error(err)
			}
			w := ask(t, s, path, body)
			if all += w.Body.String(); w.Code != http.StatusOK {
				t.Errorf("%s: %d %s", body, w.Code, w.Body)
			}
		}
	}
	redacting := `{"text": "Ana Ruiz lost her key.", "options": {"redact": ["person"], "redaction-table": true}}`
	all += ask(t, s, "/v1/rewrite", redacting).Body.String()
	for _, key := range []string{
		"chunks", "rewritten_turns", "originals",
		"quotations", "split_antecedents", "rivals", "hint_id", "aliases", "name_span", "replacement",
	} {
		if !strings.Contains(all, `"`+key+`":`) {
			t.Errorf("no answer had %q", key)
		}
	}
}

func TestAnotherLanguageGetsAWarning(t *testing.T) {
	s := New(realRewriter(t), roomy())
	const spanish = "Ana compró el faro. Ella contrató a un carpintero."
	for body, want := range map[string]string{
		`{"text": "` + spanish + `"}`:                                             "not_english",
		`{"turns": [{"text": "` + spanish + `"}]}`:                                "not_english",
		`{"text": "Ana bought the lighthouse."}`:                                  "",
		`{"text": "Go.\n\n    ` + spanish + `", "options": {"from": "markdown"}}`: "",
	} {
		for _, path := range []string{"/v1/resolve", "/v1/rewrite"} {
			if w := ask(t, s, path, body); w.Code != http.StatusOK || w.Header().Get("Limeric-Warning") != want {
				t.Errorf("%s %s: got %d and %v, want the warning %q", path, body, w.Code, w.Header(), want)
			}
		}
	}
}

type broken struct{ service.Resolver }

func (broken) Resolve(context.Context, *doc.Document, pipeline.Options) error {
	panic(io.ErrNoProgress)
}

func TestFailuresFitTheDescription(t *testing.T) {
	rewriter := realRewriter(t)
	rewriter.MaxExplained = 5
	s := New(rewriter, roomy())
	check := func(status int, want, body string, header ...string) {
		t.Helper()
		if w := ask(t, s, "/v1/rewrite", body, header...); w.Code != status || !strings.Contains(w.Body.String(), want) {
			t.Errorf("%s: got %d %s, want %d and %s", body, w.Code, w.Body, status, want)
		}
	}
	check(400, `"malformed"`, ``)
	check(400, `not UTF-8`, "{\"text\": \"\xff\"}")
	check(400, `{"id":3,"error":{"code":"malformed"`, `{"id": 3, "text": 5}`)
	check(400, `from 0 to 1`, `{"text": "", "options": {"min-confidence": 2}}`)
	check(413, `at most 5 bytes`, `{"text": "Hello.", "options": {"explain": true}}`)
	check(415, `compressed`, `{"text": ""}`, "Content-Encoding", "gzip")
	// A request never names a file.
	check(400, `must be \"fast\"`, `{"text": "", "options": {"model": "../../model/fast/fast.limeric"}}`)
	check(400, `expected an object`, `{"text": "", "options": {"hints": "openapi.json"}}`)

	rewriter.Model.Resolver = broken{}
	check(500, `{"id":"a","error":{"code":"internal"`, `{"id": "a", "text": "Hello."}`)
}
