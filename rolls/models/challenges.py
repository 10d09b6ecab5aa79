from django.db import models
from django.db.models import Q

from campaigns.models import Campaign, Character, Skill, WithRandomId


class Challenge(WithRandomId):
    """A skill challenge. Its moves are the entries that point to it."""

    class Mode(models.TextChoices):
        SUCCESSES = "successes", "Successes"
        LEVELS = "levels", "Success levels"

    class State(models.TextChoices):
        # Not yet started. Only older files hold a draft, and importing moves the draft to a scene.
        DRAFT = "draft"
        PENDING = "pending"
        WON = "won"
        LOST = "lost"
        CLOSED = "closed"

    class LastChance(models.TextChoices):
        """Whether the losing text waits for a late hero point on the attempt that lost the challenge."""

        OPEN = "open"
        # The losing text waited and has now been shown, so it is too late for the hero point.
        OVER = "over"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="challenges")
    name = models.CharField(max_length=60)
    # For the players.
    description = models.CharField(max_length=500, blank=True, default="")
    stakes = models.CharField(max_length=200, blank=True, default="")
    # For the GM. The players get the text of the ending that they reach.
    notes = models.CharField(max_length=2000, blank=True, default="")
    win_text = models.CharField(max_length=500, blank=True, default="")
    lose_text = models.CharField(max_length=500, blank=True, default="")
    mode = models.CharField(max_length=10, choices=Mode, default=Mode.SUCCESSES)
    goal = models.PositiveSmallIntegerField(default=4)
    max_failures = models.PositiveSmallIntegerField(null=True, blank=True)
    turns = models.BooleanField(default=False)
    # With a turn a day, the name of the time zone whose midnight begins each turn. Otherwise it is empty.
    daily_zone = models.CharField(max_length=64, blank=True, default="")
    no_repeat = models.BooleanField(default=False)
    setbacks = models.BooleanField(default=False)
    hidden_target = models.BooleanField(default=False)
    # The ruleset's options for every attempt.
    options = models.JSONField(default=dict, blank=True)
    # Who takes part: every player character, those who join later too, and anyone listed.
    whole_party = models.BooleanField(default=True)
    characters = models.ManyToManyField(Character, blank=True, related_name="+")
    # Pending, won and lost follow from the moves, and are worked out again whenever a move changes.
    state = models.CharField(max_length=8, choices=State, default=State.DRAFT)
    last_chance = models.CharField(max_length=4, choices=LastChance, blank=True, default="")

    class Meta:
        ordering = ["-created"]
        indexes = [models.Index(fields=["campaign", "state"], name="challenges_by_state")]
        constraints = [
            models.CheckConstraint(
                condition=Q(goal__gte=1) & (Q(max_failures=None) | Q(max_failures__gte=1)),
                name="challenge_counts_from_one",
                violation_error_message="goal and max_failures start at 1",
            ),
            models.CheckConstraint(
                condition=Q(turns=True) | Q(daily_zone=""),
                name="daily_challenge_has_turns",
                violation_error_message="only a challenge with turns has a daily_zone",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_daily(self) -> bool:
        return bool(self.daily_zone)

    @property
    def fewest_skills(self) -> int:
        """The fewest skills with which the challenge can be played."""
        return 2 if self.no_repeat else 1


class Approach(WithRandomId):
    """A skill that a challenge allows, and its target."""

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="approaches")
    skill = models.ForeignKey(Skill, models.CASCADE, related_name="+")
    target = models.SmallIntegerField()
    # The ruleset's options that come with a named difficulty.
    options = models.JSONField(default=dict, blank=True)

    class Meta:
        verbose_name = "place in a challenge"
        verbose_name_plural = "places in challenges"
        ordering = ["skill__name"]
        constraints = [models.UniqueConstraint(fields=["challenge", "skill"], name="one_approach_a_skill")]
