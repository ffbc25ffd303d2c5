"""Times everything in one run, and prints the tables of docs/performance.md."""

import argparse
import random
import shutil
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import Timing, encoder_alone, least_ssim, length_of, timed

from costbowl.core.lessons.catalogue import catalogue

BENCH, BIN = Path(__file__).parent.absolute(), Path(sys.executable).parent
TARGETS = {"BowlDescent": 25, "LearningRates": 6, "OneDot": 3, "SpreadTable": 2}
SIZES = (7, 1000, 100_000, 1_000_000)

Row = tuple[object, ...]


def render(script: Path, scene: str, folder: Path, **environment: str) -> tuple[Timing, Path]:
    media = folder / script.stem
    options = ("--silent", "-qh", "--disable_caching", "--media_dir", media)
    timing = timed([BIN / "manim", "render", *options, script, scene], folder, **environment)
    return timing, next(media.rglob(f"{scene}.mp4"))


def script_of(clip: str) -> Path:
    return BENCH.parent / "scenes" / f"{catalogue()[clip].module}.py"


def random_data(rows: int, folder: Path) -> Path:
    path, xs = folder / f"{rows}.csv", (random.uniform(0, 90) for _ in range(rows))
    path.write_text("x,y\n" + "".join(f"{x:.3f},{random.gauss(2 * x, 20):.3f}\n" for x in xs))
    return path


def twins(folder: Path) -> Iterator[Row]:
    yield (
        *("Scene", "Video (s)", "Stock Manim (s)", "ManimGX (s)", "Twin (s)", "Encoder alone (s)"),
        *("Times stock", "Target", "Size against stock"),
    )
    ported = folder / "ported.py"
    ported.write_text((BENCH / "stock.py").read_text().replace("from manim ", "from manimgx "))
    for scene, target in TARGETS.items():
        stock, theirs = render(BENCH / "stock.py", scene, folder)
        peer = shutil.which("manimgx") and timed(["manimgx", "render", ported, scene], folder)
        twin, ours = render(BENCH / "twins.py", scene, folder)
        assert abs(length_of(ours) - length_of(theirs)) < 0.05
        yield (
            *(scene, length_of(ours), stock.seconds, peer.seconds if peer else "not installed"),
            *(twin.seconds, encoder_alone(ours), stock.seconds / twin.seconds, target),
            f"{ours.stat().st_size / theirs.stat().st_size:.2f}",
        )


def clips(folder: Path) -> Iterator[Row]:
    yield (
        *("Clip", "Video (s)", "Render (s)", "Encoder alone (s)", "Times encoder", "Peak MB"),
        *("Mbit/s", "Least SSIM", "10,000 rows against 7"),
    )
    many = str(random_data(10_000, folder))
    for name, entry in catalogue().items():
        timing, movie = render(script_of(name), name, folder)
        length, limit = length_of(movie), encoder_alone(movie)
        rate, ssim = movie.stat().st_size * 8e-6 / length, least_ssim(entry, movie)
        crowded, _ = render(script_of(name), name, folder, COSTBOWL_LESSON=many)
        yield (
            *(name, length, timing.seconds, limit, f"{timing.seconds / limit:.2f}"),
            *(round(max(timing.megabytes, crowded.megabytes)), f"{rate:.2f}", f"{ssim:.4f}"),
            f"{crowded.seconds / timing.seconds:.2f}",
        )


def commands(folder: Path) -> Iterator[Row]:
    yield "Rows", "`fit`", "First `build`", "`build`, nothing to do", "`build --storyboard`"
    for rows in SIZES:
        data = random_data(rows, folder)
        build = ["build", data, "--out", folder / f"site-{rows}"]
        runs = (["fit", data], build, build, [*build, "--storyboard"])
        timings = [timed([BIN / "costbowl", *run], folder) for run in runs]
        yield f"{rows:,}", *(f"{each.seconds:.2f} s, {each.megabytes:.0f} MB" for each in timings)


def show(rows: Iterable[Row]) -> None:
    for index, row in enumerate(rows):
        cells = (f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)
        if index == 0:
            print("|---" + "|--:" * (len(row) - 1) + "|")
    print()


def main() -> None:
    tables = {table.__name__: table for table in (twins, clips, commands)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=tables, nargs="+", default=list(tables))
    for name in parser.parse_args().only:
        with TemporaryDirectory() as folder:
            show(tables[name](Path(folder)))


if __name__ == "__main__":
    main()
