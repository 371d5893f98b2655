from tests.support.servers import log, serve  # noqa: F401
