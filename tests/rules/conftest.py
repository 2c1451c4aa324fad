import pytest

from combat.rules.model.hero_between_fights import Hero
from combat.rules.model.stats import Stats
from tests.support.rules import Library


@pytest.fixture
def table():
    """Ana 20, Orc 15, Bo 10 and Rat 5, in setup. The players "ana" and "bo" have the heroes."""
    table, stats = Library(), Stats(hp=20, ac=15, level=3)
    table.sync_party(Hero("ana", "Ana", stats), Hero("bo", "Bo", stats))
    table.do("initiative", who="Ana", total=20)
    table.do("initiative", who="Bo", total=10)
    table.do("add", name="Orc", total=15, hp=20)
    table.do("add", name="Rat", total=5, hp=20)
    return table
