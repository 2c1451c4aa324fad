"""Code finds a feat, a feature or a spell by what its rule does, and never by its name."""

import ast
from pathlib import Path
from typing import get_args

import pytest

from combat.rules import data
from combat.rules.model.damage import DAMAGE_TYPES
from combat.rules.model.events import Kind
from combat.rules.model.rule.vocabulary import KNOWN_WORDS, BonusTarget, Does, WardKind
from combat.rules.modifiers.immunities import BY_WORD

COMBAT = Path(__file__).parents[2] / "combat"
# The words of the form itself, of which a rule may happen to have one as its name.
VOCABULARY = KNOWN_WORDS.union(
    *map(get_args, (BonusTarget, Does, WardKind, Kind)),
    (*DAMAGE_TYPES, "ghost touch"),
    BY_WORD,  # how stat blocks start the word for an immunity
    ("dodge", "haste", "luck", "shield"),  # types of bonus
    ("aura", "burn", "command", "deed", "splash", "summon", "traps"),  # fields and commands
)
NAMES = {*data.FEATURES, *data.SPELLS, *data.WEAPON_RULES} - VOCABULARY
LOOK_UPS = {"feature", "feature_rule", "feature_rules", "spell_named", "switch_named", "side_of"}


def is_text(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def names_in(source):
    """Its strings that are the name of a built-in rule."""
    strings = filter(is_text, ast.walk(ast.parse(source)))
    return [each.value for each in strings if each.value.lower() in NAMES]


def asked_for(source):
    """The rules that it looks up, or looks for among a creature's feats, by a name of its own."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] in LOOK_UPS:
            yield from (each.value for each in node.args if is_text(each))
        if isinstance(node, ast.Compare) and is_text(node.left):
            among_feats = ast.unparse(node.comparators[0]).endswith(".feats")
            yield from [node.left.value] * among_feats


def found_by(search, folder, but=()):
    files = (each for each in folder.rglob("*.py") if each.name not in but)
    found = {each.name: list(search(each.read_text("utf-8"))) for each in files}
    return {name: hits for name, hits in found.items() if hits}


def test_the_rules_hold_no_name_of_a_rule():
    # Old formats stored some rules only by name, and five stats are each a tick for one.
    found = found_by(names_in, COMBAT / "rules", but=["upgrades.py", "stats.py"])
    assert found == {}


def test_no_code_asks_for_a_rule_by_name():
    assert found_by(asked_for, COMBAT) == {}


@pytest.mark.parametrize(
    ("search", "source"),
    [
        (names_in, 'rule.name == "Power Attack"'),
        (asked_for, 'who.block.feature("cleave")'),
        (asked_for, '"dodge" in printed.feats'),
    ],
)
def test_the_searches_find_a_name(search, source):
    assert len(list(search(source))) == 1
