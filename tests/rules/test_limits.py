import pytest
from pydantic import ValidationError

from combat.rules.model import limits
from combat.rules.model.refusals import TooMany


@pytest.mark.parametrize(
    ("limit", "command"),
    [
        ("COMBATANTS", {"type": "add", "name": "Imp"}),
        ("EFFECTS", {"type": "effect", "who": "Orc", "name": "Hex"}),
        ("TIMED_EVENTS", {"type": "timed", "name": "Rockfall", "rounds": 1}),
        ("PROMPTS", {"type": "roll", "who": "Ana", "check": "will", "ask": True}),
        (
            "PROPOSALS",
            {"type": "propose", "who": "Ana", "command": {"type": "stabilise", "who": "Bo"}},
        ),
    ],
)
def test_one_more_than_a_limit_is_refused(table, monkeypatch, limit, command):
    monkeypatch.setattr(limits, limit, 5)
    for _ in range(1 if limit == "COMBATANTS" else 5):
        table.do(**command)
    with pytest.raises(TooMany):
        table.do(**command)


def test_the_longest_name_can_be_numbered_and_then_named(table):
    name = "x" * limits.NAME
    table.do("add", name=name, count=2, hp=limits.NUMBER)
    table.do("damage", who=f"{name} 2", amount=limits.NUMBER)
    assert table[f"{name} 2"].wounds == limits.NUMBER


@pytest.mark.parametrize(
    "command",
    [
        {"type": "add", "name": "x" * (limits.NAME + 1)},
        {"type": "add", "name": "a\0b"},
        {"type": "add", "name": " "},
        {"type": "add", "name": "Imp", "total": limits.NUMBER + 1},
        {"type": "add", "name": "Imp", "total": True},
        {"type": "add", "name": "Imp", "reach": float("nan")},
        {"type": "damage", "who": "Orc", "amount": -1},
        {"type": "damage", "who": "Orc", "amount": 1.5},
        {"type": "effect", "who": "Orc", "name": "Hex", "rounds": 0},
        {"type": "next", "whom": "Orc"},
    ],
)
def test_a_malformed_command_never_reaches_the_rules(table, command):
    with pytest.raises(ValidationError):
        table.do(**command)
