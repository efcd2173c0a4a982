import pytest
from django.core.management import call_command

from forcebuilder.accounts.models import Player
from forcebuilder.forces import store
from forcebuilder.forces.models import Force
from rules.fma import cost
from tests.support.editor import Edits
from tests.support.examples import example_force


def test_looking_makes_no_guest(db, client):
    assert "889" in client.get("/").text
    assert not Player.objects.exists()


@pytest.mark.parametrize(("start", "total"), [("sample", 889), ("riot-police", 290), ("blank", 0)])
def test_one_click_gives_a_stranger_a_costed_force(db, client, start, total):
    page = client.post("/forces/new", {"start": start}, follow=True).text
    assert f'<b id="total">{total}</b>' in page


def test_a_request_sent_twice_makes_one_force(guest, client):
    urls = {client.post("/forces/new", {"operation": "once"}).url for _ in range(2)}
    assert urls == {Force.objects.get().get_absolute_url()}


def test_an_unknown_start_is_refused(guest, client):
    assert client.post("/forces/new", {"start": "dragons"}).status_code == 422
    assert not Force.objects.exists()


def test_the_list_agrees_with_the_editor_after_an_edit(edit):
    edit("set-method", method="fixed")
    assert '<b class="price">869</b>' in edit.client.get("/").text


def test_renaming_keeps_a_refused_name(edit):
    path = f"/forces/{edit.record.key}/rename"
    assert f'value="{"x" * 81}"' in edit.client.post(path, {"text": "x" * 81}).text
    edit.client.post(path, {"text": "Kestrel"})
    assert edit.force.name == "Kestrel"


def test_a_duplicate_is_whole_and_shares_nothing(guest, client):
    original = store.create(guest, example_force("homebrew"))
    client.post(f"/forces/{original.key}/duplicate")
    copy = Edits(client, Force.objects.exclude(key=original.key).get())
    assert (copy.total, copy.force.squads) == (590, example_force("homebrew").squads)
    copy("remove-squad", squad=copy.squad)
    assert cost(store.load(original)).total == 590


def test_a_deleted_force_can_be_brought_back(edit):
    path = edit.record.get_absolute_url()
    assert "Deleted Worked example." in edit.client.post(f"{path}delete", follow=True).text
    assert edit.client.get(path).status_code == 404
    edit("new-game", status=404)
    edit.client.post(f"{path}restore")
    assert '<b id="total">889</b>' in edit.client.get(path).text


def test_the_rules_page_has_the_catalogue_the_errata_and_the_terms(db, client):
    page = client.get("/rules/").text
    for words in (
        "(10 + 8 + 6) × 12 ÷ 10",
        "The draft prints 22",
        "<b>889</b>",
        "Ground Zero Games",
    ):
        assert words in page


def test_no_migration_is_missing(db):
    call_command("makemigrations", "--check", "--dry-run", verbosity=0)
