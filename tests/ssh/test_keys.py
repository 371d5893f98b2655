"""A private server reads its keys file as sshd does."""

import asyncssh
import pytest

from tests.support.guests import new_key, run
from thirteen_tui.errors import Refusal
from thirteen_tui.ssh.authorized_keys import AuthorizedKeys

KEY, OTHER = new_key(), new_key()


def line(key):
    return key.export_public_key().decode().strip()


def admitted(tmp_path, text, address="10.1.2.3"):
    """Whether KEY gets in by this text. The key on the line after it must always get in."""
    path = tmp_path / "keys"
    path.write_bytes(f"{text.replace('KEY', line(KEY))}\n{line(OTHER)}\n".encode())
    keys = AuthorizedKeys(path)
    assert keys.admits(OTHER, address)
    return keys.admits(KEY, address)


@pytest.mark.parametrize(
    "text",
    [
        "KEY Вася@ноутбук",
        'KEY a "comment with, from="10.9.9.9"',
        "KEY comment\u2028more",
        "\ufeff# friends\r\n\r\n \tKEY\r",
        "Restrict,PTY,no-X11-forwarding\tKEY",
        'command="echo \\"a, b\\" ssh-rsa x",environment="A=б" KEY',
        'FROM="10.1.*" KEY',
        'from="192.168.0.0/16,10.0.0.0/8,!10.9.9.9" KEY',
        'expiry-time="29990101" KEY',
        'Expiry-Time="29990101120000z" KEY',
        'expiry-time="20200101" KEY\nexpiry-time="29990101" KEY',
        'from="10.9.9.9" KEY\nKEY',
    ],
)
def test_a_line_that_lets_its_key_in(tmp_path, caplog, text):
    assert admitted(tmp_path, text)
    assert not caplog.text


@pytest.mark.parametrize(
    "text",
    [
        "# KEY",
        'From="10.9.9.9" KEY',
        'from="10.0.0.0/8,!10.1.2.?" KEY',
        'from="!10.9.9.9" KEY',
        'Expiry-Time="20200101" KEY',
        'expiry-time="202001011200Z",expiry-time="29990101" KEY',
    ],
)
def test_a_line_that_keeps_its_key_out(tmp_path, caplog, text):
    assert not admitted(tmp_path, text)
    assert not caplog.text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('expiry-time="31.12.2020" KEY', "'expiry-time' is not supported, or is invalid"),
        ('expiry-time="29991340" KEY', "'expiry-time'"),
        ('expiry_time="29990101" KEY', "'expiry_time'"),
        ("expiry-time KEY", "'expiry-time'"),
        ('no-pty="yes" KEY', "'no-pty'"),
        ('from="" KEY', "'from'"),
        ('from="*",from="*" KEY', "'from'"),
        ('from="*,!10.1.2.3/8" KEY', "'from'"),
        ("cert-authority KEY", "'cert-authority'"),
        ("no-touch-required KEY", "'no-touch-required' is not supported"),
        ("verify-required KEY", "'verify-required'"),
        ("from=10.1.2.3 KEY", "not a public key"),
        ('from="10.1.2.3 KEY', "not a public key"),
        ("ssh-ed25519 ключ", "not a public key"),
    ],
)
def test_a_bad_line_is_logged_and_lets_nobody_in(tmp_path, caplog, text, cause):
    assert not admitted(tmp_path, text)
    (message,) = caplog.messages
    assert "line 1" in message
    assert cause in message


async def test_a_private_server_lets_in_only_its_keys_and_follows_the_file(serve, tmp_path):
    keys = tmp_path / "authorized_keys"
    keys.write_text(line(KEY))
    server = await serve("--authorized-keys", keys)
    await (await server.guest("Ann", KEY)).expect("Play now")
    for stranger in (OTHER, None):
        with pytest.raises(asyncssh.PermissionDenied):
            await server.connect("Ann", stranger)
    keys.write_text(f'oops\n{line(OTHER)}\nexpiry-time="202001011200Z" {line(KEY)}')
    with pytest.raises(asyncssh.PermissionDenied):
        await server.connect("Ann", KEY)
    await (await server.guest("Bea", OTHER)).expect("Play now")
    keys.unlink()
    with pytest.raises(asyncssh.PermissionDenied):
        await server.connect("Bea", OTHER)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("# nobody\n", "holds no keys"), ("\nssh-ed25519 oops", "line 2"), (None, "cannot use")],
)
def test_a_file_that_would_let_nobody_in_is_refused(tmp_path, text, cause):
    if text:
        (tmp_path / "keys").write_text(text)
    with pytest.raises(Refusal, match=cause):
        AuthorizedKeys(tmp_path / "keys")


async def test_such_a_file_stops_the_start(tmp_path):
    status, _, err = await run("serve", "--port", 0, "--authorized-keys", tmp_path / "keys")
    assert (status, err.count("\n"), "cannot use" in err) == (1, 1, True)
