"""The words of the pages around the clips. The scripts have none of their own."""

from costbowl.core.framing.view import DataView
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.text.markup import literal
from costbowl.core.text.messages import messages

say = messages(
    "page",
    number="the place of a clip or a part in the lesson",
    total="how many there are in all",
    choice="the choice that the student picked",
)

WORDS = {
    "skip": say("skip", "Skip to the lesson"),
    "contents": say("contents", "Contents"),
    "steps": say("steps", "Back and next"),
    "back": say("back", "Back"),
    "next": say("next", "Next"),
    "watched": say("watched", "watched"),
    "try_it": say("try_it", "Try it yourself"),
    "review": say("review", "Check yourself"),
    "data": say("data", "The data"),
    "more": say("more", "More"),
    "play": say("play", "Play"),
    "pause": say("pause", "Pause"),
    "position": say("position", "Position"),
    "speed": say("speed", "Speed"),
    "mute": say("mute", "Mute"),
    "captions": say("captions", "Captions"),
    "full_screen": say("full_screen", "Full screen"),
    "present": say("present", "Present"),
    "present_keys": say("present_keys", "Click or → to go on, ← to go back, C for captions"),
    "leave": say("leave", "Stop presenting"),
    "trouble": say("trouble", "The video is not loading. The connection or the file may be lost."),
    "retry": say("retry", "Try again"),
    "transcript": say("transcript", "Transcript"),
    "rest": say("rest", "Show the rest, which gives the answer away"),
    "pass": say("pass", "Just show me"),
    "needs_scripts": say("needs_scripts", "This needs JavaScript, which is switched off."),
    "teachers": say("teachers", "For teachers: embed"),
    "embed_how": say(
        "embed_how",
        "Upload the whole folder, and paste a snippet into your own page. Paste it once: after "
        "a rebuild, upload the folder again and it shows the new version.",
    ),
    "address": say("address", "Address of the folder"),
    "address_hint": say("address_hint", "Leave it empty if the files are beside your page."),
    "what": say("what", "What to embed"),
    "whole_lesson": say("whole_lesson", "The whole lesson"),
    "frame": say("frame", "Frame, for HTML, Markdown or an LMS"),
    "copy_frame": say("copy_frame", "Copy the frame"),
    "link": say("link", "Link, for a site that allows no frames"),
    "copy_link": say("copy_link", "Copy the link"),
    "copied": say("copied", "Copied"),
    "selected": say("selected", "Press Ctrl+C"),
}


def about_the_data(lesson: Lesson) -> str:
    """The sentence under the lesson's title, which gives none of the clips' answers away."""
    return say(
        "about",
        "Predicting {y_name} from {x_name}, with {count} row of data.",
        "Predicting {y_name} from {x_name}, with {count} rows of data.",
        count=len(lesson.data),
        x_name=lesson.names.x.name,
        y_name=lesson.names.y.name,
    )


def your_guess(choice: str) -> str:
    """The reminder of what the student picked, shown while the clip answers."""
    return say("your_guess", "Your guess: {choice}", choice=literal(choice))


def lead(view: DataView) -> str:
    """The sentence that gives the best line and its cost."""
    cost = view.digits.cost.eq(view.cost.least)
    if best := view.cost.best_line:
        equation = view.digits.equation(best)
        return say(
            "lead",
            "The best line for {count} dot is {equation}, at a cost of @J {cost}.",
            "The best line for {count} dots is {equation}, at a cost of @J {cost}.",
            count=view.stats.count,
            equation=f"[[maths|{equation}]]",
            cost=cost,
        )
    return say(
        "lead_tie",
        "Every input in this data is the same, so no single line is best: many tie, at a cost "
        "of @J {cost}.",
        cost=cost,
    )


def part_number(number: int) -> str:
    """A part's label, such as "Part 2"."""
    return say("part", "Part {number}", number=number)


def clip_number(number: int, total: int) -> str:
    """A clip's place in the lesson, such as "Clip 3 of 25"."""
    return say("clip", "Clip {number} of {total}", number=number, total=total)


def first_rows(count: int, total: int) -> str:
    """The note that the table lists only a sample of the rows."""
    return say(
        "first_rows",
        "A sample of {count} of the {total} rows. Every figure uses them all.",
        count=count,
        total=total,
    )
