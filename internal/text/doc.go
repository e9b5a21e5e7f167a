// Package text is the folder of the stages from characters to parsed sentences: words and sentences, tags,
// trees and f-structures, quotations, and the windows that an encoder reads.
//
// It may import: base, doc, lang, nn.
package text
