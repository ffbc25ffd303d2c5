"""`costbowl export quiz`, which needs no site and renders nothing."""

import sys
from pathlib import Path

from costbowl.core.errors import printable
from costbowl.publish.export.destination import check_destination, writing_export
from costbowl.publish.export.quiz import canvas, moodle
from costbowl.publish.export.quiz.bank import Bank, write_json
from costbowl.publish.snapshot import Snapshot

_WRITERS = {".xml": moodle.write, ".zip": canvas.write, ".json": write_json}
_ENDINGS = (*_WRITERS, ".pdf")


def export_quiz(
    output: Path, source: Path | None, snapshot: Snapshot, count: int, only: list[str] | None
) -> None:
    """Writes so many variants, in the format that the output's ending names."""
    check_destination(output, _ENDINGS, source, snapshot)
    for remark in snapshot.remarks():
        print(printable(remark), file=sys.stderr)
    bank = Bank.of(snapshot.lesson, count, only)
    if write := _WRITERS.get(output.suffix.lower()):
        with writing_export(output) as staged:
            write(bank, staged)
        return
    from costbowl.publish.export.quiz import sheets  # Typst is slow to import.

    key = sheets.key_beside(output)
    check_destination(key, _ENDINGS, source, snapshot)
    # Neither file is replaced until both are made, so that the key is that of the sheets.
    with writing_export(key) as staged_key, writing_export(output) as staged:
        sheets.write(bank, staged)
        sheets.write(bank, staged_key, is_key=True)
