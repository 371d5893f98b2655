"""Opening a table, and coming and going between runs."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from thirteen_tui.engine.bank import ready_for_stakes
from thirteen_tui.engine.events import Away, Back, Join, Leave, Refill, Seating, Table
from thirteen_tui.engine.game import (
    FEWEST_SEATS,
    MOST_CHIPS,
    MOST_CIRCUITS,
    MOST_SEATS,
    Game,
    IllegalMove,
)
from thirteen_tui.engine.names import check_name, fold
from thirteen_tui.errors import N_, Refusal, quote

T = TypeVar("T")


def open_table(table: Table) -> Game:
    """The game at its start. Raises `IllegalMove` if the rules do not allow this table."""
    check_seats(len(table.players))
    _check_names(table.players)
    if not 1 <= table.purse <= MOST_CHIPS:
        raise IllegalMove(N_("the purse must be from 1 to {most}"), most=MOST_CHIPS)
    if not 1 <= table.minimum <= MOST_CHIPS:
        raise IllegalMove(N_("the minimum must be from 1 to {most}"), most=MOST_CHIPS)
    if not 0 <= table.least_bank <= MOST_CHIPS:
        raise IllegalMove(N_("the least bank must be from 0 to {most}"), most=MOST_CHIPS)
    if not 0 <= table.circuits <= MOST_CIRCUITS:
        raise IllegalMove(N_("circuits must be from 0 (no limit) to {most}"), most=MOST_CIRCUITS)
    return Game(table, dict.fromkeys(table.players, table.purse), table.bots)


def check_seats(seats: int) -> None:
    if not FEWEST_SEATS <= seats <= MOST_SEATS:
        raise IllegalMove(
            N_("a table has from {least} to {most} seats, not {seats}"),
            least=FEWEST_SEATS,
            most=MOST_SEATS,
            seats=seats,
        )


def between_runs(game: Game) -> bool:
    """Whether seats may change: no stake is down, and the game is not certain to end.

    An endless game in which one player has all the chips goes on if a newcomer sits down, unless
    the deck in play has already been revealed in order to end it.
    """
    shown_early = game.capital and game.deck.revealed and game.deck.left
    final = game.decided and (game.table.circuits or shown_early)
    return not (game.stakes or game.tied or game.ended or final)


def holds_bank(game: Game, player: str) -> bool:
    return player == game.banker and game.capital > 0


def may_leave(game: Game, player: str) -> bool:
    """Whether a player can go now: between runs, or after a limited game's last run."""
    after_the_last_run = game.table.circuits and game.decided and not game.ended
    free = after_the_last_run or (between_runs(game) and not holds_bank(game, player))
    return bool(free) and len(game.purses) > 1


def may_refill(game: Game, player: str) -> bool:
    return not game.table.circuits and player in game.purses and not game.chips(player)


def reseat(game: Game, event: Seating) -> Game:
    """The game after a player has joined, left, taken a fresh purse, or sat out or in."""
    player = event.player
    free_to_go = isinstance(event, Leave) and may_leave(game, player)
    if not (between_runs(game) or free_to_go):
        raise IllegalMove(N_("players come and go only between runs"))
    if not isinstance(event, Join) and player not in game.purses:
        raise IllegalMove(N_("{player} is not at the table"), player=quote(player))
    if isinstance(event, Leave | Away) and holds_bank(game, player) and not free_to_go:
        raise IllegalMove(N_("{player} must hold the bank until it loses"), player=player)
    match event:
        case Join():
            game = _join(game, event)
        case Leave():
            game = _leave(game, event)
        case Refill():
            game = _refill(game, event)
        case Away() if player not in game.away:
            game = game._replace(away=game.away | {player})
        case Back() if player in game.away:
            game = game._replace(away=game.away - {player})
        case _:
            raise IllegalMove(N_("{player} has done that already"), player=player)
    return ready_for_stakes(game)


def _join(game: Game, join: Join) -> Game:
    check_seats(len(game.purses) + 1)
    _check_names((join.player,), taken=game.purses)
    _check_purse(join.purse, game.table.purse)
    bots = {**game.bots, join.player: join.bot} if join.bot else game.bots
    return game._replace(purses={**game.purses, join.player: join.purse}, bots=bots)


def _leave(game: Game, leave: Leave) -> Game:
    player = leave.player
    _check_purse(leave.purse, game.chips(player))
    if len(game.purses) <= (1 if game.banker else FEWEST_SEATS):
        raise IllegalMove(N_("too few players would be left"))
    neighbour = game.left_of(player)[0]
    # Sitting out first passes the bank on, if it was about to be this player's.
    capital = 0 if player == game.banker else game.capital
    game = ready_for_stakes(game._replace(away=game.away | {player}, capital=capital))
    return game._replace(
        purses=_without(game.purses, player),
        bots=_without(game.bots, player),
        refills=_without(game.refills, player),
        away=game.away - {player},
        banker=neighbour if game.banker == player else game.banker,
        first_banker=neighbour if game.first_banker == player else game.first_banker,
    )


def _refill(game: Game, refill: Refill) -> Game:
    player = refill.player
    if not may_refill(game, player):
        raise IllegalMove(N_("a fresh purse is for a player with no chips, at an endless table"))
    _check_purse(refill.purse, game.table.purse)
    return game._replace(
        purses={**game.purses, player: refill.purse},
        refills={**game.refills, player: game.refills.get(player, 0) + 1},
    )


def _check_purse(given: int, due: int) -> None:
    if given != due:
        raise IllegalMove(N_("the purse should be {due}, not {given}"), due=due, given=given)


def _check_names(names: Iterable[str], taken: Iterable[str] = ()) -> None:
    seen = {fold(name) for name in taken}
    for name in names:
        try:
            check_name(name)
        except Refusal as refusal:
            raise IllegalMove(refusal.template, **refusal.facts) from None
        if fold(name) in seen:
            raise IllegalMove(
                N_("two players are called {name}: names must differ by more than case"),
                name=quote(name),
            )
        seen.add(fold(name))


def _without(mapping: Mapping[str, T], player: str) -> dict[str, T]:
    return {name: value for name, value in mapping.items() if name != player}
