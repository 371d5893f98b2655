"""The page and its files. Nothing else is ever served."""

import json
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template

from aiohttp import web

from thirteen_tui.i18n import Translator, language_of, translator
from thirteen_tui.web.headers import keep_token, locale_of

_OURS = Path(__file__).with_name("page")
_XTERM = Path(str(files("textual_serve"))) / "static"
_PAGE = Template((_OURS / "index.html").read_text(encoding="utf-8"))
# The types are given here, since on Windows they would be guessed from the registry.
_FILES = {
    **{f"/{script.name}": (script, "text/javascript") for script in _OURS.glob("*.js")},
    "/page.css": (_OURS / "page.css", "text/css"),
    "/textual.js": (_XTERM / "js/textual.js", "text/javascript"),
    "/xterm.css": (_XTERM / "css/xterm.css", "text/css"),
    "/font.ttf": (_XTERM / "fonts/RobotoMono-VariableFont_wght.ttf", "font/ttf"),
}
_HEADERS = {
    "Cache-Control": "private, no-cache",
    # xterm.js writes style elements of its own.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src data:; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def response_to(
    request: web.BaseRequest, path: str, *, secure: bool, private: bool
) -> web.StreamResponse:
    """The page, in the browser's language and with its cookie, or one of its files, or a 404."""
    if path in _FILES:
        file, kind = _FILES[path]
        return web.FileResponse(file, headers={**_HEADERS, "Content-Type": kind})
    if path != "/":
        return web.Response(status=404)
    words = page_words(translator(language_of(locale_of(request))))
    blanks = words | {"words": json.dumps(words), "access": "private" if private else "public"}
    page = _PAGE.substitute({name: escape(text) for name, text in blanks.items()})
    response = web.Response(text=page, content_type="text/html", headers=_HEADERS)
    keep_token(request, response, secure=secure)
    return response


def page_words(_: Translator) -> dict[str, str]:
    """The text that the page shows outside the terminal, in one language."""
    return {
        "language": _.language,
        "title": _("Thirteen"),
        "about": _("The old banking card game. Take a seat with friends: no sign-up, play chips."),
        "connecting": _("Connecting…"),
        "waiting": _("This page will reconnect by itself."),
        "left": _("You have left. Thank you for playing."),
        "again": _("Come back"),
        "no_script": _("The game needs JavaScript."),
        "text": _("Your text"),
        "send": _("Send"),
        "close": _("Close"),
        "copy": _("Copy this, and send it to your friends:"),
    }
