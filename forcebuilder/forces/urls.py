from django.urls import include, path

from forcebuilder.forces.fma.views import rules
from forcebuilder.forces.views import editor, home

app_name = "forces"
urlpatterns = [
    path("", home.home, name="home"),
    path("forces/<slug:key>/edit/<slug:name>", editor.edit, name="edit"),
    path("forces/<slug:key>/", editor.editor, name="editor"),
    path("forces/new", home.new, name="new"),
    path("forces/<slug:key>/duplicate", home.duplicate, name="duplicate"),
    path("forces/<slug:key>/rename", home.rename, name="rename"),
    path("forces/<slug:key>/shelve", home.shelve, name="shelve"),
    path("forces/<slug:key>/delete", home.delete, name="delete"),
    path("forces/<slug:key>/restore", home.restore, name="restore"),
    path("forces/<slug:key>/", include("forcebuilder.forces.fma.urls")),
    path("rules/", rules.rules, name="rules"),
]
