"""What a request says of its sender, and how far each part is believed."""

import re
import secrets
from hashlib import sha256
from ipaddress import ip_address
from urllib.parse import urlsplit

from aiohttp import web
from yarl import URL

from thirteen_tui.club.visitor import WEB_KEY
from thirteen_tui.serving.admission import AccessPolicy

_COOKIE = "thirteen"
_TOKEN = re.compile("[0-9a-f]{64}")
_OTHER_PROXY_HEADERS = ("Forwarded", "Via", "X-Real-IP")
_KEPT_FOR = 400 * 24 * 3600
"""The cookie's life in seconds. Browsers allow no more, and each visit starts it again."""


def key_of(request: web.BaseRequest) -> str | None:
    """The identity of the browser that sent a request: a hash of the token in its cookie.

    Only the hash is stored and logged, so neither place lets anyone pose as the browser.
    """
    token = _token(request)
    return token and WEB_KEY + sha256(token.encode()).hexdigest()[:32]


def keep_token(request: web.BaseRequest, response: web.StreamResponse, *, secure: bool) -> None:
    """Set the cookie that holds a browser's token, and make a token if it has none."""
    # A strict cookie is not sent when a link is followed, and would be replaced here.
    token = _token(request) or secrets.token_hex(32)
    response.set_cookie(
        _COOKIE,
        token,
        path="",  # The page's own folder, so that other apps behind the proxy never see it.
        max_age=_KEPT_FOR,
        httponly=True,
        samesite="Lax",
        secure=secure or None,
    )


def _token(request: web.BaseRequest) -> str | None:
    token = request.cookies.get(_COOKIE, "")
    return token if _TOKEN.fullmatch(token) else None


def locale_of(request: web.BaseRequest) -> dict[str, str]:
    """The browser's languages, which it lists best first, as a terminal's variables."""
    tags = request.headers.get("Accept-Language", "").lower().split(",")
    return {"LANGUAGE": ":".join(tag.partition(";")[0].strip() for tag in tags)}


def is_same_origin(request: web.BaseRequest, public_url: URL) -> bool:
    """Whether this server's own page is asking. Any site's page can open a WebSocket."""
    origin = request.headers.get("Origin", "").lower()
    if origin == str(public_url.origin()):  # In punycode and with no default port, as it is sent.
        return True
    if origin not in (f"{scheme}://{request.host.lower()}" for scheme in ("http", "https")):
        return False
    # A site can point its own name at loopback, to reach a server that is not open to others.
    try:
        name = urlsplit(origin).hostname or ""
    except ValueError:
        return False
    known = _is_address(name) or name in ("localhost", public_url.raw_host)
    return known or not ip_address(request.remote or "::1").is_loopback


def sender_of(request: web.BaseRequest, peer: str, access: AccessPolicy) -> tuple[str, bool]:
    """The address that a request comes from, and whether that may be only a proxy's.

    Each proxy adds its client to the end of `X-Forwarded-For`, so the list is read from its end,
    for as long as the address in hand is a trusted proxy's. What is left may be forged, or may be
    the work of a proxy that nobody has named. A proxy on this machine may send no list at all.
    """
    hops = ",".join(request.headers.getall("X-Forwarded-For", ())).replace(",", " ").split()
    address = peer
    while hops and access.trusts(address) and _is_address(hop := _without_port(hops[-1])):
        address = hop
        hops.pop()
    relayed = address == peer and any(name in request.headers for name in _OTHER_PROXY_HEADERS)
    return address, bool(hops) or relayed or access.trusts(address) or ip_address(
        address
    ).is_loopback


def _without_port(hop: str) -> str:
    """The address in `203.0.113.7:51234` or `[2001:db8::1]:51234`, as some proxies write them."""
    if hop.startswith("["):
        return hop[1:].partition("]")[0]
    return hop.partition(":")[0] if hop.count(":") == 1 else hop


def _is_address(text: str) -> bool:
    try:
        ip_address(text)
    except ValueError:
        return False
    return "%" not in text  # A zone may be any text at all.
