"""An entry as one viewer may see it. Templates and downloads draw cards, never entries."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from zlib import crc32

from django.db.models import QuerySet
from django.template.loader import render_to_string

from campaigns.models import Character
from campaigns.models.characters import DICE_COLOURS
from campaigns.support.pasted import published
from rolls.models import CLUE_KINDS, Audience, Entry, Kind
from rolls.rules.ruleset import Rule, Ruleset, provided
from rolls.rules.values import SUCCESSES, Die, Modifier, Outcome, Result, sum_of
from rolls.wording import figure, named_target, percent, signed

from .drawing import CardLine, DrawnDie, die_shape
from .joining import group_of
from .listing import items_of
from .recipients import Recipient, can_land
from .record import Record
from .visibility import Sight, Viewer, as_seen, known_recipients, sight
from .workings import WorkedResult, dice_lines, rows_of

_AUDIENCE_TAGS: dict[str, str] = {Audience.PRIVATE: "Player and GM only", Audience.GM: "GM only"}
_TAKEN_BACK_AT: dict[str, str] = {
    Kind.MOVE: "take_back",
    Kind.HEALTH: "take_back_health",
    Kind.GROWTH: "take_back_growth",
    Kind.SHARED_CLUE: "take_back_clue",
}
_MARKS = frozenset(Character.Mark.values)
_AFTER_TAKING_BACK: dict[str, str] = {
    Kind.GROWTH: "Whatever it raised goes down again.",
    Kind.SHARED_CLUE: "It leaves everyone else’s screens.",
}


_UNGRADED = Rule("checks", "With no target of its own, a check shows its result and any natural outcome.")
_GRADED = Rule("checks", "A check succeeds when its result reaches the target.")
_UNTOLD_CRITICAL = Rule(
    "criticals", "A critical hit counts in full, but under a hidden target only the GM sees it."
)
_FREE = Rule("free-rolls", "A free roll adds up its kept dice.")
_DEATH_SAVE = Rule(
    "fights",
    "A death save is a plain d20. Three successes make the dying stable, and three failures make them dead.",
)
_WORKED = Rule("free-rolls", "A free roll follows its formula. Every division rounds down.")


@dataclass(slots=True)
class Card:
    """What one viewer is shown of an entry. A card holds nothing that its viewer may not know."""

    id: str
    campaign_id: str
    session_id: str
    at: str
    kind: str
    who: str
    what: str
    text: str
    voided: bool
    tags: list[str]
    words: str = ""
    blind: bool = False
    # Everyone sees the card, so it can be added to the journal.
    is_public: bool = False
    redraws_id: str = ""
    # The author of a note or of what can be taken back, whose page lets them edit it or take it back.
    author_id: str = ""
    # The card is a clue that not everyone sees. Whoever does see it may share it.
    may_share: bool = False
    # The roll is of a kind that can be applied to characters, and is not void.
    can_land: bool = False
    # The player who may apply the roll, whose page has a link to do so.
    applier_id: str = ""
    # The member whose page makes a moment of the card: who rolled it, or whose character is down or up.
    moment_for: str = ""
    # Set on news of a challenge, whose card links to the challenge's story.
    challenge_id: str = ""
    # The picture of a posted scene.
    picture_id: str = ""
    # Cards of one group are drawn as one. See `joining.py`.
    group: str = ""
    tone: str = "plain"
    # A round's text, in the pieces that a line should not break within.
    initiative_rolls: list[str] = field(default_factory=list)
    # Those on whom the roll has landed.
    recipients: list[Recipient] = field(default_factory=list)

    dice: list[DrawnDie] = field(default_factory=list)
    # The number of the dice's colour in cards.css.
    dice_set: int = 0
    # The same dice with the arithmetic between them, for a free roll that is more than a sum.
    rows: list[WorkedResult] = field(default_factory=list)
    # What the roll adds to its dice.
    bonus: str = ""
    total: int | None = None
    shown_total: str = ""
    outcome: Outcome | None = None
    verdict: str = ""
    hero_spent: bool = False
    target: int | None = None
    versus: str = ""
    level: int | None = None
    chance: Fraction | None = None
    lines: list[CardLine] = field(default_factory=list)
    rule: Rule | None = None

    @property
    def title(self) -> str:
        return f"{self.who} {self.what}".strip()

    @property
    def full_text(self) -> str:
        """The card's text, the roller's own words and the roll's recipients, for a download."""
        return "\n".join(filter(None, [self.text, self.words, *map(str, self.recipients)]))

    @property
    def taken_back_at(self) -> str:
        """The URL name of the view that takes the entry back, or empty if the entry can't be taken back."""
        return "" if self.voided else _TAKEN_BACK_AT.get(self.kind, "")

    @property
    def after_taking_back(self) -> str:
        return _AFTER_TAKING_BACK.get(self.kind, "It stays in the log, struck out.")


