"""Everything that must hold of any clip, as a list of what does not."""

import ast
import re
from functools import reduce

from costbowl.core.text.units import singular
from costbowl.scenes.base.stage import SAFE

from support.labels import dropped_labels
from support.languages import in_english_marks
from support.layout import layout_faults, marble_faults
from support.made_up import english_in, prose_of
from support.screen import texts_of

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


_MEAN = r"(mean|average) (of (the )?(squared|their squares|squares|areas)|squared)"
_WHAT_J_IS = {
    "half-mse": r"half (of )?(the|their) (mean|average)",
    "mse": rf"(?<!half the )(?<!half of the ){_MEAN}",
    "sse": r"sum of (the )?(squared|their squares|squares|areas)",
}
_DEFINITION = re.compile(r"(?<![A-Za-z])[uv] = \(?x")
_LONGEST = 100
# A translation runs up to 30% longer, and its captions stay up until they are read.
_LONGEST_TRANSLATED = 130
_WORDS_A_MINUTE = 160


def _story_faults(screen):
    language = screen.dialect.phrasebook.language
    longest = _LONGEST if language == "en" else _LONGEST_TRANSLATED
    if not 20 <= screen.cues[-1].end <= longest and not screen.is_made_up:
        yield f"it lasts {screen.cues[-1].end:.0f} s, not 20 to {longest}"
    for beat, (cue, rows) in enumerate(zip(screen.cues, screen.caption_rows, strict=True)):
        if len(cue.caption.split()) > _WORDS_A_MINUTE * (cue.end - cue.start) / 60 + 1e-6:
            yield f"beat {beat}: its caption runs at over {_WORDS_A_MINUTE} words a minute"
        if rows > 2:
            yield f"beat {beat}: its caption needs {rows} rows"
    yield from (
        f"{line!r} is unsightly"
        for line in screen.text.split("\n")
        if UNSIGHTLY.search(in_english_marks(line, language))
    )
    if sum(bool(cue.shows) for cue in screen.cues) < 2:
        yield "fewer than two beats describe their picture"
    yield from _foreign_symbols(screen)
    yield from _english(screen) if screen.is_made_up else _unexplained(screen)


def _unexplained(screen):
    said, cost = " ".join([*screen.captions, screen.text]), screen.dialect.symbol("J").plain
    # A translation has the same messages as the English, where their sense is checked.
    is_told = screen.dialect.phrasebook.language != "en" or re.search(_WHAT_J_IS[screen.cost], said)
    if re.search(rf"\b{cost}\b", screen.text) and not is_told:
        yield f"no caption or legend says what {cost} is, for the cost {screen.cost!r}"
    for letter in "uv":
        captions = " ".join(screen.captions).replace("(", "")
        if re.search(rf"\b{letter}\b", screen.text) and f"{letter} = x" not in captions:
            yield f"no caption says what {letter} is"
    yield from _units_out_of_sight(screen)


def _units_out_of_sight(screen):
    """Once u is defined, a frame that uses it also has its definition and the file's own line."""
    defined = next((i for i, cue in enumerate(screen.cues) if _DEFINITION.search(cue.caption)), 0)
    for shot in screen.beat_ends:
        text = _without(screen.names, "\n".join(texts_of(shot)))
        has_line = any(mark.kind == "original equation" for mark in shot.words)
        is_in_use = shot.beat > defined and re.search(r"[ᵤᵥ]|\b[uv]\b", text)
        if is_in_use and not (has_line and _DEFINITION.search(text)):
            yield f"beat {shot.beat}: rescaled x is in use, with no UnitsLegend on screen"
            return


def _foreign_symbols(screen):
    """Letters of another notation than the lesson's."""
    foreign = {
        "wb": "θ|β[₀₁]",
        "theta": r"\b[wbm]\b|ŷ|β[₀₁]",
        "beta": r"\b[wbm]\b|θ|β(?![₀₁₂ⱼᵤᵥ)\u0302])",
    }
    replaced = {"cost": r"\bJ\b", "rate": "α"}
    patterns = [foreign[screen.dialect.notation]]
    patterns += [replaced[name] for name, _ in screen.dialect.letters if name in replaced]
    for line in [*screen.text.split("\n"), *(cue.shows for cue in screen.cues)]:
        if found := re.search("|".join(patterns), _without(screen.names, line)):
            yield f"{line!r} has {found[0]}, which is not in the lesson's notation"


def _without(names, text):
    return reduce(lambda rest, name: rest.replace(name, ""), (n for n in names if len(n) > 1), text)


def _english(screen):
    stills = screen.shots + screen.moving
    marks = (mark for shot in stills for mark in shot.words)
    # The first choice's letter is the same in every language, and is not the word "A".
    said = (mark for mark in marks if (mark.kind, mark.layout.text) != ("caption:choice", "A"))
    markups = dict.fromkeys(mark.layout.markup for mark in said)
    texts = [prose_of(markup, screen.dialect) for markup in markups]
    texts += [text for cue in screen.cues for text in (cue.caption, cue.shows)]
    # Symbols such as SSE, and the singular of the teacher's own unit, are in no language.
    symbols = [screen.dialect.symbol(name).plain for name in ("RSS", "TSS", "RSE")]
    theirs = [
        *screen.names,
        *filter(None, map(singular, re.findall(r"\w+", " ".join(screen.names)))),
        *symbols,
    ]
    reported = set()
    for text in texts:
        if words := [word for word in english_in(text, theirs) if word not in reported]:
            reported.update(words)
            yield f"{' '.join(words)[:70]!r} is in no message"


def typed_figures(source):
    """The strings of a module, docstrings aside, that hold a decimal."""
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    values = [
        node.value for node in nodes if isinstance(node, ast.Constant) and node not in docstrings
    ]
    return [text for text in values if isinstance(text, str) and re.search(r"\d\.\d", text)]
