"""The markup of the update rule and its partial derivatives."""


def partial(knob: str) -> str:
    """The markup of ∂J/∂w or ∂J/∂b, for use inside mathematics."""
    return f"(∂@J)/(∂ @{knob})"


def update(knob: str) -> str:
    """The markup of one row of the update rule.

    Its parts are tagged new, becomes, old, minus, alpha and partial.
    """
    return (
        f"$[[new|@{knob}]] [[becomes|:=]] [[old|@{knob}]] [[minus|−]] "
        f"@alpha thin [[partial|{partial(knob)}]]$"
    )
