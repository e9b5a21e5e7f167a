package english

// Ending is a regular inflection: a word that ends in Suffix may have a lemma
// that ends in Replacement.
type Ending struct{ Suffix, Replacement string }

var (
	endingsS = []Ending{
		{"ies", "y"}, {"sses", "ss"}, {"xes", "x"}, {"ches", "ch"}, {"shes", "sh"},
		{"s", ""}, {"es", ""}, {"men", "man"},
	}
	endingsEd  = []Ending{{"ied", "y"}, {"ed", "e"}, {"ed", ""}}
	endingsIng = []Ending{{"ing", "e"}, {"ing", ""}}
	endingsEr  = []Ending{{"ier", "y"}, {"er", "e"}, {"er", ""}}
	endingsEst = []Ending{{"iest", "y"}, {"est", "e"}, {"est", ""}}
)

// Endings lists the inflections of a Penn Treebank tag, the likeliest first.
func Endings(tag string) []Ending {
	switch tag {
	case "NNS", "VBZ":
		return endingsS
	case "VBD", "VBN":
		return endingsEd
	case "VBG":
		return endingsIng
	case "JJR", "RBR":
		return endingsEr
	case "JJS", "RBS":
		return endingsEst
	}
	return nil
}
