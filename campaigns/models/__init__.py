from .base import Keyed, new_id
from .links import Link
from .people import Campaign, Member, User
from .sheets import Attribute, Character, Skill, Weapon

__all__ = [
    "Attribute",
    "Campaign",
    "Character",
    "Keyed",
    "Link",
    "Member",
    "Skill",
    "User",
    "Weapon",
    "new_id",
]
