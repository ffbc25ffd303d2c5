"""What a build prints as it goes, and when it ends."""

from collections import Counter
from pathlib import Path
from textwrap import indent

from costbowl.core.errors import CostbowlError, printable


class Summary:
    """Prints each clip's outcome, and keeps the counts and the failures for the last line."""

    def __init__(self) -> None:
        self._outcomes: Counter[str] = Counter()
        self._failures: dict[str, CostbowlError] = {}
        self.impossible: dict[str, str] = {}
        # The header of each column used, by its role.
        self.headers: dict[str, str] = {}
        # Lines on how the clips that were replaced have changed.
        self.changes: list[str] = []
        # The hash of each file that an own clip read, for --watch.
        self.input_files: dict[Path, str | None] = {}

    @property
    def exit_status(self) -> int:
        """The worst failure's exit status, or 0."""
        return max((error.exit_status for error in self._failures.values()), default=0)

    def note(self, outcome: str, name: str, reason: str) -> None:
        """Prints and counts one outcome, such as "rendered", with its reason."""
        self._outcomes[outcome] += 1
        _print(f"{outcome:<10} {name}: {reason}")

    def leave_out(self, reasons: dict[str, str]) -> None:
        """Reports the clips that the data cannot have."""
        self.impossible |= reasons
        for name, reason in reasons.items():
            self.note("impossible", name, reason)

    def fail(self, name: str, error: CostbowlError) -> None:
        """Records a failure. `close` prints it, once for all the clips that failed alike."""
        self._outcomes["failed"] += 1
        self._failures[name] = error

    def skip(self, names: list[str]) -> None:
        """Reports the clips that were up to date."""
        if names:
            self._outcomes["skipped"] += len(names)
            _print(f"{'skipped':<10} {', '.join(names)}: up to date")

    def close(self, result: str) -> None:
        """Prints the failures, the columns used, and last the counts with this result."""
        for failure in self._grouped_failures():
            _print(f"{'failed':<10} {failure}")
        names = (
            f'{role} is "{name}"' if name not in ("", role) else f"{role} has no other name"
            for role, name in self.headers.items()
        )
        _print(f"{'columns':<10} {', '.join(names)}. The site and its clips show their values.")
        if self.changes:
            _print("changed" + indent("\n".join(self.changes), " " * 11)[len("changed") :])
        counts = ", ".join(f"{count} {outcome}" for outcome, count in self._outcomes.items())
        _print(f"{counts}. {result}")

    def raise_failures(self) -> None:
        """Raises one error with the messages of all the failures, if there are any."""
        if self._failures:
            worst = max(self._failures.values(), key=lambda error: error.exit_status)
            raise type(worst)("\n".join(self._grouped_failures()))

    def _grouped_failures(self) -> list[str]:
        """A line for each distinct error, with the clips that had it."""
        alike: dict[str, list[str]] = {}
        for name, error in self._failures.items():
            alike.setdefault(str(error), []).append(name)
        return [f"{', '.join(sorted(names))}: {reason}" for reason, names in alike.items()]


def _print(text: str) -> None:
    print(printable(text), flush=True)
