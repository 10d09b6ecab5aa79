from .base import WithRandomId, new_id
from .characters import Character
from .links import IssuedToken, Link
from .people import Campaign, Member, User
from .receipts import Receipt
from .seats import LostSeat, SeatRequest
from .skills import Attribute, Skill
from .weapons import Weapon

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
