"""Lists what our translations lack or have out of date: python tests/translations.py --help

Exits with 1 if there is anything.
"""

import argparse
from dataclasses import replace

from costbowl.core.lessons.catalogue import catalogue
from costbowl.core.lessons.language import translation_file
from costbowl.core.lessons.words_file import FORMAT, WordsFile, as_toml, stamp_of
from costbowl.core.text.extraction import our_messages

from support.languages import OURS, translation_faults

HEADER = f"""\
# Model-translated from the English. `make translations` lists what is missing or out of date.
format = {FORMAT}
"""


def stamp(language, revised):
    """Tidies the file. A stale message keeps its old stamp, unless it is among the `revised`."""
    path, known = translation_file(language), our_messages()
    words = WordsFile.read(path)
    texts = {key: forms for key, forms in words.texts.items() if key in known}
    stamps = {key: stamp_of(known[key]) for key in texts}
    stamps |= {key: old for key, old in words.stamps.items() if key in texts and key not in revised}
    words = replace(words, texts=texts, stamps=stamps)
    path.write_text(as_toml(HEADER, words, known, catalogue(), {}), encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", default=OURS)
    parser.add_argument(
        "--stamp",
        nargs="*",
        metavar="ID",
        help="record today's English for each new message, and for these, which you have revised",
    )
    args, faults = parser.parse_args(), []
    for language in args.languages:
        if args.stamp is not None:
            stamp(language, args.stamp)
        faults += [f"{language}: {fault}" for fault in translation_faults(language)]
    print("\n".join([*faults, f"{len(faults)} faults"]))
    raise SystemExit(bool(faults))
