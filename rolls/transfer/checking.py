"""Checks that a campaign file's rows fit together: ids, links, uniqueness and numbering."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from functools import lru_cache
from operator import attrgetter
from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.db import models

from campaigns.support import limits
from campaigns.support.problems import BadFile
from rolls.models import Call, Challenge
from rolls.models.journal import MAX_PAGES
from rolls.models.pictures import MAX_PICTURES
from rolls.models.prep import MAX_SCENES
from rolls.rules import RULESETS, IllegalMove

from .contents import Contents
from .records import require
from .schema import CAMPAIGN, SECTIONS, Section

_EARLIEST, _LATEST = datetime(1970, 1, 2, tzinfo=UTC), datetime(3000, 1, 1, tzinfo=UTC)
# Rows of these models have a form's one-time key as their id, which may equal another model's id.
_KEYED = (Call, Challenge)

# For each model, the ids that its next row may not have, each with the model that has the id.
Seen = Mapping[Any, dict[str, Any]]


def check_document(campaign: Any, rows: Mapping[str, Any]) -> Iterator[tuple[Section, list[Any]]]:
    """Yield each section's rows in checked batches, and refuse anything that play could not have made.

    Each JSON value is also rewritten in its checked form, so that nothing unchecked is saved.
    """
    if campaign.ruleset not in RULESETS:
        raise BadFile(f"The campaign's ruleset is none of {', '.join(RULESETS)}.")
    _check_counts(rows)
    contents = Contents(campaign, rows)
    shared: dict[str, Any] = {}
    seen: Seen = defaultdict(lambda: shared, {model: {} for model in _KEYED})
    [_] = _checked(CAMPAIGN, [[campaign]], contents, seen)
    for section in SECTIONS:
        for batch in _checked(section, rows[section.name].batches(), contents, seen):
            yield section, batch
    if contents.pictures_without_scene:
        raise BadFile("The file has a picture that belongs to no scene.")


def _check_counts(rows: Mapping[str, Any]) -> None:
    """Refuse more rows than a campaign may have.

    NPCs and a fight's copies are counted apart, since they never keep a player from making a character.
    """
    sorts = Counter((row.is_npc, row.is_copy) for row in rows["characters"])
    audiences = Counter(row.gm_only for row in rows["journal_pages"])
    for things, count, limit in (
        ("attributes", len(rows["attributes"]), limits.MAX_ATTRIBUTES),
        ("skills", len(rows["skills"]), limits.MAX_SKILLS),
        ("characters", max(sorts.values(), default=0), limits.MAX_CHARACTERS),
        ("weapons", len(rows["weapons"]), len(rows["characters"]) * limits.MAX_WEAPONS),
        ("scenes", len(rows["scenes"]), MAX_SCENES),
        ("journal pages", max(audiences.values(), default=0), MAX_PAGES),
        ("pictures", len(rows["pictures"]), MAX_PICTURES),
        ("members", sum(not row.removed for row in rows["members"]), limits.MAX_MEMBERS),
    ):
        if count > limit:
            raise BadFile(f"A campaign holds at most {limit:,} {things}, and this file has more.")


def _checked(
    section: Section, batches: Iterable[list[Any]], contents: Contents, seen: Seen
) -> Iterator[list[Any]]:
    """Check each row of a section, and yield its batches."""
    links = [(field.name, field.related_model) for field in section.links]
    times = [field.name for field in section.fields if isinstance(field, models.DateTimeField)]
    taken: dict[tuple[str, ...], set[Any]] = {names: set() for names in _unique(section)}
    check_contents, ids = contents.checks.get(section.name), seen[section.model]

    def check(number: int, row: Any) -> None:
        try:
            _check_links(row, links, seen)
            _check_times(row, times)
            _check_unique(row, taken)
            _check_constraints(section, row)
            if check_contents:
                check_contents(row)
            for name in section.json_names:
                if not isinstance(getattr(row, name), bytes):
                    raise ValueError(f"this version can't check its {name}")
            if hasattr(row, "id"):
                require(row.id not in ids, "its id is used twice")
                ids[row.id] = section.model
        except RecursionError as error:
            raise BadFile(f"In “{section.name}”, row {number} is nested too deeply.") from error
        except (ValueError, msgspec.DecodeError, IllegalMove) as error:
            raise BadFile(f"In “{section.name}”, row {number}: {error!s:.300}".rstrip(".") + ".") from error

    done = 0
    for batch in batches:
        for number, row in enumerate(batch, done + 1):
            check(number, row)
        done += len(batch)
        yield batch


def _unique(section: Section) -> Iterator[tuple[str, ...]]:
    meta = section.model._meta
    always = [each.fields for each in meta.constraints if getattr(each, "fields", ()) and not each.condition]
    alone = [(field.name,) for field in section.links if field.one_to_one]
    for names in (*always, *alone, *meta.unique_together):
        if own := tuple(name for name in names if name not in section.left_out):
            yield own


def _check_links(row: Any, links: list[tuple[str, Any]], seen: Seen) -> None:
    for name, model in links:
        if (target := getattr(row, name)) is not None and seen[model].get(target) is not model:
            raise ValueError(f"its {name} is not an earlier {model._meta.verbose_name} in this file")


def _check_constraints(section: Section, row: Any) -> None:
    """Validate the row against its model's check constraints, so that a dry run fails where saving would."""
    for constraint, fields in section.checks:
        # A constraint can only ask whether a link is set, and not what the link points to.
        values = ((field, getattr(row, field.name)) for field in fields)
        shape = tuple(
            (field.attname, value and "set" if field.is_relation else value) for field, value in values
        )
        require(_holds(section.model, constraint.name, shape), constraint.violation_error_message)


@lru_cache(maxsize=4096)
def _holds(model: Any, name: str, values: tuple[tuple[str, Any], ...]) -> bool:
    """Tell whether the values satisfy a constraint. The database is asked once for each distinct set."""
    [constraint] = [each for each in model._meta.constraints if each.name == name]
    try:
        constraint.validate(model, model(**dict(values)))
    except ValidationError:
        return False
    return True


def _check_times(row: Any, names: list[str]) -> None:
    for name in names:
        if (time := getattr(row, name)) and not _EARLIEST <= time <= _LATEST:
            raise ValueError(f"{name} is not a believable time")


def _check_unique(row: Any, taken: dict[tuple[str, ...], set[Any]]) -> None:
    for names, earlier in taken.items():
        if (values := attrgetter(*names)(row)) in earlier:
            raise ValueError(f"an earlier row has the same {' and '.join(names)}")
        earlier.add(values)
