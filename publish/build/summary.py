"""What a build says as it goes, and when it ends."""

from collections import Counter

from costbowl.core.errors import CostbowlError, printable


class Summary:
    def __init__(self) -> None:
        self._outcomes: Counter[str] = Counter()
        self._failures: dict[str, list[str]] = {}
        self.exit_status = 0

    def note(self, outcome: str, name: str, reason: str) -> None:
        self._outcomes[outcome] += 1
        print(printable(f"{outcome:<10} {name}: {reason}"), flush=True)

    def fail(self, name: str, error: CostbowlError) -> None:
        """Told at the close, once for all the clips that failed alike."""
        self._outcomes["failed"] += 1
        self._failures.setdefault(str(error), []).append(name)
        self.exit_status = max(self.exit_status, error.exit_status)

    def skip(self, names: list[str]) -> None:
        if names:
            self._outcomes["skipped"] += len(names)
            print(f"{'skipped':<10} {', '.join(names)}: up to date", flush=True)

    def close(self, result: str) -> int:
        for reason, names in self._failures.items():
            print(printable(f"{'failed':<10} {', '.join(sorted(names))}: {reason}"))
        counts = ", ".join(f"{count} {outcome}" for outcome, count in self._outcomes.items())
        print(printable(f"{counts}. {result}"), flush=True)
        return self.exit_status
