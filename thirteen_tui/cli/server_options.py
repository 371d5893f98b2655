"""The options of `serve` and `admin`. docs/hosting.md is the manual for these."""

from argparse import ArgumentParser, ArgumentTypeError
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from urllib.parse import urlsplit

from thirteen_tui import limits
from thirteen_tui.cli.parser import Values
from thirteen_tui.errors import quote
from thirteen_tui.i18n import Translator

_MOST_CONNECTIONS = 100_000


def add_serve_options(parser: ArgumentParser, _: Translator) -> None:
    def network(text: str) -> IPv4Network | IPv6Network:
        try:
            return ip_network(text, strict=False)
        except ValueError:
            raise ArgumentTypeError(_("{text} is not an IP address", text=quote(text))) from None

    def host_name(text: str) -> str:
        if not text or not all(letter.isalnum() or letter in ".-_:" for letter in text):
            raise ArgumentTypeError(_("{text} is not a host name", text=quote(text)))
        return text

    def url(text: str) -> str:
        parts = urlsplit(text)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.query:
            raise ArgumentTypeError(_("it must look like https://cards.example.org"))
        return f"{parts.scheme}://{parts.netloc.lower()}{parts.path.rstrip('/')}"

    values = Values(_)
    whole = values.whole
    add, port, count = parser.add_argument, whole(0, 65535), whole(1, _MOST_CONNECTIONS)
    add("--host", type=values.text, default="127.0.0.1", help=_("the address to listen on"))
    add("--port", type=port, default=2213, help=_("the port to listen on"))
    add("--web", type=port, metavar=_("PORT"), help=_("also serve browsers, on this port"))
    add("--public-name", type=host_name, metavar=_("HOST"), help=_("the address in invitations"))
    add("--public-url", type=url, metavar="URL", help=_("the page's address, behind a proxy"))
    add(
        "--trusted-proxy",
        type=network,
        action="append",
        default=[],
        metavar=_("ADDRESS"),
        help=_("believe the visitors' addresses that this proxy forwards"),
    )
    add("--authorized-keys", type=Path, metavar=_("FILE"), help=_("let in only these keys"))
    add(
        "--clock",
        type=whole(1, 3600),
        default=20,
        metavar=_("SECONDS"),
        help=_("the time for each decision"),
    )
    add(
        "--max-connections",
        type=count,
        default=limits.VISITORS,
        metavar="N",
        help=_("connections in all"),
    )
    add("--max-per-address", type=count, metavar="N", help=_("connections from one address"))


def add_admin_options(parser: ArgumentParser, _: Translator) -> None:
    actions = parser.add_subparsers(dest="action", metavar=_("ACTION"), required=True)

    def action(name: str, help_text: str) -> ArgumentParser:
        return actions.add_parser(name, help=help_text, description=help_text)

    action("who", _("list who is here, and who is banned"))
    for name, help_text in (
        ("kick", _("end someone's visit")),
        ("ban", _("end someone's visit, and keep them out")),
        ("unban", _("let someone in again")),
    ):
        action(name, help_text).add_argument("name", type=Values(_).text, metavar=_("NAME"))
    action("backup", _("copy the server's data and host key into one file")).add_argument(
        "file", type=Path, metavar=_("FILE")
    )
    action("prune", _("delete old games, and absent members who have none")).add_argument(
        "--days",
        type=Values(_).whole(0, 100_000),
        required=True,
        metavar="N",
        help=_("keep the last N days"),
    )
