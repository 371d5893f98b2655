"""What older releases of the libraries get wrong. CI runs these on the lowest versions allowed."""

from aiohttp.test_utils import make_mocked_request
from openskill.models import PlackettLuce

from thirteen_tui.web.headers import key_of


def test_another_sites_cookie_does_not_hide_a_browsers_token():
    def key_with(cookies):
        return key_of(make_mocked_request("GET", "/", headers={"Cookie": cookies}))

    ours = f"thirteen={'a' * 64}"
    assert key_with(f'g_state={{"i_l":0}}; {ours}') == key_with(ours) is not None


def test_a_tie_between_equals_is_a_win_for_neither():
    model = PlackettLuce()
    teams = model.rate([[model.rating()], [model.rating()]], ranks=[1.0, 1.0])
    assert [player.mu for (player,) in teams] == [model.mu, model.mu]
