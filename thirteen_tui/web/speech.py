"""What a screen reader hears: the plain front's sentences, sent to the page's live region."""

from collections.abc import Callable

from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.questions import Question
from thirteen_tui.engine.steps import Step
from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator
from thirteen_tui.plain.commentary import Commentary

_QUESTIONS = {
    Phase.STAKES: N_("Your stake, from {least} to {most}?"),
    Phase.CAPITAL: N_("Your bank's capital, from {least} to {most}?"),
    Phase.CUT: N_("Your cut, from {least} to {most} cards?"),
}


class Speech:
    """Puts a game into sentences, and sends them to a page for its screen reader."""

    def __init__(self, tell: Callable[[str, str], None], translator: Translator) -> None:
        self._tell, self.translator = tell, translator

    def step(self, step: Step, me: str) -> None:
        self.say(" ".join(Commentary(me, self.translator, remarks=False).tell(step)))

    def question(self, question: Question, game: Game) -> None:
        if text := _QUESTIONS.get(question.phase):
            self.say(self.translator(text, least=question.least, most=question.most))

    def say(self, text: str) -> None:
        if text:
            self._tell("say", text)
