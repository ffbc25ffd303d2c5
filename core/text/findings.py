"""What every clip and question says of a y that is only yes or no."""

from costbowl.core.text.messages import messages

say = messages("findings")


def yes_or_no(y_name: str = "@y") -> str:
    """Markup of the sentence, given that of the y column's name."""
    return say(
        "yes_or_no",
        "Here {y_name} has only two values, like yes or no, so a straight line is the wrong shape.",
        y_name=y_name,
    )
