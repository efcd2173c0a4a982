from django.urls import path

from forcebuilder.accounts import views

app_name = "accounts"
urlpatterns = [
    path("account/sign-up", views.sign_up, name="sign-up"),
    path("account/sign-out", views.sign_out, name="sign-out"),
    path("account/password", views.change_password, name="password"),
    path("account/email", views.change_email, name="email"),
    path("account/forgotten-password", views.forgotten_password, name="forgotten-password"),
]
