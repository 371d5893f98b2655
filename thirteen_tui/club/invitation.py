"""What a friend needs to reach a table: a line for SSH, and a link for a browser."""

import hmac
from dataclasses import dataclass, field

from thirteen_tui.club.views import Invitation


@dataclass(frozen=True)
class Invitations:
    """Writes invitations to this server's tables."""

    host: str = "localhost"
    port: int = 2213
    url: str | None = None
    """The address of the page, if browsers are served."""
    secret: bytes | None = field(default=None, repr=False)
    """Signs the links of a private server, where a code that can be guessed must not be enough."""

    def to(self, code: str) -> Invitation:
        link = self.url and f"{self.url}/#{self._ticket(code)}"
        return Invitation(code, link, self.host, self.port)

    def code_in(self, ticket: str) -> str | None:
        """The code in what follows a link's `#`, unless the signature is wrong."""
        code = ticket.partition("-")[0].upper()
        genuine = hmac.compare_digest(ticket.upper().encode(), self._ticket(code).encode())
        return code if code and genuine else None

    def _ticket(self, code: str) -> str:
        if not self.secret:
            return code
        return f"{code}-{hmac.digest(self.secret, code.encode(), 'sha256')[:10].hex().upper()}"
