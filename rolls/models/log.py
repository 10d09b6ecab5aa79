from collections.abc import Iterable
from typing import Any

from django.db import models
from django.db.models import Max, Q

from campaigns.models import Campaign, Character, Member, Skill, WithRandomId

from .search_text import SEARCHED_FIELDS, search_texts


class Audience(models.TextChoices):
    EVERYONE = "everyone", "Everyone"
    PRIVATE = "private", "Me and the GM"
    GM = "gm", "The GM only"


class Kind(models.TextChoices):
    CHECK = "check", "Check"
    STRENGTH = "strength", "Combined strength"
    DAMAGE = "damage", "Damage"
    INITIATIVE = "initiative", "Initiative"
    FREE = "free", "Free roll"
    NOTE = "note", "Note"
    HERO = "hero", "Hero points"
    CONDITION = "condition", "Condition"
    SHEET = "sheet", "Sheet change"
    # A grant of skill levels or attribute points, or, with a `character`, the spending of one.
    GROWTH = "growth", "Improvement"
    CHALLENGE = "challenge", "Challenge"
    MOVE = "move", "Move in a challenge"
    CONTEST = "contest", "Contest or group check"
    ROUND = "round", "Round"
    HEALTH = "health", "Health"
    FIX = "fix", "GM's fix"
    # A scene's title in `what`, and its read-aloud text, as Markdown, in `text`.
    SCENE = "scene", "Scene"
    # A call's text for success or failure, in `text`. `hit` is the roll that earned it, unless a group did.
    CLUE = "clue", "Clue"
    SHARED_CLUE = "shared_clue", "Shared clue"
    # Tells the GM that a failure's text waits for a late hero point.
    HELD_CLUE = "held_clue", "Held clue"
    TABLE = "table", "Table news"
    SESSION_END = "session_end", "End of session"
    # Tells open pages that the card in `redraws` has changed or gone.
    REDRAW = "redraw", "Redraw"
    # What is left of a deleted note, since the log's numbers have no gaps.
    ERASED = "erased", "Erased"
    # A change to a round's order, such as an action that is done without a roll.
    STEP = "step", "Step"


ROLL_KINDS = (Kind.CHECK, Kind.STRENGTH, Kind.DAMAGE, Kind.INITIATIVE, Kind.FREE)
CLUE_KINDS = (Kind.CLUE, Kind.SHARED_CLUE)
CARDLESS_KINDS = (Kind.REDRAW, Kind.ERASED, Kind.STEP)
SUMMARY_LENGTH = 5000


class PlaySession(WithRandomId):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="play_sessions")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=60, blank=True)
    # The GM's summary of the session, in Markdown. Everyone can read it.
    summary = models.TextField(max_length=SUMMARY_LENGTH, blank=True, default="")

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="session_numbers")]

    def __str__(self) -> str:
        return f"Session {self.number}: {self.name}" if self.name else f"Session {self.number}"


# Optional links. Their indexes are declared in `Meta`: partial, and in log order.
_LINK: dict[str, Any] = {"on_delete": models.SET_NULL, "blank": True, "db_index": False, "related_name": "+"}


def _in_order(link: str, *columns: str, name: str = "") -> models.Index:
    """Make an index of the entries that have the link, by `columns` or else by the link's own column."""
    return models.Index(
        fields=[*(columns or [link]), "number"],
        name=f"entry_by_{name or link}",
        condition=Q(**{f"{link}__isnull": False}),
    )


class EntryManager(models.Manager["Entry"]):
    def get_queryset(self) -> models.QuerySet["Entry"]:
        """Leave `search_text` in the database, since only filters use it."""
        return super().get_queryset().defer("search_text")


