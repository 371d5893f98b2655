"""Who decides at a table, and who may come in."""

import pytest

from tests.support.clubs import (
    NEVER,
    arrive,
    finish,
    game,
    joins,
    next_game,
    opens,
    person,
    play,
    returns,
    starts,
    told,
    until,
    verifies,
)
from thirteen_tui.club.invitation import Invitations
from thirteen_tui.engine.game import Phase
from thirteen_tui.errors import Refusal
from thirteen_tui.store.bans import Bans


@pytest.fixture
async def table(club):
    ann = opens(arrive(club, "Ann", address="a"), seats=3, circuits=2, private=True)
    bea = joins(arrive(club, "Bea", address="b"), ann)
    cy = joins(arrive(club, "Cy", key=False, address="c"), ann)
    await until(lambda: list(game(ann).purses) == ["Ann", "Bea", "Cy"])
    return ann, bea, cy


async def test_only_the_owner_starts_locks_removes_and_lets_in(table):
    ann, bea, _ = table
    cy = person(bea, "Cy").id
    for act in (bea.start, lambda: bea.lock(True), lambda: bea.remove(cy), lambda: bea.let_in(cy)):
        with pytest.raises(Refusal, match="only the table's owner"):
            act()
    assert ann.room().stage == "waiting"
    ann.start()
    await until(lambda: game(ann).banker)


async def test_a_private_table_is_not_listed_or_entered_by_its_number(club, table):
    stranger, (listing,) = arrive(club, "Zed"), table[0].lobby().rooms
    assert stranger.lobby().rooms == ()
    with pytest.raises(Refusal):
        stranger.enter(listing.id, sit=False)


async def test_ownership_passes_to_whoever_has_sat_longest_and_is_there(table):
    ann, bea, cy = table
    bea.close()
    ann.leave()
    await until(lambda: cy.room().chat)
    assert told(cy) == [("news", "You now own the table.")]
    assert joins(ann, cy).room().owner == "Cy"


async def test_someone_stands_in_for_a_dropped_owner_but_cannot_take_the_table(table, time_passes):
    ann, bea, cy = table
    ann.step_away()
    assert bea.room().owner == "Ann"
    await time_passes(NEVER + 1)
    await until(lambda: bea.room().is_owner)
    assert told(cy) == [("news", "Bea now owns the table.")]
    with pytest.raises(Refusal, match="cannot be removed"):
        bea.remove(person(bea, "Ann").id)
    assert returns(ann).room().is_owner


async def test_a_locked_table_takes_back_its_own_and_nobody_else(start_club, table):
    ann, bea, _ = table
    code = ann.room().code
    ann.lock(True)
    assert told(bea) == [("news", "Ann has locked the table.")]
    club = start_club()
    assert returns(arrive(club, "Bea")).room().locked
    for sit in (True, False):
        with pytest.raises(Refusal, match="locked"):
            arrive(club, "Di").join(code, sit=sit)


async def test_someone_removed_cannot_walk_back_in_under_any_name_or_key(start_club, table):
    ann, bea, _ = table
    ann.remove(person(ann, "Bea").id)
    assert (bea.room(), told(bea)) == (None, [("gone", "The owner has removed you from table 1.")])
    club = start_club()
    ann = returns(arrive(club, "Ann"))
    ann.say("between us")
    with pytest.raises(Refusal, match="removed you"):
        joins(arrive(club, "Bea", address="elsewhere"), ann)
    for key in (False, True):
        stranger = joins(arrive(club, "Angel" if key else "Saint", key, address="b"), ann)
        view = stranger.room()
        assert (view.role, view.chat, view.invitation) == ("asking", (), None)
        with pytest.raises(Refusal, match="let you in"):
            stranger.say("it is me again")
    ann.let_in(person(ann, "Angel").id)
    assert (stranger.room().role, stranger.room().chat[0].text) == ("player", "between us")


async def test_whoever_is_removed_or_kicked_no_longer_sees_the_table_listed(club, table):
    ann, bea, cy = table
    await play([starts(ann), bea, cy], lambda: game(ann).runs_done)
    ann.remove(person(ann, "Bea").id)
    club.expel(cy.identity)
    assert bea.lobby().rooms == cy.lobby().rooms == ()
    assert (bea.table_number, cy.parting()) == (None, None)


async def test_someone_removed_while_away_is_told_once_on_return(club, table):
    ann, bea, cy = table
    await play([starts(ann), bea, cy], lambda: game(ann).runs_done)
    bea.close()
    ann.remove(person(ann, "Bea").id)
    await finish(ann, cy)
    await next_game(ann, cy)
    assert told(arrive(club, "Bea")) == [("gone", "The owner has removed you from table 1.")]
    assert told(arrive(club, "Bea")) == []


def in_the_first_run(position):
    return position.runs_done


def after_the_last_run(position):
    return position.decided


def at_the_final_bank(position):
    last = position.banker and position.left_of(position.banker)[0] == position.first_banker
    return last and position.circuits_done == 1 and position.phase is Phase.FLIP


@pytest.mark.parametrize("moment", [in_the_first_run, at_the_final_bank, after_the_last_run])
@pytest.mark.parametrize("by_owner", [True, False])
async def test_a_removed_leader_cannot_win(club, table, thirteen, tmp_path, moment, by_owner):
    ann, *others = table
    await play([starts(ann), *others], lambda: moment(game(ann)))
    position = game(ann)
    banking = moment is at_the_final_bank and position.banker != "Ann"
    name = position.banker if banking else max(("Bea", "Cy"), key=position.chips)
    if by_owner:
        ann.remove(person(ann, name).id)
    else:
        club.expel(next(each.identity for each in others if each.name == name))
    await finish(ann, *others)
    view = ann.room()
    assert (view.removed, name in game(ann).purses, name in view.score.won) == (
        {name},
        False,
        False,
    )
    assert name not in ann.profile.history.summaries()[0].winners
    assert verifies(thirteen, tmp_path, 1)


