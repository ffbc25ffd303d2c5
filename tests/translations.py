"""Lists what our translations lack or have out of date: python tests/translations.py --help

Exits with 1 if there is anything.
"""

import argparse
from pathlib import Path

from costbowl.core.errors import InputError
from costbowl.core.lessons.catalogue import catalogue
from costbowl.core.lessons.language import translation_file
from costbowl.core.lessons.words_file import FORMAT, WordsFile, as_toml, read_words, stamp_of
from costbowl.core.text.extraction import our_messages

from support.languages import OURS, translation_faults

HEADER = f"""\
# Model-translated from the English. `make translations` lists what is missing or out of date.
format = {FORMAT}
"""
TODO_HEADER = f"""\
# Translate each text, then run `make translations ARGS="LANGUAGE --merge FILE"`. Keep every
# {{value}}, @symbol and [[colour|…]]. The comments and [made_from] may be left out.
format = {FORMAT}
"""


def todo(words, known):
    """A words file of the English of each message that these words lack or have out of date."""
    keys = [*words.missing(known), *words.stale(known)]
    notes = {key: [f"{{{name}}}: {it}" for name, it in known[key].values.items()] for key in keys}
    for key in words.stale(known):
        notes[key].append(f"For the older English: {words.texts[key]['other']}")
    texts = {key: known[key].english for key in keys}
    stamps = {key: stamp_of(known[key]) for key in keys}
    return as_toml(TODO_HEADER, WordsFile(texts, stamps), known, catalogue(), notes)


def merged(words, revised, known):
    """The text of a translation with the revised messages in it, and no retired ones.

    A revised text is stamped with the English that its file records, or else with today's.
    """
    texts = {key: forms for key, forms in (words.texts | revised.texts).items() if key in known}
    kept = {key: stamp for key, stamp in words.stamps.items() if key not in revised.texts}
    stamps = {key: stamp_of(known[key]) for key in texts} | kept
    stamps |= {key: stamp for key, stamp in revised.stamps.items() if key in revised.texts}
    return as_toml(HEADER, WordsFile(texts, stamps), known, catalogue(), {})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", default=OURS)
    action = parser.add_mutually_exclusive_group()
    action.add_argument(
        "--todo",
        nargs="?",
        const="-",
        metavar="FILE",
        help="print the missing and out-of-date messages as TOML, or write them to a new file",
    )
    action.add_argument("--merge", type=Path, metavar="FILE", help="take in such a file")
    args, known = parser.parse_args(), our_messages()
    if (args.todo or args.merge) and len(args.languages) != 1:
        parser.error("name one language first")
    path = translation_file(args.languages[0])
    if args.todo == "-":
        print(todo(WordsFile.read(path), known))
    elif args.todo:
        with Path(args.todo).open("x", encoding="utf-8") as file:
            file.write(todo(WordsFile.read(path), known))
    else:
        if args.merge:
            # Raises for a mistake, before anything is written.
            read_words(args.merge, known)
            text = merged(WordsFile.read(path), WordsFile.read(args.merge), known)
            path.write_text(text, encoding="utf-8")
        faults = [f"{it}: {fault}" for it in args.languages for fault in translation_faults(it)]
        print("\n".join([*faults, f"{len(faults)} faults"]))
        raise SystemExit(bool(faults))


if __name__ == "__main__":
    try:
        main()
    except (InputError, FileExistsError) as error:
        raise SystemExit(str(error)) from None
