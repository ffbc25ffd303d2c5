"""Times everything in one run, and prints the tables of docs/developers/performance.md."""

import argparse
import compileall
import random
import shutil
import subprocess
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from measure import (
    BENCH,
    BIN,
    Row,
    Stopwatch,
    length_of,
    manim_render,
    movie_in,
    stock_encoding,
    take_turns,
    timed,
)
from page import visit

from costbowl.scenes.engine.video.encoder import x264_options

VERSIONS = {"dca4e30": "Last release, dca4e30", "HEAD": "This version"}
# In seconds, and as the lessons' lengths, so that the two builds end together.
BUILD_TURNS = {"dca4e30": 3, "HEAD": 5}
TWINS = ("BowlDescent", "Landscape", "LearningRates", "OneDot", "SpreadTable")
SURFACES = {"BowlDescent": "bowl_descent.py", "LocalMinima": "local_minima.py"}
# These have the most to work out from many rows.
SEVEN_CLIPS = (
    *("Curves", "Overfitting", "SecondInput"),
    *("AbsoluteError", "LocalMinima", "Logistic", "LogLoss"),
)
EXPORTS = {"film": "mp4", "slides": "pptx", "handout": "pdf", "scorm": "zip"}
# Stock Manim's surfaces take minutes, nearly all of them to draw.
RENDERED_ONCE = TWINS[:2]
# A rival's turn, in renders of the twin.
TURN = 3
X264_OPTIONS = x264_options(1080)
OUR_X264 = (
    f"--encoder-option=preset={X264_OPTIONS['preset']}",
    # Here the quantiser overrides the crf that Manim sets.
    f"--encoder-option=x264-params={X264_OPTIONS['x264-params']}:qp={X264_OPTIONS['qp']}",
)


def twins(folder: Path, asked: Namespace) -> Iterator[Row]:
    yield (
        *("Scene", "Video (s)", "Stock Manim (s)", "Stock with our x264 settings (s)"),
        *("ManimGX (s)", "Twin (s)", "Times stock", "Times stock with our settings"),
        *("Times the best peer", "Size against stock"),
    )
    quality, rate = (("-ql", "--fps=1"), 1) if asked.tiny else (("-qh",), 60)
    for scene in asked.scenes:
        stock = manim_render(BENCH / "stock.py", scene, folder / f"stock-{scene}", *quality)
        tuned = None
        if scene not in RENDERED_ONCE:
            tuned = manim_render(BENCH / "stock.py", scene, folder / scene, *quality, *OUR_X264)
        rivals, takes = [each for each in (stock, tuned) if each], list[float]()
        while True:
            place = folder / f"twin-{scene}-{len(takes)}"
            takes.append(manim_render(BENCH / "twins.py", scene, place, *quality).finish().seconds)
            if take_turns(dict.fromkeys(rivals, TURN * takes[0])):
                break
        ours, theirs = movie_in(place, scene), movie_in(folder / f"stock-{scene}", scene)
        assert abs(length_of(ours) - length_of(theirs)) < 3 / rate
        twin, plain = mean(takes), stock.finish().seconds
        if tuned:
            assert b"rc=cqp" in movie_in(folder / scene, scene).read_bytes(), "Settings not taken"
        alike = tuned.finish().seconds if tuned else plain - stock_encoding(theirs)
        bound, other = "" if tuned else "≥ ", None if asked.tiny else manimgx(scene, folder)
        yield (
            *(scene, length_of(ours), plain, f"{bound}{alike:.1f}", other or "no time"),
            f"{twin:.1f} ({min(takes):.1f} to {max(takes):.1f})",
            *(
                plain / twin,
                f"{bound}{alike / twin:.1f}",
                min(other, plain) / twin if other else "",
            ),
            f"{ours.stat().st_size / theirs.stat().st_size:.2f}",
        )


def manimgx(scene: str, folder: Path) -> float | None:
    """The stock scene in ManimGX, if that is on the PATH. It needs a Python of its own, 3.13."""
    if not shutil.which("manimgx"):
        return None
    ported = folder / "ported.py"
    ported.write_text((BENCH / "stock.py").read_text().replace("from manim ", "from manimgx "))
    try:
        return timed(["manimgx", "render", ported, scene], folder).seconds
    except RuntimeError as failure:
        print(failure, file=sys.stderr)
        return None


