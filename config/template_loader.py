"""Loads the project's templates without their layout's whitespace, which the stream sends uncompressed."""

import re

from django.template import Origin
from django.template.loaders import filesystem

_INDENTATION = re.compile(r"^ +", re.MULTILINE)
# A line that holds only such a tag would be sent as an empty line. Words stay apart as long as either all of
# a block's tags have lines of their own or none has, which a test checks for every template.
_LINE_OF_LOGIC = re.compile(r"^(\{% (?:(?:end)?(?:if|for|with)|elif|else|empty) [^%\n]*%\})\n", re.MULTILINE)


class Loader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        source = _INDENTATION.sub("", super().get_contents(origin))
        # Under DEBUG every line stays, so that an error names the line as it is numbered in the file.
        return source if self.engine.debug else _LINE_OF_LOGIC.sub(r"\1", source)
