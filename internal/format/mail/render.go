package mail

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/emersion/go-message"
	"github.com/emersion/go-message/charset"
	"github.com/emersion/go-message/mail"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"

	"limeric/internal/base/limit"
	"limeric/internal/format/fault"
	"limeric/internal/format/source"
)

func init() {
	// Mail programs show this one as browsers do, since senders mislabel their curly quotes so.
	charset.RegisterEncoding("iso-8859-1", charmap.Windows1252)
	// With no conversion, bytes outside ASCII are decoded as those of any file are.
	charset.RegisterEncoding("us-ascii", encoding.Nop)
}

// renderer makes the text of one message, which starts at line.
type renderer struct {
	file *source.File
	line int
}

func (r *renderer) render(raw string) (string, error) {
	text, err := r.message(strings.NewReader(raw), 0)
	if _, placed := errors.AsType[*fault.Error](err); err != nil && !placed {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		err = fault.Errorf(r.line, "this cannot be read as MIME (%.120s): for plain text, give --from text", cause)
	}
	return text, err
}

func (r *renderer) message(raw io.Reader, depth int) (string, error) {
	entity, err := message.Read(raw)
	if err != nil {
		return "", err
	}
	var fields strings.Builder
	for _, name := range [...]string{"From", "To", "Cc", "Subject"} {
		if value := fieldValue(mail.Header{Header: entity.Header}, name); value != "" {
			fmt.Fprintf(&fields, "%s: %s\n", name, strings.Join(strings.Fields(value), " "))
		}
	}
	head, err := r.decoded(fields.String())
	if err != nil {
		return "", err
	}
	body, err := r.part(entity, depth)
	return joined(head, body), err
}

// fieldValue decodes a field. What is not as the standard has it is left as it is written.
func fieldValue(h mail.Header, name string) string {
	addresses, err := h.AddressList(name)
	if name == "Subject" || err != nil {
		text, _ := h.Text(name)
		return text
	}
	written := make([]string, len(addresses))
	for i, a := range addresses {
		switch name := strings.ReplaceAll(a.Name, `"`, ""); {
		case name == "":
			written[i] = a.Address
		case strings.ContainsAny(name, ",;"):
			written[i] = `"` + name + `" <` + a.Address + ">"
		default:
			written[i] = name + " <" + a.Address + ">"
		}
	}
	return strings.Join(written, ", ")
}

// part returns the text that a part shows, which for an attachment is none.
func (r *renderer) part(e *message.Entity, depth int) (string, error) {
	if err := fault.Within(limit.Parts, depth, r.line); err != nil {
		return "", err
	}
	kind, parameters, _ := e.Header.ContentType() // A type that cannot be parsed is returned as it is written.
	kind, _, _ = strings.Cut(strings.ToLower(kind), ";")
	disposition, file, _ := e.Header.ContentDisposition()
	switch {
	case kind == "multipart/encrypted" || strings.HasSuffix(kind, "pkcs7-mime"):
		return "", fault.Errorf(r.line, "this message is encrypted or sealed: save it as text from your mail program")
	case strings.HasPrefix(kind, "multipart/"):
		return r.parts(e.MultipartReader(), kind == "multipart/alternative", depth+1)
	case kind == "message/rfc822":
		text, err := r.message(e.Body, depth+1)
		return joined("---------- Forwarded message ----------", text), err
	case disposition == "attachment" || kind != "text/plain" && kind != "text/html":
		if name := cmp.Or(file["filename"], parameters["name"]); name != "" && !isDecoration(kind) {
			r.file.Warnf(r.line, "the attachment %q is not read", name)
		}
		return "", nil
	}
	data, err := io.ReadAll(e.Body)
	// A last part with no boundary after it is whole as a rule, and parts warns of it.
	if err != nil && (!errors.Is(err, io.ErrUnexpectedEOF) || depth == 0) {
		return "", err
	}
	text, err := r.decoded(strings.ReplaceAll(string(data), "\r\n", "\n"))
	switch {
	case kind == "text/html":
		text = pageText(text)
	case strings.EqualFold(parameters["format"], "flowed"):
		text = unflowed(text, strings.EqualFold(parameters["delsp"], "yes"))
	}
	return text, err
}

// isDecoration holds for the types that have no text to miss.
func isDecoration(kind string) bool {
	return strings.HasPrefix(kind, "image/") || strings.HasSuffix(kind, "-signature")
}

// parts joins the texts of the parts. Of alternatives it takes the first that has one, which is the plainest.
func (r *renderer) parts(parts message.MultipartReader, alternatives bool, depth int) (string, error) {
	var texts []string
	for {
		e, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return joined(texts...), nil
		} else if text := joined(texts...); e == nil && text != "" {
			r.file.Warnf(r.line, "the parts of this message do not end as they should: is it cut short?")
			return text, nil
		} else if err != nil && (e == nil || isBody(e)) {
			return "", err
		}
		text, err := r.part(e, depth)
		if err != nil || alternatives && strings.TrimSpace(text) != "" {
			return text, err
		}
		texts = append(texts, text)
	}
}

// isBody is false for an attachment, whose faults fail nothing.
func isBody(e *message.Entity) bool {
	disposition, _, _ := e.Header.ContentDisposition()
	return disposition != "attachment"
}

// decoded reads what declares no charset as any file is read.
func (r *renderer) decoded(text string) (string, error) {
	if utf8.ValidString(text) {
		return text, source.CheckText(text, r.line)
	}
	options := source.Options{Encoding: r.file.Encoding, Warn: r.file.Warn}
	f, err := options.New(r.file.At(r.line), strings.NewReader(text))
	if err != nil {
		return "", err
	}
	return f.Text()
}

// joined parts the texts that are not blank with blank lines.
func joined(texts ...string) string {
	var b strings.Builder
	for _, text := range texts {
		if text = strings.TrimRight(strings.TrimLeft(text, "\n"), " \n"); text == "" {
			continue
		} else if b.Len() > 0 {
			b.WriteByte('\n')
		}
		b.WriteString(text + "\n")
	}
	return b.String()
}