def unpacked(commit: str, folder: Path) -> Path:
    """That commit's package, compiled as an installed one is."""
    package, archive = folder / "costbowl", folder / "source.tar"
    folder.mkdir()
    git = ["git", "archive", f"--output={archive}", commit, "core", "publish", "scenes"]
    subprocess.run(git, cwd=BENCH.parent, check=True)
    shutil.unpack_archive(archive, package)
    (package / "__init__.py").touch()
    compileall.compile_dir(package, quiet=1)
    return package


def least_ssim(package: Path, movies: list[Path], folder: Path) -> float:
    def of(some: list[Path]) -> float:
        command = [sys.executable, BENCH / "fidelity.py", package / "scenes", *some]
        return float(timed(command, folder, PYTHONPATH=str(package.parent)).output.split()[-1])

    with ThreadPoolExecutor() as pool:
        return min(pool.map(of, filter(None, (movies[::2], movies[1::2]))))


def build(folder: Path, asked: Namespace) -> Iterator[Row]:
    yield (
        *("Version", "Clips", "Video (s)", "Build (s)", "Seconds a second of video"),
        *("Times as fast", "Mbit/s", "Times the bits", "Least SSIM", "Peak MB"),
    )
    options = ("--only", "OneDot", "--quality", "l") if asked.tiny else ()
    command = [sys.executable, "-c", "from costbowl.publish.cli import main; main()", "build"]
    watches = {}
    for commit in VERSIONS:
        home = unpacked(commit, folder / commit).parent
        watches[commit] = Stopwatch(
            [*command, *options, "--out", "site"], home, PYTHONPATH=str(home)
        )
    while not take_turns({watches[commit]: turn for commit, turn in BUILD_TURNS.items()}):
        pass
    first = None
    for commit, watch in watches.items():
        timing, package, site = (
            watch.finish(),
            folder / commit / "costbowl",
            folder / commit / "site",
        )
        movies = sorted(site.glob("*.mp4"))
        length = sum(map(length_of, movies))
        pace = timing.seconds / length
        bits = sum(movie.stat().st_size for movie in movies) * 8e-6 / length
        first = first or (pace, bits)
        yield (
            *(VERSIONS[commit], len(movies), length, timing.seconds),
            *(f"{pace:.4f}", f"{first[0] / pace:.2f}"),
            *(f"{bits:.2f}", f"{bits / first[1]:.2f}"),
            *(f"{least_ssim(package, movies, folder):.4f}", round(timing.megabytes)),
        )


def surfaces(folder: Path, asked: Namespace) -> Iterator[Row]:
    yield "Clip", "Video (s)", "Render (s)", "Times as fast as it plays", "Peak MB"
    quality = ("-ql", "--fps=1") if asked.tiny else ("-qh", "--fps=30")
    for clip, script in SURFACES.items():
        path = BENCH.parent / "scenes" / script
        timing = manim_render(path, clip, folder / clip, *quality).finish()
        length = length_of(movie_in(folder, clip))
        yield clip, length, timing.seconds, length / timing.seconds, round(timing.megabytes)


def random_lesson(rows: int, folder: Path) -> Path:
    """A lesson file of new random rows, which have a second input."""
    inputs = ((random.uniform(0, 90), random.uniform(0, 9)) for _ in range(rows))
    lines = (f"{x:.3f},{random.gauss(2 * x + 3 * x2, 20):.3f},{x2:.2f}\n" for x, x2 in inputs)
    (folder / f"{rows}.csv").write_text("x,y,x2\n" + "".join(lines))
    lesson = folder / f"{rows}.toml"
    lesson.write_text(f'data = "{rows}.csv"\nx = "x"\ny = "y"\nx2 = "x2"\n')
    return lesson


def change_a_row(lesson: Path) -> None:
    data = lesson.with_suffix(".csv")
    kept, _ = data.read_text().rstrip().rsplit("\n", 1)
    data.write_text(f"{kept}\n45,{random.uniform(150, 200):.3f},4\n")


