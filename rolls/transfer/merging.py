"""Adds an adventure to an existing campaign, without changing anything that the campaign has."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy
from functools import cache
from hashlib import sha256
from itertools import count
from typing import Any

import msgspec

from campaigns.models import Attribute, Campaign, Character, Member, Skill, Weapon, new_id
from campaigns.models.base import NAME_LENGTH
from campaigns.skills.catalog import catalog_changed
from campaigns.support import limits
from campaigns.support.formulas import attribute_called, attributes_in, read_formula
from campaigns.support.names import folded, match
from campaigns.support.news import report_change
from campaigns.support.problems import BadFile, quoted
from campaigns.support.ready_rows import ReadyRows
from campaigns.support.refusal import Refusal
from campaigns.support.writing import short_write, writing
from rolls.models import Cue, Picture, SavedRoll, Scene
from rolls.models.pictures import MAX_PICTURES
from rolls.models.prep import MAX_SCENES
from rolls.pictures.services import set_picture
from rolls.play.digest import digest
from rolls.play.setups import Setup
from rolls.prep.services import note_scenes
from rolls.prep.stored import misspellings, read_setup, rewritten
from rolls.rules import RULESETS
from rolls.wording import listed

from .adventure import party_remover
from .document import Document
from .schema import ADVENTURE_SECTIONS
from .skill_differences import SkillPair
from .upgrading import upgrade_skills

_SECTIONS = {section.model: section for section in ADVENTURE_SECTIONS}
# Pictures are too large for the one write that saves the rest.
_SAVED_TOGETHER = [model for model in _SECTIONS if model is not Picture]
_TITLES = {Scene: "Scenes", Character: "NPCs", Skill: "Skills", Attribute: "Attributes"}
# The fields that are ignored when two rows are compared.
_INCIDENTAL = {"id", "created", "position", "character", "scene"}
_MOST_NAMED = 4


class Merge:
    """What adding the adventure would do.

    Rows are matched by name, since the file's ids mean nothing in this campaign. No two rows of the file are
    matched to the same row.
    """

    def __init__(self, campaign: Campaign, document: Document) -> None:
        theirs = document.campaign
        if theirs.ruleset != campaign.ruleset:
            raise BadFile(
                f"This adventure is for {theirs.ruleset}, and this campaign plays {campaign.ruleset}. "
                "Import it as a new campaign, from your list of campaigns."
            )
        self.campaign, self.name = campaign, theirs.name
        self.new: dict[Any, list[Any]] = {model: [] for model in _SAVED_TOGETHER}
        # For each picture of the file that is to be added, the id of its new scene.
        self.pictured: dict[str, str] = {}
        self.notes: list[str] = []
        self._rows = {model: list(_unsaved(document, model)) for model in _SAVED_TOGETHER}
        self._ruleset = RULESETS[campaign.ruleset]
        setups = [read_setup(self._ruleset, cue.what, cue.setup) for cue in self._rows[Cue]]
        if faulty := sum(setup is None or bool(misspellings(setup)) for setup in setups):
            self.notes.append(
                f"The file has mistakes in {faulty} of its prepared things. Prep will show what to fix."
            )
        # For each cue, the ids of the skills, attributes and characters that it names.
        self._named_by_cues = [setup.ids() for setup in setups if setup]
        self._matched: Counter[Any] = Counter()
        # For each id in the file, the id of the campaign's row that stands for it.
        self._ids: dict[str, str] = {}
        # The ids of the campaign's rows, old or new, that already stand for a row of the file.
        self._taken: set[str] = set()
        house = self._ruleset.house_type
        if house(**msgspec.json.decode(theirs.house_rules)) != house(**campaign.house_rules):
            self.notes.append("It was written with other house rules. Yours stay as they are.")
        # Copied before the new attributes get their ids and names here.
        their_attributes = [copy(row) for row in self._rows[Attribute]]
        self._match_catalog()
        self._link_weapons(their_attributes)
        self._match_npcs()
        self._match_scenes(_hashes(_unsaved(document, Picture)))
        self._require_room()

    @property
    def lists(self) -> list[tuple[str, list[str], int]]:
        """For each kind of row: its title, the new rows' names, and how many the campaign already has."""
        return [
            (title, [row.name for row in self.new[model]], self._matched[model])
            for model, title in _TITLES.items()
            if self.new[model] or self._matched[model]
        ]

    @property
    def is_empty(self) -> bool:
        return not any(self.new.values())

    @property
    def fingerprint(self) -> str:
        """A hash that changes whenever the preview would."""
        return digest((self.lists, self.notes))

    def _match_catalog(self) -> None:
        attributes, skills = list(self.campaign.attributes.all()), list(self.campaign.skills.all())
        catalog: list[Attribute | Skill] = [*attributes, *skills]
        by_name: dict[str, Any] = {folded(row.name): row for row in catalog}
        needed = self._needed(by_name)
        # Read before the new attributes get their ids here.
        their_names = {row.pk: row.name for row in self._rows[Attribute]}
        our_names = {row.pk: row.name for row in attributes}
        self._match_attributes(attributes, by_name, needed)
        groups, rollers = {skill.group for skill in skills}, self._rollers()
        for row in (each for each in self._rows[Skill] if each.pk in needed):
            ours = by_name.get(folded(row.name))
            _require_same_sort(row, ours)
            if ours:
                pair = SkillPair(self.campaign, row, ours, self._ids, their_names, our_names)
                self._use_skill(pair, rollers[row.pk])
                continue
            row.primary_id, row.secondary_id = self._ids[row.primary_id], self._ids.get(row.secondary_id)
            by_name[folded(row.name)] = self._add(row, group=match(row.group, groups) or row.group)

    def _match_attributes(
        self, attributes: list[Attribute], by_name: dict[str, Any], needed: set[str]
    ) -> None:
        """Match the attributes that the rules use by their role, and then the other attributes by name."""
        by_role = {each.role: each for each in attributes if each.role}
        others = []
        for row in self._rows[Attribute]:
            if ours := by_role.pop(row.role, None):
                self._use(row, ours.pk, is_counted=row.pk in needed)
            else:
                others.append(row)
        positions = count(max((each.position for each in attributes), default=0) + 1)

        def is_free(name: str) -> bool:
            ours = by_name.get(folded(name))
            return ours is None or (isinstance(ours, Attribute) and ours.pk not in self._taken)

        for row in others:
            if row.pk in needed:
                _require_same_sort(row, by_name.get(folded(row.name)))
                if not is_free(row.name):
                    self._rename(row, next(filter(is_free, _numbered(row.name))))
            if is_free(row.name) and (ours := by_name.get(folded(row.name))):
                self._use(row, ours.pk, is_counted=row.pk in needed)
            elif row.pk in needed:
                by_name[folded(row.name)] = self._add(row, position=next(positions))

    def _needed(self, our_names: Iterable[str]) -> set[str]:
        """Find the skills and attributes that the file's NPCs and cues use. No others are added."""
        ids = {pk for named in self._named_by_cues for pk in named}
        ids |= {pk for npc in self._rows[Character] for pk in _numbers(npc)}
        for weapon in self._rows[Weapon]:
            ids |= {weapon.skill_id, weapon.save_id}
            ids |= {each.pk for each in attributes_in(weapon.formula, self._rows[Attribute])}
        new = (row for row in self._rows[Skill] if row.pk in ids and folded(row.name) not in our_names)
        return ids | {pk for skill in new for pk in (skill.primary_id, skill.secondary_id)}

    def _rollers(self) -> defaultdict[str, set[str]]:
        """Map each skill of the file to the ids of the NPCs who have a weapon for it or a cue on it."""
        rollers = defaultdict(set)
        for weapon in self._rows[Weapon]:
            rollers[weapon.skill_id].add(weapon.character_id)
        skills = {row.pk for row in self._rows[Skill]}
        for named in self._named_by_cues:
            for skill_id in named & skills:
                rollers[skill_id] |= named
        return rollers

    def _use_skill(self, pair: SkillPair, rollers: set[str]) -> None:
        if pair.ours.pk in self._taken:
            raise BadFile(f"The adventure has two skills called {quoted(pair.ours.name)}.")
        if pair.ours.retired and not pair.theirs.retired:
            self.notes.append(f"It uses {pair.ours.name}, which you have retired.")
        if differences := list(pair.differences()):
            totals = pair.keep_totals(self._rows[Character], rollers)
            self.notes.append(" ".join([*differences, "Yours is used.", *totals]))
        self._use(pair.theirs, pair.ours.pk)

    def _link_weapons(self, their_attributes: list[Attribute]) -> None:
        """Make the file's weapons refer to this campaign's skills and attributes."""
        ours = {row.pk: row.name for row in (*self.campaign.attributes.all(), *self.new[Attribute])}

        def our_name(name: str) -> str:
            theirs = attribute_called(name, their_attributes)
            return ours[self._ids[theirs.pk]] if theirs else name

        for weapon in self._rows[Weapon]:
            weapon.formula = read_formula(weapon.formula).written(our_name)
            for link in ("skill_id", "save_skill_id", "save_attribute_id"):
                setattr(weapon, link, self._ids.get(getattr(weapon, link)))

    def _match_npcs(self) -> None:
        """Match NPCs whose names and sheets agree. A namesake with another sheet is added with a number."""
        npcs = self.campaign.characters.filter(is_npc=True, is_copy=False)
        here = defaultdict(list)
        for each in npcs:
            here[folded(each.name)].append(each)
        our_arms = _grouped(Weapon.objects.filter(character__in=npcs), "character_id")
        sheet_of = cache(lambda ours: None if ours.retired else _sheet(ours, our_arms[ours.pk]))
        their_arms = _grouped(self._rows[Weapon], "character_id")
        # Rolls get saved in the course of play, so saved rolls are not compared.
        saved_rolls = _grouped(self._rows[SavedRoll], "character_id")
        sheets = {}
        for npc in self._rows[Character]:
            npc.scores, npc.levels = self._by_our_ids(npc.scores), self._by_our_ids(npc.levels)
            npc.offsets = self._by_our_ids(npc.offsets)
            sheets[npc.pk] = _sheet(npc, their_arms[npc.pk])

        def place(npc: Character, name: str) -> bool:
            """Match or add the NPC under this name. Return False if the name belongs to a different NPC."""
            namesakes = here[folded(name)]
            free = (each for each in namesakes if each.pk not in self._taken)
            if ours := next((each for each in free if sheet_of(each) == sheets[npc.pk]), None):
                self._use(npc, ours.pk)
            elif not namesakes:
                belongings = [*their_arms[npc.pk], *saved_rolls[npc.pk]]
                namesakes.append(self._add(npc))
                for row in belongings:
                    self._add(row, character_id=npc.pk)
            else:
                return False
            return True

        # Numbered names are given out last, so that a renamed Guard doesn't take the name of the file's Guard
        # 2.
        displaced = [npc for npc in self._rows[Character] if not place(npc, npc.name)]
        for npc in displaced:
            self._rename(npc, next(name for name in _numbered(npc.name) if place(npc, name)))

    def _rename(self, row: Attribute | Character, name: str) -> None:
        self.notes.append(f"You have another {row.name}, so the adventure's is {name}.")
        row.name = name

    def _match_scenes(self, their_pictures: dict[str | None, bytes]) -> None:
        """Add the scenes after the campaign's own, and skip any that the campaign already has exactly."""
        scenes, without_party = self.campaign.scenes, party_remover(self.campaign)
        namesakes = scenes.filter(name__in={row.name for row in self._rows[Scene]})
        our_cues = list(Cue.objects.filter(scene__in=namesakes))
        for cue in our_cues:
            cue.setup = rewritten(self._ruleset, cue.what, cue.setup, without_party)
        for cue in self._rows[Cue]:
            cue.setup = rewritten(self._ruleset, cue.what, cue.setup, self._with_our_ids)
        ours, theirs = _grouped(our_cues, "scene_id"), _grouped(_in_order(self._rows[Cue]), "scene_id")
        pictures = self.campaign.pictures.filter(pk__in=namesakes.values("picture"))
        our_pictures = _hashes(pictures.defer(None).iterator(_SECTIONS[Picture].batch))
        here = defaultdict(list)
        for each in namesakes:
            here[_script(each, ours[each.pk], our_pictures)].append(each.pk)
        positions, our_names = count(scenes.count() + 1), {each.name for each in namesakes}
        doubled = []
        for scene in _in_order(self._rows[Scene]):
            scene.cast, cues = self._by_our_ids(scene.cast), theirs[scene.pk]
            if same := here.get(_script(scene, cues, their_pictures)):
                self._use(scene, same.pop())
                continue
            if scene.name in our_names:
                doubled.append(f"“{scene.name}”")
            picture_id = scene.picture_id
            self._add(scene, position=next(positions), picture_id=None)
            if picture_id:
                self.pictured[picture_id] = scene.pk
            for cue in cues:
                self._add(cue, scene_id=scene.pk)
        if doubled:
            self.notes.append(
                f"You have a different version of {listed(doubled, _MOST_NAMED)}, and will have both."
            )

    def _require_room(self) -> None:
        campaign = self.campaign
        adding = {model: len(rows) for model, rows in self.new.items()} | {Picture: len(self.pictured)}
        for model, rows, limit, things in (
            (Attribute, campaign.attributes.all(), limits.MAX_ATTRIBUTES, "attributes"),
            (Skill, campaign.skills.all(), limits.MAX_SKILLS, "skills"),
            (Character, campaign.characters.filter(is_copy=False), limits.MAX_CHARACTERS, "characters"),
            (Scene, campaign.scenes.all(), MAX_SCENES, "scenes"),
            (Picture, campaign.pictures.all(), MAX_PICTURES, "pictures"),
        ):
            if adding[model] and (total := rows.count() + adding[model]) > limit:
                raise BadFile(f"A campaign holds at most {limit} {things}, and this would make it {total}.")

    def _use(self, row: Any, our_id: str, *, is_counted: bool = True) -> None:
        self._ids[row.pk] = our_id
        self._taken.add(our_id)
        self._matched[type(row)] += is_counted

    def _add(self, row: Any, **values: object) -> Any:
        """Add a row of the file to the new rows, with a fresh id and these values."""
        self._ids[row.pk] = new_id()
        vars(row).update(values, id=self._ids[row.pk])
        self._taken.add(row.pk)
        if type(row) in _TITLES:
            row.campaign = self.campaign
        self.new[type(row)].append(row)
        return row

    def _with_our_ids(self, setup: Setup) -> Setup:
        return setup.with_ids(lambda pk: self._ids.get(pk, pk))

    def _by_our_ids(self, numbers: dict[str, int]) -> dict[str, int]:
        return {self._ids[pk]: number for pk, number in numbers.items() if number}


