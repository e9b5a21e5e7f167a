package verbfile

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"limeric/internal/coref/mention"
	"limeric/internal/format/source"
	"limeric/internal/papers/webster/verbs"
)

// A schema is a block such as this, with a line for each role:
//
//	*****
//	score=9.5
//	Events: arrest charge
//	Scores: 5.1 4.4
//	[ arrest-o charge-o ] ( suspect 8.1 man 7.7 )
const schemaStart = "*****"

var argumentSuffixes = [...]string{mention.SubjectArgument: "-s", mention.ObjectArgument: "-o"}

// readSchemas returns their size, which is the most events that one has.
func (r *reader) readSchemas(f *source.File) (size int, err error) {
	var schemas []verbs.Schema
	err = eachLine(f, func(text string) error {
		if text = strings.TrimSpace(text); strings.HasPrefix(text, schemaStart) {
			schemas = append(schemas, verbs.Schema{})
			return nil
		}
		if schemas == nil {
			return errors.New("want " + schemaStart)
		}
		s := &schemas[len(schemas)-1]
		err := readSchemaLine(s, text)
		if size = max(size, len(s.Events)); size > verbs.MaxSchemaSize {
			return fmt.Errorf("a schema may have at most %d events", verbs.MaxSchemaSize)
		}
		return err
	})
	switch {
	case err != nil:
		return 0, err
	case size == 0:
		return 0, errors.New("no schema has events")
	case r.Schemas == nil:
		r.Schemas = map[int][]verbs.Schema{}
	}
	r.Schemas[size] = schemas
	return size, nil
}

func readSchemaLine(s *verbs.Schema, text string) (err error) {
	if score, ok := strings.CutPrefix(text, "score="); ok {
		s.Score, err = number(score)
		return err
	}
	switch fields := strings.Fields(text); {
	case fields[0] == "Events:":
		for _, verb := range fields[1:] {
			s.Events = append(s.Events, verbs.Scored{Word: verb})
		}
	case fields[0] == "Scores:":
		for i := 0; err == nil && i < min(len(s.Events), len(fields)-1); i++ {
			s.Events[i].Score, err = number(fields[i+1])
		}
	case text[0] == '[' && strings.Contains(text, "]"):
		slots, fillers, _ := strings.Cut(text[1:], "]")
		s.Roles = append(s.Roles, readRole(strings.ToLower(slots), strings.Trim(fillers, " ()")))
	default:
		return errors.New("want score=, Events:, Scores: or a role in brackets")
	}
	return err
}

// readRole passes over slots other than subjects and objects, such as "arrive-p",
// and over fillers that it cannot read, since no feature uses either.
func readRole(slots, fillers string) (role verbs.Role) {
	for slot := range strings.FieldsSeq(slots) {
		for argument := mention.SubjectArgument; argument <= mention.ObjectArgument; argument++ {
			if verb, ok := strings.CutSuffix(slot, argumentSuffixes[argument]); ok {
				role.Slots = append(role.Slots, verbs.Slot{Verb: verb, Argument: argument})
			}
		}
	}
	fields := strings.Fields(fillers)
	for i := 0; i+1 < len(fields); i += 2 {
		if score, err := number(fields[i+1]); err == nil {
			role.Fillers = append(role.Fillers, verbs.Scored{Word: fields[i], Score: score})
		}
	}
	return role
}

func number(text string) (float64, error) {
	x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil {
		return 0, fmt.Errorf("%q is not a number", text)
	}
	return x, nil
}
