from django.urls import include, path

from forcebuilder.rosters.routes import roster_routes
from forcebuilder.sharing.access import shared_roster
from forcebuilder.sharing.subjects import Kind
from forcebuilder.sharing.views import owner, visitor

app_name = "sharing"
urlpatterns = [
    path("forces/<slug:key>/share", owner.share_force, name="force"),
    path(
        "armoury/weapons/<slug:key>/share", owner.share_design, {"kind": Kind.WEAPON}, name="weapon"
    ),
    path(
        "armoury/designs/<slug:key>/share", owner.share_design, {"kind": Kind.DESIGN}, name="design"
    ),
    path("links/", owner.my_links, name="links"),
    path("links/<slug:key>/revoke", owner.revoke, name="revoke"),
    path("links/<slug:key>/restore", owner.restore, name="restore"),
    path("s/<slug:token>", visitor.shared, name="shared"),
    path("s/<slug:token>/copy", visitor.copy, name="copy"),
    path(
        "s/<slug:token>/weapon.json", visitor.design_file, {"kind": Kind.WEAPON}, name="weapon-file"
    ),
    path(
        "s/<slug:token>/design.json", visitor.design_file, {"kind": Kind.DESIGN}, name="design-file"
    ),
    path("s/<slug:token>/", include(roster_routes(shared_roster))),
]
