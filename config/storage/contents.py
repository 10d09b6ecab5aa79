"""A backup's contents.json, which names its database engine and its applied migrations."""

import msgspec

DAMAGED = "The database in that backup is damaged. Nothing was changed."


class Fingerprints(msgspec.Struct):
    """What a daily backup holds, in short. See `config.storage.fingerprints`."""

    play: str
    sign_ins: str
    campaigns: frozenset[str]
    restores: frozenset[str]

    def continues(self, earlier: "Fingerprints") -> bool:
        """Say whether no campaign has been deleted, and no backup restored, since `earlier`."""
        return self.campaigns >= earlier.campaigns and self.restores <= earlier.restores


class Contents(msgspec.Struct, omit_defaults=True):
    engine: str
    migrations: list[tuple[str, str]]
    fingerprints: Fingerprints | None = None
