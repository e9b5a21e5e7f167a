package epub

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"limeric/internal/format/archive"
)

// publication is what a book says of its parts.
type publication struct {
	// root is the folder that holds the book, where someone has zipped that and not its content.
	root string
	// spine has the pages in reading order.
	spine []string
	// navigation and ncx are the tables of contents, and are empty where there is none.
	navigation, ncx string
	// guide has the type that EPUB 2 gives a whole page, such as "toc".
	guide map[string]string
	// encrypted may be no more than fonts. licensed tells of the rights that come with DRM.
	encrypted map[string]bool
	licensed  bool
}

const container = "META-INF/container.xml"

func (b *book) open() error {
	if b.Lookup(container) == "" {
		i := slices.IndexFunc(b.Names, func(name string) bool { return strings.HasSuffix(name, "/"+container) })
		if i < 0 {
			return errors.New(container + " is missing")
		}
		b.root = strings.TrimSuffix(b.Names[i], container)
	}
	b.licensed = slices.ContainsFunc([]string{"META-INF/rights.xml", "META-INF/sinf.xml", "rights.xml"},
		func(name string) bool { return b.Lookup(b.root+name) != "" })
	if list := b.Lookup(b.root + "META-INF/encryption.xml"); list != "" {
		b.encrypted = map[string]bool{}
		if err := b.elements(list, func(e xml.StartElement) {
			if e.Name.Local == "CipherReference" {
				b.encrypted[b.locate(b.root, archive.Attribute(e, "URI"))] = true
			}
		}); err != nil {
			return err
		}
	}
	var first string // The others are the same book in another layout or language.
	if err := b.elements(b.root+container, func(e xml.StartElement) {
		if e.Name.Local == "rootfile" {
			first = cmp.Or(first, archive.Attribute(e, "full-path"))
		}
	}); err != nil {
		return err
	}
	if first == "" {
		return errors.New(container + " names no package document")
	}
	return b.readPackage(b.locate(b.root, first))
}

func (b *book) readPackage(name string) error {
	type item struct{ part, mediaType string }
	var order []string
	b.guide = map[string]string{}
	manifest, ncx := map[string]item{}, ""
	if err := b.elements(name, func(e xml.StartElement) {
		switch e.Name.Local {
		case "item":
			it := item{b.locate(path.Dir(name), archive.Attribute(e, "href")), archive.Attribute(e, "media-type")}
			if manifest[archive.Attribute(e, "id")] = it; it.mediaType == "application/x-dtbncx+xml" {
				b.ncx = it.part
			}
			if hasWord(archive.Attribute(e, "properties"), "nav") {
				b.navigation = it.part
			}
		case "reference":
			b.guide[b.locate(path.Dir(name), archive.Attribute(e, "href"))] = archive.Attribute(e, "type")
		case "spine":
			ncx = archive.Attribute(e, "toc")
		case "itemref":
			order = append(order, archive.Attribute(e, "idref"))
		}
	}); err != nil {
		return err
	}
	if b.ncx = cmp.Or(manifest[ncx].part, b.ncx); order == nil {
		return fmt.Errorf("%s lists no pages", name)
	}
	for _, id := range order {
		it, listed := manifest[id]
		if !listed {
			return fmt.Errorf("%s has the page %q in its spine, and not in its manifest", name, id)
		}
		if !strings.HasPrefix(it.mediaType, "image/") {
			b.spine = append(b.spine, it.part)
		}
	}
	return nil
}

// isFrontMatter knows a title page and a page of contents. A guide may give their type to a page that goes on
// with the work, so they must look the part too.
func (b *book) isFrontMatter(name, markup, text string) bool {
	const longestTitlePage = 400 // bytes
	switch b.guide[name] {
	case "cover", "title-page":
		return len(text) <= longestTitlePage && len(b.spine) > 1
	case "toc":
		return 2*strings.Count(markup, "</a>") > strings.Count(text, "\n\n")+1 && len(text) < len(markup)/2
	}
	return false
}

func hasWord(list, word string) bool { return slices.Contains(strings.Fields(list), word) }
