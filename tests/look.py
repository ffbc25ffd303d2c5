"""Draws a clip's frames on one sheet, with any layout faults: python tests/look.py --help"""

import argparse
from pathlib import Path

from PIL import Image

from costbowl.core.lessons.catalogue import catalogue
from costbowl.core.lessons.lesson import load_lesson
from costbowl.scenes.base.rehearsal import rehearse, scene_class
from costbowl.scenes.base.storyboard import contact_sheet

from support.family import FAMILY, lesson_of
from support.layout import layout_faults

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("clip", choices=catalogue())
parser.add_argument("data", help=f"a data or lesson file, or one of: {', '.join(FAMILY)}")
parser.add_argument("png", type=Path)
parser.add_argument("--set", default="", help="lines for the lesson file: 'theme=\"light\"'")
parser.add_argument("--motion", action="store_true", help="the middle of each play, not beat ends")
parser.add_argument("--beat", type=int, nargs="+", help="only these beats; one is drawn full size")
args = parser.parse_args()

entry = catalogue()[args.clip]
lesson = lesson_of(args.data, args.set) if args.data in FAMILY else load_lesson(Path(args.data))
glances = (0.5,) if args.motion else ()
played = rehearse(scene_class(entry), entry.facts(lesson), lesson.style, glances)
for beat, (cue, shot) in enumerate(zip(played.cues, played.beat_ends, strict=True)):
    print(f"{beat:2} {cue.start:5.1f}-{cue.end:5.1f}s  {cue.caption}")
    for fault in layout_faults(shot):
        print(f"     FAULT: {fault}")
shots = played.beat_ends[1:]
if args.motion:
    pairs = zip(played.shots, played.shots[1:], strict=False)
    shots = [shot for shot, after in pairs if not shot.ends_beat and not after.ends_beat]
if args.beat:
    beats = [beat % len(played.cues) for beat in args.beat]
    shots = [shot for shot in (shots if args.motion else played.beat_ends) if shot.beat in beats]
if len(shots) == 1:
    Image.fromarray(shots[0].pixels()).convert("RGB").save(args.png)
else:
    contact_sheet(shots, *((2, 960) if len(shots) <= 6 else (3, 640))).save(args.png)
