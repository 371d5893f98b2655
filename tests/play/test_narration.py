import pytest

from tests.support.games import MISSES, Rigged, next_move, table_of
from thirteen_tui.engine.questions import asked, question_for
from thirteen_tui.engine.steps import Step
from thirteen_tui.i18n import LANGUAGES, translator
from thirteen_tui.play.dealer import Dealer
from thirteen_tui.play.host import Host
from thirteen_tui.play.narration import instruction, narrate
from thirteen_tui.play.scene import Scene, frames


@pytest.mark.parametrize(
    ("me", "hope"),
    [
        ("Boris", "You win 50 if 7 more cards miss."),
        ("Ann", "A match wins you 60."),
        ("", "The bank pays if 7 more cards miss."),
    ],
)
def test_a_call_says_what_each_player_hopes_for(me, hope):
    table = Rigged().lot().bank(400, MISSES).stake(Boris=50)
    for _ in range(6):
        table.flip()
    before = table.game
    step = Step(before, (table.flip().events[-1],), table.game)
    assert narrate(Scene(before, step), me, translator("en")).line == f"Ann calls “Eight!” {hope}"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_line_of_a_game_fits_a_narrow_window(language):
    _ = translator(language)
    host = Host(table_of([_("Player")], circuits=2, language=language), Dealer("3"))
    lines = set()
    while step := next_move(host):
        for scene, _seconds in frames(step):
            lines |= {narrate(scene, me, _).line for me in (_("Player"), "")}
        for player in asked(host.game):
            lines.add(instruction(question_for(host.game, player), host.game, _))
    assert [line for line in lines if len(line) > 58] == []