def add_adventure(*, by: Member, document: Document, previewed: str) -> Merge:
    """Save the merge if it still matches the preview. The caller can compare their fingerprints.

    The campaign is locked only while saving. If its rows have changed since they were matched, they are
    matched again.
    """
    campaign = by.campaign
    while True:
        matched_state = _matched_state(campaign)
        campaign.refresh_from_db()
        merge = Merge(campaign, document)
        if merge.fingerprint != previewed:
            return merge
        rows = [ReadyRows(model, new) for model, new in merge.new.items()]
        with writing(campaign):
            if _matched_state(campaign) == matched_state:
                _save(merge, rows, by, document)
                break
    _save_pictures(merge, document)
    return merge


def _matched_state(campaign: Campaign) -> object:
    """Read the state that the matching depends on. Any other edit could as well have come after the merge."""
    return (
        Campaign.objects.values_list("catalog_stamp").get(pk=campaign.pk),
        set(campaign.characters.filter(is_copy=False).values_list("pk", "name", "is_npc")),
        set(campaign.scenes.values_list("pk", "picture")),
    )


def _save(merge: Merge, rows: list[ReadyRows], by: Member, document: Document) -> None:
    for each in rows:
        each.save()
    upgrade_skills(Skill.objects.filter(pk__in=[each.pk for each in merge.new[Skill]]), document)
    note_scenes(by.campaign)
    if merge.new[Skill] or merge.new[Attribute]:
        catalog_changed(by.campaign)
        report_change(by)


