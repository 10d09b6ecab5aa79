"""Who a fight left down, allowing for damage and healing that the GM has fixed since."""

from collections.abc import Sequence

from campaigns.models import Character
from rolls.health.stored import health_after, standing_wounds
from rolls.log.recipients import Recipient
from rolls.log.visibility import Viewer, known_recipients, readable
from rolls.models import Entry, Kind, Wound
from rolls.rules.values import Outcome

from .evening import EntryRow

# The recipients of each roll that lists any, by the roll's number.
_Listed = dict[int, list[Recipient]]


class HealthChanges:
    """The entries in a range of numbers that may have changed someone's health, as one viewer knows them."""

    def __init__(self, viewer: Viewer, first: int, last: int) -> None:
        self.entries = readable(viewer).filter(
            kind__in=(Kind.DAMAGE, Kind.FREE, Kind.HEALTH),
            outcome__in=("", Outcome.SUCCESS, Outcome.FAILURE, *Character.Mark),
            number__range=(first, last),
        )
        self.is_void: dict[int, bool] = {}
        self.listed: _Listed = {}
        for number, voided, listing in self.entries.values_list("number", "voided", "listing"):
            self.is_void[number] = voided
            if listing:
                self.listed[number] = known_recipients(Entry(listing=listing), is_gm=viewer.is_gm)
        news = Entry.objects.filter(redraws__in=self.entries).order_by("number")
        # The number of each entry's last fix, by the entry's number.
        self.fixes: dict[int, int] = dict(news.values_list("redraws__number", "number"))


def left_down(changes: HealthChanges, rows: Sequence[EntryRow], through: int) -> list[str]:
    """Name the characters who were down after the entry numbered `through`. `rows` are one whole fight's.

    Each fall and rise is a step of the fight. A fix adds no step to a fight that is over, so the steps alone
    are not enough.
    """
    during = range(rows[0].number, through + 1)
    is_void = {number: voided for number, voided in changes.is_void.items() if number in during}
    listed = {number: recipients for number, recipients in changes.listed.items() if number in during}
    steps = (row for row in rows if row.kind == Kind.STEP)
    # Copies of NPCs are deleted with their wounds after a fight, so only a step's cause is left to check.
    standing = (row for row in steps if row.character or not _has_void_cause(row, is_void, listed))
    last_steps = {row.person: row for row in standing}
    is_down = {person: step.act == "down" for person, step in last_steps.items()}
    names = {row.person: row.who for row in rows}
    for person, (last_wound, last_fix) in _last_wounds_and_fixes(changes, during, listed).items():
        step = last_steps.get(person)
        if person in names and last_fix > (step.number if step else through):
            # Stop at the last entry that the viewer knows of, to leave out what happened to a foe while
            # unseen.
            is_down[person] = _was_down(person, max(last_wound, step.number if step else 0))
    return [names[person] for person, down in is_down.items() if down]


def _has_void_cause(step: EntryRow, is_void: dict[int, bool], listed: _Listed) -> bool:
    """Tell whether the change of health that caused this fall or rise is void.

    A step directly follows that change of health, or else the news of the fall or rise. Only a roll that
    lists its recipients can be further back.
    """
    adjacent = (number for number in (step.number - 1, step.number - 2) if number in is_void)
    listing_them = (
        number
        for number, recipients in listed.items()
        if number < step.number and any(each.name == step.who and each.sort for each in recipients)
    )
    return is_void.get(max([*adjacent, *listing_them], default=0), False)


def _last_wounds_and_fixes(
    changes: HealthChanges, during: range, listed: _Listed
) -> dict[str, tuple[int, int]]:
    """Map each character's id to the numbers of their last change of health and of the last fix to one."""
    if not any(number in during for number in changes.fixes):
        return {}
    found: dict[str, tuple[int, int]] = {}
    entries = changes.entries.filter(number__gte=during.start, number__lt=during.stop)
    wounds = Wound.objects.filter(entry__in=entries).values_list("character", "entry__number")
    # A roll that has been taken back from a character still lists them, though it has no wound on them.
    lines = [(each.character_id, number) for number, recipients in listed.items() for each in recipients]
    for character_id, number in (*wounds, *lines):
        last_wound, last_fix = found.get(character_id, (0, 0))
        found[character_id] = max(last_wound, number), max(last_fix, changes.fixes.get(number, 0))
    return found


def _was_down(character_id: str, number: int) -> bool:
    """Tell whether the character was down after the entry with this number, by their wounds as now fixed."""
    wounds = list(standing_wounds(character_id).filter(entry__number__lte=number))
    fulls = [each.amount if each.sort == "full" else each.full for each in wounds]
    return health_after(wounds, fulls[-1] if fulls else 0).state != "up"
