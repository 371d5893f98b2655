"""Who holds the bank, whom it covers, and when the game is decided."""

from itertools import filterfalse

from thirteen_tui.engine.game import Game


def pass_bank(game: Game) -> Game:
    """Pass the bank left, to the next player who has chips and is not sitting out."""
    circuits_done = game.circuits_done
    for player in game.left_of(game.banker):
        circuits_done += player == game.first_banker
        if _plays(game, player):
            return game._replace(banker=player, circuits_done=circuits_done)
    return game


def ready_for_stakes(game: Game) -> Game:
    """Work out the next run's banker, punters and shares, after chips or players have moved."""
    if not game.banker:
        return game
    if not game.capital and not _plays(game, game.banker):
        game = pass_bank(game)
    purses, minimum = game.purses, game.table.minimum
    others = list(filter(purses.get, game.left_of(game.banker)))
    punters = tuple(filterfalse(game.away.__contains__, others))

    set_aside, uncovered = {}, game.capital
    for punter in punters:
        if not uncovered:
            break
        set_aside[punter] = share = min(minimum, purses[punter], uncovered)
        uncovered -= share

    with_chips = len(others) + bool(game.chips(game.banker))
    decided = with_chips < 2 or 0 < game.table.circuits <= game.circuits_done
    return game._replace(punters=punters, set_aside=set_aside, uncovered=uncovered, decided=decided)


def _plays(game: Game, player: str) -> bool:
    return game.purses[player] > 0 and player not in game.away
