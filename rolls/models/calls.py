from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q

from campaigns.models import Attribute, Campaign, Character, Skill, WithRandomId

from .challenges import Challenge
from .log import Audience

# The calls on the board. A call that counts toward a challenge is there only while the challenge is pending.
PENDING = Q(pending=True) & (Q(challenge=None) | Q(challenge__state=Challenge.State.PENDING))
# The most copies of one NPC in a call, which is the same as in a scene's cast.
MAX_COUNT = 20
SAVE_SHARES = [("half", "Half"), ("none", "None")]


def mode_choices() -> list[tuple[str, str]]:
    """List the kinds of call. Migrations name this function, so a new kind needs none."""
    return Call.Mode.choices


class Call(WithRandomId):
    """Something that the GM asks the table to roll. Its answers are the entries that point to it."""

    class Mode(models.TextChoices):
        """The kinds of call. Each kind is a module of `rolls.calls.kinds`."""

        CHECK = "check", "Check"
        GROUP = "group", "Group check"
        CONTEST = "contest", "Contest"
        SNEAK = "sneak", "Against observers"
        OBSTACLE = "obstacle", "Obstacle"
        STRENGTH = "strength", "Combined strength"
        SPLIT = "split", "Split task"
        SAVE = "save", "Save"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="calls")
    mode = models.CharField(max_length=8, choices=mode_choices, default=Mode.CHECK)
    skill = models.ForeignKey(Skill, models.CASCADE, null=True, blank=True, related_name="+")
    attribute = models.ForeignKey(Attribute, models.CASCADE, null=True, blank=True, related_name="+")
    # An attribute that replaces the primary attribute of each skill on offer.
    with_attribute = models.ForeignKey(Attribute, models.CASCADE, null=True, blank=True, related_name="+")
    # Whether the call was made with alternative skills. It spares other calls a query for alternatives.
    offers_choice = models.BooleanField(default=False)
    observer_skill = models.ForeignKey(Skill, models.CASCADE, null=True, blank=True, related_name="+")
    challenge = models.ForeignKey(Challenge, models.SET_NULL, null=True, blank=True, related_name="+")
    reason = models.CharField(max_length=200, blank=True)
    # What a success and a failure reveal. See `rolls.calls.clues`.
    win_text = models.CharField(max_length=500, blank=True, default="")
    lose_text = models.CharField(max_length=500, blank=True, default="")
    target = models.SmallIntegerField(null=True, blank=True)
    hidden_target = models.BooleanField(default=False)
    audience = models.CharField(max_length=8, choices=Audience, default=Audience.EVERYONE)
    # The GM's modifiers, by the names of the ruleset's options.
    options = models.JSONField(default=dict, blank=True)
    # The GM rolls for the characters. No player is prompted, or learns of the call.
    secret = models.BooleanField(default=False)
    # In a round, the roll uses one of the character's actions although it is no attack.
    uses_action = models.BooleanField(default=False)
    helper_limit = models.PositiveSmallIntegerField(null=True, blank=True)
    # Hash of the submitted fields. The form's one-time key is the call's id.
    digest = models.CharField(max_length=16, blank=True)
    # If one form made several calls: this call's position among them, and their number.
    place = models.PositiveSmallIntegerField(default=1)
    places = models.PositiveSmallIntegerField(default=1)

    # The settings of an obstacle. Attempts made before `reset_at` no longer count.
    threshold = models.PositiveSmallIntegerField(null=True, blank=True)
    tries_allowed = models.BooleanField(default=True)
    try_length = models.PositiveSmallIntegerField(null=True, blank=True)
    try_unit = models.CharField(max_length=8, blank=True)
    reset_at = models.DateTimeField(null=True, blank=True)

    # For the saves against a spell that does damage: the share of it that a success takes.
    save_share = models.CharField(max_length=4, choices=SAVE_SHARES, blank=True, default="")

    # The GM cancelled the call or revealed its outcome.
    closed = models.BooleanField(default=False)
    # Follows from `closed` and the answers. It is stored so that an index can find the pending calls.
    pending = models.BooleanField(default=True)

    class Meta:
        ordering = ["-created"]
        indexes = [
            models.Index(fields=["campaign", "created"], name="calls_recent"),
            models.Index(fields=["campaign", "created"], condition=Q(pending=True), name="calls_pending"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(skill__isnull=False) | Q(attribute__isnull=False) | Q(mode="strength"),
                name="call_has_subject",
                violation_error_message="it needs a skill or attribute",
            ),
            models.CheckConstraint(
                condition=Q(observer_skill__isnull=False) | ~Q(mode="sneak"),
                name="sneak_has_observer_skill",
                violation_error_message="it needs an observer_skill",
            ),
            models.CheckConstraint(
                condition=Q(closed=False) | Q(pending=False),
                name="closed_call_is_not_pending",
                violation_error_message="a closed call can't be pending",
            ),
        ]


class Alternative(WithRandomId):
    """A skill that may be rolled in place of a call's first skill."""

    call = models.ForeignKey(Call, models.CASCADE, related_name="alternatives")
    skill = models.ForeignKey(Skill, models.CASCADE, related_name="+")
    # If this is empty, the call's target applies.
    target = models.SmallIntegerField(null=True, blank=True)
    position = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name = "choice in a call"
        verbose_name_plural = "choices in calls"
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["call", "skill"], name="one_alternative_each")]


class Part(WithRandomId):
    """A character's part in a call."""

    class Role(models.TextChoices):
        ACTOR = "actor"
        OBSERVER = "observer"
        HELPER = "helper"
        # A character who shared a split task, but was not picked to roll.
        SHARER = "sharer"
        # A character who was asked, and whom the GM let off or the call ended without.
        EXCUSED = "excused"

    call = models.ForeignKey(Call, models.CASCADE, related_name="parts")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    role = models.CharField(max_length=8, choices=Role, default=Role.ACTOR)
    # How many of an NPC have this part, such as three guards. Each of them rolls.
    count = models.PositiveSmallIntegerField(
        default=1, validators=[MinValueValidator(1), MaxValueValidator(MAX_COUNT)]
    )

    class Meta:
        verbose_name = "part in a call"
        verbose_name_plural = "parts in calls"
        ordering = ["character__is_npc", "character__name", "character__created"]
        constraints = [models.UniqueConstraint(fields=["call", "character", "role"], name="one_part_each")]
