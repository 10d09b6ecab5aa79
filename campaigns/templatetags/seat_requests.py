"""`{% seat_requests_for member as requests %}`: none unless the member is a GM."""

from django.template import Library

from ..models import Member, SeatRequest
from ..seat_requests import shown_to_gms

register = Library()


@register.simple_tag
def seat_requests_for(member: Member) -> list[SeatRequest]:
    return shown_to_gms(member.campaign) if member.is_gm else []
