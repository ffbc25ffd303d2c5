"""Labels that a figure measures while it draws, and then leaves out."""

import re
from contextlib import contextmanager
from unittest.mock import patch

from costbowl.scenes.engine.figure import Figure
from costbowl.scenes.engine.lettering import typeset
from costbowl.scenes.engine.marks import Words
from costbowl.scenes.engine.pen import Pen

# A number, or a height on the cost surface: "J = 2".
_TICK = re.compile(r"(\w{1,4} [=≈] )?[\W\d⁰¹²³⁴⁵⁶⁷⁸⁹]*")


class _Watch:
    def __init__(self):
        self.measured, self.written = [], []
        self.has_ticks = False

    def left_out(self):
        """Ticks may be thinned, and a text may be measured in pieces, or whole and then broken."""
        written = "".join("".join(self.written).split())
        return [
            text
            for text in dict.fromkeys(self.measured)
            if "".join(text.split()) not in written
            and not (self.has_ticks and _TICK.fullmatch(text))
        ]


@contextmanager
def watching_labels():
    """Gives a dictionary to which each drawing adds: id of its marks -> (marks, texts left out)."""
    dropped, watches = {}, []
    layer, words, prepare = Figure.layer, Pen.words, typeset.Typesetter.__init__

    def watched_layer(figure, *args, **options):
        watches.append(watch := _Watch())
        try:
            made = layer(figure, *args, **options)
        finally:
            watches.pop()
        # From the marks, since a figure may keep some from its last drawing.
        drawn = [mark for mark in made.marks if isinstance(mark, Words)] if made else []
        watch.written += [mark.layout.text for mark in drawn]
        watch.has_ticks = any(mark.kind.startswith("tick") for mark in drawn)
        if made and watch.measured and (texts := watch.left_out()):
            dropped[id(made.marks)] = made.marks, texts
        return made

    def watched_words(pen, layout, *args, **options):
        box = words(pen, layout, *args, **options)
        if watches:
            watches[-1].written.append(layout.text)
        return box

    def watched_prepare(typesetter, *args, **options):
        prepare(typesetter, *args, **options)
        set_line = typesetter.set

        def watched_set(*args, **options):
            layout = set_line(*args, **options)
            if watches:
                watches[-1].measured.append(layout.text)
            return layout

        typesetter.set = watched_set

    with (
        patch.object(Figure, "layer", watched_layer),
        patch.object(Pen, "words", watched_words),
        patch.object(typeset.Typesetter, "__init__", watched_prepare),
    ):
        yield dropped


def dropped_labels(shot, dropped):
    return [text for layer in shot.layers for text in dropped.get(id(layer.marks), ((), ()))[1]]
