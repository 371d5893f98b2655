"""`thirteen history`."""

import json
from argparse import Namespace
from contextlib import closing

from thirteen_tui.bots.characters import bot_name
from thirteen_tui.i18n import Translator
from thirteen_tui.store.database import Database, data_folder
from thirteen_tui.store.history import History, Summary
from thirteen_tui.store.journal import DamagedGame, SavedGame
from thirteen_tui.store.results import Place, Results


def history(options: Namespace, _: Translator) -> None:
    with closing(Database(data_folder())) as database:
        games = History(database).summaries(lambda name: bot_name(name, _))
        results = Results(database)
        places, hinted = results.places(), results.hinted()
        rows = [(game, places.get(game.number), game.number in hinted) for game in games]
        if options.json:
            print(json.dumps({"games": [_facts(database, *row) for row in rows]}))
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


def _facts(database: Database, game: Summary, place: Place | None, hints: bool) -> object:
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
