import logging
import re

from django.core.exceptions import SuspiciousOperation
from django.db import InterfaceError, OperationalError

TOKEN = re.compile(r"((?:/|%2F)(?:link|join|screen)(?:/|%2F))[^\s/'\"]+", re.IGNORECASE)


class HidingTokens(logging.Formatter):
    """Hides secret tokens in the log, and drops the traceback of database outages and suspicious requests."""

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, OperationalError | InterfaceError | SuspiciousOperation):
            record = logging.makeLogRecord(vars(record) | {"exc_info": None, "exc_text": None})
            text = super().format(record) + ("" if str(error) in record.getMessage() else f": {error}")
        else:
            text = super().format(record)
        return TOKEN.sub(r"\1[hidden]", text)
