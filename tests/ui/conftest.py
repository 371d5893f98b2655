import pytest

from tests.support.visitors import admit, open_table
from thirteen_tui.club.invitation import Invitations


@pytest.fixture
async def ann(club):
    """The owner of a private table, which has not started."""
    club.invitations = Invitations("cards.example", 2213, "https://cards.example")
    return open_table(admit(club, "Ann", address="a"))
