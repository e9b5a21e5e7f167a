// Package epub reads the text and the chapters of an e-book in EPUB 2 or 3, which is a zip archive of XHTML pages.
//
// The text is that of the spine's pages in order, with a blank line between blocks. The chapters are the entries of
// the navigation document, or else of the NCX. Time and memory are linear in the size of those parts, and
// limit.Unpacked bounds that.
package epub

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path"
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/format/archive"
	"limeric/internal/format/fault"
	"limeric/internal/format/html"
	"limeric/internal/format/source"
)

func unsupported(message string) error {
	return &fault.Error{Code: fault.Unsupported, Err: errors.New(message)}
}

const drm = "this e-book is protected by DRM, so its text cannot be read: use a copy without it"

// Read reads the e-book f.
func Read(f *source.File) (*doc.Document, error) {
	a, err := archive.Open(f)
	if err != nil {
		return nil, err
	}
	b := &book{Archive: a, file: f, pages: map[string]page{}}
	if err := b.read(); err != nil {
		return nil, f.Fail(f.Path, archive.Damaged(err))
	}
	chapters, err := b.chapters()
	if err != nil {
		return nil, f.Fail(f.Path, err)
	}
	return &doc.Document{ID: f.Path, Text: b.text.String(), Chapters: chapters}, nil
}

// book knows each part by the name that it is stored under.
type book struct {
	*archive.Archive
	file *source.File
	publication
	text  strings.Builder
	pages map[string]page
}

// page has the place of a part in the book's text, and from there that of each element with an id.
type page struct {
	start   int
	anchors map[string]int
}

func (b *book) read() error {
	if err := b.open(); err != nil {
		return err
	}
	if err := b.Fits(b.spine...); err != nil {
		return err
	}
	for _, name := range b.spine {
		if _, repeated := b.pages[name]; repeated || name == b.navigation {
			continue
		}
		markup, err := b.load(name)
		if err != nil {
			return err
		}
		text, anchors := html.BookPage(markup)
		if b.isFrontMatter(name, markup, text) {
			continue
		}
		if text != "" && b.text.Len() > 0 {
			b.text.WriteString("\n\n")
		}
		b.pages[name] = page{b.text.Len(), anchors}
		b.text.WriteString(text)
	}
	if b.text.Len() == 0 {
		return unsupported("this e-book has no text: if its pages are images, get their text by OCR first")
	}
	return nil
}

// load returns a part as UTF-8.
func (b *book) load(name string) (string, error) {
	if b.encrypted[name] {
		return "", unsupported(drm)
	}
	part, err := b.Part(name)
	if err != nil {
		return "", err
	}
	defer part.Close()
	stored, err := io.ReadAll(part)
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	text, err := b.decode(name, stored)
	switch {
	case err != nil && b.licensed:
		return "", unsupported(drm)
	case err != nil: // Its advice is for a file of one's own.
		return "", fmt.Errorf("%s is not text in one encoding", name)
	}
	return text, nil
}

func (b *book) decode(name string, stored []byte) (string, error) {
	r, err := b.file.Encoding.Decode(name, bufio.NewReader(bytes.NewReader(stored)), func(int) {
		b.file.Warnf(0, "%s is not UTF-8, and is read as Windows-1252: if that is wrong, give --encoding", name)
	})
	if err != nil {
		return "", err
	}
	var text strings.Builder
	if _, err := io.Copy(&text, r); err != nil {
		return "", err
	}
	return text.String(), source.CheckText(text.String(), 1)
}

// parse gives see each token of a part, with its depth. Books are seldom validated, so it bears with
// a bare "&" and with HTML's entities.
func (b *book) parse(name string, see func(token xml.Token, depth int)) error {
	text, err := b.load(name)
	if err != nil {
		return err
	}
	t := archive.NewTokens(strings.NewReader(text))
	t.Decoder.Strict, t.Decoder.Entity = false, xml.HTMLEntity
	for token := range t.All {
		see(token, t.Depth)
	}
	if t.Err != nil {
		return fmt.Errorf("%s: %w", name, t.Err)
	}
	return nil
}

// elements is parse for a reader that needs only start tags.
func (b *book) elements(name string, see func(xml.StartElement)) error {
	return b.parse(name, func(token xml.Token, _ int) {
		if e, ok := token.(xml.StartElement); ok {
			see(e)
		}
	})
}

// locate returns the part that an address leads to from a folder, whether or not the address is escaped.
func (b *book) locate(folder, address string) string {
	names := []string{unescape(address), address}
	for i, name := range names {
		if names[i] = path.Join(folder, name); path.IsAbs(name) {
			names[i] = path.Join(b.root, name[1:])
		}
	}
	if i := slices.IndexFunc(names, func(name string) bool { return b.Lookup(name) != "" }); i >= 0 {
		return b.Lookup(names[i])
	}
	return names[0]
}

func unescape(address string) string {
	if plain, err := url.PathUnescape(address); err == nil {
		return plain
	}
	return address
}
