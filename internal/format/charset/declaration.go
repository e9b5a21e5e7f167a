package charset

import (
	"bytes"
	"regexp"
)

// maxDeclaration is how far into a file its declaration of an encoding is looked for.
const maxDeclaration = 4096

const encodingName = `\s*["']?\s*([\w.:-]+)`

var (
	// opening matches the declarations of XML and of Emacs, which XLE writes.
	opening = regexp.MustCompile(`(?i)\A(?:\s*<\?xml[^>]*encoding\s*=|%[^\n]*coding:)` + encodingName)
	// metaTag also matches a comment, so that a tag inside one is passed over.
	metaTag          = regexp.MustCompile(`(?is)<!--.*?(?:-->|\z)|<meta[\s/]((?:"[^"]*"|'[^']*'|[^"'>])*)`)
	charsetAttribute = regexp.MustCompile(`(?i)\A(?:(?:"[^"]*"|'[^']*'|[^"'])*?(?:[\s/]|"[^"]*"))?charset\s*=` + encodingName)
	contentType      = regexp.MustCompile(`(?i)http-equiv\s*=\s*["']?content-type`)
	charsetParameter = regexp.MustCompile(`(?i)charset\s*=` + encodingName)
)

func isMarkup(head []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(head), []byte("<")) }

// declared returns the first known encoding that the start of a file declares, or "".
func declared(head []byte) Encoding {
	if m := opening.FindSubmatch(head); m != nil && Encoding(m[1]).lookUp() != nil {
		return Encoding(m[1])
	}
	if !isMarkup(head) {
		return ""
	}
	for _, tag := range metaTag.FindAllSubmatch(head, -1) {
		charset := charsetAttribute
		if contentType.Match(tag[1]) {
			charset = charsetParameter
		}
		if m := charset.FindSubmatch(tag[1]); m != nil && Encoding(m[1]).lookUp() != nil {
			return Encoding(m[1])
		}
	}
	return ""
}
