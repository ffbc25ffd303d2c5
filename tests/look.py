"""Audits clips on many datasets and settings, and draws their frames: python tests/look.py --help

Prints only faults, and exits with 1 if there are any.
"""

import argparse
import re
from itertools import product
from pathlib import Path

from PIL import Image

from costbowl.core.errors import CostbowlError, ImpossibleClip
from costbowl.core.lessons.catalogue import catalogue
from costbowl.core.lessons.lesson import load_lesson
from costbowl.scenes.base.storyboard import contact_sheet

from support.audit import clip_faults
from support.family import CASES, FAMILY, REFUSED, SETTINGS, lesson_of
from support.languages import LINES
from support.screen import Screen
from support.teaching import still_spells, stillness, teaching_faults

GROUPS = {"family": list(FAMILY), "cases": list(CASES), "all": [*FAMILY, *CASES]}


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("clips", help="a clip, several with commas between, or all")
    add("data", nargs="*", help=f"data or lesson files, or: {', '.join([*GROUPS, *GROUPS['all']])}")
    add(
        "--set",
        action="append",
        help=f"lines for the lesson file ('rate=0.1'), or: all, {', '.join(SETTINGS)}; "
        f"or a language: {', '.join(LINES)}; may repeat, and de+theta_light is both",
    )
    add("--sheets", type=Path, metavar="FOLDER", help="save a sheet of beat ends for each")
    add("--motion", action="store_true", help="and a sheet of the middles of plays")
    add("--beat", type=int, nargs="+", help="draw only these beats; one is drawn full size")
    add("--captions", action="store_true", help="print each beat's times and caption")
    args = parser.parse_args()
    args.clips = list(catalogue()) if args.clips == "all" else args.clips.split(",")
    args.data = [name for each in args.data or ["builtin"] for name in GROUPS.get(each, [each])]
    args.set = [
        name for each in args.set or ["default"] for name in (SETTINGS if each == "all" else [each])
    ]
    files = [name for name in args.data if name not in GROUPS["all"]]
    unknown = [name for name in args.clips if name not in catalogue()]
    if unknown := unknown + [name for name in files if not Path(name).is_file()]:
        parser.error(f"no such clip, dataset or file: {', '.join(unknown)}")
    if files and args.set != ["default"]:
        parser.error("--set goes with named datasets; give a file its settings in a lesson file")
    if (args.motion or args.beat) and not args.sheets:
        parser.error("--motion and --beat need --sheets")
    return args


def save(shots, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    if len(shots) == 1:
        Image.fromarray(shots[0].pixels()).convert("RGB").save(path, compress_level=1)
    else:
        sheet = contact_sheet(shots, *((2, 960) if len(shots) <= 6 else (3, 640)))
        sheet.save(path, compress_level=1)
    print(f"saved {path}")


def draw(screen, name, args):
    count = len(screen.cues)
    beats = [beat % count for beat in args.beat] if args.beat else range(count)
    stem = re.sub(r"[^\w.]+", "-", name).strip("-")
    save([screen.beat_ends[beat] for beat in beats], args.sheets / f"{stem}.png")
    # The last play of a beat only waits.
    pairs = zip(screen.moving, screen.moving[1:], strict=False)
    moving = [shot for shot, after in pairs if shot.beat == after.beat and shot.beat in beats]
    if args.motion and moving:
        save(moving, args.sheets / f"{stem}-motion.png")


def lines_of(settings):
    named, names = SETTINGS | LINES, settings.split("+")
    return "\n".join(named[name] for name in names) if set(names) <= set(named) else settings


def print_captions(screen):
    spells = list(still_spells(screen))
    for beat, cue in enumerate(screen.cues):
        still = sum(seconds for at, seconds, is_still in spells if at == beat and is_still)
        choices = f" {' | '.join(cue.ask.choices)} ({cue.ask.answer})" if cue.ask else ""
        times = f"{cue.start:5.1f}-{cue.end:5.1f}s, {still:3.1f} still"
        print(f"{beat:2} {times}  [{cue.id.partition('.')[2]}] {cue.caption}{choices}")
    print("At least {:.0%} still, and {:.1f} s on end".format(*stillness(screen)))


def look(clip, data, settings, args):
    """Prints what is wrong with one clip on one lesson, and says whether anything is."""
    name = f"{clip} {Path(data).stem} {settings}".removesuffix(" default")
    try:
        if data in GROUPS["all"]:
            lesson = lesson_of(data, lines_of(settings))
        else:
            lesson = load_lesson(Path(data))
        screen = Screen.of(clip, lesson, data)
    except CostbowlError as error:
        is_fault = not (isinstance(error, ImpossibleClip) and data in REFUSED.get(clip, ()))
        if is_fault or args.sheets:
            print(f"{name}: refused: {error}")
        return is_fault
    except Exception as error:
        if len(args.clips) == len(args.data) == 1:
            raise
        print(f"{name}: CRASH {error!r} (run it alone for the traceback)")
        return True
    if args.captions:
        print_captions(screen)
    for fault in (faults := [*clip_faults(screen), *teaching_faults(screen)]):
        print(f"{name}: {fault}")
    if args.sheets:
        draw(screen, name, args)
    return bool(faults)


if __name__ == "__main__":
    args = arguments()
    faulty = [look(*each, args) for each in product(args.clips, args.data, args.set)]
    print(f"{sum(faulty)} of {len(faulty)} have faults")
    raise SystemExit(any(faulty))
