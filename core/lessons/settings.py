"""The keys of a lesson file."""

import re
import tomllib
from codecs import BOM_UTF16_LE
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from costbowl.core.errors import InputError, did_you_mean, reading_from
from costbowl.core.lessons.theme import Theme, check_colours
from costbowl.core.maths.convention import Convention, CostKind, ErrorSign
from costbowl.core.reading.limits import MOST_DIGITS, MOST_EXPONENT
from costbowl.core.reading.options import NO_CODE, Lines, ReadOptions
from costbowl.core.text.numbers import DIGITS
from costbowl.core.text.symbols import Notation, letters_of

Captions = Literal["burned", "track"]
DecimalMark = Literal[".", ","]
Pin: TypeAlias = "Fraction | tuple[Pin, ...]"
Conditions = tuple[tuple[str, str], ...]

# Two rows of a caption.
_LONGEST_CAPTION, _LONGEST_CHOICE = 130, 44
MOST_CHOICES = 4


def _exact(value: object) -> Fraction:
    if isinstance(value, bool) or not isinstance(value, int | Decimal):
        raise ValueError("write a number here, without quotes")
    number = Decimal(value)
    if not number.is_finite() or abs(number.adjusted()) > MOST_EXPONENT:
        raise ValueError(f"write a finite number with an exponent within ±{MOST_EXPONENT}")
    if len(number.as_tuple().digits) > MOST_DIGITS:
        raise ValueError(f"write at most {MOST_DIGITS} digits")
    return Fraction(number)


def _pin(value: object) -> Pin:
    if isinstance(value, list | tuple):
        return tuple(map(_pin, value))
    if isinstance(value, str) and re.fullmatch(r"-?\d{1,400}/[1-9]\d{0,400}", value):
        return Fraction(value)
    return _exact(value)


def _pins(table: object, prefix: str = "") -> dict[str, Pin]:
    """The values of a table and of the tables in it, by their dotted keys."""
    if not isinstance(table, dict):
        raise ValueError("write each as `costbowl pin` prints it, such as pinned.rate = 0.1")
    pins: dict[str, Pin] = {}
    for key, value in table.items():
        name = f"{prefix}{key}"
        pins |= _pins(value, f"{name}.") if isinstance(value, dict) else {name: _pin(value)}
    return pins


def _positive(value: object) -> Fraction:
    if (number := _exact(value)) <= 0:
        raise ValueError("write a number above 0")
    return number


def _pace(value: object) -> Fraction:
    if not Fraction(1, 2) <= (number := _exact(value)) <= 2:
        raise ValueError("write a number from 0.5, for half the speed, to 2")
    return number


def _digits(value: object) -> int:
    if type(value) is not int or not 2 <= value <= 8:
        raise ValueError("write a whole number from 2 to 8")
    return value


def _fitting(longest: int) -> AfterValidator:
    """Checks that a text has at most so many characters, once its spaces are tidied."""

    def check(text: str) -> str:
        text = " ".join(text.split())
        if len(text) > longest:
            raise ValueError(
                f"it has {len(text)} characters, and its place holds {longest}. Shorten it"
            )
        return text

    return AfterValidator(check)


def _beat_id(key: str) -> str:
    if not re.fullmatch(r"\w+\.\w+", key):
        raise ValueError(
            f'"{key}" is no beat\'s id, such as "BowlDescent.convex". See `costbowl beats`'
        )
    return key


def _column(value: object) -> object:
    return str(value) if type(value) is int else value


def _outcome_value(value: object) -> str:
    if not isinstance(value, str | int | Decimal):
        raise ValueError('write one of the two values of y, as in positive = "pass"')
    return str(value).strip()


def _conditions(value: object) -> object:
    if isinstance(value, dict) and not any(isinstance(v, dict | list) for v in value.values()):
        return tuple((str(column), str(cell)) for column, cell in value.items())
    return value


