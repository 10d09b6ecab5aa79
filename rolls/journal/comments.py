"""Private comments. A page stores only what everyone may read, and each writer's editor adds their own."""

from campaigns.support.pasted import published
from rolls.models import JournalPage

from .merging import merge


def text_to_edit(page: JournalPage, member_id: str) -> str:
    """Return the page's text with this member's comments, in their places if the page still has those."""
    own = page.typed.filter(member=member_id).first()
    if own is None:
        return page.text
    shared = published(own.text)
    woven = merge(shared, mine=own.text, theirs=page.text, on_clash=_as_comment).text
    if published(woven).split() == page.text.split():
        return woven.strip()
    # The others' changes fell inside a comment or broke its marks, so the comments go to the end.
    shared_lines = set(shared.split("\n"))
    private = [line for line in own.text.split("\n") if line not in shared_lines]
    return "\n".join([page.text, "", *_as_comment(private)]).strip()


def _as_comment(lines: list[str]) -> list[str]:
    return ["%% " + "\n".join(lines).replace("%%", "").strip() + " %%"]
