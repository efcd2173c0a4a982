"""Entering a list for someone who has no phone.

They get a player's row that no browser is signed in as, and the night's organisers act for them.
"""

from typing import Any

from django import forms

from forcebuilder.accounts.models import Player
from forcebuilder.clubs.locks import organising
from forcebuilder.clubs.models import Entry, Member, Night
from forcebuilder.clubs.nights import entering, record
from forcebuilder.clubs.nights.forms import list_choices, lists_for
from forcebuilder.clubs.results import rounds
from forcebuilder.forces import store
from forcebuilder.forces.games import AnyForce
from forcebuilder.sharing.taking import for_another_player
from forcebuilder.web.forms import name_field
from rules.words import fold, plural


class ProxyForm(forms.Form):
    name = name_field(
        label="Their name",
        help_text="Use the same name each time, so that their games add up over a season.",
        widget=forms.TextInput(attrs={"list": "regulars", "autocomplete": "off"}),
    )
    force = forms.ChoiceField()

    def __init__(self, data: Any, *, night: Night, player: Player) -> None:
        super().__init__(data)
        nouns = plural(night.played.noun)
        self.records, priced = lists_for(night, night.terms, player)
        self.fields["force"] = forms.ChoiceField(
            label="Their list",
            required=False,
            help_text=f"Build, paste or open it as one of your own {nouns} first.",
            choices=[("", "None: their list is on paper"), *list_choices(self.records, priced)],
            error_messages={"invalid_choice": f"Choose one of your own {nouns}."},
        )

    def chosen_list(self) -> AnyForce | None:
        key = self.cleaned_data["force"]
        return for_another_player(store.load(self.records[key])) if key else None


def _entered_for(club: str) -> dict[str, tuple[str, str]]:
    """The name and player's key of each person entered this way, by their folded name."""
    entries = Entry.objects.filter(night__club=club, by_proxy=True).order_by("entered")
    return {fold(name): (name, player) for name, player in entries.values_list("name", "player")}


def names_entered_for(club: str) -> list[str]:
    return [name for _, (name, _) in sorted(_entered_for(club).items())]


def enter_for(by: Member, night: Night, name: str, force: AnyForce | None) -> Entry:
    """Enter someone for the next round, or replace their list.

    The same name is the same person, at any of the club's nights.
    """
    with organising(by, night.key) as night:
        _, key = _entered_for(night.club_id).get(fold(name), (name, ""))
        player = Player.objects.get(key=key) if key else Player.objects.create_guest()
        building = {"state": Entry.State.BUILDING, "by_proxy": True}
        was, _ = night.entries.get_or_create(player=player, defaults=building)
        if force is None:
            force = was.force if was.data else night.played.list_class(name="A list on paper")
        entry = entering.enter(night, player, name, force)
        if (entry.version, entry.state) != (was.version, was.state):
            record.note(night, "proxy", by, entry=entry)
        rounds.set_dropped(by, entry, dropped=False)
    return entry
