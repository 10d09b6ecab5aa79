"""`{% seat_requests_for member as requests %}` lists the requests for seats. A player gets none."""

from django.template import Library

from campaigns.seats.request_state import shown_to_gms

from ..models import Member, SeatRequest

register = Library()


@register.simple_tag
def seat_requests_for(member: Member) -> list[SeatRequest]:
    return shown_to_gms(member.campaign) if member.is_gm else []
