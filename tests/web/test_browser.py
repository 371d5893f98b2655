"""Whole games in a real Chromium, beside a real SSH client."""

import asyncio
import json
import os
import re
import shutil
import signal

import pytest

from tests.support.apps import until
from tests.support.browsers import Page, free_port
from tests.support.guests import play
from tests.support.window import PATIENCE

pytestmark = pytest.mark.posix

DOWN, RIGHT = "\x1b[B", "\x1b[C"
DESK = {"viewport": {"width": 1100, "height": 640}}
PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}


@pytest.fixture
async def browse():
    """Opens a page in a browser profile of its own."""
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    from playwright.async_api import async_playwright

    pages = []

    async def open_page(url, **options):
        context = await browser.new_context(**options)
        pages.append(page := Page(await context.new_page()))
        page.origin = url.partition("/#")[0].partition("/?")[0]
        await page.page.goto(url)
        return page

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium)
        yield open_page
        await browser.close()
    for page in pages:
        assert not page.errors
        assert all(url.startswith(f"{page.origin}/") for url in page.requests)


async def table_for_two(server):
    """Ann opens a table of one circuit, with hints. Gives her, and the link that she is shown."""
    ann = await server.guest("Ann")
    await ann.expect("Play now")
    await ann.press(DOWN + "\r", "Who may join")
    await ann.press(f"{DOWN}2{DOWN * 3}1{DOWN * 3}{RIGHT}\r", "http://")
    return ann, re.search(r"http://[\w.:]+/#\w+", ann.text)[0]


async def start(ann):
    await play([ann], lambda: "Ledger" in ann.text)


async def play_beside(ann, answer, condition):
    """The browser answers in its own way, while Ann answers over SSH."""
    beside = asyncio.create_task(play([ann], condition))
    while not beside.done():
        await answer()
        await asyncio.sleep(0.3)  # A quicker Enter would be taken for one that bounced.
    await beside


async def record(server, thirteen, path):
    path.write_text((await server.run("export 1")).stdout, encoding="utf-8")
    assert thirteen("verify", path)[0] == 0
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


async def picture(page, name):
    """For a person to look at: PICTURES=folder pytest tests/web"""
    if folder := os.environ.get("PICTURES"):
        await asyncio.sleep(0.5)
        await page.page.screenshot(path=f"{folder}/{name}.png")


async def test_a_whole_game_by_keyboard_with_a_reload(serve, browse, thirteen, tmp_path):
    server = await serve("--web", 0)
    ann, link = await table_for_two(server)
    page = await browse(link, **DESK)
    await page.expect("Waiting for Ann")
    await page.press("t", "Send")
    await page.page.keyboard.type("<b>[b]hello\n", delay=20)
    await ann.expect(": <b>[b]hello")
    await page.press("Escape", "Leave")
    await picture(page, "desk-waiting")
    await start(ann)

    async def answer():
        if key := re.match(" (enter|space) ", page.text.splitlines()[-1]):
            await page.page.keyboard.press(key[1].title())

    await play_beside(ann, answer, lambda: "Your stake" in page.text)
    await picture(page, "desk-stake")
    await page.page.reload()
    await until(lambda: page.sockets == 2)
    await play_beside(ann, answer, lambda: "Final standings" in page.text)
    await picture(page, "desk-standings")
    events = await record(server, thirteen, tmp_path / "record")
    assert len(events[-1]["purses"]) == 2
    assert len({event["player"] for event in events if event["event"] == "stake"}) == 2


async def test_a_whole_game_by_touch_with_a_reload_and_a_rematch(serve, browse, thirteen, tmp_path):
    server = await serve("--web", 0)
    ann, link = await table_for_two(server)
    page = await browse(link, device_scale_factor=2, **PHONE)
    await page.expect("Waiting for Ann")
    assert page.screen.columns >= 40
    await start(ann)

    async def answer(*words):
        buttons = "\n".join(page.text.splitlines()[-6:])
        for word in words or ("Stake", "Open the bank", "Cut", "Turn"):
            if re.search(rf"\s{word}\s", buttons):
                return await page.tap(word)
        return None

    await play_beside(
        ann, lambda: answer("Open the bank", "Cut", "Turn"), lambda: "Your stake" in page.text
    )
    await page.page.reload()
    await until(lambda: page.sockets == 2)
    await page.expect("Your stake")
    before = page.text.partition("If you lose")[2][:60]
    await page.tap("×2")
    await until(lambda: page.text.partition("If you lose")[2][:60] != before)
    await picture(page, "phone-stake")
    await page.tap("Hint")
    await page.expect("Best: ")
    best = int(re.search(r"Best: ([\d,]+),", page.text)[1].replace(",", ""))
    await picture(page, "phone-hint")
    await play_beside(ann, answer, lambda: "Final standings" in page.text)
    await picture(page, "phone-standings")
    events = await record(server, thirteen, tmp_path / "record")
    stakes = [e["amount"] for e in events if e["event"] == "stake" and e["player"] != "Ann"]
    assert stakes[0] == best

    await page.tap("Rematch")
    await ann.expect("1 of 2")
    await ann.press("r", "Table 2")
    await page.expect("Table 2")


async def test_the_page_is_live_at_once_and_finds_its_way_back(serve, browse):
    port = free_port()
    server = await serve("--web", port)
    page = await browse(f"{server.url}/?ping=http://127.0.0.2:{port}/", locale="ru-RU", **DESK)
    notice = page.page.locator("#notice")
    page.page.set_default_timeout(PATIENCE * 1000)
    await page.expect("Играть сейчас")
    await notice.wait_for(state="hidden")
    await page.press("Enter", "Стол 1")
    await page.page.set_viewport_size({"width": 1400, "height": 900})
    await until(lambda: page.screen.columns > 105)

    for ending, said in ((signal.SIGTERM, "подключится сама"), (signal.SIGKILL, "Подключаемся")):
        server.process.send_signal(ending)
        await notice.get_by_text(said).wait_for(state="visible")
        await server.process.wait()
        server = await serve("--web", port)
        await notice.wait_for(state="hidden")
        await page.expect("Стол 1")

    await page.page.keyboard.press("q")
    await notice.get_by_role("button", name="Вернуться").click()
    await notice.wait_for(state="hidden")
    await page.expect("Стол 1")


async def test_a_link_that_has_died_in_silence_is_replaced(serve, browse):
    server = await serve("--web", 0)
    page = await browse(server.url, **DESK)
    await page.expect("Play now")
    await page.press("Enter", "Table 1")
    server.process.send_signal(signal.SIGSTOP)
    await page.page.evaluate(
        """import('./socket.js').then(({ LastingSocket }) => {
            LastingSocket.ANSWER_WITHIN = 500;
            dispatchEvent(new Event('online'));
        })"""
    )
    await until(lambda: page.sockets > 1)
    server.process.send_signal(signal.SIGCONT)
    await page.expect("Table 1")
