from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q

from campaigns.models import Attribute, Campaign, Character, Skill, WithRandomId

from .challenges import Challenge
from .log import Audience

# The calls that are on the board. One that counts toward a challenge rests while that is not pending.
PENDING = Q(pending=True) & (Q(challenge=None) | Q(challenge__state=Challenge.State.PENDING))
# As many of one NPC as a scene's cast can have.
MAX_COUNT = 20


def mode_choices() -> list[tuple[str, str]]:
    """List the kinds of call. Migrations name this function, so a new kind needs none."""
    return Call.Mode.choices


class Call(WithRandomId):
    """Something that the GM asks the table to roll. Its answers are the entries that point to it."""

    class Mode(models.TextChoices):
        """Each is a module of `rolls.calls.kinds`."""

        CHECK = "check", "Check"
        GROUP = "group", "Group check"
        CONTEST = "contest", "Contest"
        SNEAK = "sneak", "Against observers"
        OBSTACLE = "obstacle", "Obstacle"
        STRENGTH = "strength", "Combined strength"
        SPLIT = "split", "Split task"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="calls")
    mode = models.CharField(max_length=8, choices=mode_choices, default=Mode.CHECK)
    skill = models.ForeignKey(Skill, models.CASCADE, null=True, blank=True, related_name="+")
    attribute = models.ForeignKey(Attribute, models.CASCADE, null=True, blank=True, related_name="+")
    # It takes the place of the primary attribute of each skill that is offered.
    with_attribute = models.ForeignKey(Attribute, models.CASCADE, null=True, blank=True, related_name="+")
    # It was made with alternatives; stored so that other calls need no query for them.
    offers_choice = models.BooleanField(default=False)
    observer_skill = models.ForeignKey(Skill, models.CASCADE, null=True, blank=True, related_name="+")
    challenge = models.ForeignKey(Challenge, models.SET_NULL, null=True, blank=True, related_name="+")
    reason = models.CharField(max_length=200, blank=True)
    target = models.SmallIntegerField(null=True, blank=True)
    hidden_target = models.BooleanField(default=False)
    audience = models.CharField(max_length=8, choices=Audience, default=Audience.EVERYONE)
    # The GM's modifiers, by the names of the ruleset's options.
    options = models.JSONField(default=dict, blank=True)
    # The GM rolls it for them: no player is prompted or learns of it.
    secret = models.BooleanField(default=False)
    # In a round, it is one of its rollers' actions although it is no attack.
    uses_action = models.BooleanField(default=False)
    helper_limit = models.PositiveSmallIntegerField(null=True, blank=True)
    # Hash of the submitted fields. The form's one-time key is the call's id.
    digest = models.CharField(max_length=16, blank=True)
    # Where one form made several calls: which this is, and of how many.
    place = models.PositiveSmallIntegerField(default=1)
    places = models.PositiveSmallIntegerField(default=1)

    # An obstacle's. Attempts made before `reset_at` are forgotten.
    threshold = models.PositiveSmallIntegerField(null=True, blank=True)
    tries_allowed = models.BooleanField(default=True)
    try_length = models.PositiveSmallIntegerField(null=True, blank=True)
    try_unit = models.CharField(max_length=8, blank=True)
    reset_at = models.DateTimeField(null=True, blank=True)

    # The GM cancelled it or revealed its outcome.
    closed = models.BooleanField(default=False)
    # Follows from `closed` and the answers; stored so that the table finds it by index.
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
    """A skill that may be rolled in place of a call's first."""

    call = models.ForeignKey(Call, models.CASCADE, related_name="alternatives")
    skill = models.ForeignKey(Skill, models.CASCADE, related_name="+")
    # With none of its own, it has the call's.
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
        # One of those who shared a split task, on whom the pick did not fall.
        SHARER = "sharer"
        # Asked for a group check, and then let off.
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
