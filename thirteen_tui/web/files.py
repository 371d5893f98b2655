"""The page and its files. Nothing else is ever served."""

from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template

from aiohttp import web

from thirteen_tui.i18n import language_of, translator
from thirteen_tui.web.headers import keep_token, locale_of

_OURS = Path(__file__).with_name("page")
_XTERM = Path(str(files("textual_serve"))) / "static"
_PAGE = Template((_OURS / "index.html").read_text(encoding="utf-8"))
# The types are given here, since on Windows they would be guessed from the registry.
_FILES = {
    "/page.js": (_OURS / "page.js", "text/javascript"),
    "/socket.js": (_OURS / "socket.js", "text/javascript"),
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


def response_to(request: web.BaseRequest, url: str, *, private: bool) -> web.StreamResponse:
    if request.path in _FILES:
        path, kind = _FILES[request.path]
        return web.FileResponse(path, headers={**_HEADERS, "Content-Type": kind})
    if request.path != "/":
        return web.Response(status=404)
    _ = translator(language_of(locale_of(request)))
    words = {
        "language": _.language,
        "title": _("Thirteen"),
        "connecting": _("Connecting…"),
        "waiting": _("This page will reconnect by itself."),
        "left": _("You have left. Thank you for playing."),
        "again": _("Come back"),
        "no_script": _("The game needs JavaScript."),
        "access": "private" if private else "public",
    }
    page = _PAGE.substitute({name: escape(text) for name, text in words.items()})
    response = web.Response(text=page, content_type="text/html", headers=_HEADERS)
    keep_token(request, response, secure=url.startswith("https:"))
    return response
