package jsonl

import (
	"limeric/internal/doc"
	"limeric/internal/format/fault"
)

// AppendRecords appends a line for each record of a stream, whose offsets are
// already in the output's unit. With detailed, mentions have head and name spans.
func AppendRecords(dst []byte, records []doc.Record, detailed bool) []byte {
	c := counter(func(offset int) int { return offset })
	for _, r := range records {
		switch {
		case r.Mention != nil:
			dst = appendRecord(dst, "mention", struct {
				Entity int `json:"entity"`
				mention
				Alias string `json:"alias,omitempty"`
			}{r.Mention.Entity, c.mention(&r.Mention.Mention, r.Mention.Text, detailed), r.Mention.Alias})
		case r.Entity != nil:
			dst = appendRecord(dst, "entity", describe(r.Entity.ID, &r.Entity.Entity))
		case r.Merge != nil:
			dst = appendRecord(dst, "merge", struct {
				From       int     `json:"from"`
				Into       int     `json:"into"`
				Confidence float64 `json:"confidence"`
			}(*r.Merge))
		case r.Quotation != nil:
			dst = appendRecord(dst, "quotation", c.quotation(r.Quotation))
		case r.Group != nil:
			dst = appendRecord(dst, "split_antecedent", c.group(r.Group))
		case r.Decision != nil:
			dst = appendRecord(dst, "decision", c.decision(r.Decision))
		case r.Section != nil:
			dst = appendRecord(dst, "section", c.section(r.Section))
		case r.Flush != nil:
			dst = appendRecord(dst, "flush", struct {
				End int `json:"end"`
			}(*r.Flush))
		}
	}
	return dst
}

// AppendEnd appends the record that ends a document's stream, with its error if it failed.
func AppendEnd(dst []byte, id string, failure *fault.Error) []byte {
	end := object{{key: "record", value: marshal("end")}, {key: "id", value: marshal(id)}}
	if failure != nil {
		end.set("error", describeFailure(failure))
	}
	return append(dst, end.line()...)
}

// appendRecord takes a value that is written as an object with a key.
func appendRecord(dst []byte, kind string, value any) []byte {
	dst = append(append(append(dst, `{"record":"`...), kind...), `",`...)
	return append(append(dst, marshal(value)[len("{"):]...), '\n')
}
