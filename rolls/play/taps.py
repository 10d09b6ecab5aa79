"""What every roll shares: one tap makes it once, and it is stored one way."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import wraps
from itertools import repeat, zip_longest
from typing import Any, Concatenate, ParamSpec, TypeVar

import msgspec
from django.db import IntegrityError

from campaigns.models import Character, WithRandomId
from campaigns.support.writing import writing
from rolls.log.entries import append, strike_out
from rolls.log.live import nudge, topics
from rolls.log.record import Record
from rolls.models import Audience, Entry, Kind
from rolls.rules.dice import DiceNeeded, RandomDice, RealDice, RememberedDice, StagedDice
from rolls.rules.values import IllegalMove

from .visit import Visit

P = ParamSpec("P")
Made = TypeVar("Made")


class AlreadySent(IllegalMove):
    def __init__(self) -> None:
        super().__init__(
            "Your first try went through, without this change. To add this one too, send it again."
        )


@dataclass(frozen=True)
class Tap:
    """One submission of a form: who sent it, its one-time key, and the faces if they are real dice."""

    visit: Visit
    key: str | None
    faces: Sequence[int] | None = None
    # Of all that the form said, to tell a plain retry from one that was changed first.
    digest: str = ""
    # The sides of the real dice that the form asked for.
    sides: Sequence[int] = ()

    @property
    def receipt(self) -> dict[str, Any]:
        """The fields by which an entry is known to be this tap's."""
        return {"key": self.key, "digest": self.digest if self.key else ""}

    def is_repeat(self) -> bool:
        """Whether this tap has worked before. Raises `AlreadySent` if it said something else that time."""
        if not self.key:
            return False
        campaign = self.visit.campaign
        made = (campaign.entries.filter(key=self.key), campaign.calls.filter(pk=self.key))
        digests = {digest for rows in made for digest in rows.values_list("digest", flat=True)}
        if digests - {"", self.digest}:
            raise AlreadySent
        return bool(digests)

    def for_each_roll(self) -> Iterator["Tap"]:
        """Yield a tap for each of many rolls. The server rolls them, and only the first has the key."""
        yield replace(self, faces=None)
        yield from repeat(replace(self, faces=None, key=None))

    def dice(
        self,
        audience: str,
        known: Sequence[int | None] = (),
        *,
        title: str = "",
        in_stages: bool = False,
    ) -> RememberedDice:
        """The roll's dice. Whoever enters real ones is told its `title`."""
        if self.faces is None:
            return RememberedDice(known, RandomDice())
        if not self.visit.campaign.real_dice:
            raise IllegalMove("The GM has not allowed real dice in this campaign.")
        # A player who entered the faces would know them, so the server rolls what only the GM may see.
        blind = audience == Audience.GM and not self.visit.member.is_gm
        real = StagedDice if in_stages else RealDice
        return RememberedDice(known, RandomDice() if blind else real(self.faces, title, self.sides))

    def entry(self, character: Character | None, audience: str, **fields: Any) -> Entry:
        """An unsaved entry made by this tap."""
        member = self.visit.member
        if audience == Audience.GM or character is None:
            seat_id = None if member.is_gm else member.pk
        else:
            seat_id = character.player_id
        fields.setdefault("who", (character or member).name)
        return Entry(
            campaign_id=member.campaign_id,
            author_id=member.pk,
            seat_id=seat_id,
            character=character,
            audience=audience,
            **self.receipt,
            **fields,
        )


def once(service: Callable[Concatenate[Tap, P], Made]) -> Callable[Concatenate[Tap, P], Made | None]:
    """Run a service in its transaction. A repeat of a tap that worked does nothing, and is no error."""

    @wraps(service)
    def run(tap: Tap, /, *args: P.args, **kwargs: P.kwargs) -> Made | None:
        try:
            with writing(tap.visit.campaign):
                return service(tap, *args, **kwargs)
        except (IllegalMove, DiceNeeded, IntegrityError):
            if not tap.is_repeat():
                raise
            return None

    return run


