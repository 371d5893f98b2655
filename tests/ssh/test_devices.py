"""One person by SSH and in a browser, on a real server."""

import re

import asyncssh
import pytest

from tests.support.apps import KEYS, until
from tests.support.browsers import Tab
from tests.support.guests import keys_to_open, new_key

CODE = r"[A-Z]{5}-[A-Z]{5}"


async def tap(screen, text, then):
    await screen.expect(text)
    await screen.look()  # The first may end on the last bytes of a screen that is still opening.
    await screen.look()
    y, line = [(y, line) for y, line in enumerate(screen.text.splitlines()) if text in line][-1]
    where = f"\x1b[<0;{line.index(text) + 1};{y + 1}"
    await screen.press(f"{where}M{where}m", then)


async def open_devices(screen):
    await screen.expect("Settings")
    await screen.press(keys_to_open("Settings", screen.text), "Devices")
    await tap(screen, "Devices", "Show a code")


async def test_a_browser_becomes_the_person_at_the_desk_and_shares_their_ban(serve, http, thirteen):
    server, key = await serve("--web", 0), new_key()
    desk, phone = await server.guest("ann", key), await Tab.open(http, server.url)
    await open_devices(desk)
    await desk.press("s", "Your code is")
    await open_devices(phone)
    await phone.press("e", "other device shows")
    await phone.press("BBBBB-BBBBB\r", "That code is wrong")
    await phone.press(KEYS["ctrl+u"] + re.search(CODE, desk.text)[0] + "\r", "Become ann")
    await tap(phone, "Yes", "You are now ann on this device too.")
    assert await desk.ended() == 1
    assert b"your code has been entered" in desk.raw

    desk = await server.guest("whoever", key)
    assert "connected from somewhere else" in await phone.ended()
    await open_devices(desk)
    assert re.search(r"key SHA256:\S+, in use now.*\n.*browser \w+, last used", desk.text)
    await until(lambda: "To be ann on" in desk.text)

    assert thirteen("admin", "ban", "ann")[0] == 0
    assert "banned" in await (await Tab.open(http, server.url, token=phone.token)).ended()
    assert thirteen("admin", "unban", "ann")[0] == 0
    phone = await Tab.open(http, server.url, token=phone.token)
    await open_devices(phone)
    await phone.press(KEYS["down"] + "d", "Remove key SHA256:")
    await tap(phone, "Yes", "in use now")
    await until(lambda: "SHA256" not in phone.text)
    await open_devices(stranger := await server.guest("ann", key))
    assert "To be ann 2 on" in stranger.text


async def test_keys_are_linked_line_by_line_and_a_private_server_still_decides(serve, tmp_path):
    keys, authorized = [new_key(), new_key()], tmp_path / "keys"
    authorized.write_bytes(b"".join(key.export_public_key() for key in keys))
    server = await serve("--authorized-keys", authorized)
    shown = (await server.run("plain", keys[0], input="devices\ncode\n")).stdout
    code = re.search(r"Your code is ([A-Z ]+)\.", shown)[1]
    typed = f"devices\nlink {code}\n\nlink {code}\nyes\ndevices\nremove 3\n"
    said = (await server.run("plain", keys[1], input=typed)).stdout
    assert said.count("The games and progress of reader 2 go to reader.") == 2
    assert "You are now reader on this device too." in said
    assert re.search(r"1: key \S+, in use now.\n2: key \S+, last used", said)
    assert "'3' is not a number in the list." in said

    authorized.write_bytes(keys[0].export_public_key())
    with pytest.raises(asyncssh.PermissionDenied):
        await server.connect("reader", keys[1])
    said = (await server.run("plain", keys[0], input="devices\nremove 2\nyes\nremove 1\n")).stdout
    assert re.search("Removed.*Your only device cannot be removed", said, re.DOTALL)
