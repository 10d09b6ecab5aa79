"""How much a campaign may hold, and the ranges of a sheet's numbers. Retired rows count too."""

MAX_ATTRIBUTES = 30
MAX_SKILLS = 600
MAX_CHARACTERS = 500
MAX_MEMBERS = 100
# Waiting for the GM's answer.
MAX_SEAT_REQUESTS = 10
# For each character.
MAX_WEAPONS = 50
# For each player. The GM may hand them more.
MAX_OWN_CHARACTERS = 20

# In characters: a sheet's notes, or an NPC's description.
MAX_PROSE = 10_000

# Lowest and highest, both allowed.
SCORE_RANGE = (-99, 99)
LEVEL_RANGE = (0, 99)
HERO_POINT_RANGE = (0, 99)
# A sheet with 0 has no such number.
FIGHT_RANGES = {"health": (0, 9999), "defence": (0, 199), "armour": (0, 999)}

# Requests from each network address, which a whole club may share.
JOINS_PER_MINUTE = 60
LINKS_PER_MINUTE = 60
SEAT_REQUESTS_PER_MINUTE = 20
SIGN_INS_PER_MINUTE = 30