async def test_once_started_a_fresh_purse_is_the_owners_to_give(club, table, time_passes):
    ann, bea, cy = table
    await play([starts(ann), bea, cy], lambda: game(ann).runs_done)
    late, impatient = joins(arrive(club, "Di"), ann), joins(arrive(club, "Ed"), ann)
    impatient.step_away()
    await time_passes(60)
    await play([ann, bea, cy], lambda: game(ann).runs_done > 2)
    assert [(each.name, each.asking) for each in ann.room().people][:2] == [
        ("Di", True),
        ("Ann", False),
    ]
    assert "Di" not in game(ann).purses
    ann.let_in(person(ann, "Di").id)
    assert told(late) == [("news", "You have been let in.")]
    await play([ann, bea, cy, late], lambda: "Di" in game(ann).purses)


async def test_a_leaver_comes_back_to_the_same_seat_under_any_name(table):
    ann, bea, cy = table
    await play([starts(ann), bea, cy], lambda: game(ann).runs_done)
    bea.leave()
    await play([ann, cy], lambda: "Bea" in game(ann).away)
    chips = game(ann).chips("Bea")
    bea.rename("Beatrice")
    assert (joins(bea, ann).room().role, bea.room().seat_name) == ("player", "Bea")
    await play([ann, cy], lambda: "Bea" not in game(ann).away)
    assert game(ann).chips("Bea") == chips != 1000
    await finish(ann, bea, cy)
    assert list(game(ann).purses) == ["Ann", "Bea", "Cy"]
    await next_game(ann, bea, cy)
    assert set(game(ann).purses) == {"Ann", "Beatrice", "Cy"} >= set(ann.room().score.won)


async def test_leavers_keep_their_chips_and_places(table):
    ann, bea, cy = table
    await play([starts(ann), bea, cy], lambda: game(ann).runs_done)
    bea.leave()
    cy.leave()
    await finish(ann)
    assert (list(game(ann).purses), sum(game(ann).purses.values())) == (["Ann", "Bea", "Cy"], 3000)


async def test_a_mute_is_the_listeners_own_and_outlasts_a_new_name_and_a_restart(start_club, table):
    _, bea, cy = table
    guest_pass = cy.me().guest_pass
    bea.mute(person(bea, "Ann").id, True)
    club = start_club()
    ann, bea = returns(arrive(club, "Ann")), returns(arrive(club, "Bea"))
    (cy := arrive(club, "Cy", key=False)).join(guest_pass)
    ann.rename("Angel")
    ann.say("boo")
    assert (bea.room().chat, cy.room().chat) == ((), (("Angel", "boo", False),))
    bea.mute(person(bea, "Angel").id, False)
    assert bea.room().chat == cy.room().chat


async def test_an_invitation_opens_one_table_and_no_other(club, table):
    ann, di = table[0], opens(arrive(club, "Di"))
    invited = joins(arrive(club, "", "web:1", only_table=ann.room().code), ann)
    assert invited.lobby() == (ann.lobby().rooms[:1], (invited.name,))
    for act in (lambda: joins(invited, di), lambda: opens(invited), invited.play_now):
        with pytest.raises(Refusal, match="one table only"):
            act()


async def test_a_pasted_link_or_line_leads_to_its_table(club):
    club.invitations = Invitations("cards.example", 22, "https://cards.example/x", b"secret")
    invitation = opens(arrive(club, "Ann"), private=True).room().invitation
    for pasted in (invitation.link, invitation.ssh_line("NAME"), f"Come: {invitation.link} !"):
        friend = arrive(club, "", key=False)
        friend.join(pasted)
        assert friend.room().code == invitation.code


async def test_a_leaver_whose_chips_are_in_the_game_comes_back_through_the_lock(table):
    ann, bea, cy = table
    await play([starts(ann), bea, cy], lambda: game(ann).runs_done)
    ann.lock(True)
    ann.leave()
    await play([bea, cy], lambda: "Ann" in game(bea).away)
    assert (joins(ann, bea).room().role, ann.room().seat_name) == ("player", "Ann")


async def test_an_owner_banned_while_the_server_is_stopped_loses_the_table(
    start_club, database, table
):
    await play([starts(table[0]), *table[1:]], lambda: game(table[0]).runs_done)
    Bans(database).add_member("Ann")
    club = start_club()
    bea = returns(arrive(club, "Bea"))
    assert (bea.room().owner, bea.room().removed) == ("Bea", {"Ann"})
    assert joins(arrive(club, "Di", address="a"), bea).room().invitation


@pytest.mark.parametrize("key", [True, False])
async def test_a_request_for_a_seat_stands_through_a_restart_until_its_asker_goes(
    start_club, club, table, key
):
    ann = starts(table[0])
    di = joins(arrive(club, "Di", key), ann)
    ann.lock(True)

    def after_a_restart():
        di.close()
        club = start_club()
        back = arrive(club, "whoever", di.key)
        if not key:
            back.join(di.me().guest_pass)
        return returns(arrive(club, "Ann")), returns(back)

    ann, di = after_a_restart()
    assert (di.room().role, person(ann, "Di").asking) == ("asking", True)
    di.step_away()
    assert not start_club().store.requests(1)
