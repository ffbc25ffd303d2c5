"""Review questions for the end of each part, in markup."""

from typing import NamedTuple


class Question(NamedTuple):
    asks: str
    answer: str


QUESTIONS: dict[int, tuple[Question, ...]] = {
    1: (
        Question(
            "Why square the errors, and not just add them?",
            "Signed errors cancel, so a poor line could score 0. Squares cannot cancel, they make "
            "a large miss count for more, and they are smooth where |@e| has a corner.",
        ),
        Question(
            "You copy every row of the data once. What happens to @J?",
            "Nothing. The sum of the squares doubles, and so does the count @m that divides it.",
        ),
        Question(
            "What does one point in the plane of @w and @b stand for?",
            "One whole line: the one with that slope and that intercept.",
        ),
    ),
    2: (
        Question(
            "How many lines fit a single dot perfectly?",
            "Endlessly many. Choose any slope, and one intercept puts the line through the dot.",
        ),
        Question(
            "A hundred dots all have the same @x. Is there one best line?",
            "No. The inputs have no spread, so every line through the mean of the column has the "
            "same, least, cost. They tie, and the cost surface is a trough.",
        ),
        Question(
            "Which point does the best line always pass through?",
            "The middle point, (@xbar, @ybar). So once the slope is known, @b = @ybar − @w@xbar.",
        ),
    ),
    3: (
        Question(
            "Why is there a ½ in the cost?",
            "The derivative of a square brings down a 2, and the ½ cancels it. "
            "Halving every cost does not change which line is best.",
        ),
        Question(
            "Some books write @xij in the gradient. What do @m, @i and @j count?",
            "@m is the number of dots, and @i picks one of them. @j picks a knob: "
            "0 for the intercept and 1 for the slope.",
        ),
        Question(
            "Why is each error multiplied by @xi for the slope, but not for the intercept?",
            "That is each knob's leverage. Raise the intercept by 1 and every prediction rises "
            "by 1; raise the slope by 1 and a prediction rises by its own @xi.",
        ),
        Question(
            "Why does the update rule subtract the gradient?",
            "The gradient points uphill. The minus sign turns the step downhill.",
        ),
        Question(
            "What happens when the gradient is 0?",
            "The step is 0 and the line stays put. This surface is level only at its bottom, "
            "so no line has a lower cost.",
        ),
    ),
    4: (
        Question(
            "Why does standardising the input speed up descent?",
            "It makes the bowl round, so one rate @alpha suits every direction. In a canyon, "
            "a rate that is safe on the wall crawls along the floor.",
        ),
        Question(
            "Why should the rate fall during stochastic descent?",
            "Each step follows one dot, and the dots disagree even at the bottom. "
            "Only shrinking steps let that jitter die away.",
        ),
        Question(
            "When do the normal equations have no single solution?",
            "When their determinant, @m times the spread, is 0: when all inputs are equal.",
        ),
    ),
}
