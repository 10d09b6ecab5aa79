"""Reads the GM's answers from the mapping step's form. An invalid answer counts as no answer."""

import re

from django.http import QueryDict

from .choices import KINDS, LEFT_OUT, Choices, Ticks

_YES_OR_NO = {"yes": True, "no": False}


class Answers:
    """The posted fields of one sheet. Their names start with `prefix`."""

    def __init__(self, posted: QueryDict, index: int) -> None:
        self.prefix = f"sheet{index}-"
        self._posted = posted

    def text(self, name: str) -> str:
        return self._posted.get(self.prefix + name, "")

    def numbers(self, name: str) -> set[int]:
        words = " ".join(self._posted.getlist(self.prefix + name)).split()
        return {int(word) for word in words if _is_number(word)}

    def is_open(self, fold: str) -> bool:
        return self.prefix + fold in self._posted.get("open", "").split()

    @property
    def kind(self) -> str | None:
        return self.text("kind") if self.text("kind") in (*KINDS, LEFT_OUT) else None

    def choices(self) -> Choices:
        return Choices(
            kind=self.kind,
            header=min(self.numbers("header"), default=None),
            columns={int(at): key for at, key in self._each("column-").items() if _is_number(at)},
            attributes=self._each("attribute-"),
            scores=_YES_OR_NO.get(self.text("scores")),
            totals=_YES_OR_NO.get(self.text("totals")),
            describe=self.text("describe") == "yes",
            replace_notes=self.text("replace-notes") == "yes",
            move=_YES_OR_NO.get(self.text("move")),
            bring_back=_YES_OR_NO.get(self.text("bring-back")),
            ticks=self._ticks(),
        )

    def _each(self, start: str) -> dict[str, str]:
        start = self.prefix + start
        names = (name for name in self._posted if name.startswith(start))
        return {name.removeprefix(start): value for name in names if (value := self._posted.get(name))}

    def _ticks(self) -> Ticks | None:
        """Read which rows are ticked.

        Only the visible rows have a checkbox. The other rows are posted as a default and a list of
        exceptions, so that any number of rows fits in one form.
        """
        if (by_default := _YES_OR_NO.get(self.text("ticked"))) is None:
            return None
        ticks = Ticks(by_default, frozenset(self.numbers("except")))
        ticks = ticks.setting(self.numbers("listed"), False).setting(self.numbers("row"), True)
        return ticks.setting(self.numbers("tick"), True).setting(self.numbers("untick"), False)


def _is_number(text: str) -> bool:
    return bool(re.fullmatch("[0-9]{1,7}", text))
