from django.urls import path
from django.views.generic import TemplateView

app_name = "forces"
urlpatterns = [
    path("", TemplateView.as_view(template_name="base.html"), name="home"),
    path("forces/<slug:key>/", TemplateView.as_view(template_name="base.html"), name="editor"),
]
