"""Joins two messages with the punctuation of the lesson's language."""

from costbowl.core.text.messages import messages

say = messages(
    "punctuation",
    label="a symbol or a short name",
    text="what it stands for",
    question="the question that the clip answers",
)


def labelled(label: str, text: str) -> str:
    """Markup such as 'x: Year'."""
    return say("labelled", "{label}: {text}", label=label, text=text)


def title_then_question(title: str, question: str) -> str:
    """Markup of a clip's title and its question, as two sentences."""
    return say("title_then_question", "{title}. {question}", title=title, question=question)
