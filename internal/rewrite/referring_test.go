package rewrite

import "testing"

func TestAnItThatAsksWhichOneIsLeft(t *testing.T) {
	check(t, Options{}, `
		{1:The bell} rang. Is {1:it} your aunt?
		{1:The bell} rang. {1:It} was the milkman.
		{1:Lima} is big. Is {1:it} the capital of Peru? => Is Lima the capital of Peru?
		{1:The tomato} is red. Is {1:it} a fruit? => Is the tomato a fruit?`)
}

func TestAnItThatIsTheMissingObjectIsReplaced(t *testing.T) {
	check(t, Options{}, `
		{1:The language} is old. Is {1:it} hard to learn? => Is the language hard to learn?
		{1:The router} came. Is {1:it} easy to set up? => Is the router easy to set up?
		{1:The pill} helps. Is {1:it} safe for me to take every day? => Is the pill safe for me to take every day?
		{1:The stain} is old. Why is {1:it} so hard to get rid of? => Why is the stain so hard to get rid of?
		{1:Tea} is cheap. We drink {1:it} all the time. => We drink tea all the time.
		{1:The train} is loud. Is {1:it} hard to sleep?
		{1:The language} is old. Is {1:it} hard to learn the grammar?
		{1:The language} is old. Is {1:it} hard to learn to read?`)
}

func TestAnItThatCommentsIsLeft(t *testing.T) {
	check(t, Options{}, `
		{1:The price} fell. {1:It} means that demand is low.
		{1:The project} shows what {1:it} means to have an owner.
		{1:The form} is long. {1:It}'s up to you.
		{1:The programme} is funded. {1:It} was the right thing to do.
		{1:This clause}, {1:it} will be noted, is like the first.
		{1:The word} is old. {1:It} means charming. => The word means charming.
		{1:The fish} is big. {1:It} is up to two metres long. => The fish is up to two metres long.`)
}
