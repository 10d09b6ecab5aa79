from .base import WithRandomId, new_id
from .links import IssuedToken, Link
from .people import Campaign, Member, User
from .receipts import Receipt
from .seats import LostSeat, SeatRequest
from .sheets import Attribute, Character, Skill, Weapon

__all__ = [
    "Attribute",
    "Campaign",
    "Character",
    "IssuedToken",
    "Link",
    "LostSeat",
    "Member",
    "Receipt",
    "SeatRequest",
    "Skill",
    "User",
    "Weapon",
    "WithRandomId",
    "new_id",
]
