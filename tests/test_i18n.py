import ast
import io
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from string import Formatter

import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

import thirteen_tui
from thirteen_tui.i18n import on_latin_layout, translator
from thirteen_tui.play.narration import RANK_NAMES
from thirteen_tui.settings import colours_of, defaults_for

SOURCE = Path(thirteen_tui.__file__).parent
CATALOGUES = [read_po(io.BytesIO(path.read_bytes())) for path in SOURCE.glob("locales/*/*/*.po")]
MESSAGES = [message for catalogue in CATALOGUES for message in catalogue if message.id]


def forms(text):
    return (text,) if isinstance(text, str) else text


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_everything_is_translated_with_the_same_blanks():
    for message in MESSAGES:
        assert not message.fuzzy
        for translation in forms(message.string):
            assert translation, message.id
            assert blanks(translation) == blanks(forms(message.id)[0]), message.id


def test_no_text_escapes_the_catalogue():
    """Babel misses a text in an f-string, on `self.translator`, or in a call that passes `_` on."""
    known = {form for message in MESSAGES for form in forms(message.id)}
    missed = [
        f"{path.name}:{node.lineno}"
        for path in SOURCE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call)
        and re.fullmatch(r"N?_(\.plural)?|self\..*translator(\.plural)?", ast.unparse(node.func))
        and any(isinstance(arg, ast.Constant) and arg.value not in known for arg in node.args[:2])
    ]
    assert missed == []


def test_the_calls_are_the_traditional_ones():
    calls = " ".join(translator("ru")(name) for name in RANK_NAMES.values())
    assert calls == (
        "Двойка Тройка Четвёрка Пятёрка Шестёрка Семёрка Восьмёрка Девятка Десятка "
        "Валет Дама Король Туз"
    )


def test_russian_has_its_own_letters_and_numbers():
    _ = translator("ru")
    assert [_.rank(rank) for rank in "9TJQKA"] == ["9", "10", "В", "Д", "К", "Т"]
    assert (_.number(1234567), _.percent(0.355)) == ("1 234 567", "35,5%")
    assert on_latin_layout("ЙцуQ?") == "qweq?"


def test_a_new_language_is_one_catalogue(tmp_path):
    shutil.copytree(SOURCE, tmp_path / SOURCE.name)
    catalogue = Catalog("de", fuzzy=False)
    catalogue.add("1,000.5", "1.000,5", context="a number")
    catalogue.add("10 J Q K A", "10 B D K A", context="signs on the cards from the ten to the ace")
    catalogue.add("No match from {call} to A:", "Kein Treffer ab {call}:")
    (folder := tmp_path / SOURCE.name / "locales/de/LC_MESSAGES").mkdir(parents=True)
    with (folder / "thirteen.mo").open("wb") as file:
        write_mo(file, catalogue)
    command = [sys.executable, "-m", "thirteen_tui", "odds", "--lang", "de", "--call", "b"]
    out = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert out.startswith("Kein Treffer ab B:")
    assert "," in out


@pytest.mark.posix
@pytest.mark.parametrize(("locale", "look"), [({}, "ascii"), ({"LC_CTYPE": "C.UTF-8"}, "felt")])
def test_the_c_locale_is_seen_although_python_replaces_it(locale, look):
    script = (
        "import os; from thirteen_tui import cli, settings; cli.main(['--version']);"
        "print(settings.defaults_for(os.environ).look)"
    )
    environ = os.environ | {"LANG": "C", **locale}
    assert (
        subprocess.check_output([sys.executable, "-c", script], env=environ).split()[-1]
        == look.encode()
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
        ({"LANGUAGE": "uk:ru", "LANG": "uk_UA.UTF-8", "TERM": "vte-256color"}, "ru", "felt"),
        ({"LANGUAGE": "de:en_GB:ru", "LANG": "ru_RU.UTF-8", "TERM": "vt220"}, "en", "ascii"),
        ({"LANGUAGE": "uk", "LANG": "ru_UA.UTF-8"}, "ru", "felt"),
        ({"LANG": "rue_UA.UTF-8"}, "en", "felt"),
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
        ({"TERM": "vte-256color"}, "256"),
        ({"TERM": "vt100"}, "none"),
        ({"TERM": "screen.xterm-256color", "COLORTERM": "truecolor"}, "256"),
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor", "STY": "1.pts-0.x"}, "256"),
        ({"TERM": "screen-256color", "COLORTERM": "truecolor", "TMUX": "/tmp/t"}, "truecolor"),
    ],
)
def test_the_colours_follow_the_terminal(environ, colours):
    assert colours_of(environ) == colours
