"""index.html: one file with no outside request, which works from file:// wherever it is moved."""

from base64 import b64encode
from fractions import Fraction
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from costbowl.core.framing.playgrounds import SliderSetup, playgrounds
from costbowl.core.framing.scale import Scale
from costbowl.core.framing.view import view_of
from costbowl.core.lessons.catalogue import sections_of
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.lessons.theme import colours
from costbowl.core.maths.units import Units
from costbowl.core.questions.question import questions_for
from costbowl.core.text.markup import Dialect, TokenKind
from costbowl.core.text.numbers import written
from costbowl.publish.manifest import ClipRecord
from costbowl.publish.subtitles import minutes, webvtt

_MOST_ROWS_LISTED = 200
_PLAYGROUND_PART = 2


@cache
def _templates() -> Environment:
    return Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def course_page(lesson: Lesson, clips: list[ClipRecord]) -> bytes:
    view, data = view_of(lesson, units=Units()), lesson.data
    best = view.cost.best_line
    records, plain = {clip.name: clip for clip in clips}, lesson.style.dialect().plain
    sections = sections_of(records)
    page = (
        _templates()
        .get_template("index.html")
        .render(
            lesson=lesson,
            colours=colours(lesson.style.theme, lesson.style.colours),
            parts=[
                (each.number, plain(each.title), [records[name] for name in each.names])
                for each in sections
            ],
            questions=lambda clips: questions_for(lesson, (clip.name for clip in clips)),
            playgrounds=playgrounds(lesson),
            playground_part=next(
                (each.number for each in sections if each.part == _PLAYGROUND_PART), None
            ),
            count=len(data),
            rows=[data[row] for row in range(min(len(data), _MOST_ROWS_LISTED))],
            best=view.digits.equation(best) if best else None,
            least=view.digits.cost.eq(view.cost.least),
            html=lambda markup, rescaled=False: _html(
                markup, lesson.style.dialect("u" if rescaled else "x")
            ),
            address=_address,
            track=_track,
            values=_values,
            minutes=minutes,
            written=written,
        )
    )
    return page.encode() + b"\n"


def _html(markup: str, dialect: Dialect) -> Markup:
    pieces = []
    for kind, value in dialect.tokens(markup):
        if kind is TokenKind.SYMBOL:
            symbol = dialect.symbol(value)
            text = escape(symbol.plain).replace("hθ", Markup("h<sub>θ</sub>"))
            pieces.append(Markup('<var class="{}">{}</var>').format(symbol.role or "", text))
        elif kind in (TokenKind.TEXT, TokenKind.LITERAL):
            pieces.append(escape(value))
    return Markup().join(pieces)


def _address(clip: ClipRecord, ending: str) -> str:
    """The hash makes a changed file a new address, which no cache can hide."""
    name = f"{clip.name}.{ending}"
    return f"{name}?v={clip.files[name][:12]}"


def _track(clip: ClipRecord) -> str:
    """Browsers refuse a track that is a file:// address, so the page carries its own."""
    return "data:text/vtt;charset=utf-8;base64," + b64encode(webvtt(clip.beats).encode()).decode()


def _values(setting: SliderSetup) -> dict[str, object]:
    """What the script needs. J is given about its bottom, where floats lose no digits."""
    view, cost = setting.view, setting.view.cost

    def scale(of: Scale) -> dict[str, object]:
        return {"low": float(of.low), "high": float(of.high), "step": float(of.step)}

    def axis(of: Scale) -> dict[str, object]:
        stride = 1 + max(map(len, of.labels)) * len(of.ticks) // 40
        ticks = [[of.share(tick), label] for tick, label in zip(of.ticks, of.labels, strict=True)]
        return {**scale(of), "ticks": ticks[::stride]}

    def floats(*values: Fraction) -> list[float]:
        return list(map(float, values))

    return {
        "points": [floats(*point) for point in view.points],
        "x": axis(view.x_scale),
        "y": axis(view.y_scale),
        "w": scale(setting.w),
        "b": setting.b and scale(setting.b),
        "start": floats(setting.start.w, setting.start.b),
        "bottom": floats(cost.bottom.w, cost.bottom.b),
        "middle": floats(cost.mean_x, cost.mean_y),
        "variance": float(cost.spread / cost.count),
        "scale": cost.count / cost.divisor,
        "least": float(cost.least),
        "formats": {name: vars(getattr(view.digits, name)) for name in ("w", "b", "cost")},
    }
