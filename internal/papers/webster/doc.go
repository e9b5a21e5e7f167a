// Package webster has the features of Webster (2016), in files named for its chapters. The rest of
// the thesis is in the packages below, and in the stages that every model shares.
//
//	4.2.1  extraction, alignment     coref/mention
//	4.2.2  the forest and the loop   coref/forest, coref/shiftreduce
//	4.2.2  the classifier            linear
//	4.2.3  training                  perceptron
//	4.3.1  Table 4.3                 chapter4*.go, and linear/prefix.go
//	5      accessibility             coref/mention/accessibility.go, and linear/prefix.go
//	6.2    secondary features        chapter6_secondary.go
//	6.3    competition               chapter6_competition.go
//	7.1    resources on verbs        verbs, induce
//	7.3    frame semantic features   chapter7.go
//
// Each chapter's final system is in perceptron/recipes.go, its analyses are in study, and its tables
// of scores in study/experiment.
package webster
