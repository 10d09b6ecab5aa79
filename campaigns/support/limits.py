"""How much a campaign may hold, and the ranges of a sheet's numbers. Retired rows count too."""

MAX_ATTRIBUTES = 30
MAX_SKILLS = 600
MAX_CHARACTERS = 500
MAX_MEMBERS = 100
# Counts only the requests that are waiting for the GM's answer.
MAX_SEAT_REQUESTS = 10
# For each character.
MAX_WEAPONS = 50
# How many characters one player may make or pick. The GM may hand a player more.
MAX_OWN_CHARACTERS = 20

# The longest text of a sheet's notes, or of an NPC's description.
MAX_PROSE = 10_000

# Lowest and highest, both allowed.
SCORE_RANGE = (-99, 99)
LEVEL_RANGE = (0, 99)
HERO_POINT_RANGE = (0, 99)
# The attribute points or skill levels of a campaign's guide. 0 means that there is no guide.
GUIDE_RANGE = (0, 9999)
# The most skill levels, or attribute points, that one character can be granted in all.
MAX_GRANTED = 9999
# A value of 0 means that the sheet doesn't use the number.
FIGHT_RANGES = {"health": (0, 9999), "defence": (0, 199), "armour": (0, 999)}

# Requests from each network address, which a whole club may share.
JOINS_PER_MINUTE = 60
LINKS_PER_MINUTE = 60
SEAT_REQUESTS_PER_MINUTE = 20
SIGN_INS_PER_MINUTE = 30
