package jsonl

import (
	"encoding/json"
	"slices"
	"strings"

	"limeric/internal/format/fault"
)

// An input may have its own use for a key that we write. No such value is lost.
const (
	// inputPrefix goes before the input's key or column, where ours is reserved.
	inputPrefix = "input_"
	// ownPrefix goes before our key, where it is not.
	ownPrefix = "limeric_"
)

// reserved are the keys that have a meaning in an input, or that an output must have under that name.
var reserved = []string{
	"id", "text", "turns", "doc_key", "sentences", "speakers", "clusters", "entities", "context", "options",
	"error", "rewritten", "edits", "unresolved",
}

// asked are the keys that keep their names too, but are written only where an option or the input calls for them.
var asked = []string{"chunks", "rewritten_turns", "redaction_table"}

// optionalKeys has the other keys that we write. Each holds a list of spans, which have these keys too.
var optionalKeys = map[string][]string{
	"quotations":        {"speaker", "addressee"},
	"split_antecedents": {"members"},
	"decisions":         {"ruled_out"},
	"chapters":          {"chapter", "end", "title"},
	"sections":          {"section", "kind", "narrator"},
	"kept":              {"end", "text", "reason"},
}

// add sets one of our keys, and keeps what the input has under that name.
func (o *object) add(key string, v any) {
	if slices.Contains(reserved, key) || slices.Contains(asked, key) {
		o.moveAside(key)
	} else if o.has(key) {
		key = o.freeKey(ownPrefix + key)
	}
	o.set(key, v)
}

// moveAside gives the input's key a name that is not ours, unless it holds nothing.
func (o object) moveAside(key string) {
	if o.get(key) != nil {
		o[slices.IndexFunc(o, func(f field) bool { return f.key == key })].key = o.freeKey(inputPrefix + key)
	}
}

func (o object) has(key string) bool {
	return slices.ContainsFunc(o, func(f field) bool { return f.key == key })
}

func (o object) freeKey(key string) string {
	for o.has(key) {
		key += "_"
	}
	return key
}

// withoutCoreference returns a copy with neither "entities" nor "clusters". Values that are
// no annotation are moved aside.
func (o object) withoutCoreference() object {
	kept := slices.Clone(o)
	if !isEntities(o.get("entities")) {
		kept.moveAside("entities")
	}
	if !isClusters(o.get("clusters"), o.get("sentences") != nil) {
		kept.moveAside("clusters")
	}
	return kept.without("entities", "clusters")
}

// annotation returns the object less an "entities" or "clusters" of the user's own. Unless ownKeys
// is set, one stays where there is no annotation at all, for the reader to say what is wrong with it.
func (o object) annotation(ownKeys bool) object {
	research := o.get("sentences") != nil
	entities, clusters := isEntities(o.get("entities")), research && isClusters(o.get("clusters"), research)
	switch {
	case entities && !clusters:
		return o.without("clusters")
	case clusters && !entities:
		return o.without("entities")
	case !entities && ownKeys && !isClusters(o.get("clusters"), research):
		return o.without("entities", "clusters")
	}
	return o
}

// isEntities knows our annotation, even with faults, by a mention that has a start and an end.
func isEntities(value json.RawMessage) bool {
	var list []struct {
		Mentions []struct{ Start, End json.RawMessage }
	}
	err := json.Unmarshal(value, &list) // It reads the items that have this shape, and passes over the rest.
	for _, e := range list {
		for _, m := range e.Mentions {
			if m.Start != nil && m.End != nil {
				return true
			}
		}
	}
	return err == nil && len(list) == 0
}

// isClusters knows lists of pairs of numbers, of which the research form may have none.
func isClusters(value json.RawMessage, research bool) bool {
	var clusters [][][]json.Number
	if json.Unmarshal(value, &clusters) != nil {
		return false
	}
	isPair := func(numbers []json.Number) bool { return len(numbers) == 2 }
	return research || slices.ContainsFunc(slices.Concat(clusters...), isPair)
}

// failure returns the message of an earlier run in which the document failed, or "".
func (o object) failure() string {
	var failed map[string]string
	if o.decode("error", &failed, "") != nil || len(failed) != 2 ||
		!slices.Contains(fault.Codes, fault.Code(failed["code"])) {
		return ""
	}
	return failed["message"]
}

// ownKey is the key as we write it where the input has no use for it.
func (f field) ownKey() string { return strings.TrimRight(strings.TrimPrefix(f.key, ownPrefix), "_") }

// DropCoreference forgets the findings of an earlier run, and what it rewrote by them.
func (o *origin) DropCoreference() {
	o.fields = slices.DeleteFunc(o.fields, func(f field) bool {
		marks, ok := optionalKeys[f.ownKey()]
		return ok && listsSpansWith(f.value, marks...) || f.ownKey() == castKey && isCastTable(f.value) ||
			f.ownKey() == "network" && isNetwork(f.value)
	})
	rewritten, edits := o.fields.get("rewritten"), o.fields.get("edits")
	if rewritten == nil {
		return
	}
	if listsSpansWith(edits, "replacement", "kind", "entity") ||
		isEmptyList(edits) && sameString(rewritten, o.fields.get("text")) {
		if left := o.fields.get("unresolved"); isEmptyList(left) || listsSpansWith(left, "reason") {
			o.fields = o.fields.without("unresolved")
		}
		if chunks := o.fields.get("chunks"); isEmptyList(chunks) || listsSpansWith(chunks, "end", "rewritten") {
			o.fields = o.fields.without("chunks")
		}
		if o.fields.get("turns") != nil {
			o.fields = o.fields.without("rewritten_turns")
		}
		if o.fields = o.fields.without("edits"); o.textField != "rewritten" {
			o.fields = o.fields.without("rewritten")
		}
	}
}

// listsSpansWith reports whether value is a list whose first item has a start and the keys.
func listsSpansWith(value json.RawMessage, keys ...string) bool {
	var items []map[string]json.RawMessage
	return json.Unmarshal(value, &items) == nil && len(items) > 0 && items[0]["start"] != nil &&
		!slices.ContainsFunc(keys, func(key string) bool { return items[0][key] == nil })
}

func isEmptyList(value json.RawMessage) bool {
	var items []json.RawMessage
	return json.Unmarshal(value, &items) == nil && len(items) == 0
}
