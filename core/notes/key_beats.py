"""The beats whose pictures the handout prints: each tells its step without the ones around it."""

_BEATS = {
    "TwoWorlds": ("predict", "on_the_map"),
    "SquaredErrors": ("squares", "cost_is_half"),
    "OneDot": ("pivot", "tie"),
    "TwoDots": ("cross", "result"),
    "BestLine": ("settles", "result"),
    "StackedColumn": ("pivot", "result"),
    "SpreadTable": ("total", "steady"),
    "SpreadShortcut": ("left_over", "same_spread"),
    "SlopeFormula": ("one_rectangle", "no_search"),
    "BowlDescent": ("bowl", "rate"),
    "GradientSlice": ("partial", "weighted", "gradient"),
    "UpdateRule": ("repeat", "both_rules"),
    "WorkedStep": ("new_w", "repeat"),
    "LearningRateComparison": ("tempting", "advice"),
    "FeatureScaling": ("awkward", "point"),
    "StochasticDescent": ("race", "result"),
    "Momentum": ("keeps", "counts"),
    "NormalEquation": ("w_path", "jump"),
    "Ridge": ("named", "steadier_lines"),
    "Prediction": ("read_off", "step", "moral"),
    "RSquared": ("share_removed", "curve_scores"),
    "ResidualPlot": ("named", "curve_pattern", "point"),
    "Outlier": ("share", "each"),
    "SlopeUncertainty": ("width", "ours"),
    "Curves": ("bends", "bowl"),
    "Overfitting": ("training_falls", "overfitting"),
    "SecondInput": ("fit", "both_steps", "meaning"),
    "AbsoluteError": ("vee", "pivot", "robust"),
    "LocalMinima": ("cap", "stuck", "convex"),
    "Logistic": ("squash", "score"),
    "LogLoss": ("plateau", "log_loss"),
    "Recap": ("bowl", "found"),
}


def key_beats(clip: str) -> set[str]:
    """The ids of a clip's key beats. Some data reaches only some, and an own clip has none."""
    return {f"{clip}.{beat}" for beat in _BEATS.get(clip, ())}