def _save_pictures(merge: Merge, document: Document) -> None:
    """Give the new scenes their pictures, in a short write each. What a GM has done meanwhile stands."""
    campaign = merge.campaign
    for picture in _unsaved(document, Picture):
        if scene_id := merge.pictured.get(picture.pk):
            with suppress(Refusal), short_write(campaign):
                if scene := campaign.scenes.filter(pk=scene_id, picture=None).first():
                    set_picture(scene=scene, jpeg=picture.jpeg)


def _unsaved(document: Document, model: Any) -> Iterator[Any]:
    """Yield the file's rows as unsaved model instances, with the file's ids."""
    section = _SECTIONS[model]
    fields = [each for each in section.fields if each.name != "created"]
    for columns in document.batches(section):
        for name in section.json_names:
            columns[name] = list(map(msgspec.json.decode, columns[name]))
        for values in zip(*(columns[each.name] for each in fields), strict=True):
            yield model(**{field.attname: value for field, value in zip(fields, values, strict=True)})


def _grouped(rows: Iterable[Any], link: str) -> defaultdict[str, list[Any]]:
    groups = defaultdict(list)
    for row in rows:
        groups[getattr(row, link)].append(row)
    return groups


def _in_order(rows: list[Any]) -> list[Any]:
    return sorted(rows, key=lambda row: row.position)


