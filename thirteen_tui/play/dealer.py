"""The only holder of chance, and of the order of the deck in play."""

from random import Random, SystemRandom

from thirteen_tui.engine.cards import PACK, commit, cut, packs_for
from thirteen_tui.engine.events import Flip, Lot, Reveal, Shuffle
from thirteen_tui.engine.game import Game


class Dealer:
    """Draws, shuffles and turns the cards. `sealed` is the deck of a game that is resumed."""

    def __init__(self, seed: str | None = None, sealed: Reveal | None = None) -> None:
        self.seed = seed
        self._sealed = sealed

    def chance(self, game: Game) -> Random:
        """The random source for a move. A seed and the game's length fix it, even on resuming."""
        return SystemRandom() if self.seed is None else Random(f"{self.seed}/{game.length}")

    def draw_lot(self, game: Game) -> Lot:
        players = game.drawing
        cards = self.chance(game).sample(PACK * packs_for(len(players)), len(players))
        return Lot(dict(zip(players, cards, strict=True)))

    def shuffle(self, game: Game) -> Shuffle:
        chance = self.chance(game)
        deck = tuple(chance.sample(PACK, len(PACK)))
        salt = f"{chance.getrandbits(128):032x}"
        self._sealed = Reveal(salt, deck)
        return Shuffle(commit(salt, deck))

    def flip(self, game: Game) -> Flip:
        return Flip(game.call, cut(self.sealed.deck, game.deck.cut)[len(game.deck.turned)])

    @property
    def sealed(self) -> Reveal:
        """The deck in play, as it will be revealed."""
        assert self._sealed, "there is no deck before the first shuffle"
        return self._sealed