def _codes(value: object) -> tuple[str, ...]:
    codes = value if isinstance(value, list | tuple) else [value]
    if any(type(code) not in (int, Decimal, str) for code in codes):
        raise ValueError('write the codes as in missing = [-999, "absent"], or missing = "none"')
    texts = [str(code).strip() for code in codes] or [NO_CODE]
    return tuple(NO_CODE if text.lower() == NO_CODE else text for text in texts)


def _lines(value: object) -> str:
    Lines.parse(text := value if isinstance(value, str) else "")
    return text


def _colour(code: str) -> str:
    if not re.fullmatch("#[0-9A-Fa-f]{6}", code):
        raise ValueError('write a colour as # and six hex digits, such as "#800020"')
    return code.upper()


def _language(code: str) -> str:
    """Checks a language code, and writes it as a web page's `lang` does."""
    if code == "en":
        return code
    from babel import Locale, UnknownLocaleError

    try:
        locale = Locale.parse(code.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        raise ValueError('write a code such as "es", "fr", "de", "zh" or "pt-BR"') from None
    if locale.text_direction == "rtl":
        raise ValueError(f"{locale.english_name} runs right to left, which costbowl cannot set")
    return str(locale).replace("_", "-")


Exact = Annotated[Fraction, BeforeValidator(_exact)]
Positive = Annotated[Fraction, BeforeValidator(_positive)]
Name = Annotated[str, BeforeValidator(_column)]
BeatId = Annotated[str, AfterValidator(_beat_id)]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Start(_Table):
    """The slope and intercept at which a descent starts."""

    w: Exact
    b: Exact


class Ask(_Table):
    """A teacher's own question. `answer` is the right choice's number, counted from 1."""

    before: BeatId
    question: Annotated[str, Field(min_length=1), _fitting(_LONGEST_CAPTION)]
    choices: tuple[Annotated[Name, Field(min_length=1), _fitting(_LONGEST_CHOICE)], ...]
    answer: Annotated[int, Field(strict=True)]

    @model_validator(mode="after")
    def _has_its_answer(self) -> "Ask":
        if not 2 <= len(self.choices) <= MOST_CHOICES:
            raise ValueError(f"give 2 to {MOST_CHOICES} choices")
        if not 1 <= self.answer <= len(self.choices):
            raise ValueError(
                f"`answer` is the right choice's number, from 1 to {len(self.choices)}"
            )
        return self


class Settings(_Table):
    """A lesson file. Every key is optional; docs/lesson-file.md describes them."""

    data: str | None = None
    x: Name | None = None
    y: Name | None = None
    x2: Name | None = None
    sheet: Name | None = None
    decimal: DecimalMark | None = None
    encoding: str | None = None
    where: Annotated[Conditions, BeforeValidator(_conditions)] = ()
    missing: Annotated[tuple[str, ...] | None, BeforeValidator(_codes)] = None
    lines: Annotated[str | None, BeforeValidator(_lines)] = None
    positive: Annotated[str | None, BeforeValidator(_outcome_value)] = None
    threshold: Exact | None = None
    title: str = "Fitting a line"
    story: Annotated[str, _fitting(_LONGEST_CAPTION)] = ""
    x_label: str | None = None
    y_label: str | None = None
    x_unit: str | None = None
    y_unit: str | None = None
    x2_label: str | None = None
    x2_unit: str | None = None
    digits: Annotated[int, BeforeValidator(_digits)] = DIGITS
    notation: Notation = "wb"
    cost: CostKind = Convention.cost
    error: ErrorSign = Convention.error
    theme: Theme = "dark"
    captions: Captions = "burned"
    symbols: dict[str, str] = {}
    colours: dict[str, Annotated[str, AfterValidator(_colour)]] = {}
    language: Annotated[str, AfterValidator(_language)] = "en"
    words: str | None = None
    logo: str | None = None
    pace: Annotated[Fraction, BeforeValidator(_pace)] = Fraction(1)
    font: str | None = None
    narration: bool = False
    voice: str = "en_US-ljspeech-medium"
    rescale: bool = True
    start: Start | None = None
    rate: Positive | None = None
    rates: tuple[Positive, Positive, Positive] | None = None
    column_gap: Positive | None = None
    worked_points: Annotated[
        tuple[tuple[Exact, Exact], ...] | None, Field(min_length=1, max_length=3)
    ] = None
    worked_start: Start | None = None
    worked_rate: Positive | None = None
    clips: Annotated[tuple[str, ...] | None, Field(min_length=1)] = None
    pinned: Annotated[dict[str, Any], BeforeValidator(_pins)] = {}
    skip: tuple[BeatId, ...] = ()
    ask: tuple[Ask, ...] = ()
    recordings: str | None = None

    def read_options(self) -> ReadOptions:
        """The keys that the reader takes."""
        lines = Lines.parse(self.lines) if self.lines else Lines()
        return ReadOptions(
            self.x, self.y, self.sheet, self.decimal, dict(self.where), self.encoding,
            self.missing or (), lines, self.positive, x2=self.x2,
        )  # fmt: skip

    @field_validator("symbols")
    @classmethod
    def _distinct(cls, own: dict[str, str], earlier: ValidationInfo) -> dict[str, str]:
        letters_of(earlier.data.get("notation", "wb"), tuple(own.items()))
        return own

    @field_validator("colours")
    @classmethod
    def _legible(cls, own: dict[str, str], earlier: ValidationInfo) -> dict[str, str]:
        check_colours(earlier.data.get("theme", "dark"), tuple(own.items()))
        return own


def read_toml(path: Path) -> dict[str, Any]:
    """Reads a TOML file, with exact decimals. Raises InputError if it cannot."""
    with reading_from(path):
        content = path.read_bytes()
    try:
        # Windows PowerShell's > writes UTF-16.
        encoding = "utf-16" if content.startswith(BOM_UTF16_LE) else "utf-8-sig"
        return tomllib.loads(content.decode(encoding), parse_float=Decimal)
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    except ValueError as error:
        raise InputError(f"{path} is not valid TOML: {error}. Correct that line.") from None


def checked_settings(keys: dict[str, Any], origin: str = "") -> Settings:
    """Validates the keys. Raises InputError for the first fault, prefixed by `origin`."""
    try:
        return Settings.model_validate(keys)
    except ValidationError as error:
        # A misspelt key is also a missing one; the misspelling is the cause.
        first = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        raise InputError(origin + _explain(dict(first))) from None


def _explain(fault: dict[str, Any]) -> str:
    """Words one of pydantic's validation errors as a sentence for the teacher."""
    key = ".".join(part for part in fault["loc"] if isinstance(part, str))
    if fault["type"] == "extra_forbidden":
        known = Settings if len(fault["loc"]) == 1 else Ask if fault["loc"][0] == "ask" else Start
        return f'unknown key "{key}". {did_you_mean(fault["loc"][-1], known.model_fields)}'
    shapes = {
        "start": "start = { w = 0, b = 0 }",
        "worked_start": "worked_start = { w = 0, b = 0 }",
        "where": 'where = { Entity = "France" }',
        "rates": "rates = [0.01, 0.2, 0.55]",
        "worked_points": "worked_points = [[1, 2], [2, 4], [3, 5]]",
        "skip": 'skip = ["BowlDescent.convex"]',
        "ask": '[[ask]], and under it before = "BowlDescent.converged", question = "Will it '
        'stop?", choices = ["Yes", "No"] and answer = 1, each on its own line',
        "clips": 'clips = ["OneDot", "BowlDescent"]',
    }
    if fault["type"] != "value_error" and fault["loc"][0] in shapes:
        return f'"{key}" has the wrong form. Write it like this: {shapes[fault["loc"][0]]}'
    reason = fault["msg"].removeprefix("Value error, ")
    return f'"{key}": {reason[0].lower()}{reason[1:]}' + "." * (reason[-1] not in ".?")
