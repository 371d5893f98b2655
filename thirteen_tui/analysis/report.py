"""The review in words. The command and the plain front print it, and the screen borrows lines."""

from collections.abc import Iterator

from thirteen_tui.analysis.reasons import reason
from thirteen_tui.analysis.review import Account, Decision, Review, Turn
from thirteen_tui.engine.game import Phase
from thirteen_tui.i18n import Translator

_COLUMNS = 8
_MOST_PLAYERS = 8
_MOST_MISTAKES = 5


def report_lines(review: Review, _: Translator, *, chart: bool = True) -> list[str]:
    """The chart is a table of figures, which makes little sense when it is read aloud."""
    sections = [] if review.game.ended else [[_("This game is unfinished.")]]
    if chart:
        sections.append(_chances(review, _))
    if turns := review.turning_points():
        lines = (f"  {turn_line(turn, turn.player, _)}" for turn in turns)
        sections.append([_("Turning points"), *lines])
    sections += (list(_person(review, person, _)) for person in review.people)
    return [line for section in sections for line in ("", *section)][1:]


def charted(review: Review, most: int) -> list[str]:
    """In seating order. At a crowded table: the people, and then those who came nearest."""
    players = list(dict.fromkeys(player for point in review.points for player in point.chances))
    people = set(review.people)
    ranked = sorted(players, key=lambda each: (each not in people, -max(review.line_of(each))))
    return sorted(ranked[:most], key=players.index)


def turn_line(turn: Turn, name: str, _: Translator) -> str:
    before, after = (_.percent(share, 0) for share in turn.span)
    return _(
        "Run {run}: {player} went from {before} to {after}.",
        run=turn.after.runs,
        player=name,
        before=before,
        after=after,
    )


def _account_line(account: Account, _: Translator) -> str:
    return _(
        "From {start} to {end}. In points: your choices {skill}, luck and others' play {luck}.",
        start=_.percent(account.start / 100, 0),
        end=_.percent(account.end / 100, 0),
        skill=_.signed(-account.lost),
        luck=_.signed(account.luck),
    )


def verdict(account: Account, _: Translator) -> str:
    """It blames nothing on the cards alone, since luck includes what the others chose."""
    if not account.decisions:
        return _("No decision to judge yet.")
    if not account.lost:
        if account.luck < 0:
            return _("No mistakes. The rest was not up to you.")
        return _("No mistakes. Well played.")
    if account.luck > account.lost:
        return _("Luck gave you more than your choices lost.")
    if -account.luck > account.lost:
        return _("Most of the loss was not up to you.")
    return _("Your choices counted for more than luck.")


def deed(decision: Decision, amount: str, _: Translator) -> str:
    if decision.question.phase is Phase.CAPITAL:
        return _("banked {amount}", amount=amount)
    return _("staked {amount}", amount=amount)


def _mistake_line(decision: Decision, _: Translator) -> str:
    advice = decision.advice
    return _(
        "Run {run}: {deed} ({chance}). Best was {best} ({best_chance}): {loss} points.",
        run=decision.run,
        deed=deed(decision, _.number(advice.offered), _),
        chance=_.percent(advice.chance),
        best=advice.best,
        best_chance=_.percent(advice.best_chance),
        loss=_.decimal(-100 * advice.loss, 1),
    )


def _person(review: Review, person: str, _: Translator) -> Iterator[str]:
    account = review.account(person)
    yield person
    yield f"  {_account_line(account, _)}"
    yield f"  {verdict(account, _)}"
    for decision in review.mistakes(person)[:_MOST_MISTAKES]:
        yield f"  {_mistake_line(decision, _)}"
        yield f"    {reason(*decision, _)}"


def _chances(review: Review, _: Translator) -> list[str]:
    last = len(review.points) - 1
    shown = sorted({round(column * last / (_COLUMNS - 1)) for column in range(_COLUMNS)})
    rows = [([_.number(review.points[at].runs) for at in shown], _("runs played"))]
    for player in charted(review, _MOST_PLAYERS):
        line = review.line_of(player)
        rows.append(([_.percent(line[at], 0) for at in shown], player))
    # The name comes last, since terminals disagree on how wide a name is.
    table = ["".join(f"{cell:>6}" for cell in cells) + f"  {name}" for cells, name in rows]
    return [_("Chance of first place"), *table]
