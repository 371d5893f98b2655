"""A real Chromium, as a phone and on a desk. This also tests the hook into textual-serve."""

import asyncio
import json
import os
import re
import shutil
import signal
from contextlib import suppress

import pytest

from tests.support.apps import until
from tests.support.browsers import Page, Proxy, free_port
from tests.support.guests import play
from tests.support.window import PATIENCE

pytestmark = pytest.mark.posix

async_api = pytest.importorskip("playwright.async_api")
expect = async_api.expect
expect.set_options(timeout=PATIENCE * 1000)

DESK = {"viewport": {"width": 1100, "height": 640}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


@pytest.fixture
async def browse():
    """Opens a page in a browser of its own."""
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    browsers, pages = [], []

    async def open_page(url, language="en-US", **options):
        # Playwright's `locale` does not reach a WebSocket's handshake, as a real setting does.
        args = [f"--accept-lang={language}"]
        browsers.append(browser := await launch(executable_path=chromium, args=args))
        context = await browser.new_context(**options)
        pages.append(page := Page(await context.new_page()))
        page.origin = url.partition("?")[0].rstrip("/")
        page.page.set_default_timeout(PATIENCE * 1000)
        await page.goto(url)
        return page

    async with async_api.async_playwright() as playwright:
        launch = playwright.chromium.launch
        yield open_page
        for browser in browsers:
            await browser.close()
    for page in pages:
        assert not page.errors
        assert all(url.startswith(f"{page.origin}/") for url in page.requests)


@pytest.fixture
async def proxied(serve):
    """A server under /cards/, and the proxy that puts it there."""
    proxy = Proxy(port := free_port())
    url = f"http://127.0.0.1:{await proxy.start()}/cards"
    yield await serve("--web", port, "--public-url", url), proxy
    proxy.close()


async def accept_offer(page, unless):
    """Tap the button that answers the question, if one is showing, and wait for its effect."""
    seen = page.text
    buttons = " " + " ".join(seen.splitlines()[-6:])
    answers = ("Поставить", "Заложить банк", "Снять", "Метать")
    if not (button := next((each for each in answers if f" {each} " in buttons), None)):
        return
    if unless():
        return
    with suppress(TimeoutError):  # The screen may have moved on meanwhile.
        await asyncio.wait_for(page.tap(button, twice=True, look=button != "Метать"), 5)
        await asyncio.wait_for(until(lambda: page.text != seen), 2)


async def play_by_touch(page, ann, condition):
    """The phone accepts each offer, while Ann answers over SSH."""
    beside = asyncio.create_task(play([ann], condition))
    while not beside.done():
        await accept_offer(page, unless=condition)
        await asyncio.sleep(0.02)
    await beside


async def test_an_evening_on_a_phone_with_the_usual_slips(proxied, browse, thirteen, tmp_path):
    server, proxy = proxied
    page = await browse(f"{server.url}/", language="ru-RU", **PHONE)
    await page.tap("Правила", "Назад", twice=True)
    before = page.text
    await page.swipe(180, 500, -300)
    await until(lambda: page.text != before and "Назад" in page.text)
    await page.tap("Назад", "Новый стол", twice=True)
    await page.tap("Новый стол", "Начать", twice=True)
    await page.tap("Начать", "поделиться", twice=True)

    await page.page.evaluate("() => { navigator.share = async ({ url }) => (window.sent = url); }")
    await page.tap("поделиться")
    await page.page.wait_for_function("() => window.sent")
    address, code = (await page.page.evaluate("sent")).split("#")
    assert address == f"{server.url}/"
    ann = await server.guest("Ann", command=f"join {code}")
    await ann.expect("Waiting for")

    field = page.page.locator("input")
    await page.tap("Чат", twice=True)
    await field.fill("всем ")
    await page.compose("удачи")
    for _tap in range(2):
        await page.page.get_by_label("Отправить").tap()
    await ann.expect(": всем удачи")
    me = re.search(r"(\w+): всем", ann.text)[1]
    await expect(field).to_have_value("")
    await field.fill("черновик")
    await page.page.reload()
    await expect(field).to_have_value("черновик")
    assert ann.text.count("всем") == 1
    await page.page.get_by_label("Закрыть").tap()
    await field.wait_for(state="hidden")
    await page.tap("Начать", twice=True)

    await play_by_touch(page, ann, lambda: "Ваша ставка" in page.text)
    await page.tap("123", " 7 ", twice=True)
    await page.tap(" 1 ")
    await page.tap(" 7 ")
    await page.resize(844, 340)
    await page.expect("Поставить")
    assert page.screen.lines >= 20
    assert 844 / page.screen.columns >= 7  # The width of a letter of 12 px.
    proxy.cut()
    await ann.expect("dropped")
    proxy.up = True
    await until(lambda: "dropped" not in ann.text)
    await page.resize(360, 640)
    await until(lambda: "Поставить" in page.text.splitlines()[-5])
    await play_by_touch(page, ann, lambda: "Final standings" in ann.text)
    await page.expect("Итоги партии")

    (record := tmp_path / "record").write_text((await server.run("export 1")).stdout, "utf-8")
    assert thirteen("verify", record)[0] == 0
    events = [json.loads(line) for line in record.read_text("utf-8").splitlines()]
    assert next(e for e in events if (e["event"], e.get("player")) == ("stake", me))["amount"] == 17
    await page.tap("Следующая", twice=True)
    await ann.expect("1 of 2")


async def test_on_a_desk_the_page_behaves_as_a_page(serve, browse):
    server = await serve("--web", 0)
    page = await browse(server.url, permissions=["clipboard-write"], **DESK)
    keyboard = page.page.keyboard
    await page.expect("Settings")
    await page.press("Enter", "Table 1")
    await expect(page.page).to_have_title(re.compile("Table 1"))
    await expect(page.page.get_by_role("log")).to_contain_text(re.compile(r"from \d+ to \d+"))

    await page.page.evaluate("addEventListener('keydown', (key) => (window.last = key), true)")
    for key in ("F5", "Control+c", "Control+l", "Alt+d"):
        await keyboard.press(key)
        assert not await page.page.evaluate("last.defaultPrevented")
    await page.press("t", "Send")
    await page.page.evaluate("navigator.clipboard.writeText('<b>[b]hello')")
    await page.press("Control+v", "<b>[b]hello")
    await page.resize(700, 500)
    await page.expect("<b>[b]hello")
    assert page.sockets == 1

    await keyboard.press("Escape")
    await until(lambda: "Send" not in page.text)
    await page.press("s", "Language")
    await page.press("ArrowRight", "Язык")
    await page.press("Escape", "Стол 1")
    await page.press("q", "Нет")
    await keyboard.press("ArrowLeft")
    await page.look()
    await keyboard.press("Enter")
    await page.page.get_by_role("button", name="Вернуться").click()
    await page.page.locator("#notice").wait_for(state="hidden")


@pytest.mark.parametrize("allowed", [True, False])
async def test_the_page_says_copied_only_once_it_has(serve, browse, allowed):
    server, prompts = await serve("--web", 0), []
    page = await browse(server.url, permissions=["clipboard-read", "clipboard-write"], **DESK)
    page.page.on("dialog", lambda dialog: prompts.append(dialog.default_value) or dialog.dismiss())
    if not allowed:  # As on plain HTTP.
        await page.page.evaluate("delete Navigator.prototype.clipboard")
    await page.expect("Settings")
    await page.look()
    await page.page.mouse.click(*await page.place_of("New table"))
    await page.expect("Who may join")
    await page.press("Enter", f"{server.url}/#")
    link = re.search(r"http://\S+", page.text)[0]
    await page.look()
    await page.page.mouse.click(*await page.place_of(link))
    if allowed:
        await page.expect("Copied.")
        assert await page.page.evaluate("navigator.clipboard.readText()") == link
    else:
        await until(lambda: prompts == [link])
        await page.press("t", "Send")
        assert b"opied" not in page.raw


async def test_the_page_finds_its_way_back_to_a_server_that_restarts_or_stalls(serve, browse):
    port = free_port()
    server = await serve("--web", port)
    page = await browse(f"{server.url}/?ping={server.url}/pinged&delay=1", **DESK)
    notice = page.page.locator("#notice")
    await page.expect("Settings")
    await page.press("Enter", "Table 1")
    assert not any(url.endswith(f"{port}/pinged") and "?" not in url for url in page.requests)

    server.process.send_signal(signal.SIGTERM)
    await notice.get_by_text("reconnect by itself").wait_for(state="visible")
    await server.process.wait()
    server = await serve("--web", port)
    await notice.wait_for(state="hidden")
    await page.expect("Table 1")

    server.process.send_signal(signal.SIGSTOP)
    await page.page.evaluate(
        """import('./socket.js').then(({ LastingSocket }) => {
            LastingSocket.ANSWER_WITHIN = 500;
            dispatchEvent(new Event('online'));
        })"""
    )
    await notice.get_by_text("Connecting").wait_for(state="visible")
    server.process.send_signal(signal.SIGCONT)
    await notice.wait_for(state="hidden")
    await page.expect("Table 1")


async def test_a_slow_link_changes_nothing_that_is_typed_on_a_phone(proxied, browse):
    server, proxy = proxied
    page = await browse(f"{server.url}/", **PHONE)
    await page.tap("Play now", "123")  # The buttons stay put once a question is asked.
    await page.tap("Chat")
    field = page.page.locator("input")
    await field.wait_for()
    proxy.delay = 0.2
    lines = ["hi", "how are you all", "می\u200cخواهم 👩\u200d💻 🩷"]
    for line in lines:
        await page.page.keyboard.type(line, delay=40)
        await expect(field).to_have_value(line)
        await page.page.keyboard.press("Enter")
    for line in lines:
        await expect(page.page.get_by_role("log")).to_contain_text(f": {line}")
    await expect(field).to_have_value("")

    proxy.delay = 0
    for line in (f"again {number}" for number in range(20)):
        await field.fill(line)
        await page.page.keyboard.press("Enter")
        await until(lambda said=f": {line}": said in page.text or "Not so fast" in page.text)
        if "Not so fast" in page.text:
            break
    await page.expect("Not so fast")
    await expect(field).to_have_value(line)


async def test_a_phones_back_closes_each_screen_and_then_leaves_the_site(serve, browse):
    server = await serve("--web", 0)
    page = await browse(server.url, **PHONE)
    await expect(page.page.get_by_role("log")).to_contain_text("Menu: Play now")
    for _twice in range(2):
        await page.tap("Rules", "Back")
        await page.page.go_back()
        await page.expect("Play now")
        await page.page.wait_for_function("history.state")
    assert page.sockets == 1
    await page.page.go_back()
    await page.page.wait_for_url("about:blank")


async def test_the_daily_on_a_phone_is_spoken_and_has_an_amount_on_offer(serve, browse):
    server = await serve("--web", 0)
    page = await browse(f"{server.url}/", **PHONE)
    await page.tap("Practice ", "Daily")
    await page.tap("Daily", "Which amount")
    spoken = page.page.get_by_role("log")
    for words in ("1 of 5. You answer once.", "You have ", ", from "):
        await expect(spoken).to_contain_text(words)
    await page.tap("Open the bank" if "Capital" in page.text else "Stake", "Continue")
    await expect(spoken).to_contain_text("Best: ")