def require_unused_key(model: type[WithRandomId], key: str | None) -> None:
    """Refuse a key that is the id of a row already. Ids are unique across campaigns."""
    if model._default_manager.filter(pk=key).exists():
        raise IllegalMove("That form is out of date. Open it again.")


def put_record(entry: Entry, record: Record, dice: RememberedDice) -> Entry:
    """Store a roll's record on its entry, with the columns that queries use."""
    if entry.record is None:
        colour = entry.character.dice_colour if entry.character else 0
        record = msgspec.structs.replace(record, dice_colour=colour)
    # A fluke shows its extra dice without rolling them, and so has no faces to keep.
    if record.result.extra_dice and dice.new:
        record = record.with_extra_faces()
    by_hand = isinstance(dice.fresh, RealDice) and bool(dice.new)
    faces = [*entry.faces.split(), *("h" * by_hand + face for face in _new_faces(record, dice))]
    entry.record, entry.faces, result = record.dump(), " ".join(faces), record.result
    entry.outcome, entry.level, entry.hero_spent = result.outcome or "", result.level, result.hero_spent
    return entry


def _new_faces(record: Record, dice: RememberedDice) -> Iterator[str]:
    """Such as "8:3". A Fate die's is like "F:3", so that statistics don't take it for a d3."""
    fate = record.free.fate_dice if record.free else []
    for die, is_fate in zip_longest(dice.new, fate):
        yield f"{'F' if is_fate else die.sides}:{die.face}"


def log_change(tap: Tap, changed: Entry, *, seated: bool = True, **fields: Any) -> None:
    """Tell all who can see an entry what was done to it, and redraw its card."""
    news = tap.entry(changed.character, changed.audience, redraws=changed, **fields)
    news.seat_id, news.hidden_target = changed.seat_id if seated else None, changed.hidden_target
    append(news)


def void_and_announce(tap: Tap, roll: Entry, text: str = "") -> None:
    """Strike a roll out, and tell all who can see it that the GM has."""
    strike_out(roll)
    log_change(tap, roll, kind=Kind.FIX, who="The GM", what=f"voided {roll.title}", text=text)


def rolled_by(tap: Tap, character: Character) -> tuple[str, ...]:
    """The remark on a roll that the GM made for a player."""
    return ("Rolled by the GM",) if character.player_id not in (None, tap.visit.member.pk) else ()


def redraw_after_roll(roll: Entry, *, spent: bool = False) -> None:
    """Redraw what a new roll changes by itself. Its call or challenge sees to the rest."""
    # What it used up changes the roller's odds everywhere.
    nudge(roll.campaign_id, topics.BOARD if spent else topics.offers(roll.author_id), [roll.seat_id])
    if roll.round_id:
        redraw_order(roll.campaign_id, [roll.seat_id], shared=roll.audience == Audience.EVERYONE)


def redraw_order(campaign_id: str, players: Collection[str | None] | None, *, shared: bool) -> None:
    """Redraw what these players, or all, may still roll in the round; and the round, for all if `shared`."""
    nudge(campaign_id, topics.ROUND, None if shared else players)
    for topic in (topics.CALLS, topics.CHALLENGES):
        nudge(campaign_id, topic, players)


def redraw_boards(entry: Entry) -> None:
    """Tell those who have seen a roll, and nobody else, that what is pending may have changed."""
    feeds_something = entry.call_id or entry.challenge_id or entry.round_id
    if feeds_something and Audience.EVERYONE in (entry.audience, entry.hidden_from):
        nudge(entry.campaign_id, topics.BOARD)
    else:
        seat_id = entry.character.player_id if entry.hidden_from and entry.character else entry.seat_id
        nudge(entry.campaign_id, topics.BOARD, [seat_id])


def redraw_sheet(character: Character) -> None:
    """Redraw a character's sheet. Hero points and conditions show to the character's player and the GM."""
    nudge(character.campaign_id, topics.BOARD, [character.player_id] if character.player_id else [])
