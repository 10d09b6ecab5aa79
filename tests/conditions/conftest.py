from tests.fights.conftest import brawl, d20_brawl

__all__ = ["brawl", "d20_brawl"]