class Entry(WithRandomId):
    """One card of the log: a roll, a note or a piece of news.

    `number` counts a campaign's entries in commit order. It never leaves the server, since its gaps
    would count the secret ones; pages and streams name their place by an entry's id.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False, related_name="entries")
    number = models.PositiveBigIntegerField()
    kind = models.CharField(max_length=12, choices=Kind)
    # What the server's clock said, if it had been set back: `created` never falls, and so is later then.
    clock = models.DateTimeField(null=True, blank=True)
    # The one-time key of the form that made the entry.
    key = models.CharField(max_length=16, null=True, blank=True)  # noqa: DJ001
    # Hash of the submitted fields, which tells a retry from a changed form.
    digest = models.CharField(max_length=16, blank=True)

    audience = models.CharField(max_length=8, choices=Audience, default=Audience.EVERYONE)
    hidden_target = models.BooleanField(default=False)
    # The entry's audience before the GM hid it. That audience still sees the entry's effects on a fight.
    hidden_from = models.CharField(max_length=8, choices=Audience, blank=True)
    # The "me" of the audience: the player who sees a private roll, or who knows that they made a GM-only
    # roll.
    seat = models.ForeignKey(Member, null=True, **_LINK)
    author = models.ForeignKey(Member, null=True, **_LINK)

    session = models.ForeignKey(PlaySession, null=True, **_LINK)
    character = models.ForeignKey(Character, null=True, **_LINK)
    skill = models.ForeignKey(Skill, null=True, **_LINK)
    call = models.ForeignKey("Call", null=True, **_LINK)
    challenge = models.ForeignKey("Challenge", null=True, **_LINK)
    round = models.ForeignKey("Round", null=True, **_LINK)
    # The picture that a scene had when it was posted, for as long as the scene keeps that picture.
    picture = models.ForeignKey("Picture", null=True, **_LINK)
    # The earlier card that this entry redraws.
    redraws = models.ForeignKey("self", null=True, **_LINK)
    # For damage, the attack that dealt it. For a change of health, the secret roll that it applies.
    # For the news of a fall or rise, the roll whose card it joins. For a clue, the roll that earned it.
    hit = models.ForeignKey("self", null=True, **_LINK)

    # The card's words as they were at the time, so that later renaming never rewrites history.
    who = models.CharField(max_length=200, blank=True)
    what = models.CharField(max_length=300, blank=True)
    text = models.TextField(blank=True)
    # The items that `text` is made of, or the characters on whom a roll has landed.
    # See `rolls.log.listing`.
    listing = models.JSONField(null=True, blank=True)
    # What the character does or says, in its roller's words.
    words = models.CharField(max_length=200, blank=True)
    # The name of the GM who last changed the text of someone else's note.
    edited_by = models.CharField(max_length=200, blank=True, default="")
    # The `SEARCHED_FIELDS`, folded for searching. `save` sets it, so never change those fields with `update`.
    search_text = models.TextField(blank=True, default="", editable=False)

    # A roll's `rolls.log.record.Record`, and the parts of it that queries need.
    record = models.JSONField(null=True, blank=True)
    outcome = models.CharField(max_length=12, blank=True)
    level = models.SmallIntegerField(null=True, blank=True)
    chance = models.FloatField(null=True, blank=True)
    # The dice newly rolled for this entry, such as "8:3 8:5". An "h" marks a die entered by hand ("h8:3").
    # A Fate die has "F" for its sides.
    faces = models.TextField(blank=True)
    # What an entry that is no roll did: the fields of a challenge's `Move`, or of a round's `Step`.
    move = models.JSONField(null=True, blank=True)
    hero_spent = models.BooleanField(default=False)
    voided = models.BooleanField(default=False)

    objects = EntryManager()

    class Meta:
        verbose_name = "log entry"
        verbose_name_plural = "log entries"
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="entry_numbers"),
            models.UniqueConstraint(fields=["campaign", "key"], name="entry_keys"),
        ]
        indexes = [
            *map(_in_order, ["session", "character", "call", "challenge", "round", "redraws", "hit"]),
            _in_order("picture"),
            models.Index(fields=["campaign", "created"], name="entry_by_time"),
            # For `rolls.history.finder`.
            # The outcome comes early so that the planner picks these for no other query.
            models.Index(fields=["campaign", "outcome", "kind", "number"], name="entry_by_kind"),
            _in_order("character", "campaign", "outcome", "kind", "character", name="kind_character"),
            _in_order("skill", "skill", "outcome"),
            _in_order("skill", "skill", "outcome", "character", name="skill_character"),
        ]

    def save(self, *, update_fields: Iterable[str] | None = None, **options: Any) -> None:
        fields = None if update_fields is None else set(update_fields)
        if fields is None or fields.intersection(SEARCHED_FIELDS):
            [self.search_text] = search_texts([[getattr(self, name) for name in SEARCHED_FIELDS]])
            fields = fields and {*fields, "search_text"}
        super().save(update_fields=fields, **options)

    @property
    def is_roll(self) -> bool:
        return self.kind in ROLL_KINDS

    @property
    def is_on_round_card(self) -> bool:
        """Whether this is an initiative roll, which the table sees only on the card of its round."""
        return self.kind == Kind.INITIATIVE and self.redraws_id is not None

    @property
    def is_open(self) -> bool:
        """Whether everyone sees the whole entry, with its target."""
        return self.audience == Audience.EVERYONE and not self.hidden_target

    @property
    def title(self) -> str:
        return f"{self.who}’s {self.what}"


def last_number(campaign_id: str) -> int:
    """Return the number of the campaign's newest entry, or 0."""
    return Entry.objects.filter(campaign_id=campaign_id).aggregate(last=Max("number", default=0))["last"]
