from costbowl.core.facts.recap import RecapFacts
from costbowl.core.text.messages import messages
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import GUTTER, STAGE, Size, full_height
from costbowl.scenes.drawings.recap.cards import link
from costbowl.scenes.drawings.recap.points import Points
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.opening import Opening
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.text.paragraph import BOTTOM, Paragraph
from costbowl.scenes.parts.text.readout import line_readouts
from costbowl.scenes.parts.text.real_line import below_real_line
from costbowl.scenes.parts.text.rule import BoxedRule

say = messages("Recap")

_PLOT, _LINKS, _BOWL = STAGE.columns((7, 5.4, 9), GUTTER / 2)
_BESIDE = STAGE._replace(left=_LINKS.left + GUTTER / 2)
_LABEL, _COSTS, _RULE, _BACK, _READOUTS = _LINKS.rows((2.5, 1.5, 7, 1, 4))


class Recap(Clip[RecapFacts]):
    """The data, the bowl and the rule between them; then the points to remember."""

    def construct(self) -> None:
        facts, view = self.facts, self.facts.view
        self.guess = Guess(facts.start)
        self.plot = DataPlot(view, _PLOT)
        panel = below_real_line(full_height(_BOWL), view)
        self.bowl = Bowl(view.cost, facts.window, panel, turn=0.5, start=facts.start)
        self.opening = Opening(self, self.plot, self.guess, _BESIDE)
        self.opening.play()
        self.play(self.opening.recall.clear())
        picture = self.draw_the_picture()
        self.play(vanish(*picture))
        self.guess.place(facts.goal)
        points = Points(self, self.plot, self.guess, _BESIDE)
        points.remember_the_fit()
        points.remember_the_methods()
        points.remember_the_meaning()
        self.close_on(picture)

    def draw_the_picture(self) -> list[Figure]:
        facts, bowl, guess, view = self.facts, self.bowl, self.guess, self.facts.view
        gives = say("gives", "[[gap|errors]] give the cost @J")
        costs = link(_COSTS, "cost"), Paragraph(gives, _LABEL, anchor=BOTTOM)
        marble, lines = bowl.marble(guess), [facts.start, facts.goal]
        readouts = line_readouts(guess, view.cost, view.digits, _READOUTS, lines, stacked=True)
        with self.beat(
            say("surface", "The costs of all lines form a surface. Our line is a marble on it."),
            say("surface_shown", "An arrow leads from the plot to the surface of the cost."),
        ):
            self.play(*(each.reveal() for each in costs), appear(bowl.floor, bowl.post, *readouts))
            self.play(bowl.surface.reveal(1.5), bowl.rings.reveal(1.5))
            self.play(marble.reveal(), bowl.star.reveal())
        back = [
            link(_BACK, "rate", backward=True),
            *(BoxedRule(_RULE, view.digits, Size.TEXT).figures if facts.run else ()),
        ]
        with self.beat(
            say("descent", "Gradient descent steps downhill, and the line closes in on the dots.")
            if facts.run
            else say("lower", "The lower the marble, the closer the line is to the dots."),
            say("descent_shown", "Another arrow leads back to the plot. The marble rolls down."),
        ):
            shot = bowl.close(facts.run) if facts.run else bowl.close(*lines)
            self.play(*(each.reveal() for each in back), bowl.move_to(shot, 1.5))
            self.roll_down(4.5)
        return [*bowl.scenery, bowl.star, marble, *costs, *back, *readouts]

    def roll_down(self, seconds: float) -> None:
        if run := self.facts.run:
            self.guess.start(run)
            self.play(self.guess.roll_along(self.bowl.pace(run, 0), seconds))
        else:
            self.play(self.guess.move_to(self.facts.goal, seconds))

    def close_on(self, picture: list[Figure]) -> None:
        facts, equation = self.facts, self.facts.view.original_equation(self.facts.goal)
        with self.beat(
            say("found", "That is linear regression: {equation}.", equation=equation)
            if facts.view.cost.best_line
            else say(
                "found_tied",
                "Linear regression finds many tied lines here, such as {equation}.",
                equation=equation,
            ),
            say("found_shown", "The whole picture returns, and the marble rolls down once more."),
        ):
            self.play(appear(*picture), self.guess.move_to(facts.start, 0.6))
            self.roll_down(2.5)
