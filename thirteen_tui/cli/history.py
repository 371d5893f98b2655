"""`thirteen history` lists the saved games, as text or as JSON."""

import json

from thirteen_tui.bots.characters import bot_name
from thirteen_tui.cli.options import Options
from thirteen_tui.i18n import Translator
from thirteen_tui.store.database import Database
from thirteen_tui.store.history import Summary
from thirteen_tui.store.journal import DamagedGame, SavedGame
from thirteen_tui.store.results import Placing


def history(options: Options, _: Translator) -> None:
    profile = options.profile
    games = profile.history.summaries(lambda name: bot_name(name, _))
    results, hinted = profile.results, profile.results.hinted()
    rows = [(game, results.place(game.number), game.number in hinted) for game in games]
    if options.json:
        facts = [_facts(profile.database, game, place, hints) for game, place, hints in rows]
        print(json.dumps({"games": facts}))
        return
    if not games:
        print(_("No games yet. Yours will be kept here."))
    for game, place, hints in rows:
        notes = [game.outcome(_)]
        if place:
            notes.append(_("your place: {place} of {seats}", place=place.place, seats=place.seats))
        if hints:
            notes.append(_("with hints"))
        number = str(game.number).rjust(len(str(games[0].number)))
        print(f"{number}  {game.date}  {game.players}  ({'; '.join(notes)})")


def _facts(database: Database, game: Summary, place: Placing | None, hints: bool) -> object:
    damaged = {"number": game.number, "damaged": True}
    if not game.started:
        return damaged
    try:
        saved = SavedGame(database, game.number)
        players, winners = saved.players(), saved.winners()
    except DamagedGame:
        return damaged
    return {
        "number": game.number,
        "started": game.started.isoformat(timespec="seconds"),
        "players": players,
        "finished": bool(winners),
        "winners": winners,
        "chips": game.chips,
        "place": place and place.place,
        "hints": hints,
    }
