// The texts that a visitor can try. The first is what a first visit shows.

export const examples = {
  "a story": "Marta Lindqvist bought the old lighthouse in 2019. It had stood empty for thirty years, and its roof " +
    "leaked. She hired a carpenter from the village, and he worked all winter.\n\n" +
    "“I never thought it would open again,” Lindqvist told reporters on Saturday. " +
    "Her neighbours were less surprised. They had watched her every morning from their boats.",
  "the news": "Norvik Corp. said on Monday that it will close its shipyard. " +
    "The company blamed the price of steel.\n\nUnion leaders were not convinced. " +
    "They say that Daniel Okafor, the chief executive, hid the plan from them. He has not replied.",
  "a chat": "Ana: Did you ring the plumber?\nLeo: I did. He's coming on Friday with his apprentice.\n" +
    "Ana: Good. I will leave my key with Mrs. Patel. She is always home.",
};
