"""History as CSV and Markdown files. Both are written from cards, a batch at a time."""

import re
from collections.abc import Iterator
from datetime import datetime, tzinfo

from campaigns.spreadsheets.safe_csv import CellValues
from rolls.log.cards import Card, cards_for
from rolls.log.visibility import Viewer, visible
from rolls.models import Kind, PlaySession

from .finder import Finder, lanes_for

COLUMNS = [
    *("Time", "Session", "Kind", "Who", "What", "Text", "Dice", "Result", "Outcome", "Target"),
    *("Success level", "Chance", "Arithmetic", "Remarks", "Void"),
]
_KINDS = dict(Kind.choices)
# Characters that start markup, HTML, an entity or a link; and, at a line's start, a list or a rule.
_MARKUP = re.compile(
    r"[\\`*_\[\]<>#|~&$@]|:(?=\S)(?<!\d:)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?!\S)", re.IGNORECASE
)


def csv_rows(viewer: Viewer, finder: Finder, zone: tzinfo) -> Iterator[CellValues]:
    yield COLUMNS
    sessions = {each.pk: str(each) for each in PlaySession.objects.filter(campaign_id=viewer.campaign_id)}
    for batch in finder.batches():
        healing = {each.pk for each in batch if (each.record or {}).get("effect") == "heal"}
        for card in cards_for(viewer, batch):
            yield [
                f"{_moment(card, zone):%Y-%m-%d %H:%M:%S}",
                sessions.get(card.session_id),
                "Healing" if card.id in healing else _KINDS[card.kind],
                card.who,
                card.what,
                card.full_text,
                _dice(card),
                # Initiative for several actions has a result for each.
                card.shown_total if " " in card.shown_total else card.total,
                card.verdict,
                card.target,
                card.level,
                None if card.chance is None else round(float(card.chance), 4),
                "; ".join(f"{line.label} {line.value}".strip() for line in card.lines),
                "; ".join(card.tags),
                "yes" if card.voided else None,
            ]


def markdown_chunks(viewer: Viewer, session: PlaySession, zone: tzinfo, story: str) -> Iterator[bytes]:
    day = session.created.astimezone(zone)
    about = f"{escape(session.campaign.name)}, {day.day} {day:%B %Y}. Times are in {escape(str(zone))}."
    yield f"# {escape(str(session))}\n\n{about}\n\n{story}## The full log\n\n".encode()
    finder = Finder(viewer.campaign_id, visible(viewer), lanes_for()).during(session=session.pk)
    for batch in finder.batches(oldest_first=True):
        yield "".join(_list_item(card, zone) for card in cards_for(viewer, batch)).encode()


def escape(text: str) -> str:
    """Return one line of Markdown that shows as this text."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _list_item(card: Card, zone: tzinfo) -> str:
    words = [f"**{escape(card.who)}**" if card.who.strip() else "", escape(card.what)]
    if card.rule:
        verdict = " ".join(filter(None, [card.verdict, card.versus and f"vs {card.versus}"]))
        words += [
            "—",
            escape(f"{_dice(card)} → {card.shown_total}" if card.dice else card.shown_total),
            verdict and f"· {escape(verdict)}",
        ]
    if tags := ["Void"] * card.voided + card.tags:
        words.append(f"({escape('; '.join(tags))})")
    quoted = "  \n".join(f"  > {escape(line)}" for line in card.full_text.splitlines() if line.strip())
    head = f"- {_moment(card, zone):%H:%M} {' '.join(filter(None, words))}\n"
    return f"{head}{quoted}\n" if quoted else head


def _moment(card: Card, zone: tzinfo) -> datetime:
    return datetime.fromisoformat(card.at).astimezone(zone)


def _dice(card: Card) -> str:
    """Such as "d8: 7; d8: 2, dropped": words that a spreadsheet can't take for a date or a number."""
    return "; ".join(die.label.replace(" shows", ":") for die in card.dice)
