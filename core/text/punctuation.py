"""What stands between two messages, which differs by language too."""

from costbowl.core.text.messages import messages

say = messages(
    "punctuation",
    label="a symbol or a short name",
    text="what it stands for",
    question="the question that the clip answers",
)


def labelled(label: str, text: str) -> str:
    return say("labelled", "{label}: {text}", label=label, text=text)


def title_then_question(title: str, question: str) -> str:
    return say("title_then_question", "{title}. {question}", title=title, question=question)
