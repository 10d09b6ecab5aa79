"""What a backup says of itself."""

import msgspec

DAMAGED = "The database in that backup is damaged. Nothing was changed."


class Contents(msgspec.Struct):
    engine: str
    migrations: list[tuple[str, str]]
