"""The server's own key."""

import asyncssh
from asyncssh import SSHKey

from thirteen_tui.errors import N_, Refusal
from thirteen_tui.serving.files import host_key_path, restore_host_key, write_privately
from thirteen_tui.store.database import Database


def host_key(database: Database) -> SSHKey:
    """The key by which clients know this server. It is made on the first start, and then kept."""
    restore_host_key(database)
    path = host_key_path(database)
    if not path.exists():
        write_privately(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    try:
        return asyncssh.read_private_key(path)
    except asyncssh.KeyImportError:
        raise Refusal(
            N_("{path} is not a private key; it has been left as it is"), path=path
        ) from None
