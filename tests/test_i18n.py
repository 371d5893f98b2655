import ast
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

import thirteen_tui
from thirteen_tui.i18n import translator
from thirteen_tui.play.narration import RANK_NAMES
from thirteen_tui.settings import colours_of, defaults_for

SOURCE = Path(thirteen_tui.__file__).parent
with (SOURCE / "locales/ru/LC_MESSAGES/thirteen.po").open("rb") as file:
    MESSAGES = [message for message in read_po(file) if message.id]


def forms(text):
    return (text,) if isinstance(text, str) else text


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_everything_is_translated_with_the_same_blanks():
    for message in MESSAGES:
        assert not message.fuzzy
        for russian in forms(message.string):
            assert russian, message.id
            assert blanks(russian) == blanks(forms(message.id)[0]), message.id


def test_no_text_escapes_the_catalogue():
    """Babel cannot see into f-strings, nor a call on `self.translator`."""
    known = {form for message in MESSAGES for form in forms(message.id)}
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func) in (
                "_",
                "_.plural",
                "self.translator",
            ):
                texts = {arg.value for arg in node.args if isinstance(arg, ast.Constant)}
                assert texts <= known, path


def test_the_calls_are_the_traditional_ones():
    calls = " ".join(translator("ru")(name) for name in RANK_NAMES.values())
    assert calls == (
        "Двойка Тройка Четвёрка Пятёрка Шестёрка Семёрка Восьмёрка Девятка Десятка "
        "Валет Дама Король Туз"
    )


def test_russian_plurals():
    said = [translator("ru").plural("{n} card", "{n} cards", n) for n in (1, 2, 5, 11, 21, 1024)]
    assert said == ["1 карта", "2 карты", "5 карт", "11 карт", "21 карта", "1 024 карты"]


@pytest.mark.parametrize(
    ("environ", "language", "look"),
    [
        ({}, "en", "felt"),
        ({"LANG": "ru_RU.UTF-8"}, "ru", "felt"),
        ({"LANG": "ru_RU.UTF-8", "LC_ALL": "C"}, "en", "ascii"),
        ({"LANG": "de_DE.ISO-8859-1"}, "en", "ascii"),
        ({"LANG": "en_GB.utf8", "LC_MESSAGES": "ru_RU.utf8", "TERM": "linux"}, "ru", "ascii"),
    ],
)
def test_the_defaults_follow_the_locale(environ, language, look):
    assert (defaults_for(environ).language, defaults_for(environ).look) == (language, look)


@pytest.mark.parametrize(
    ("environ", "colours"),
    [
        ({"TERM": "xterm"}, "16"),
        ({"TERM": "tmux-256color", "XTERM_VERSION": "379"}, "256"),
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor"}, "truecolor"),
        ({"TERM": "xterm-kitty", "NO_COLOR": "1"}, "none"),
        ({"TERM": "xterm-kitty", "NO_COLOR": ""}, "truecolor"),
    ],
)
def test_the_colours_follow_the_terminal(environ, colours):
    assert colours_of(environ) == colours
