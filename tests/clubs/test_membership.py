from functools import partial

import pytest
from django.core.exceptions import PermissionDenied

from forcebuilder.accounts.models import Player
from forcebuilder.clubs import membership
from forcebuilder.clubs.models import Club, Role
from rules import limits
from tests.support.clubs import at_once, person, team, told


def roles(club):
    return dict(club.members.current().values_list("name", "role"))


def test_a_stranger_founds_a_club_once_and_sees_its_invitation(db, client):
    for _ in range(2):
        page = client.post("/clubs/new", {"club": "Kestrels", "name": "Olive"}, follow=True)
    club = Club.objects.get()
    assert roles(club) == {"Olive": Role.OWNER}
    assert f"/join/{club.invitation}" in page.text


def test_a_refused_founding_keeps_what_was_typed_and_makes_no_guest(db, client):
    response = client.post("/clubs/new", {"club": "Kestrels", "name": " "})
    assert response.status_code == 422
    assert 'value="Kestrels"' in response.text
    assert not Player.objects.exists()


def test_opening_an_invitation_joins_nobody_until_they_say_so(club, owner, client):
    url = f"/join/{club.invitation}"
    assert "Join Kestrels" in client.get(url).text
    assert Player.objects.count() == 1
    for _ in range(2):
        assert client.post(url, {"name": "Ann"}).url == club.get_absolute_url()
    assert roles(club) == {"Olive": Role.OWNER, "Ann": Role.MEMBER}


def test_two_members_cannot_share_a_name(club, ann, bob, client):
    response = client.post(f"/join/{club.invitation}", {"name": "ANN"})
    assert "already a member called ANN" in response.text
    assert bob.post(f"/clubs/{club.key}/my-name", name="ann").status_code == 422
    bob.post(f"/clubs/{club.key}/my-name", name="Robert")
    assert set(roles(club)) == {"Olive", "Ann", "Robert"}


def test_a_full_club_names_its_limit(club, ann, client, monkeypatch):
    monkeypatch.setattr(limits, "MEMBERS", 2)
    assert "at most 2 members" in client.post(f"/join/{club.invitation}", {"name": "Cy"}).text


def test_a_replaced_invitation_stops_working(club, organiser, client):
    old = club.invitation
    organiser.on(club, "new-invitation")
    assert client.get(f"/join/{old}").status_code == 404
    assert client.get(f"/join/{club.invitation}").status_code == 200


def test_only_organisers_see_the_invitation(club, organiser, ann):
    url = f"/clubs/{club.key}/members/"
    assert club.invitation in organiser.page(url)
    assert club.invitation not in ann.page(url)


def test_a_removed_member_is_kept_out_until_let_back_in(club, organiser, ann):
    organiser.on(club, f"members/{ann.member.key}/remove")
    assert ann.get(club.get_absolute_url()).status_code == 404
    assert "You were removed" in ann.post(f"/join/{club.invitation}", name="Ann").text
    organiser.on(club, f"members/{ann.member.key}/restore")
    assert roles(club)["Ann"] == Role.MEMBER


def test_an_organiser_cannot_remove_an_equal_or_the_owner(club, owner, organiser):
    equal = person("Oscar", club, Role.ORGANISER)
    for other in (owner, equal, organiser):
        assert organiser.on(club, f"members/{other.member.key}/remove").status_code == 403


def test_someone_who_left_comes_back_only_by_choice_and_without_their_role(club, owner, organiser):
    organiser.on(club, "leave")
    owner.on(club, f"members/{organiser.member.key}/remove")
    assert "chose to leave" in told(owner.on(club, f"members/{organiser.member.key}/restore"))
    organiser.post(f"/join/{club.invitation}", name="Orla")
    assert roles(club)["Orla"] == Role.MEMBER


@pytest.mark.parametrize(("asked", "left"), [({}, 1), ({"withdraw": "on"}, 0)])
def test_a_leaver_chooses_whether_their_squads_stay(club, ann, asked, left):
    ann.publishes(team())
    ann.on(club, "leave", **asked)
    assert club.publications.shelved().filter(author__name="Ann").count() == left


def test_the_owner_can_neither_leave_nor_step_down_without_handing_on(club, owner, ann):
    assert "Hand the club on" in told(owner.on(club, "leave"))
    assert "needs an owner" in told(
        owner.on(club, f"members/{owner.member.key}/role", role="member")
    )
    owner.on(club, f"members/{ann.member.key}/role", role="owner")
    assert roles(club) == {"Olive": Role.ORGANISER, "Ann": Role.OWNER}
    owner.on(club, "leave")
    assert roles(club) == {"Ann": Role.OWNER}


def test_a_club_cannot_be_handed_to_someone_who_has_left(club, owner, ann):
    ann.on(club, "leave")
    assert owner.on(club, f"members/{ann.member.key}/role", role="owner").status_code == 404


def test_a_request_begun_as_owner_is_refused_once_the_club_is_handed_on(club, owner, ann, bob):
    membership.give_role(owner.member, ann.member.key, Role.OWNER)
    with pytest.raises(PermissionDenied):
        membership.give_role(owner.member, bob.member.key, Role.OWNER)


def test_closing_needs_the_name_and_leaves_members_their_forces(club, owner, ann, night):
    ann.publishes(team())
    ann.on(ann.enters(night, team()), "lock")
    assert "still open" in told(owner.on(club, "close", confirm="yes"))
    owner.post(f"/clubs/{club.key}/close", confirm="kestrels")
    assert not Club.objects.exists()
    assert ann.player.forces.count() == 2


@pytest.mark.django_db(transaction=True)
def test_a_club_handed_to_someone_just_as_they_leave_still_has_an_owner():
    for _ in range(5):
        club = Club.objects.create(name="Kestrels")
        owner, heir = person("Olive", club, Role.OWNER).member, person("Ann", club).member
        at_once(
            partial(membership.give_role, owner, heir.key, Role.OWNER),
            partial(membership.leave, heir, withdrawing=False),
        )
        assert roles(club) in ({"Olive": Role.OWNER}, {"Olive": Role.ORGANISER, "Ann": Role.OWNER})
