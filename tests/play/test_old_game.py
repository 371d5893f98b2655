from thirteen_tui.engine.questions import asked, question_for
from thirteen_tui.i18n import translator
from thirteen_tui.play.old_game import old_game
from thirteen_tui.play.profile import Profile


def test_whoever_has_lost_everything_sits_down_with_a_fresh_purse(database):
    profile = Profile(database)
    series = old_game(profile, "Ann", translator("en"))
    host = series.host
    while host.game.chips("Ann") and not host.game.ended:
        if not host.advance():
            question = question_for(host.game, asked(host.game)[0])
            host.answer(question, question.most)
    series.close()
    again = old_game(profile, "Ann", translator("en"))
    assert (again.number, again.host.game.chips("Ann")) == (2, 1000)
    again.close()
