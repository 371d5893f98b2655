"""Someone's history in words, with one line for a single game or a whole series.

Both fronts show these lines.
"""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from thirteen_tui.bots.characters import bot_name
from thirteen_tui.engine.score import Score
from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator
from thirteen_tui.play.ladder import RUNGS
from thirteen_tui.play.profile import Profile
from thirteen_tui.store.history import Summary
from thirteen_tui.store.past_games import SharedResult


class HistoryLine(NamedTuple):
    """One game or series in the history, with its texts in the reader's language."""

    number: int
    """The number that it is listed under, which is its first game's."""
    last_game: int
    started: datetime | None
    """When its last game began. None if what is saved is damaged."""
    players: str
    result: str
    """How it went for the reader."""
    won: bool
    net: int | None
    """The chips that the reader won or lost, in a single game at a shared table."""
    winner: str
    """Who won it, and with how many chips or by what score. It is empty until someone has."""
    is_series: bool
    is_own: bool
    """Whether it was played at the reader's own table, and so is theirs to delete."""
    goes_on: bool
    """Whether the reader can go back to it and play on."""
    kept_at: int | None
    """The shared table to go back to."""
    name: str
    """The name that the reader had at a shared table."""

    def question_for_deleting(self, _: Translator) -> str:
        question = N_("Delete game {number} for good? ({players})")
        if self.is_series:
            question = N_("Delete series {number} for good? ({players})")
        return _(question, number=str(self.number), players=self.players)


def history_lines(profile: Profile, _: Translator) -> Iterator[HistoryLine]:
    """The lines, newest first. Each is read from the store only when it is asked for."""
    for game in profile.history.series(lambda name: bot_name(name, _)):
        yield _line(profile, game, _)


def _line(profile: Profile, game: Summary, _: Translator) -> HistoryLine:
    saved, seat = profile.scores.read(game.number), profile.shared_result(game.number)
    is_series = bool(game.wins) and not (game.rung is not None and RUNGS[game.rung].guided)
    kept_at = seat.kept_at if seat else None
    if is_series and game.started:
        goes_on = bool(kept_at and not saved.score.winner) if game.shared else game.goes_on
        me = profile.owner if seat else game.first_player
        won = saved.score.winner == me
        result = _series_result(saved.score, me, goes_on, _)
        champion, winner = saved.score.winner, ""
        if champion:
            name = saved.names[champion]
            shown = bot_name(name, _) if name in game.bots else name
            winner = f"{shown}, {_figures(saved.score, champion)}"
    else:
        goes_on = game.goes_on and bool(kept_at or not game.shared)
        place = seat or profile.results.place(game.number)
        won = bool(place and place.place == 1)
        winner = game.outcome(_) if game.chips else ""
        if place and place.place:
            words = N_("first of {seats}") if won else N_("place {place} of {seats}")
            result = _(words, place=place.place, seats=place.seats)
        else:
            result = _without_a_place(game, seat, _)
    if saved.hinted and not game.shared:
        result = _("{result}, hints", result=result)
    return HistoryLine(
        number=game.first_game,
        last_game=game.number,
        started=game.started,
        players=game.players,
        result=result,
        won=won,
        net=seat.net if seat and not is_series else None,
        winner=winner,
        is_series=is_series,
        is_own=not game.shared,
        goes_on=goes_on,
        kept_at=kept_at,
        name=seat.name if seat else "",
    )


def _series_result(score: Score, me: str, goes_on: bool, _: Translator) -> str:
    if score.winner:
        words = N_("won {score}") if score.winner == me else N_("lost {score}")
    else:
        words = N_("{score} so far") if goes_on else N_("left at {score}")
    return _(words, score=_figures(score, me))


def _figures(score: Score, player: str) -> str:
    """A player's wins, and then those of their best rival."""
    rivals = (won for other, won in score.won.items() if other != player)
    return f"{score.won.get(player, 0)}:{max(rivals, default=0)}"


def _without_a_place(game: Summary, seat: SharedResult | None, _: Translator) -> str:
    if seat and seat.kept_at and game.goes_on:
        return _("waiting for you")
    if seat and seat.net is not None:
        return _("left early")
    return "" if game.chips else game.outcome(_)
