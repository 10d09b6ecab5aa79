from django.urls import URLPattern, URLResolver, include, path

from . import join_views, request_views, views

_member = [
    path("", views.edit_member, name="member"),
    path("seat-link/", views.seat_link, name="seat_link"),
    path("seat-link/cancel/", views.cancel_seat_link, name="cancel_seat_link"),
    path("promote/", views.set_gm, {"is_gm": True}, name="promote_member"),
    path("demote/", views.set_gm, {"is_gm": False}, name="demote_member"),
    path("remove/", views.remove_member, name="remove_member"),
]

_seat_request = [
    path("allow/", request_views.answer_seat_request, {"allow": True}, name="allow_seat_request"),
    path("decline/", request_views.answer_seat_request, {"allow": False}, name="decline_seat_request"),
]

_campaign: list[URLPattern | URLResolver] = [
    path("invite/replace/", views.replace_invite, name="replace_invite"),
    path("seat/", views.own_seat, name="own_seat"),
    path("seat/leave/", views.leave_campaign, name="leave_campaign"),
    path("seat/request/", request_views.own_seat_request, name="own_seat_request"),
    path("seat-requests/<request_id>/", include(_seat_request)),
    path("members/", views.members, name="members"),
    path("members/<member_id>/", include(_member)),
]

urlpatterns = [
    path("join/<token>/", join_views.join, name="join"),
    path("join/<token>/ask/", join_views.ask_for_seat, name="ask_for_seat"),
    path("c/<campaign_id>/", include(_campaign)),
]
