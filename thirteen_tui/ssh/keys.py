"""The server's own key, and the keys of those who may come in."""

import os
from datetime import UTC, datetime
from pathlib import Path
from tempfile import NamedTemporaryFile

import asyncssh
from asyncssh import SSHAuthorizedKeys, SSHKey

from thirteen_tui.errors import N_, Refusal


def host_key(folder: Path) -> SSHKey:
    path = folder / "host_key"
    if not path.exists():
        # Born with mode 0600, and renamed only once it is whole.
        with NamedTemporaryFile(dir=folder, delete=False) as file:
            file.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
            file.flush()
            os.fsync(file.fileno())
        Path(file.name).replace(path)
    try:
        return asyncssh.read_private_key(path)
    except asyncssh.KeyImportError:
        raise Refusal(
            N_("{path} is not a private key; it has been left as it is"), path=path
        ) from None


def authorized_keys(path: Path) -> SSHAuthorizedKeys:
    """Each line is loaded on its own, because asyncssh passes over a bad one in silence."""
    lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    entries = {n: line.strip() for n, line in enumerate(lines, 1) if line.strip()[:1] not in "#"}
    if not entries:
        raise Refusal(N_("{path} holds no keys, so nobody could come in"), path=path)
    for number, entry in entries.items():
        try:
            asyncssh.import_authorized_keys(entry)
        except ValueError:
            raise Refusal(
                N_("{path}, line {number}: not a public key in OpenSSH's format"),
                path=path,
                number=str(number),
            ) from None
    return asyncssh.import_authorized_keys("\n".join(entries.values()))


def lets_in(keys: SSHAuthorizedKeys, key: SSHKey, address: str) -> bool:
    options = keys.validate(key, address, address)
    if options is None:
        return False
    expiries = options.get("expiry-time", [])
    return isinstance(expiries, list) and not any(map(_has_passed, expiries))


def _has_passed(expiry: str) -> bool:
    """OpenSSH's YYYYMMDD[HHMM[SS]], in local time unless a Z follows."""
    now = datetime.now(UTC if expiry.endswith("Z") else None)
    return f"{now:%Y%m%d%H%M%S}" >= expiry.removesuffix("Z").ljust(14, "0")
