"""A shared table with no bots, at the moment when its punters are first asked."""

from tests.support.clubs import arrive, game, joins, opens, play, starts, until
from thirteen_tui.engine.game import Phase


async def at_the_first_stakes(club, punters):
    """Gives the banker, whose bank is 500, and then the punters from the banker's left."""
    owner = opens(arrive(club, "P0"), seats=2)
    others = [joins(arrive(club, f"P{n + 1}"), owner) for n in range(punters)]
    await play(
        [starts(owner), *others],
        lambda: game(owner).phase is Phase.STAKES,
        lambda question: 500 if question.phase is Phase.CAPITAL else question.default,
    )
    await until(lambda: owner.turn().deadline)
    named, banker = {each.name: each for each in (owner, *others)}, game(owner).banker
    return [named[name] for name in (banker, *game(owner).left_of(banker))]
