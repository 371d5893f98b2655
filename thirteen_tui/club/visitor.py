"""Someone who is connected."""

from collections.abc import Callable
from dataclasses import dataclass, field

from thirteen_tui.club.codes import pass_identity
from thirteen_tui.club.token_bucket import TokenBucket
from thirteen_tui.errors import Refusal


@dataclass(eq=False)
class Visitor:
    """One connection's person."""

    name: str
    key: str | None
    """The fingerprint of an SSH key, or the hash of a browser's token. A guest has none."""
    address: str = ""
    """Empty where addresses are not counted."""
    only_table: str | None = None
    """The code of the one table that an invitation lets this visitor see."""
    guest_pass: str = ""
    """What a guest types to be known again. Only its hash is saved."""
    member: bool = False
    """Whether the name and settings are kept for the key."""
    wanted: str = ""
    """The name that was asked for, if someone else had it."""
    dismiss: Callable[[Refusal], None] = lambda why: None
    """Ends the visit. It is set by the way in."""
    remarks: TokenBucket = field(default_factory=lambda: TokenBucket(4, 0.5))

    @property
    def identity(self) -> str:
        """What seats are kept for. Unlike a name, nobody else can come to have it."""
        return self.key or pass_identity(self.guest_pass)
