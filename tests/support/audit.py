"""Everything that must hold of any clip, as a list of what does not."""

import ast
import re

from costbowl.scenes.base.stage import SAFE

from support.labels import dropped_labels
from support.layout import layout_faults, marble_faults

UNSIGHTLY = re.compile(r"−0(\.0+)?(?![\d.])|[+−] −\d|(?<![\w)])-\d|\de[-+]?\d|\b(nan|inf|None)\b|@")


def clip_faults(screen):
    """Each fault once, with the first beat that has it."""
    beats, safe = {}, SAFE.grown(0.5)
    stills = sorted(screen.beat_ends + screen.shots, key=lambda shot: shot.beat)
    for before, shot in zip([None, *stills], stills, strict=False):
        if before and before.layers == shot.layers:
            continue
        left_out = dropped_labels(shot, screen.dropped)
        for fault in layout_faults(shot) + [f"the label {text!r} is dropped" for text in left_out]:
            beats.setdefault(fault, shot.beat)
    for shot in screen.moving:
        for mark in shot.marks:
            if not safe.holds(mark.bounds):
                name = mark.kind or type(mark).__name__
                beats.setdefault(f"{name} leaves the safe margin in mid-motion", shot.beat)
    for shot in screen.moving + stills:
        for fault in marble_faults(shot):
            beats.setdefault(fault, shot.beat)
    faults = [f"beat {beat}: {fault}" for fault, beat in beats.items()]
    # One part without a panel would otherwise bury every other fault.
    unpanelled = [fault for fault in faults if fault.endswith("as its panel")]
    faults = [fault for fault in faults if fault not in unpanelled[3:]]
    return faults + list(_story_faults(screen))


_WHAT_J_IS = r"(the mean|the sum) of (the squared|their squares|the areas)|half the mean"


def _story_faults(screen):
    said = " ".join(screen.captions)
    if not 20 <= screen.cues[-1].end <= 75:
        yield f"it lasts {screen.cues[-1].end:.0f} s, not 20 to 75"
    yield from (
        f"{line!r} is unsightly" for line in screen.text.split("\n") if UNSIGHTLY.search(line)
    )
    if re.search(r"\bJ\b", screen.text) and not re.search(_WHAT_J_IS, said):
        yield "no caption says what J is"
    if re.search(r"\bu\b", screen.text) and not re.search(r"\bu = \(?x", said):
        yield "no caption says what u is"
    if sum(bool(cue.shows) for cue in screen.cues) < 2:
        yield "fewer than two beats describe their picture"


def typed_figures(source):
    """The strings of a module, docstrings aside, that hold a decimal."""
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    values = [
        node.value for node in nodes if isinstance(node, ast.Constant) and node not in docstrings
    ]
    return [text for text in values if isinstance(text, str) and re.search(r"\d\.\d", text)]
