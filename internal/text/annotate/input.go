package annotate

import (
	"strings"
	"unicode/utf8"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/lexicon"
	"limeric/internal/nn/hash"
)

// The inputs of a word, each of which has an embedding for every value that
// training saw. Their numbers are stored in model files.
const (
	InputWord = iota
	InputOutline
	InputPrefix1
	InputPrefix3
	InputSuffix1
	InputSuffix2
	InputSuffix3
	InputSuffix4
	InputCluster
	InputCluster6
	InputCluster10
	InputOtherCaseCluster
	InputWordClasses
	InputSupersense
	InputHypernym
	InputUsage
	InputFirstName
	InputSpacing
	// InputWritten keeps the word's case. Its embeddings come from a pretrained encoder.
	InputWritten
	Inputs
)

// Keys is the key of each input of a word.
type Keys [Inputs]uint64

func (k *Keys) set(input int, value uint64) { k[input] = hash.Join(uint64(input), value) }

// WordKeys returns the inputs of words[i].
func WordKeys(lex *lexicon.Lexicon, words []doc.Word, i int) Keys {
	k := spell(words[i].Form).keys(lex)
	k.set(InputSpacing, spacing(words, i))
	return k
}

// spelling is the forms of a word that are looked up.
type spelling struct{ written, lower, otherCase string }

func spell(form string) spelling {
	written := english.Normalize(form)
	if parts := english.NameParts(written); parts != nil { // Its first word after any title tells most about it.
		if written = parts[0]; english.IsHonorific(written) {
			written = parts[1]
		}
	}
	lower := strings.ToLower(written)
	return spelling{written, lower, otherCase(written, lower)}
}

// keys returns the inputs that a word has wherever it stands. That of spacing is 0.
func (s spelling) keys(lex *lexicon.Lexicon) Keys {
	written, lower := s.written, s.lower
	plain := strings.Map(zeroDigit, lower)
	var k Keys
	k.set(InputWord, hash.String(plain))
	k.set(InputWritten, hash.String(written))
	k.set(InputOutline, english.Outline(written))
	k.set(InputPrefix1, hash.String(plain[:min(1, len(plain))]))
	k.set(InputPrefix3, hash.String(plain[:min(3, len(plain))]))
	for n := 1; n <= 4; n++ {
		k.set(InputSuffix1+n-1, hash.String(plain[max(0, len(plain)-n):]))
	}

	cluster, other := lex.Cluster(written), lex.Cluster(s.otherCase)
	if cluster == 0 {
		cluster = other
	}
	k.set(InputCluster, uint64(cluster))
	k.set(InputCluster6, uint64(cluster.Prefix(6)))
	k.set(InputCluster10, uint64(cluster.Prefix(10)))
	k.set(InputOtherCaseCluster, uint64(other))

	classes, senses := lex.WordNet(lower)
	k.set(InputWordClasses, uint64(classes))
	if len(senses) == 0 {
		if singular, ok := regularLemma(lex, lower, "NNS"); ok {
			_, senses = lex.WordNet(singular)
		}
	}
	var sense lexicon.Synset
	if len(senses) > 0 {
		sense = senses[0]
	}
	k.set(InputSupersense, uint64(lex.Supersense(sense)))
	k.set(InputHypernym, uint64(lex.Category(sense)))
	use, name := lex.Usage(lower), lex.FirstName(lower)
	personal := (uint64(use[lexicon.Masculine]) + uint64(use[lexicon.Feminine])) / 52
	k.set(InputUsage, personal<<16|uint64(use[lexicon.Plural]/86)<<8|uint64(min(use[lexicon.Evidence]/4, 2)))
	k.set(InputFirstName, uint64(name.Evidence/3))
	return k
}

func zeroDigit(r rune) rune {
	if '0' <= r && r <= '9' {
		return '0'
	}
	return r
}

// otherCase capitalises a word in lower case, and lowers any other. It tells a
// name in chat, and a common word in a headline.
func otherCase(written, lower string) string {
	if written != lower {
		return lower
	}
	_, n := utf8.DecodeRuneInString(lower)
	return strings.ToUpper(lower[:n]) + lower[n:]
}

// spacing tells on which sides a word touches its neighbours. It is what sets
// an opening quotation mark apart from a closing one.
func spacing(words []doc.Word, i int) uint64 {
	var sides uint64
	if i > 0 && words[i-1].End == words[i].Start {
		sides |= 1
	}
	if i+1 < len(words) && words[i].End == words[i+1].Start {
		sides |= 2
	}
	return sides
}
