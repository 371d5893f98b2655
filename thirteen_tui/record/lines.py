"""Writing an event as one line of JSON, and reading it back."""

import json
import re
from collections.abc import Callable
from dataclasses import MISSING, fields
from typing import Any, get_args

from thirteen_tui.engine.cards import Card, parse_card, parse_rank
from thirteen_tui.engine.events import Event, Table, Winner
from thirteen_tui.errors import N_, Refusal, quote

FORMAT = 1
NOT_A_RECORD = N_('not a record of Thirteen: each line is an object with an "event"')

_KINDS = {kind.__name__.lower(): kind for kind in (Table, *get_args(Event))}
_REQUIRED = {
    kind: [field.name for field in fields(kind) if field.default is MISSING]
    for kind in get_args(Event)
} | {Table: ["players", "purse", "minimum", "circuits"]}
_OPTIONAL_RULES = ("least_bank",)
"""The numbers that a table's line may leave out. They are rules, so a bad one is refused."""
_encode = json.JSONEncoder(ensure_ascii=False).encode


def write_line(event: Table | Event) -> str:
    """An event as one line of JSON. An optional field is left out if it is empty."""
    line: dict[str, object] = {"event": type(event).__name__.lower()}
    if isinstance(event, Table):
        line["format"] = FORMAT
    required = _REQUIRED[type(event)]
    for name, value in vars(event).items():
        if value or name in required:
            line[name] = " ".join(value) if name == "deck" else value
    return _encode(line)


def read_event(line: object) -> Table | Event:
    """The event in a parsed line. Fields that it does not know are passed over."""
    if not isinstance(line, dict) or not isinstance(name := line.get("event"), str):
        raise Refusal(NOT_A_RECORD)
    kind = _KINDS.get(name.lower())
    if kind is None:
        raise Refusal(N_("unknown event {name}"), name=quote(name))
    values: dict[str, Any] = {field: read_field(line, field) for field in _REQUIRED[kind]}
    if kind is Table:
        if read_field(line, "format") != FORMAT:
            raise Refusal(N_("this version reads only format {known} of the record"), known=FORMAT)
        values |= _table_notes(line)
        values |= {field: read_field(line, field) for field in _OPTIONAL_RULES if field in line}
    elif "bot" in line and hasattr(kind, "bot") and isinstance(line["bot"], str):
        values["bot"] = line["bot"]
    event: Table | Event = kind(**values)
    return event


def _table_notes(line: dict[str, Any]) -> dict[str, object]:
    """A table's other optional fields. They are no rules, so a bad value is ignored."""
    bots = line.get("bots")
    pairs = bots.items() if isinstance(bots, dict) else ()
    return {
        "bots": {name: kind for name, kind in pairs if isinstance(kind, str)},
        "seeded": line.get("seeded") is True,
    }


def read_field(line: dict[str, Any], field: str) -> Any:
    """One field of a parsed line, as its event holds it. A missing or bad one is refused."""
    if field not in line:
        raise Refusal(N_('the field "{field}" is missing'), field=field)
    try:
        return _READERS[field](line[field])
    except Refusal as refusal:
        raise Refusal(N_('in the field "{field}", {why}'), field=field, why=refusal) from None


def _exactly(kind: type, complaint: str) -> Callable[[object], Any]:
    def read(value: object) -> Any:
        if type(value) is not kind:  # isinstance would let `true` pass for 1.
            raise Refusal(complaint)
        return value

    return read


_integer = _exactly(int, N_("a whole number is needed"))
_text = _exactly(str, N_("text is needed"))
_list = _exactly(list, N_("a list is needed"))
_object = _exactly(dict, N_("an object is needed"))


def _whole(value: object) -> object:
    """A whole number. 50.0 counts as one, since some programs write 50 like that."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    if abs(_integer(value)) >= 10**18:  # Far past any game's, and too long to quote in a message.
        raise Refusal(N_("the number is too large"))
    return value


def _card(value: object) -> Card:
    return parse_card(_text(value))


def _winner(value: object) -> str:
    winner: str = _text(value).lower()
    if winner not in get_args(Winner):
        raise Refusal(N_('"bank" or "punters" is needed'))
    return winner


def _hex(value: object, pattern: str, complaint: str) -> str:
    digits: str = _text(value)
    if not re.fullmatch("[0-9a-fA-F]" + pattern, digits):
        raise Refusal(complaint)
    return digits


_READERS: dict[str, Callable[[object], object]] = {
    **dict.fromkeys(("format", "purse", "minimum", "circuits", "capital", "at", "amount"), _whole),
    **dict.fromkeys(_OPTIONAL_RULES, _whole),
    "id": _whole,  # In a program's answer.
    "player": _text,
    "players": lambda value: tuple(map(_text, _list(value))),
    "purses": lambda value: {name: _whole(chips) for name, chips in _object(value).items()},
    "cards": lambda value: {name: _card(card) for name, card in _object(value).items()},
    "card": _card,
    "deck": lambda value: tuple(map(parse_card, _text(value).split())),
    "call": lambda value: parse_rank(_text(value)),
    "winner": _winner,
    "commitment": lambda value: _hex(value, "{64}", N_("64 hex digits are needed")).lower(),
    "salt": lambda value: _hex(value, "{32,}", N_("32 or more hex digits are needed")),
}