def card_for(entry: Entry, seen: Sight, ruleset: Ruleset, is_gm: bool = False) -> Card:
    card = Card(
        id=entry.pk,
        campaign_id=entry.campaign_id,
        session_id=entry.session_id or "",
        at=entry.created.isoformat(timespec="microseconds"),
        kind=entry.kind,
        who=entry.who,
        what=_what(entry),
        text=published(entry.text),
        words=published(entry.words),
        voided=entry.voided,
        tags=[tag] if (tag := _AUDIENCE_TAGS.get(entry.audience)) else [],
        blind=seen is Sight.BLIND,
        is_public=entry.audience == Audience.EVERYONE,
        redraws_id=entry.redraws_id or "",
        group=group_of(entry),
    )
    if card.blind:
        return card
    card.recipients = known_recipients(entry, is_gm=is_gm)
    if entry.is_roll:
        knows_target = seen is Sight.ALL
        record = as_seen(Record.load(entry.record), ruleset, knows_target=knows_target)
        card.tags += _remarks(record, entry.faces, ruleset)
        card.hero_spent = entry.hero_spent
        card.moment_for = entry.author_id or ""
        card.can_land = can_land(entry) and not entry.voided
        if card.can_land and entry.is_open and not entry.call_id:
            card.applier_id = entry.seat_id or ""
        _add_roll(card, record, ruleset, knows_target=knows_target)
        if entry.hidden_target:
            _mark_secret(card, record, knows_target=knows_target)
    elif entry.kind == Kind.NOTE or entry.kind in _TAKEN_BACK_AT:
        card.author_id = entry.author_id or ""
    elif entry.kind == Kind.CLUE:
        card.may_share = entry.audience != Audience.EVERYONE
        card.author_id = entry.seat_id or ""
    else:
        card.tone = entry.outcome or card.tone
        card.challenge_id = entry.challenge_id or ""
        card.picture_id = entry.picture_id or ""
        if entry.kind == Kind.ROUND:
            card.initiative_rolls = [published(item.text) for item in items_of(entry)]
    if entry.kind in CLUE_KINDS:
        card.tone = "clue"
    if entry.outcome in _MARKS:
        card.tone, card.moment_for = entry.outcome, entry.seat_id or ""
    return card


def cards_for(viewer: Viewer, entries: Iterable[Entry]) -> list[Card]:
    seen = ((entry, sight(viewer, entry)) for entry in entries)
    return [
        card_for(entry, how, viewer.ruleset, viewer.is_gm) for entry, how in seen if how is not Sight.NOTHING
    ]


