"""A recap as Markdown, for the top of a session's file."""

from collections.abc import Iterator

from campaigns.support.markdown import restricted
from campaigns.support.pasted import published
from rolls.history.downloads import escape
from rolls.log.cards import Card

from .episodes import Episode
from .recap import Recap, deed


def story_markdown(recap: Recap) -> str:
    return "".join(f"{block}\n\n" for block in _blocks(recap) if block)


def _blocks(recap: Recap) -> Iterator[str]:
    yield quoted_markdown(recap.session.summary)
    for chapter in recap.chapters:
        yield f"## {escape(chapter.title) or 'The story'}"
        if chapter.scene:
            yield quoted_markdown(chapter.scene.text)
        for beat in chapter.beats:
            yield from _episode(beat) if isinstance(beat, Episode) else _card(beat)
    if recap.left_out:
        yield f"The story leaves out {recap.left_out:,} more, which the full log has."


def _episode(episode: Episode) -> Iterator[str]:
    status = f" ({episode.status.lower()})" if episode.status else ""
    yield f"**{episode.kind}: {escape(episode.title)}**{status}"
    yield _quoted(episode.text)
    yield "\n".join(f"- {_step(step) if step else '…'}" for step in episode.steps)
    yield " ".join(map(escape, episode.facts))
    if episode.ending:
        yield _quoted(episode.ending.text)


def _step(card: Card) -> str:
    words = f" “{card.words}”" if card.words else ""
    return escape(f"{card.who} {deed(card)}{words}{_tags(card)}")


def _card(card: Card) -> Iterator[str]:
    head, rest = (card.who, deed(card)) if card.who.strip() else (card.what, "")
    yield f"**{escape(head)}** {escape(rest + _tags(card))}".strip()
    yield _quoted(card.full_text)


def _tags(card: Card) -> str:
    return f" ({'; '.join(card.tags)})" if card.tags else ""


def _quoted(text: str) -> str:
    return "  \n".join(f"> {escape(line)}" for line in text.splitlines() if line.strip())


def quoted_markdown(markdown: str) -> str:
    """Quote the GM's Markdown, with the markup that a page allows.

    The quotation closes any markup left open.
    """
    harmless = restricted(published(markdown), _escape_mark)
    return "\n".join(f"> {line}" for line in harmless.splitlines())


def _escape_mark(mark: str) -> str:
    """Escape one sign of markup. Some Markdown readers ignore a backslash before "<"."""
    return "&lt;" if mark == "<" else f"\\{mark}"