def _numbered(name: str) -> Iterator[str]:
    return (f"{name[: NAME_LENGTH - 5].rstrip()} {number}" for number in count(2))


def _require_same_sort(row: Attribute | Skill, ours: Attribute | Skill | None) -> None:
    if ours and type(ours) is not type(row):
        raise BadFile(
            f"The adventure's {row._meta.verbose_name} {quoted(row.name)} has the name of one of your "
            f"{ours._meta.verbose_name_plural}. Rename yours, and choose the file again."
        )


def _comparable(row: Any, *without: str) -> bytes:
    """Encode the fields that an adventure file has for a row, so that two rows can be compared."""
    fields = (each for each in _SECTIONS[type(row)].fields if each.name not in {*_INCIDENTAL, *without})
    return msgspec.json.encode([getattr(row, each.attname) for each in fields], order="sorted")


def _numbers(npc: Character) -> dict[str, int]:
    return {pk: number for pk, number in (npc.scores | npc.levels).items() if number}


def _sheet(npc: Character, arms: list[Weapon]) -> object:
    return _comparable(npc, "name", "scores", "levels"), _numbers(npc), sorted(map(_comparable, arms))


def _hashes(pictures: Iterable[Picture]) -> dict[str | None, bytes]:
    return {each.pk: sha256(each.jpeg).digest() for each in pictures}


def _script(scene: Scene, cues: list[Cue], pictures: dict[str | None, bytes]) -> tuple[bytes, ...]:
    return _comparable(scene, "picture"), pictures.get(scene.picture_id, b""), *map(_comparable, cues)
