import pytest

from tests.support.clubs import arrive, opens
from thirteen_tui.club.invitation import Invitations


@pytest.fixture
async def ann(club):
    """The owner of a private table, which has not started."""
    club.invitations = Invitations("cards.example", 2213, "https://cards.example")
    return opens(arrive(club, "Ann", address="a"), private=True)
