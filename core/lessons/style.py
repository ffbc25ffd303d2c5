"""The settings that every clip honours, whatever its facts."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from costbowl.core.errors import InputError, did_you_mean
from costbowl.core.files import real_path
from costbowl.core.lessons.asset import Asset
from costbowl.core.lessons.edits import Edits, edits_of
from costbowl.core.lessons.language import phrasebook_of
from costbowl.core.lessons.settings import Captions, Settings
from costbowl.core.lessons.theme import OwnColours, Theme
from costbowl.core.text.markup import Dialect, literal
from costbowl.core.text.messages import Phrasebook
from costbowl.core.text.symbols import Letters, Notation

if TYPE_CHECKING:
    from PIL.Image import Image

_FONT_FILES = (".ttf", ".otf", ".ttc", ".otc")


class LogoAsset(Asset):
    """The logo's file, and its pixels once something has needed them."""

    @cached_property
    def pixels(self) -> "Image":
        """The logo, rasterised. An SVG's filters can be slow, so workers get it ready made."""
        from costbowl.core.lessons.logo import read_logo  # Slow to import, and seldom needed.

        assert self.path
        return read_logo(self.path)


@dataclass(frozen=True)
class Style:
    """How every clip looks and sounds: notation, colours, language, voice and pace."""

    notation: Notation = "wb"
    theme: Theme = "dark"
    captions: Captions = "burned"
    font: Asset | None = None
    voice: Asset | None = None
    letters: Letters = ()
    colours: OwnColours = ()
    phrasebook: Phrasebook = field(default_factory=Phrasebook)
    logo: LogoAsset | None = None
    pace: float = 1.0
    # Markup of the teacher's opening sentence, or empty.
    story: str = ""
    edits: Edits = field(default_factory=Edits)
    # The lesson's folder, from which a teacher's own clips run.
    folder: Path = field(default_factory=Path.cwd, compare=False, repr=False)

    def dialect(self, input: str = "x") -> Dialect:
        """The interpreter of markup for this style. `input` is the letter that @x shows."""
        return Dialect(self.notation, input, self.letters, self.phrasebook)

    @property
    def has_sound(self) -> bool:
        """Whether any beat may be spoken."""
        return bool(self.voice or self.edits.recordings)

    def silent(self) -> "Style":
        """The same style with no voice and no recordings, as a rehearsal needs."""
        return replace(self, voice=None, edits=replace(self.edits, recordings=()))

    def of_clip(self, clip: str) -> "Style":
        """The same style, with only the edits that concern one clip."""
        return replace(self, edits=self.edits.of_clip(clip))


def style_of(settings: Settings, folder: Path) -> Style:
    """The style that the settings ask for. Their paths are relative to the folder."""
    return Style(
        settings.notation,
        settings.theme,
        settings.captions,
        font=_find_font(settings.font, folder) if settings.font else None,
        voice=_voice(settings.voice, folder) if settings.narration else None,
        letters=tuple(sorted(settings.symbols.items())),
        colours=tuple(sorted(settings.colours.items())),
        phrasebook=phrasebook_of(settings, folder),
        logo=_logo(folder / Path(settings.logo).expanduser()) if settings.logo else None,
        pace=float(settings.pace),
        edits=edits_of(settings, folder),
        folder=real_path(folder),
        story=literal(settings.story) if settings.story else "",
    )


def _logo(path: Path) -> LogoAsset:
    return LogoAsset.from_file("logo", path)


def _voice(name: str, folder: Path) -> Asset:
    if name.endswith(".onnx"):
        model = Asset.from_file("local", folder / Path(name).expanduser())
        config = Asset.from_file("local", Path(f"{model.path}.json"))
        return Asset(model.name, model.digest + config.digest, model.path)
    # A named voice is pinned by revision or digest, so its name stands for its content.
    return Asset(name, "")


def _find_font(name: str, folder: Path) -> Asset:
    """Finds the font that `name` gives, as a file's path or as an installed family."""
    import typst  # Loaded only for the few lessons that name a font.

    if name.lower().endswith(_FONT_FILES):
        path = (folder / Path(name).expanduser()).absolute()
        file = Asset.from_file(name, path)
        # Typst loads fonts by the folder.
        nearby = typst.Fonts(False, False, [path.parent]).fonts()
        faces = [face for face in nearby if face.path and path.samefile(face.path)]
        if not faces:
            raise InputError(f'The `font` "{name}" is not a font file. Name a .ttf or .otf file.')
        return Asset(faces[0].family, file.digest, file.path)
    installed = typst.Fonts(include_embedded_fonts=False).fonts()
    faces = [face for face in installed if face.family.casefold() == name.casefold()]
    if not faces:
        families = sorted({face.family for face in installed})
        hint = did_you_mean(name, families) if families else "Give the path of a font file."
        raise InputError(f'The `font` "{name}" is not installed. {hint}')
    regular = min(
        faces,
        key=lambda face: (
            face.style != "normal",
            abs(face.weight - 400),
            abs(face.stretch - 1),
            str(face.path),
        ),
    )
    return Asset.from_file(regular.family, Path(str(regular.path)))
