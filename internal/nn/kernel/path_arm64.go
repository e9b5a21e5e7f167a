//go:build !purego

package kernel

const (
	neonLevel = scalar + 1 + iota
	dotProductLevel
)

func vectorPaths() []path {
	neon := path{
		"neon", neonLevel, projectNEON, multiplyNEON,
		quantizeNEON, normalizeNEON, softmaxNEON, geluNEON, shortenNEON, dotNEON, spreadPortable,
	}
	if !hasDotProduct {
		return []path{neon}
	}
	sdot := neon
	sdot.name, sdot.level, sdot.project = "sdot", dotProductLevel, projectSDOT
	return []path{sdot, neon}
}
