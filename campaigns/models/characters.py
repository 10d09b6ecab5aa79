from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db import models
from django.urls import reverse

from campaigns.support.limits import FIGHT_RANGES, MAX_PROSE

from .absences import is_away, is_open_ended, return_time
from .base import NAME_LENGTH, WithRandomId, between
from .people import Campaign, Member

# How many dice colours cards.css has for the party. They are numbered from 1.
DICE_COLOURS = 10
MAX_ATTACKS_A_TURN = 9


class Character(WithRandomId):
    class State(models.TextChoices):
        UP = "up"
        DOWN = "down"
        DYING = "dying"
        STABLE = "stable"
        DEAD = "dead"

    class Mark(models.TextChoices):
        """The outcome of a log entry that tells of a party member's fall, rise, death or retirement."""

        DOWN = "down"
        UP = "up"
        DEAD = "dead"
        RETIRED = "retired"

    # The marks that are news for the table screen and the recap.
    FAREWELLS = (Mark.DEAD, Mark.RETIRED)

    # The fields that follow from the character's wounds. Only `rolls.health` changes them.
    HEALTH_FIELDS = ("health_lost", "temporary_health", "mark", "death_successes", "death_failures")
    GRANT_FIELDS = ("levels_granted", "points_granted", "levels_unspent", "points_unspent")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    player = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="characters")
    name = models.CharField(max_length=NAME_LENGTH)
    is_npc = models.BooleanField(default=False)
    # The name of the ready-made sheet that the character was made from, if any. See `sheets.ready`.
    made_from = models.CharField(max_length=NAME_LENGTH, blank=True, default="")
    # Raw numbers by attribute id and by skill id; a missing id means 0.
    scores = models.JSONField(default=dict, blank=True)
    levels = models.JSONField(default=dict, blank=True)
    # What a trained d20 skill adds beside its level and attribute, by skill id. See `sheets.totals`.
    offsets = models.JSONField(default=dict, blank=True)
    # All the skill levels and attribute points that the GM has granted, and those of them yet to be spent.
    levels_granted = models.PositiveSmallIntegerField(default=0)
    points_granted = models.PositiveSmallIntegerField(default=0)
    levels_unspent = models.PositiveSmallIntegerField(default=0)
    points_unspent = models.PositiveSmallIntegerField(default=0)
    hero_points = models.PositiveSmallIntegerField(default=0, validators=between(0, 99))
    # A call's failure text may be waiting for this character's late hero point. Others' rolls skip a query.
    delays_clue = models.BooleanField(default=False)
    conditions = models.JSONField(default=list, blank=True)
    # Records that `campaigns.models.counters` reads and writes.
    counters = models.JSONField(default=list, blank=True)
    retired = models.BooleanField(default=False)
    # Players may bring back a character that they retired, but not one that the GM retired.
    retired_by_player = models.BooleanField(default=False)
    # Whether the player picked this character from the unclaimed ones, and so may give it back.
    picked = models.BooleanField(default=False)
    # See `campaigns.models.absences`. Only `rolls.party` changes them.
    absences = models.JSONField(default=list, blank=True)
    # The GM has said that the character takes part although nobody has picked it.
    is_kept_in_party = models.BooleanField(default=False)
    # 0 for NPCs and retired characters, whose dice are the GM's. See `deal_dice_colours`.
    dice_colour = models.PositiveSmallIntegerField(default=0, validators=between(0, DICE_COLOURS))

    # Full health, the target number to hit the character, and the damage taken off each hit. 0 means unused.
    health = models.PositiveSmallIntegerField(default=0, validators=between(*FIGHT_RANGES["health"]))
    defence = models.PositiveSmallIntegerField(default=0, validators=between(*FIGHT_RANGES["defence"]))
    armour = models.PositiveSmallIntegerField(default=0, validators=between(*FIGHT_RANGES["armour"]))
    # How many attacks end an NPC's turn, where fighters take turns one at a time.
    attacks_a_turn = models.PositiveSmallIntegerField(default=1, validators=between(1, MAX_ATTACKS_A_TURN))
    # The net result of the damage, healing and marks in the log.
    health_lost = models.PositiveSmallIntegerField(default=0)
    temporary_health = models.PositiveSmallIntegerField(
        default=0, validators=between(*FIGHT_RANGES["health"])
    )
    # The character's state, where it doesn't simply follow from their health.
    mark = models.CharField(max_length=6, choices=State, blank=True, default="")
    death_successes = models.PositiveSmallIntegerField(default=0, validators=between(0, 3))
    death_failures = models.PositiveSmallIntegerField(default=0, validators=between(0, 3))
    # One of several identical foes, copied from an NPC for the current fight and deleted when it ends.
    is_copy = models.BooleanField(default=False)

    # Both are Markdown. A party member has notes, for the player and the GM. An NPC has a description.
    notes = models.TextField(max_length=MAX_PROSE, blank=True, default="")
    description = models.TextField(max_length=MAX_PROSE, blank=True, default="")

    class Meta:
        ordering = ["is_npc", "name", "created"]

    def __str__(self) -> str:
        return self.name

    def save(self, *, update_fields: Iterable[str] | None = None, **options: Any) -> None:
        super().save(update_fields=update_fields, **options)
        if not self.is_npc and (update_fields is None or "retired" in update_fields):
            self.dice_colour = deal_dice_colours(self.campaign_id)[self.pk]

    def get_absolute_url(self) -> str:
        return reverse("character", args=[self.campaign_id, self.pk])

    @staticmethod
    def prose_fields(*links: str) -> list[str]:
        """Name the long text fields, for `defer`. With `links`, name them on those related characters."""
        prefixes = [f"{link}__" for link in links] or [""]
        return [prefix + field for prefix in prefixes for field in ("notes", "description")]

    @property
    def prose_field(self) -> str:
        """The name of the long text field that this character's sheet shows."""
        return "description" if self.is_npc else "notes"

    @property
    def is_in_party(self) -> bool:
        """Whether "the whole party" includes the character just now."""
        return not (self.is_npc or self.retired or self.is_dead or self.is_away)

    @property
    def is_away(self) -> bool:
        """Whether the character is marked as away tonight, or is in reserve."""
        return is_away(self.absences)

    @property
    def back_at(self) -> datetime | None:
        """When the character's mark as away tonight lapses."""
        return return_time(self.absences)

    @property
    def has_fallen(self) -> bool:
        """Whether this is a party member who is down or dead. An NPC's state may be the GM's secret."""
        return not self.is_npc and self.is_down

    @property
    def is_unavailable(self) -> bool:
        """Whether the character is away or has fallen, so that the table doesn't wait for their roll."""
        return self.is_away or self.has_fallen

    @property
    def is_in_reserve(self) -> bool:
        """Whether the character is away because nobody has picked it."""
        return is_open_ended(self.absences)

    def forget_wounds(self) -> None:
        """Make a new copy of a character unhurt. The caller must save."""
        self.health_lost = self.temporary_health = self.death_successes = self.death_failures = 0
        self.mark = ""

    @property
    def health_now(self) -> int:
        return max(self.health - self.health_lost, 0)

    @property
    def state(self) -> str:
        return self.mark or ("down" if 0 < self.health <= self.health_lost else "up")

    @property
    def is_down(self) -> bool:
        """Whether the character is down, dying, stable or dead."""
        return self.state != "up"

    @property
    def is_dying(self) -> bool:
        return self.mark == "dying"

    @property
    def death_saves(self) -> int:
        return self.death_successes + self.death_failures

    @property
    def is_dead(self) -> bool:
        return self.mark == "dead"

    @property
    def is_out(self) -> bool:
        """Whether the character gets no turn. The dying keep theirs, for a death save."""
        return self.is_down and not self.is_dying

    @property
    def is_hurt(self) -> bool:
        return self.is_down or self.health_now < self.health

    @property
    def shape(self) -> str:
        """The character's health in words, which is all that other players may know of it."""
        if self.is_down:
            return self.state
        if not self.health:
            return ""
        if 2 * self.health_now <= self.health:
            return "badly hurt"
        return "hurt" if self.health_lost else "unhurt"


def deal_dice_colours(campaign_id: str) -> dict[str, int]:
    """Give each of the party a dice colour of their own, and return the colours by character id.

    A character keeps their colour until they leave the party. Colours are shared only while none is free.
    `Character.save` calls this, so only code that saves characters in bulk has to.
    """
    cast = Character.objects.filter(campaign=campaign_id).exclude(is_npc=True, dice_colour=0)
    rows = list(cast.order_by("created", "pk").values_list("pk", "dice_colour", "is_npc", "retired"))
    before = {pk: colour for pk, colour, *_ in rows}
    party = {pk: colour for pk, colour, is_npc, retired in rows if not (is_npc or retired)}
    owners = Counter(party.values())
    seen = set()
    for pk, colour in party.items():
        rarest = min(range(1, DICE_COLOURS + 1), key=lambda each: owners[each])
        if not colour or (colour in seen and not owners[rarest]):
            owners[colour] -= 1
            owners[rarest] += 1
            party[pk] = rarest
        seen.add(party[pk])
    after = dict.fromkeys(before, 0) | party
    changed = [Character(pk=pk, dice_colour=colour) for pk, colour in after.items() if colour != before[pk]]
    Character.objects.bulk_update(changed, ["dice_colour"])
    return after