def with_card_data(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    return entries.select_related("redraws").defer("redraws__search_text")


def render_update(entry: Entry, seen: Sight, ruleset: Ruleset, is_gm: bool = False) -> str:
    """Render what the stream sends for a new entry: the card that it redraws, and then its own card.

    An entry that redraws a roll has that roll's audience and hidden target, so one sight serves both.
    """
    shown = [entry.redraws, entry] if entry.redraws_id and entry.redraws else [entry]
    return "".join(render_card(each, seen, ruleset, is_gm) for each in shown if not each.is_on_round_card)


def render_card(entry: Entry, seen: Sight, ruleset: Ruleset, is_gm: bool) -> str:
    card = card_for(entry, seen, ruleset, is_gm)
    return render_to_string("rolls/log/_card.html", {"card": card, "alone": False})


def _what(entry: Entry) -> str:
    """Return the words after the name in a card's title."""
    what = published(entry.what)
    return f"{what} (edited by {entry.edited_by})".lstrip() if entry.edited_by else what


def _remarks(record: Record, faces: str, ruleset: Ruleset) -> list[str]:
    """List what a card says about how its roll was made."""
    damage = record.damage
    by_hand = [face.startswith("h") for face in faces.split()]
    remarks = [
        *record.remarks,
        *record.named_dice,
        *record.additions,
        ruleset.critical_damage(damage.house) if damage and damage.critical else "",
        "Same dice as before" if record.same_dice else "",
        "Hero point added after the roll" if record.late_hero else "",
        "Corrected" if record.corrected else "",
    ]
    if any(by_hand):
        remarks.append("Entered by hand" if all(by_hand) else "Partly entered by hand")
    return list(filter(None, remarks))


def _mark_secret(card: Card, record: Record, *, knows_target: bool) -> None:
    """Say what a hidden target keeps from the players."""
    if not record.damage:
        card.tags.append("Hidden target")
    elif not knows_target:
        card.tags.append("Before any critical")
        card.rule = _UNTOLD_CRITICAL
    elif record.damage.critical:
        card.tags.append("Players see it without the critical")


def _add_roll(card: Card, record: Record, ruleset: Ruleset, *, knows_target: bool) -> None:
    result = record.result
    card.dice = [_draw(die) for die in result.dice]
    card.dice_set = _colour_by_name(card.who) if record.dice_colour is None else record.dice_colour
    card.total = result.total
    if bonus := sum_of(result.modifiers):
        card.bonus = signed(bonus)
    card.shown_total = " · ".join(map(figure, result.totals or [result.total]))
    if record.damage and not (result.dice or result.modifiers):
        # A spell that only forces a save has no amount.
        card.total, card.shown_total = None, ""
    card.outcome = result.outcome and result.outcome.shown_as
    card.rule = _rule(record, card.outcome, ruleset)
    if card.outcome:
        card.tone, card.verdict = card.outcome.value, ruleset.name_of(card.outcome)
    card.lines = [*dice_lines(result), *map(_line, result.modifiers)]
    if record.free and record.free.workings:
        card.rows, card.rule = rows_of(record.free, result), _WORKED
        card.dice = [die for row in card.rows for die in row.dice]
        card.lines = [line for row in card.rows for line in row.lines]
    if card.shown_total:
        card.lines.append(CardLine("Result", card.shown_total, is_sum=True))
    if knows_target and result.target is not None:
        _add_target(card, result, result.target, record.chance)


def _colour_by_name(name: str) -> int:
    """Pick a dice colour for a roll from before colours were stored."""
    return 1 + crc32(name.encode()) % DICE_COLOURS


def _rule(record: Record, outcome: Outcome | None, ruleset: Ruleset) -> Rule:
    """Find the rule that decided a roll."""
    if outcome and record.free:
        return _DEATH_SAVE
    if outcome and record.check and (by_margin := ruleset.margin_rule(record.check.house)):
        return by_margin
    if outcome and outcome in ruleset.naturals:
        return ruleset.naturals[outcome].rule
    if record.check:
        return _UNGRADED if record.result.target is None else _GRADED
    if record.strength:
        return provided(ruleset.strength).rule
    if record.damage:
        return provided(ruleset.damage).rule
    return provided(ruleset.initiative).rule if record.initiative else _FREE


def _add_target(card: Card, result: Result, target: int, chance: str) -> None:
    card.target, card.level = target, result.level
    card.versus = named_target(result.difficulty, target)
    card.lines += [
        CardLine(f"Target: {each.label.lower()}", signed(each.value)) for each in result.target_modifiers
    ]
    card.lines.append(CardLine("Target", str(target), result.difficulty))
    if result.level is not None:
        made = "made it" if result.outcome in SUCCESSES else "missed"
        card.lines.append(CardLine("Success level", signed(result.level), made))
    if chance:
        card.chance = Fraction(chance)
        card.lines.append(CardLine("Chance beforehand", percent(card.chance), chance))


def _draw(die: Die) -> DrawnDie:
    shape = die_shape(die.sides)
    role = "" if die.role == "kept" else f", {die.role}"
    return DrawnDie(str(die.face), f"die d{shape} {die.role}", f"d{die.sides} shows {die.face}{role}")


def _line(modifier: Modifier) -> CardLine:
    value = signed(modifier.value) if modifier.value or not modifier.note else ""
    return CardLine(modifier.label, value, modifier.note)
