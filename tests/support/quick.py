"""`pytest --quick` skips the tests that cost the most CPU time. No test has to be marked.

Those are the ones that start a process or a full-screen app, which are skipped as they do so, and
any others that were costly when they last ran in this clone.
"""

import subprocess
from time import process_time
from zlib import crc32

import pytest
from textual.app import App

MOST_SECONDS = 1


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="skip the tests that cost most CPU time")


def skip(*_arguments, **_options):
    pytest.skip("too costly for --quick")


@pytest.fixture(autouse=True)
def quick(request, monkeypatch):
    # A key for each test, since the workers of `pytest -n` write at the same time.
    cache, key = request.config.cache, f"costly/{crc32(request.node.nodeid.encode())}"
    was_costly = cache.get(key, False)
    if request.config.option.quick:
        if was_costly or "serve" in request.fixturenames:
            skip()
        monkeypatch.setattr(subprocess.Popen, "__init__", skip)
        monkeypatch.setattr(App, "__init__", skip)
    start = process_time()
    yield
    if (process_time() - start > MOST_SECONDS) != was_costly:
        cache.set(key, not was_costly)
