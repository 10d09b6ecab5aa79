from .base import Keyed, new_id
from .links import IssuedToken, Link
from .people import Campaign, Member, User
from .seats import LostSeat, SeatRequest
from .sheets import Attribute, Character, Skill, Weapon

__all__ = [
    "Attribute",
    "Campaign",
    "Character",
    "IssuedToken",
    "Keyed",
    "Link",
    "LostSeat",
    "Member",
    "SeatRequest",
    "Skill",
    "User",
    "Weapon",
    "new_id",
]
