"""Each clip's reasoning, in a few sentences that hold on any data and need no moving picture."""

from costbowl.core.text.messages import messages

say = messages("notes")

EXPLANATIONS = {
    "TwoWorlds": say(
        "two_worlds",
        "The intercept @b is a line's height where @x is 0, and the slope @w is its rise for each "
        "unit of @x. So every line is one point on a map of @w and @b. At each dot, the error @e "
        "compares the line's prediction @yhat with the observed @y.",
    ),
    "SquaredErrors": say(
        "squared_errors",
        "Errors above and below a line would cancel if we just added them. So we square each one "
        "first. Twice the error then costs four times as much. The sign Σ adds over all @m rows.",
    ),
    "OneDot": say(
        "one_dot",
        "Choose any slope, and there is an intercept that takes the line through the dot. One "
        "equation cannot fix two unknowns. With each line's cost drawn as a height, these lines "
        "are the level bottom of a trough. The marble is our line.",
    ),
    "TwoDots": say(
        "two_dots",
        "The lines through one dot form a straight track on the map of lines. Two dots give two "
        "tracks, and the line through both is where they cross.",
    ),
    "BestLine": say(
        "best_line",
        "With more dots, a line can seldom hit them all. The best line makes the sum of the "
        "squared errors as small as it can be, even if it hits none.",
    ),
    "StackedColumn": say(
        "stacked_column",
        "If all dots have the same @x, only the line's height there matters. The best height is "
        "the mean @ybar, and tilting the line about that point changes no error.",
    ),
    "SpreadTable": say(
        "spread_table",
        "Distances from the mean always add to 0, so we square them first. The total is the "
        "spread. The larger it is, the more firmly the dots fix the slope.",
    ),
    "SpreadShortcut": say(
        "spread_shortcut",
        "Write each @x as the mean plus a distance, square it, and add up. The cross terms vanish, "
        "because the distances add to 0.",
    ),
    "SlopeFormula": say(
        "slope_formula",
        "At the best line the errors add to 0, so it passes through the point of the two means. "
        "Errors times distances from @xbar add to 0 too, and solving that gives the slope. "
        "Each product on top of the fraction is the area of one dot's rectangle, with a sign.",
    ),
    "BowlDescent": say(
        "bowl_descent",
        "Draw each line's cost as a height over the map of lines. Gradient descent starts "
        "anywhere and steps downhill, again and again. The steps shrink as the ground levels out.",
    ),
    "GradientSlice": say(
        "gradient_slice",
        "A partial derivative says how fast @J changes when only one parameter does. Raising @b "
        "lifts every prediction alike, while raising @w lifts each in proportion to its @x, its "
        "lever arm. The two derivatives together are the gradient.",
    ),
    "UpdateRule": say(
        "update_rule",
        "The gradient points uphill, so we subtract it, times the learning rate @alpha. Work out "
        "both derivatives from the old line before you change either parameter. Read := as "
        "“becomes”.",
    ),
    "WorkedStep": say(
        "worked_step",
        "Predict each row and find its error. Add up the columns to get both derivatives. Only "
        "then update @w and @b.",
    ),
    "LearningRateComparison": say(
        "learning_rate",
        "Follow @J from step to step. If it barely falls, the rate is too small. If it grows, the "
        "steps overshoot and the rate is too large. With a good rate it falls quickly, and then "
        "levels off.",
    ),
    "FeatureScaling": say(
        "feature_scaling",
        "In a narrow bowl, the steep side forces a small rate, so descent crawls along the valley. "
        "Subtract the mean from @x and divide by its standard deviation @sigma. The best "
        "predictions stay the same.",
    ),
    "StochasticDescent": say(
        "stochastic",
        "Estimate the gradient from one random row, or from a few: a mini-batch. That is right on "
        "average. But single rows still pull at the best line, so the steps never quite settle.",
    ),
    "Momentum": say(
        "momentum",
        "Each step Δ is the usual one plus a share @beta of the step before. Across the valley the "
        "steps alternate and cancel. Along it they agree and add up.",
    ),
    "NormalEquation": say(
        "normal_equation",
        "At the bottom of the bowl both partial derivatives are 0. That gives two linear equations "
        "in @w and @b. They have one solution, unless every @x is the same.",
    ),
    "Ridge": say(
        "ridge",
        "Add a penalty @lambda@w² to the sum of squared errors. The slope shrinks towards 0, and "
        "varies less from sample to sample. Too large a @lambda hides the trend.",
    ),
    "Prediction": say(
        "prediction",
        "To predict, put a value of @x into the line's equation. Beyond the range of the data this "
        "is extrapolation: nothing shows that the pattern goes on.",
    ),
    "RSquared": say(
        "r_squared",
        "Guessing @ybar for every row leaves the squared error @TSS. The least-squares line leaves "
        "@RSS. So @Rsquared is 0 if the line is no help, and 1 if it hits every dot.",
    ),
    "ResidualPlot": say(
        "residual_plot",
        "Plot each residual against @x. An even band about 0 means that a line fits. An arch or a "
        "U means a curve, a funnel means growing scatter, and one far dot is an outlier.",
    ),
    "Outlier": say(
        "outlier",
        "A dot's leverage is how far the line follows, at that dot, when its @y moves by 1. Check "
        "an odd dot before you drop it, and compare the lines with and without it.",
    ),
    "SlopeUncertainty": say(
        "slope_uncertainty",
        "Less scatter, or more spread in @x, makes the standard error smaller. The 95% confidence "
        "interval reaches t standard errors either side of the slope, where t is from "
        "Student's table with @m − 2 degrees of freedom.",
    ),
    "Curves": say(
        "curves",
        "Treat @x² as one more input, with a weight of its own. The prediction is still a weighted "
        "sum, so least squares finds the weights as before.",
    ),
    "Overfitting": say(
        "overfitting",
        "A higher degree never fits its own rows worse, so this training error cannot choose a "
        "model. Hide some rows, fit the rest, and measure the test error on the hidden ones. "
        "Choose the degree with the least test error.",
    ),
    "SecondInput": say(
        "second_input",
        "When two inputs move together, a line on one alone takes credit for both. Fitting them "
        "together separates the two, so a slope can shrink or even change its sign.",
    ),
    "AbsoluteError": say(
        "absolute_error",
        "Without the square, a far dot pulls on the line no harder than a near one. Absolute error "
        "is to squared error as the median is to the mean.",
    ),
    "LocalMinima": say(
        "local_minima",
        "Descent feels only the ground beneath it. On a convex cost, every minimum is the lowest. "
        "On any other, try several starts and keep the best result.",
    ),
    "Logistic": say(
        "logistic",
        "Write yes as 1 and no as 0. The line gives a score, and the sigmoid turns that into a "
        "chance p between 0 and 1. Where the score is 0, yes and no are equally likely.",
    ),
    "LogLoss": say(
        "log_loss",
        "Each row costs minus the logarithm of the chance given to what happened. A confident "
        "mistake costs a great deal, so descent always has a slope to follow.",
    ),
    "Recap": say(
        "recap",
        "Every method here has three parts: a model that predicts, a cost that scores its errors, "
        "and a way to find the least cost.",
    ),
}
