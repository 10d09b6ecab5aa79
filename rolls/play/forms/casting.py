"""Picking skills and characters in the GM's forms."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple, cast

from django.forms import Field
from django.http import QueryDict
from django.utils.html import format_html
from django.utils.text import slugify

from campaigns.models import Character

from ..batches import MOST_AT_ONCE
from ..ready_foes import ReadyFoe, ready_foes
from ..roster import Roster
from ..scene import Preparing, unlisted_npcs
from ..setups import Problem, Who
from . import fields
from .base import TableForm
from .likely import likely_subjects

PARTY = "all"
COUNT = "count-"
_READY = f"{COUNT}ready-"
_MOST_WITHOUT_SEARCH = 12
_GONE = "An NPC that you picked has been retired or deleted. Check the counts, and send again."


class CastingForm(TableForm):
    @property
    def is_preparing(self) -> bool:
        """Whether the form is filled in ahead, to be sent when its scene is played."""
        return isinstance(self.visit, Preparing)

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.visit)

    @cached_property
    def cast(self) -> list[Character]:
        """The characters to pick from: the party, then the NPCs in the fight, the listed and the unlisted."""
        fighting = self.visit.round.fighters if self.visit.round else {}
        return sorted(
            self.roster.everyone,
            key=lambda each: (each.pk in self.spare, each.is_npc and each.pk not in fighting),
        )

    @cached_property
    def spare(self) -> dict[str, None]:
        """The ids of the NPCs who appear only when searched for. Those in the fight are always listed."""
        npc_ids = [each.pk for each in self.roster.everyone if each.is_npc]
        others = unlisted_npcs(self.roster.scene, npc_ids)
        fighting = self.visit.round.fighters if others and self.visit.round else {}
        return dict.fromkeys(pk for pk in others if pk not in fighting)

    def skill_choices(self) -> list[tuple[str, str]]:
        return [(skill.pk, skill.name) for skill in self.visit.catalog.active_skills]

    def add_skills(
        self, name: str, label: str, *, several: bool = False, attributes: bool = False, most_shown: int = 8
    ) -> None:
        """Add a field that picks one skill or several. It shows the likely ones, and the rest on request."""
        bare = self.visit.catalog.attributes.values() if attributes else ()
        choices = self.skill_choices() + [(each.pk, format_html("<i>{}</i>", each.name)) for each in bare]
        party = (each for each in self.roster.everyone if each.is_in_party)
        likely = likely_subjects(self.visit, party, dict(choices), most_shown)
        choices.sort(key=lambda choice: choice[0] not in likely)
        make = fields.any_of if several else fields.one_of
        self.fields[name] = make(label, choices, required=True, error_messages={"required": "Pick a skill."})
        # For forms/_chips.html.
        self.fields[name].widget.attrs |= {"spare": dict(choices).keys() - likely, "of_skills": True}

    def add_characters(
        self, name: str, label: str, *, party: bool = True, most_shown: int | None = None
    ) -> None:
        self.fields[name] = self.characters_field(label, party=party, most_shown=most_shown)

    def characters_field(self, label: str, *, party: bool = True, most_shown: int | None = None) -> Field:
        """Make a field that picks characters. Those past `most_shown` appear only when searched for."""
        choices = [(each.pk, self.label_of(each)) for each in self.cast]
        field = fields.any_of(
            label,
            [(PARTY, "Whole party"), *choices],
            initial=[PARTY] if party else [],
            # A dialog starts with the party ticked, so an empty pick from it is a mistake.
            required=not party or "all_fields" in self.data,
            error_messages={"required": "Pick at least one."},
        )
        # Where the party is not the usual pick, the listed NPCs get the first places.
        listed = sorted(self.cast, key=lambda each: (each.pk in self.spare, each.is_npc == party))
        beyond = listed[most_shown:] if most_shown else []
        # For forms/_chips.html.
        field.widget.attrs["spare"] = {*self.spare, *(each.pk for each in beyond)}
        return field

    def label_of(self, character: Character) -> str:
        name = self.roster.name_of(character, all_take_part=False)
        if character.is_dead:
            return f"{name} (dead)"
        if character.is_away:
            return f"{name} (away)"
        return f"{name} (NPC)" if character.is_npc and name == character.name else name

    def who(self, name: str) -> Who:
        """Read a field of characters. One tap sends none, which means the party."""
        picked = dict.fromkeys(self.value(name) or [PARTY])
        return Who(party=PARTY in picked, characters=tuple(pk for pk in picked if pk != PARTY))

    def add_problems(self, problems: Iterable[Problem]) -> None:
        """Show each problem of the form's setup beside the field of the same name, or else at the top."""
        for field, message in problems:
            self.add_error(field if field in self.fields else None, message)

    def warn(self, problems: Iterable[Problem]) -> None:
        """Show the problems of the setup that a form starts from, before the form has been sent."""
        self.cleaned_data = {}
        self.add_problems(problems)

    def open_filled_folds(self) -> None:
        """Open the folds that have a field whose initial value is not its default."""
        self.on_show = tuple(
            name
            for name, field in self.fields.items()
            if name in self.initial and field.has_changed(field.initial, self.initial[name])
        )


