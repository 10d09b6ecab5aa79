"""Checks what the rows of a campaign file mean, so that an accepted file never makes a page fail."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from datetime import datetime
from functools import cache
from typing import Any

import msgspec

from campaigns.models import Attribute, Character, Weapon, counters
from campaigns.models.absences import MOST_KEPT
from campaigns.sheets.totals import OFFSET_RANGE
from campaigns.support import limits
from campaigns.support.formulas import stored_formula
from campaigns.support.problems import quoted
from rolls.calls.kinds import kind_of
from rolls.counters.state import RestRecord
from rolls.growth.state import GrowthRecord
from rolls.log.listing import Item
from rolls.log.record import Record
from rolls.models import ROLL_KINDS, Challenge, Kind
from rolls.models.journal import TYPED_PAGE_LENGTH
from rolls.models.prep import MAX_CUES
from rolls.models.saved_rolls import MAX_SAVED_ROLLS
from rolls.pictures.encoding import MAX_SIDE, is_reencoded
from rolls.play.batches import MOST_AT_ONCE
from rolls.prep.stored import can_prepare
from rolls.rules import RULESETS
from rolls.rules.challenges import Move
from rolls.rules.conditions import Stored, dice_on, load_conditions
from rolls.rules.modifiers import require_fit_for_damage
from rolls.rules.notation import MAX_SIDES, read
from rolls.rules.order import Step

from .records import Records, check_held_conditions, check_numbers, check_settings, require

# A roll with every character of a full campaign as a helper, all named in emoji, is half this size.
_MAX_JSON_KB = 2048
# The longest challenge, written in escaped emoji, is three quarters of this size.
_MAX_SETUP_KB = 64
_FACE = re.compile(r"h?(\d{1,4}):(\d{1,4})", re.ASCII)
_ANY_MOVE = dict[str, Any] | None
_ANY_LISTING = list[Item] | None
_ANY_RECORD = Record | None
_ENDINGS = ("", Challenge.State.WON, Challenge.State.LOST)


class Contents:
    """Checks the contents of rows.

    `checks` maps a section's name to a function that raises `ValueError` for a bad row.
    """

    def __init__(self, campaign: Any, rows: Mapping[str, Any]) -> None:
        self.ruleset = RULESETS[campaign.ruleset]
        self.attributes = {row.id for row in rows["attributes"]}
        self.named = [Attribute(name=row.name, role=row.role) for row in rows["attributes"]]
        self.skills = {row.id for row in rows["skills"]}
        self.npcs: set[str] = set()
        self.pictures_without_scene: set[str] = set()
        self.cues: Counter[str] = Counter()
        self.records = Records(self.ruleset)
        self.is_face = cache(_is_face)
        self.modes: dict[str, str] = {}
        self.saved_rolls: Counter[str] = Counter()
        self.entries = self.open_rounds = self.current_scenes = self.drafts = 0
        self.latest: datetime | None = None
        self.checks: dict[str, Callable[[Any], None]] = {
            "campaign": self._campaign,
            "characters": self._character,
            "weapons": self._weapon,
            "saved_rolls": self._saved_roll,
            "challenges": self._challenge,
            "approaches": self._target_and_options,
            "calls": self._call,
            "alternatives": lambda row: check_numbers([row.target], "target"),
            "parts": self._part,
            "rounds": self._round,
            "pictures": self._picture,
            "entries": self._entry,
            "scenes": self._scene,
            "cues": self._cue,
            "typed_pages": lambda row: require(len(row.text) <= TYPED_PAGE_LENGTH, "its text is too long"),
        }

    def _campaign(self, row: Any) -> None:
        check_settings(_parsed(row, "house_rules", dict[str, Any]), self.ruleset.house_type, "house_rules")
        check_numbers([row.party_modifier], "party_modifier")

    def _character(self, row: Any) -> None:
        _check_sheet(row, "scores", self.attributes, limits.SCORE_RANGE)
        _check_sheet(row, "levels", self.skills, limits.LEVEL_RANGE)
        _check_sheet(row, "offsets", self.skills, OFFSET_RANGE)
        require(row.is_npc or not row.is_copy, "only an NPC can be a fight's copy")
        absences = _parsed(row, "absences", list[tuple[float, float | None]])
        require(len(absences) <= (0 if row.is_npc else MOST_KEPT), "it has too many absences")
        conditions = _parsed(row, "conditions", list[Stored])
        check_held_conditions(conditions, self.ruleset)
        require_fit_for_damage(dice_on("damage", load_conditions(conditions)))
        if row.is_npc:
            self.npcs.add(row.id)
        counters.store_counters(_parsed(row, "counters", list[counters.Counter]))

    def _challenge(self, row: Any) -> None:
        self._options(row)
        self.drafts += row.state == Challenge.State.DRAFT
        require(self.drafts <= MAX_CUES, f"at most {MAX_CUES} challenges can be drafts")

    def _weapon(self, row: Any) -> None:
        row.formula = stored_formula(row.formula, self.named)
        require(not (row.save_skill and row.save_attribute), "a save has a skill or an attribute, not both")
        require(bool(row.formula) or row.effect != Weapon.Effect.HEAL, "it heals, and so needs a formula")

    def _saved_roll(self, row: Any) -> None:
        formula = read(row.formula, is_stored=True)
        require(formula.text == row.formula, "its formula is not in its usual spelling")
        self.saved_rolls[row.character] += 1
        require(
            self.saved_rolls[row.character] <= MAX_SAVED_ROLLS, f"a character keeps {MAX_SAVED_ROLLS} at most"
        )

    def _options(self, row: Any) -> None:
        check_settings(_parsed(row, "options", dict[str, Any]), self.ruleset.options_type, "options")

    def _target_and_options(self, row: Any) -> None:
        self._options(row)
        check_numbers([row.target], "target")

    def _call(self, row: Any) -> None:
        self._target_and_options(row)
        require(kind_of(row.mode).needs(self.ruleset), f"this ruleset has no {row.mode} calls")
        self.modes[row.id] = row.mode

    def _part(self, row: Any) -> None:
        mode = self.modes[row.call]
        require(row.role in kind_of(mode).state.roles, f"a {mode} call has no {row.role}")

    def _round(self, row: Any) -> None:
        self.open_rounds += row.open
        require(self.open_rounds <= 1, "only one round can be open")
        for conditions in _parsed(row, "ended", dict[str, list[Stored]]).values():
            check_held_conditions(conditions, self.ruleset)

    def _picture(self, row: Any) -> None:
        require(
            is_reencoded(row.jpeg), f"it is not a plain JPEG of at most {MAX_SIDE:,} pixels, with no metadata"
        )
        self.pictures_without_scene.add(row.id)

    def _scene(self, row: Any) -> None:
        if row.picture:
            require(row.picture in self.pictures_without_scene, "an earlier scene has the same picture")
            self.pictures_without_scene.remove(row.picture)
        self.current_scenes += row.is_current
        require(self.current_scenes <= 1, "only one scene can be on")
        _check_sheet(row, "cast", self.npcs, (1, MOST_AT_ONCE), "the counts of a cast")
        _parsed(row, "posted_earlier", list[str])

    def _cue(self, row: Any) -> None:
        """Check a cue.

        An unreadable setup is accepted: its cue shows a warning, and its campaign can still be moved.
        """
        require(can_prepare(self.ruleset, row.what), f"this ruleset has no {quoted(row.what)} to prepare")
        self.cues[row.scene] += 1
        require(self.cues[row.scene] <= MAX_CUES, f"a scene holds at most {MAX_CUES} of these")
        require(len(row.setup) <= _MAX_SETUP_KB * 1024, f"setup is over {_MAX_SETUP_KB} KB")
        _parsed(row, "setup", dict[str, Any])

    def _entry(self, row: Any) -> None:
        self.entries += 1
        require(row.number == self.entries, "entries must be numbered 1, 2, 3… in order, without gaps")
        require(not self.latest or self.latest <= row.created, "it is dated before the entry above it")
        self.latest = row.created
        require(row.picture is None or row.kind == Kind.SCENE, "only a posted scene has a picture")
        require(row.chance is None or 0 <= row.chance <= 1, "chance must be from 0 to 1")
        require(all(map(self.is_face, row.faces.split(" "))) or not row.faces, "a die has no such face")
        _parsed(row, "listing", _ANY_LISTING)
        move = _parsed(row, "move", _ANY_MOVE)
        if row.kind == Kind.STEP:
            check_settings(move or {}, Step, "its step")
            require(row.challenge is None, "a step is no move in a challenge")
        elif row.kind == Kind.CONDITION and move is not None:
            check_held_conditions([move], self.ruleset)
            require(row.challenge is None and row.round is None, "a condition is no move and no step")
        elif row.kind == Kind.GROWTH:
            _parsed(row, "move", GrowthRecord)
            require(row.challenge is None and row.round is None, "a grant is no move in a challenge or round")
        elif move is not None and row.kind == Kind.HEALTH:
            _parsed(row, "move", RestRecord)
            require(row.challenge is None and row.round is None, "a rest is no move in a challenge or round")
        elif move is not None:
            self._move(row, move)
        record = _parsed(row, "record", _ANY_RECORD)
        require((record is not None) == (row.kind in ROLL_KINDS), "rolls have a record, and nothing else has")
        if record:
            self.records.check(record, row.kind)
            result = record.result
            agrees = (row.outcome, row.level) == (result.outcome or "", result.level)
            require(agrees, "its outcome and level differ from its record's")
        else:
            is_fall_or_rise = (
                row.kind in (Kind.CONDITION, Kind.HEALTH) and row.outcome in Character.Mark.values
            )
            has_news_outcome = is_fall_or_rise or row.outcome in _ENDINGS
            require(has_news_outcome and not (row.faces or row.level), "only a roll has a result")

    def _move(self, row: Any, stored: dict[str, Any]) -> None:
        require(
            not stored.keys() & {"who", "skill", "level", "day"}, "its move repeats a column of the entry"
        )
        check_settings(stored, Move, "its move")
        move = Move(**stored)
        check_settings(move.options, self.ruleset.options_type, "its move")
        is_ending = move.act == "end"
        kind, ending = (Kind.CHALLENGE, row.outcome) if is_ending else (Kind.MOVE, None)
        require(move.act != "try" and (row.kind, move.ending) == (kind, ending), "it is no such move")
        if move.act == "award":
            require(all(type(each) is int for each in move.options.values()), "an award gives only numbers")


_decoder = cache(msgspec.json.Decoder)


def _parsed(row: Any, name: str, shape: Any) -> Any:
    """Parse and return a JSON field. The row's copy is rewritten with only the fields that `shape` has."""
    raw = getattr(row, name)
    if len(raw) > _MAX_JSON_KB * 1024:
        raise ValueError(f"{name} is over {_MAX_JSON_KB} KB")
    try:
        value = _decoder(shape).decode(raw)
    except msgspec.ValidationError as error:
        raise ValueError(f"{name}: {error}") from error
    setattr(row, name, msgspec.json.encode(value))
    return value


def _check_sheet(row: Any, name: str, ids: Collection[str], within: tuple[int, int], what: str = "") -> None:
    """Check a character's numbers, or a scene's counts.

    A number for a row that has since been deleted is dropped.
    """
    low, high = within
    numbers = {key: number for key, number in _parsed(row, name, dict[str, int]).items() if key in ids}
    fit = all(low <= number <= high for number in numbers.values())
    require(fit, f"{what or name} run from {low} to {high}")
    setattr(row, name, msgspec.json.encode(numbers))


def _is_face(text: str) -> bool:
    match = _FACE.fullmatch(text.replace("F:", "3:"))
    return bool(match and 1 <= int(match[2]) <= int(match[1]) and 2 <= int(match[1]) <= MAX_SIDES)
