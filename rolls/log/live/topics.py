"""What a nudge says may have changed: a section of the board, and after colons which of it."""

# All of the board but a player's skills and "Last time", and all of it with them.
BOARD, SHEET = "board", "sheet"
ROUND, RECENT, WELCOME, OFFERS = "round", "recent", "welcome", "offer"
# The calls and the challenges that are on show.
CALLS, CHALLENGES = "call", "challenge"
# The GM's list of characters, and a player's own line.
PARTY, STATUS = "party", "status"
# A player's skills and counters.
SKILLS = "skills"
# The panel "Last time".
LAST_TIME = "last"
# The offers that are on show, which may have lapsed.
OLD_OFFERS = "offer:"
# No part of the board: pages fetch their log anew.
RESET = "reset"


def call(call_id: str) -> str:
    return f"call:{call_id}"


def answer(call_id: str, character_id: str) -> str:
    """Name one character's prompt in a call, of which nothing else has changed."""
    return f"answer:{call_id}:{character_id}"


def challenge(challenge_id: str) -> str:
    return f"challenge:{challenge_id}"


def progress(challenge_id: str) -> str:
    """Name how far a challenge has come, of which nothing else has changed."""
    return f"progress:{challenge_id}"


def old_offers(challenge_id: str) -> str:
    """Name the offers on show for attempts at a challenge, which may have lapsed."""
    return f"offer::{challenge_id}"


def offers(roller_id: str | None) -> str:
    """Name the offers after a roll that this member made."""
    return f"offer:{roller_id}"
