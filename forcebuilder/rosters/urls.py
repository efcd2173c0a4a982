from django.urls import include, path

from forcebuilder.rosters.routes import roster_routes
from forcebuilder.rosters.sources import own_force

app_name = "rosters"
urlpatterns = [
    path("forces/<slug:key>/", include(roster_routes(own_force))),
]
