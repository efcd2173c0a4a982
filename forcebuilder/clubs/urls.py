from django.urls import URLPattern, URLResolver, include, path

from forcebuilder.clubs.views import (
    clubs,
    entries,
    house_rules,
    library,
    members,
    nights,
    organising,
    paper,
    publishing,
)
from forcebuilder.rosters.routes import roster_routes

_PUBLICATION = [
    path("", library.publication, name="publication"),
    path("add", library.add, name="add"),
    path("copy", library.copy, name="copy"),
    path("update", publishing.update, name="update"),
    path("withdraw", publishing.shelve, {"shelved": False}, name="unshelve"),
    path("restore", publishing.shelve, {"shelved": True}, name="shelve"),
    path("approve", house_rules.approve_published, name="approve-published"),
    *roster_routes(paper.published_force, name="publication-"),
]
_CLUB: list[URLPattern | URLResolver] = [
    path("", library.library, name="club"),
    path("withdrawn", publishing.unshelved, name="unshelved"),
    path("library/<slug:key>/", include(_PUBLICATION)),
    path("members/", members.members, name="members"),
    path("members/<slug:key>/role", members.give_role, name="role"),
    path("members/<slug:key>/remove", members.remove, name="remove-member"),
    path("members/<slug:key>/restore", members.readmit, name="readmit"),
    path("my-name", members.rename, name="rename"),
    path("leave", members.leave, name="leave"),
    path("new-invitation", members.replace_invitation, name="new-invitation"),
    path("settings", members.settings, name="settings"),
    path("close", members.close, name="close"),
    path("house-rules/", house_rules.rules, name="rules"),
    path("house-rules/edit", house_rules.edit, name="edit-rules"),
    path("approvals/<slug:key>/approve", house_rules.approve_review, name="approve"),
    path("approvals/<slug:key>/decline", house_rules.decline_review, name="decline"),
    path("nights/", nights.nights, name="nights"),
    path("nights/new", organising.new, name="new-night"),
]
_ENTRY = [
    path("", entries.entry, name="entry"),
    path("lock", entries.lock, name="lock"),
    path("buy", entries.buy, name="buy"),
    path("withdraw", entries.withdraw, name="withdraw"),
    path("return", entries.come_back, name="return"),
    path("unlock", organising.unlock, name="unlock"),
    path("remove", organising.remove, name="remove-entry"),
    path("restore", organising.restore, name="restore-entry"),
    path("approve", organising.approve, name="approve-entered"),
    *roster_routes(paper.entered_force, name="entry-"),
]
_NIGHT: list[URLPattern | URLResolver] = [
    path("enter", nights.enter, name="enter"),
    path("build", nights.build, name="build"),
    path("edit", organising.edit, name="edit-night"),
    path("close", organising.close, {"revealing": False}, name="close-entries"),
    path("reveal", organising.close, {"revealing": True}, name="reveal"),
    path("reopen", organising.reopen, name="reopen"),
    path("cancel", organising.cancel, {"cancelled": True}, name="cancel"),
    path("resume", organising.cancel, {"cancelled": False}, name="resume"),
    path("new-link", organising.replace_link, name="new-night-link"),
    path("rosters.pdf", paper.pack, name="pack"),
    path("entries/<slug:key>/", include(_ENTRY)),
]

app_name = "clubs"
urlpatterns = [
    path("clubs/", clubs.home, name="home"),
    path("clubs/new", clubs.found, name="found"),
    path("clubs/publish", publishing.publish, name="publish"),
    path("clubs/<slug:club>/", include(_CLUB)),
    path("join/<slug:token>", clubs.join, name="join"),
    path("night/<slug:token>", nights.night, name="night"),
    path("night/<slug:token>/", include(_NIGHT)),
]