def features(folder: Path, asked: Namespace) -> Iterator[Row]:
    sizes = asked.rows[:1] if asked.tiny else asked.rows
    yield "Feature", "Through", *(f"{rows:,} rows" for rows in sizes)
    files = [random_lesson(rows, folder) for rows in sizes]
    clips, quality = (["Curves"], "l") if asked.tiny else (list(SEVEN_CLIPS), None)
    size = ["--quality", quality] if quality else []

    def command(feature: str, *words: str, status: int = 0) -> Row:
        """`{}` stands for the name of the lesson, without its ending."""
        lines = ([BIN / "costbowl", *(word.format(file.stem) for word in words)] for file in files)
        return feature, "Command", *(timed(line, folder, status) for line in lines)

    def python(feature: str, code: str) -> Row:
        programs = (f"import costbowl; {code}".replace("{}", file.stem) for file in files)
        return (
            feature,
            "Python",
            *(timed([sys.executable, "-c", each], folder) for each in programs),
        )

    chosen, lesson = ["{}.toml", "--only", ",".join(clips)], "costbowl.Lesson('{}.toml')"
    site = [*chosen, *size, "--out", "site-{}"]
    yield command("`fit`", "fit", "{}.toml")
    yield python("`fit`", f"{lesson}.fit()")
    yield python("`descent`", f"{lesson}.descent()[-1]")
    yield command("`still`", "still", "BowlDescent", "{}.toml", "-o", "{}.png")
    for clip in clips:
        yield command(clip, "build", "{}.toml", "--only", clip, *size, "--out", f"{clip}-{{}}")
    build = f"{lesson}.build('site-{{}}', only={clips}, quality={quality!r})"
    yield python("Seven clips", build)
    yield python("Nothing to do", build)
    yield command("Nothing to do", "build", *site)
    yield python("Their `figures`", f"list(map({lesson}.figures, {clips}))")
    yield command("`beats`", "beats", *chosen)
    yield command("`pin`", "pin", "--out", "site-{}")
    for kind, ending in EXPORTS.items():
        yield command(f"`export {kind}`", "export", kind, *site, "-o", f"{{}}.{ending}")
    variants = 2 if asked.tiny else 500
    quiz = "export", "quiz", "{}.toml", "--variants", str(variants), "-o", "{}.xml"
    yield command("500 quiz variants", *quiz)
    yield python("500 quiz variants", f"{lesson}.quiz({variants})")
    for file in files:
        change_a_row(file)
    yield command("`diff`", "diff", *site, status=1)
    yield command("`diff` with pictures", "diff", *site, "-o", "{}.html", status=1)


def page(folder: Path, asked: Namespace) -> Iterator[Row]:
    yield (
        "Rows",
        "Build (s)",
        "`diff` (s)",
        "First load (kB)",
        "First load (s)",
        "Rolling",
        "Turning",
        "Turning at 2×",
    )
    for rows in asked.rows[:1] if asked.tiny else asked.rows:
        site, only = folder / f"site-{rows}", ["--only", "BowlDescent"] * asked.tiny
        lesson = random_lesson(rows, folder)
        options = lesson, "--quality", "l", *only, "--out", site
        built = timed([BIN / "costbowl", "build", *options], folder)
        change_a_row(lesson)
        compared = timed([BIN / "costbowl", "diff", *options], folder, status=1)
        yield f"{rows:,}", built.seconds, compared.seconds, *visit(site)


def show(rows: Iterable[Row]) -> None:
    for index, row in enumerate(rows):
        cells = (f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)
        if index == 0:
            print("|---" + "|--:" * (len(row) - 1) + "|", flush=True)
    print()


def main() -> None:
    tables = {table.__name__: table for table in (build, surfaces, twins, features, page)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=tables, nargs="+", default=list(tables))
    parser.add_argument("--scenes", choices=TWINS, nargs="+", default=TWINS, help="for twins")
    parser.add_argument("--rows", type=int, nargs="+", default=[7, 1000, 1_000_000])
    parser.add_argument("--tiny", action="store_true", help="only shows that the tables run")
    asked = parser.parse_args()
    for name in asked.only:
        with TemporaryDirectory() as folder:
            show(tables[name](Path(folder), asked))


if __name__ == "__main__":
    main()
