"""The review in words. The command and the plain front print it, and the screen borrows lines."""

from collections.abc import Iterator

from thirteen_tui.analysis.prospects import chance_figure, name_of
from thirteen_tui.analysis.reasons import hint_line
from thirteen_tui.analysis.review import Account, Decision, Review, Turn
from thirteen_tui.engine.game import Phase
from thirteen_tui.i18n import Translator

_COLUMNS = 8
_MOST_PLAYERS = 8
_MOST_MISTAKES = 5


def report_lines(review: Review, _: Translator, *, chart: bool = True) -> list[str]:
    """The whole review. Leave out the chart, a table of figures, if it will be read aloud.

    It works out each mistake's reason, so call it through `think`.
    """
    sections = [] if review.game.ended else [[_("This game is unfinished.")]]
    if chart:
        sections.append(_chances(review, _))
    if turns := review.turning_points():
        sections.append([_("Turning points"), *(f"  {_turn_line(turn, _)}" for turn in turns)])
    sections += (list(_person(review, person, _)) for person in review.people)
    return [line for section in sections for line in ("", *section)][1:]


def charted(review: Review, most: int) -> list[str]:
    """Whom the chart shows, in seating order. People, then those who came nearest, have room."""
    players = list(dict.fromkeys(player for point in review.points for player in point.chances))
    people = set(review.people)
    ranked = sorted(players, key=lambda each: (each not in people, -max(review.line_of(each))))
    return sorted(ranked[:most], key=players.index)


def span_figures(moment: Decision | Turn, _: Translator) -> tuple[str, str]:
    before, after = moment.span
    return chance_figure(before, _), chance_figure(after, _)


def account_parts(review: Review, account: Account, _: Translator) -> list[tuple[str, str]]:
    """The account's four figures, each with its heading."""
    return [
        (_("At first"), chance_figure(account.start, _)),
        (_("Mistakes"), _.signed(-account.lost) + "%"),
        (_("Luck"), _.signed(account.luck) + "%"),
        (_("At the end") if review.game.decided else _("Now"), chance_figure(account.end, _)),
    ]


def verdict(account: Account, _: Translator) -> str:
    """The account in one sentence."""
    if not account.decisions:
        return _("No decision to judge yet.")
    if not account.lost:
        if account.luck < 0:
            return _("No mistakes. The rest was not up to you.")
        return _("No mistakes. Well played.")
    if account.luck == account.lost:
        return _("Luck gave back what your mistakes cost.")
    if account.luck > account.lost:
        return _("Luck gave you more than your mistakes cost.")
    if -account.luck > account.lost:
        return _("Most of the loss was not up to you.")
    return _("Your mistakes counted for more than luck.")


def deed(decision: Decision, amount: str, best: str, _: Translator) -> str:
    if decision.question.phase is Phase.CAPITAL:
        return _("Banked {amount}, but {best} was best", amount=amount, best=best)
    return _("Staked {amount}, but {best} was best", amount=amount, best=best)


def upset(turn: Turn, _: Translator) -> str:
    """What turned the game: the player's own win, or else the heaviest loss of another."""
    before, after = turn.game.holdings(), turn.after.game
    gains = {each: after.chips(each) - before.get(each, after.table.purse) for each in after.purses}
    player, loser = name_of(after, turn.player, _), min(gains, key=gains.__getitem__)
    if gains[turn.player] > 0:
        return _("{player} wins {n}", player=player, n=gains[turn.player])
    if loser == turn.player:
        return _("{player} loses only {n}", player=player, n=-gains[loser])
    loss, loser = -gains[loser], name_of(after, loser, _)
    return _("{player} gains as {loser} loses {n}", player=player, loser=loser, n=loss)


def _turn_line(turn: Turn, _: Translator) -> str:
    before, after = span_figures(turn, _)
    return _(
        "Run {run}: {player} went from {before} to {after}.",
        run=turn.run,
        player=turn.player,
        before=before,
        after=after,
    )


def _person(review: Review, person: str, _: Translator) -> Iterator[str]:
    account = review.account(person)
    yield person
    yield "  " + " ".join(f"{title}: {part}." for title, part in account_parts(review, account, _))
    yield "  " + verdict(account, _)
    for mistake in review.mistakes(person)[:_MOST_MISTAKES]:
        advice, (before, after) = mistake.advice, span_figures(mistake, _)
        yield "  " + _(
            "Run {run}. {deed}: the chance fell from {before} to {after}.",
            run=mistake.run,
            deed=deed(mistake, _.number(advice.offered), _.number(advice.best), _),
            before=before,
            after=after,
        )
        yield "    " + hint_line(mistake.game, mistake.question, advice, _)


def _chances(review: Review, _: Translator) -> list[str]:
    last = len(review.points) - 1
    shown = sorted({round(column * last / (_COLUMNS - 1)) for column in range(_COLUMNS)})
    rows = [([_.number(review.points[at].runs) for at in shown], _("runs played"))]
    for player in charted(review, _MOST_PLAYERS):
        line = review.line_of(player)
        rows.append(([chance_figure(line[at], _) for at in shown], player))
    # The name comes last, since terminals disagree on how wide a name is.
    table = ["".join(f"{cell:>6}" for cell in cells) + f"  {name}" for cells, name in rows]
    return [_("Chance of first place"), *table]
