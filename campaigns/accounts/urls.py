from django.urls import path

from . import host_views, link_views, views

urlpatterns = [
    path("sign-in/", views.SignIn.as_view(), name="sign_in"),
    path("sign-out/", views.sign_out, name="sign_out"),
    path("account/", views.account, name="account"),
    path("link/<token>/", link_views.open_link, name="link"),
    path("gms/", host_views.hosts, name="hosts"),
    path("gms/invite/", host_views.invite_host, name="invite_host"),
    path("gms/invite/<link_id>/cancel/", host_views.cancel_host_invite, name="cancel_host_invite"),
    path("gms/<int:user_id>/stop/", host_views.stop_hosting, name="stop_hosting"),
]
