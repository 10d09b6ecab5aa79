"""Accounts, invites, links and seats."""

from django.urls import URLPattern, URLResolver, include, path

from campaigns.accounts import host_views as hosts
from campaigns.accounts import link_views as links
from campaigns.accounts import views as accounts
from campaigns.seats import join_views as joining
from campaigns.seats import own_views as own_seat
from campaigns.seats import request_views as seat_requests
from campaigns.seats import views as members

_member = [
    path("", members.edit_member, name="member"),
    path("seat-link/", members.seat_link, name="seat_link"),
    path("seat-link/cancel/", members.cancel_seat_link, name="cancel_seat_link"),
    path("promote/", members.set_gm, {"is_gm": True}, name="promote_member"),
    path("demote/", members.set_gm, {"is_gm": False}, name="demote_member"),
    path("remove/", members.remove_member, name="remove_member"),
]

_seat_request = [
    path("allow/", seat_requests.answer_seat_request, {"allow": True}, name="allow_seat_request"),
    path("decline/", seat_requests.answer_seat_request, {"allow": False}, name="decline_seat_request"),
]

_campaign: list[URLPattern | URLResolver] = [
    path("invite/replace/", members.replace_invite, name="replace_invite"),
    path("seat/", own_seat.own_seat, name="own_seat"),
    path("seat/leave/", own_seat.leave_campaign, name="leave_campaign"),
    path("seat/request/", seat_requests.own_seat_request, name="own_seat_request"),
    path("seat-requests/<request_id>/", include(_seat_request)),
    path("members/", members.members, name="members"),
    path("members/<member_id>/", include(_member)),
]

urlpatterns = [
    path("sign-in/", accounts.SignIn.as_view(), name="sign_in"),
    path("sign-out/", accounts.sign_out, name="sign_out"),
    path("account/", accounts.account, name="account"),
    path("join/<token>/", joining.join, name="join"),
    path("join/<token>/ask/", joining.ask_for_seat, name="ask_for_seat"),
    path("link/<token>/", links.open_link, name="link"),
    path("gms/", hosts.hosts, name="hosts"),
    path("gms/invite/", hosts.invite_host, name="invite_host"),
    path("gms/invite/<link_id>/cancel/", hosts.cancel_host_invite, name="cancel_host_invite"),
    path("gms/<int:user_id>/stop/", hosts.stop_hosting, name="stop_hosting"),
    path("c/<campaign_id>/", include(_campaign)),
]
