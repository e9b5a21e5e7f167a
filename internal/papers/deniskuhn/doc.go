// Package deniskuhn is the folder of Denis and Kuhn (2006).
//
//	2.2  linking                    mentionpair/scorer.go
//	2.3  maximum entropy            maxent
//	2.3  training pairs             pairs
//	3.2  three depths of syntax     syntax, over text/lfg
//	3.3  XLE's output               format/xle
//	4.2  Figures 3 and 4            mentionpair/question.go, mentionpair/deep.go
//	4.2  the five systems           pairs/recipes.go
//	5    the experiment             pairstudy
package deniskuhn
