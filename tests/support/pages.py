"""Opening the pages, and reading them as a student would."""

import time
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from costbowl.publish.manifest import Beat, ClipRecord, file_names
from costbowl.publish.page.pages import pages

from support.screen import numbers

# Between them, these prepare for every playground.
PREPARING = ("OneDot", "BestLine", "StackedColumn", "BowlDescent", "RSquared")


def records(*names):
    """Records of clips that were never rendered, whose only words are digits."""
    same = dict.fromkeys(("title", "sha256", "content", "fingerprint", "description"), "0")
    same |= {"seconds": 1, "quality": "480p15", "captions": "burned", "figures": {}}
    beats = [Beat(start=0, end=1, caption="0")]
    return [
        ClipRecord(name=name, files=dict.fromkeys(file_names(name), "0"), beats=beats, **same)
        for name in names
    ]


def written(folder, lesson, clips=None):
    """The lesson's pages, around the records of some clips. By default it has every playground."""
    for name, content in pages(lesson, clips or records(*PREPARING), []).items():
        (folder / name).write_bytes(content)
    return folder


def visit(tab, folder, page="index.html", stop=""):
    tab.goto((folder / page).as_uri() + (stop and f"#{stop}"))
    return tab


def shown(within, name):
    return numbers(within.locator(f"[name=shown_{name}]").text_content())[0]


def plays_past(within, seconds):
    within.wait_for_function(
        "time => [...document.querySelectorAll('video')].some(each => each.currentTime > time)",
        arg=seconds,
    )


def hurry(clip):
    """Plays the clip at four times its speed, which the menu does not offer."""
    clip.locator("video").evaluate("video => video.defaultPlaybackRate = video.playbackRate = 4")


def play_through(clip):
    """Plays from where the clip is to its end."""
    hurry(clip)
    clip.locator("[name=play]").click()
    expect(clip.locator("video")).to_have_js_property("ended", True, timeout=20_000)


def held(beat):
    """The time of a beat's last frame, at 15 frames a second."""
    return (beat["hold"] + 0.5) / 15


def rests_at(within, seconds, within_seconds=1 / 15):
    """Within a frame, unless told otherwise."""
    within.wait_for_function(
        """([time, near]) => [...document.querySelectorAll('video')].some(each => each.paused
        && !each.seeking && each.readyState > 1 && Math.abs(each.currentTime - time) < near)""",
        arg=[seconds, within_seconds],
    )


def settles_on(expected, look, at):
    """A browser says that it has sought a little before it paints the frame."""
    deadline = time.monotonic() + 10
    while (seen := look(at)) != expected and time.monotonic() < deadline:
        time.sleep(0.1)
    assert seen == expected


def picture_of(locator):
    return Image.open(BytesIO(locator.screenshot())).convert("RGB")


def colour_in_the_middle(video):
    return colour_of(picture_of(video))


def colour_of(picture):
    """At its middle: "red", "green" or "blue"."""
    pixel = picture.getpixel((picture.width // 2, picture.height // 2))
    return ("red", "green", "blue")[pixel.index(max(pixel))] if max(pixel) > 200 else None


def captions_in(player):
    """How many times a caption is to be seen: as the page's text, a track, or in the picture."""
    as_text = player.locator(".caption").evaluate(
        "text => text.checkVisibility({opacityProperty: true})"
    )
    tracks = player.locator("video").evaluate(
        "video => [...video.textTracks].filter(track => track.mode == 'showing').length"
    )
    player.locator(".caption").evaluate("text => { text.style.visibility = 'hidden'; }")
    picture = picture_of(player.locator(".picture")).convert("L")
    player.locator(".caption").evaluate("text => { text.style.visibility = ''; }")
    top, foot = round(picture.width * 9 / 16 * 0.87), picture.height - 4
    burned = top < foot and picture.crop((40, top, picture.width - 40, foot)).getextrema()[1] > 120
    return as_text + tracks + burned
