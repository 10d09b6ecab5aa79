"""What every roll shares: one tap makes it once, and it is stored one way."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, ParamSpec

import msgspec
from django.db import IntegrityError

from campaigns.models import Character, Keyed
from campaigns.writing import writing

from ..live import nudge
from ..models import Audience, Entry
from ..record import Record
from ..rules.dice import DiceNeeded, RandomDice, RealDice, RememberedDice
from ..rules.values import Refused
from ..scene import Scene

P = ParamSpec("P")
BY_HAND = "Entered by hand"


@dataclass(frozen=True)
class Tap:
    """One submission of a form: who sent it, its one-time key, and the faces if they are real dice."""

    scene: Scene
    key: str | None
    faces: Sequence[int] | None = None

    def is_repeat(self) -> bool:
        return bool(self.key) and Entry.objects.filter(campaign=self.scene.campaign, key=self.key).exists()

    def dice(self, audience: str, known: Sequence[int | None] = ()) -> RememberedDice:
        if self.faces is None:
            return RememberedDice(known, RandomDice())
        if not self.scene.campaign.real_dice:
            raise Refused("The GM has not allowed real dice in this campaign.")
        # A player who entered the faces would know them, so the server rolls what only the GM may see.
        blind = audience == Audience.GM and not self.scene.member.is_gm
        return RememberedDice(known, RandomDice() if blind else RealDice(self.faces))

    def entry(self, character: Character | None, audience: str, **fields: Any) -> Entry:
        """An unsaved entry made by this tap."""
        member = self.scene.member
        if audience == Audience.GM or character is None:
            seat_id = None if member.is_gm else member.pk
        else:
            seat_id = character.player_id
        fields.setdefault("who", (character or member).name)
        return Entry(
            campaign_id=member.campaign_id,
            key=self.key,
            author_id=member.pk,
            seat_id=seat_id,
            character=character,
            audience=audience,
            **fields,
        )


def once(service: Callable[Concatenate[Tap, P], Any]) -> Callable[Concatenate[Tap, P], None]:
    """Run a service in its transaction. A repeat of a tap that worked does nothing, and is no error."""

    @wraps(service)
    def run(tap: Tap, /, *args: P.args, **kwargs: P.kwargs) -> None:
        try:
            with writing(tap.scene.campaign):
                tap.scene.forget_round()
                service(tap, *args, **kwargs)
        except (Refused, DiceNeeded, IntegrityError):
            if not tap.is_repeat():
                raise

    return run


def require_unused_key(model: type[Keyed], key: str | None) -> None:
    """For a row that takes a form's key as its id, which is unique across campaigns."""
    if model._default_manager.filter(pk=key).exists():
        raise Refused("That form is out of date. Open it again.")


def put_record(entry: Entry, record: Record, dice: RememberedDice) -> Entry:
    """Store a roll's record on its entry, with the columns that queries use."""
    by_hand = isinstance(dice.fresh, RealDice) and bool(dice.new)
    if by_hand and BY_HAND not in record.remarks:
        record = msgspec.structs.replace(record, remarks=(*record.remarks, BY_HAND))
    result = record.result
    entry.record = record.dump()
    entry.outcome, entry.level, entry.hero_spent = result.outcome or "", result.level, result.hero_spent
    faces = (f"{'h' * by_hand}{die.sides}:{die.face}" for die in dice.new)
    entry.faces = " ".join([*entry.faces.split(), *faces])
    return entry


def rolled_by(tap: Tap, character: Character) -> tuple[str, ...]:
    """The remark on a roll that the GM made for a player."""
    return ("Rolled by the GM",) if character.player_id not in (None, tap.scene.member.pk) else ()


def redraw_boards(entry: Entry) -> None:
    """Tell those who can see a roll, and nobody else, that what is pending may have changed."""
    shared = entry.audience == Audience.EVERYONE and (entry.call_id or entry.challenge_id or entry.round_id)
    nudge(entry.campaign_id, "board", None if shared else [entry.seat_id] if entry.seat_id else [])


def redraw_sheet(character: Character) -> None:
    """Hero points and conditions show to the character's player and the GM."""
    nudge(character.campaign_id, "board", [character.player_id] if character.player_id else [])
