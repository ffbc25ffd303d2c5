"""The names of a line's parts, as labels."""

from costbowl.core.text.messages import messages

say = messages("opening")

PREDICTION = say("prediction", "prediction")
SLOPE, INTERCEPT = say("slope", "slope"), say("intercept", "intercept")
NAMED_W, NAMED_B = f"[[slope|{SLOPE}]] @w", f"[[intercept|{INTERCEPT}]] @b"
