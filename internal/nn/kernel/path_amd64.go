//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

const (
	avx2Level = scalar + 1 + iota
	vnniLevel
	avx512Level
	amxLevel
)

func vectorPaths() (found []path) {
	x := &cpu.X86
	if !x.HasAVX2 || !x.HasFMA {
		return nil
	}
	if x.HasAVX512F && x.HasAVX512BW && x.HasAVX512DQ && x.HasAVX512VL && x.HasAVX512VNNI {
		avx512 := path{
			"avx512", avx512Level, projectAVX512, multiplyAVX512,
			quantizeAVX512, normalizeAVX512, softmaxAVX512, geluAVX512, shortenAVX512, dotAVX512, spreadAVX2,
		}
		if x.HasAMXTile && x.HasAMXInt8 && mayUseTiles() {
			amx := avx512
			amx.name, amx.level, amx.project = "amx", amxLevel, projectAMX
			found = append(found, amx)
		}
		found = append(found, avx512)
	}
	avx2 := path{
		"avx2", avx2Level, projectAVX2, multiplyAVX2,
		quantizeAVX2, normalizeAVX2, softmaxAVX2, geluAVX2, shortenAVX2, dotAVX2, spreadAVX2,
	}
	if x.HasAVXVNNI {
		vnni := avx2
		vnni.name, vnni.level, vnni.project, vnni.multiply = "avxvnni", vnniLevel, projectAVXVNNI, multiplyAVXVNNI
		found = append(found, vnni)
	}
	return append(found, avx2)
}
