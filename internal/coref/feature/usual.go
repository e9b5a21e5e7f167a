package feature

// usualPairs names the features that Pair.Usual works out, in its order. They are those of the fast
// model, and those of the accurate one come first.
var usualPairs = [UsualPairs]string{
	"stem-match", "name-match", "name-clash", "content-overlap", "head-inside",
	"matched-content", "matched-contrast", "matched-form", "head-match-rank", "relatedness",
	"gender-evidence", "number-and-animacy", "type-and-pronoun", "agreement-rank",
	"relation", "parallelism", "prominence",
	"sentences-apart", "mentions-apart", "paragraphs-apart", "fine-recurring-depth",
	"voices", "own-last-mention", "closest-speaker",
	"path", "named-later", "salience", "share",
	"exact-match", "acronym", "new-proper-modifier", "conjuncts-disagree",
	"rule-for", "rule-against", "last-similarity", "described-similarity",
}

// UsualPairs is the number of features that Pair.Usual works out.
const UsualPairs = 36

// Usual counts the first features of s.Pair that are the first of Pair.Usual too.
func (s *Set) Usual() int {
	n := 0
	for n < min(len(s.Pair), UsualPairs) && s.Pair[n] == Find("pair."+usualPairs[n]) {
		n++
	}
	return n
}

// Usual sets v to what the usual features give, in far less time than calling each of them takes.
func (p *Pair) Usual(v *[UsualPairs]int) {
	clear(v[:10])
	if p.BothDescribed {
		v[0], v[1], v[2] = 1+stemMatch(p), 1+bestNameMatch(p), 1+nameClash(p)
		v[3], v[4], v[9] = 1+contentOverlap(p), 1+headInside(p), 1+relatedness(p)
	}
	if a, b := p.Anaphor, p.matched; b != nil {
		v[5], v[6], v[7] = 1+matchedContent(a, b), 1+matchedContrast(a, b), 1+matchedForm(a, b)
	}
	v[8] = headMatchRank(p)
	v[10], v[11], v[12], v[13] = genderEvidence(p), numberAndAnimacy(p), typeAndPronoun(p), agreementRank(p)
	v[14], v[15], v[16] = closestRelation(p), parallelism(p), prominence(p)
	v[17], v[18], v[19], v[20] = sentencesApart(p), mentionsApart(p), paragraphsApart(p), recurringDepth(p)
	v[21], v[22], v[23] = voices(p), ownLastMention(p), closestSpeaker(p)
	v[24], v[25], v[26], v[27] = treePath(p), namedLater(p), salience(p), share(p)
	v[28], v[29], v[30], v[31] = exactMatch(p), acronym(p), newProperModifier(p), conjunctsDisagree(p)
	v[32], v[33], v[34], v[35] = ruleFor(p), ruleAgainst(p), lastSimilarity(p), describedSimilarity(p)
}