def picks_of(who: Who) -> list[str]:
    """Return the initial value of a field of characters."""
    return [*[PARTY] * who.party, *who.characters]


class CountRow(NamedTuple):
    field: str
    name: str
    value: str
    errors: object
    # Whether the row appears only when searched for.
    is_hidden: bool
    # A row has an NPC, or else a ready foe's line of description.
    npc: Character | None
    about: str


class CountingForm(CastingForm):
    """A form that asks how many there are of each NPC and ready foe. Its template is rolls/play/_counts.html.

    Whoever acts on the form passes `new_foes()` to `make_npcs` first.
    """

    def add_counts(self, start: Mapping[str, int]) -> None:
        """Add a field only for each count that was sent, since a scene has few of a campaign's NPCs."""
        self.npcs = [each for each in self.cast if each.is_npc and not each.is_copy]
        self._picks_ready = any(name.startswith(_READY) and value != "0" for name, value in self.data.items())
        if self._picks_ready:
            self._count_namesakes()
        self._shown = self.data if self.is_bound else {COUNT + pk: str(n) for pk, n in start.items()}
        sent = (name for name, value in self.data.items() if value != "0")
        self.apart = tuple(name for name in sent if name.startswith(COUNT))
        for name in self.apart:
            self.fields[name] = fields.number("How many", 0, MOST_AT_ONCE)

    @cached_property
    def _ready(self) -> dict[str, ReadyFoe]:
        """Every ready foe, by its field's name."""
        return {_READY + slugify(each.sheet.name): each for each in ready_foes(self.visit, self.npcs)}

    def _count_namesakes(self) -> None:
        """Move the count of each ready foe that has become an NPC since the form was drawn to that NPC."""
        self.data = data = cast(QueryDict, self.data).copy()
        for name, foe in self._ready.items():
            if foe.npc and data.get(name, "0") != "0":
                data.setlist(COUNT + foe.npc.pk, data.pop(name))

    @cached_property
    def rows(self) -> list[CountRow]:
        """A row for each NPC, and then for each ready foe that is not yet an NPC."""
        from_ready = sum(bool(each.npc) for each in self._ready.values())
        # A GM who has NPCs of their own, or a scene's cast, is looking for those.
        is_spare = bool(self.spare) or len(self.npcs) > from_ready
        return [
            *(self._row(COUNT + each.pk, each.name, each.pk in self.spare, npc=each) for each in self.npcs),
            *(
                self._row(name, each.name, is_spare, about=each.sheet.about)
                for name, each in self._ready.items()
                if not each.npc
            ),
        ]

    def _row(
        self, field: str, name: str, is_spare: bool, *, npc: Character | None = None, about: str = ""
    ) -> CountRow:
        value = self._shown.get(field, "0")
        return CountRow(field, name, value, self.errors.get(field), is_spare and value == "0", npc, about)

    @property
    def search_hint(self) -> str:
        """The placeholder of the list's search box, or an empty string if the list needs no box."""
        hidden = [row for row in self.rows if row.is_hidden]
        if any(row.npc is None for row in hidden):
            return "Other NPCs and ready foes…" if any(row.npc for row in hidden) else "Ready foes…"
        if hidden:
            return "Other NPCs…"
        return "Find…" if len(self.rows) > _MOST_WITHOUT_SEARCH else ""

    @property
    def has_picks(self) -> bool:
        return any(value not in ("", "0") for name, value in self._shown.items() if name.startswith(COUNT))

    def counts(self) -> dict[str, int]:
        """Count the picks by id. A ready foe has the id that it will have as an NPC."""
        counts = {each.pk: self.value(COUNT + each.pk) for each in self.npcs}
        counts |= {foe.pk: self.value(name) for name, foe in self._picked_ready()}
        return {pk: count for pk, count in counts.items() if count}

    def new_foes(self) -> list[ReadyFoe]:
        """List the picked ready foes, which are not yet NPCs."""
        return [foe for _, foe in self._picked_ready()]

    def _picked_ready(self) -> list[tuple[str, ReadyFoe]]:
        return [pick for pick in self._ready.items() if self.value(pick[0])] if self._picks_ready else []

    def clean(self) -> None:
        self.cleaned_data |= {name: self.cleaned_data.get(name) or None for name in self.apart}
        if sum(self.cleaned_data[name] or 0 for name in self.apart) > sum(self.counts().values()):
            self.add_error(None, _GONE)
