"""One person by SSH and in a browser, on a real server."""

import re

from tests.support.apps import KEYS, until
from tests.support.browsers import Tab
from tests.support.guests import keys_to_open, new_key

CODE = r"[A-Z]{5}-[A-Z]{5}"


async def tap(screen, text, then):
    await screen.expect(text)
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
