"""A beast against two heroes, for the tests of attacks."""

from combat.rules.modifiers import status
from tests.scenarios.runner import STAT_BLOCKS
from tests.support.rules import Library

PARTY_MEMBER = {"side": "party", "hp": 40, "ac": 15, "touch": 12, "cmd": 15, "fort": 0, "level": 5}


def block(melee, more="", kind="N Medium animal"):
    return (
        f"Beast CR 3\n{kind}\nInit +0\nAC 12, touch 10, flat-footed 12 (+2 natural)\n"
        f"hp 30 (4d8+12)\nFort +4, Ref +4, Will +1\nSpeed 30 ft.\nMelee {melee}\n{more}\n"
        "Str 14, Dex 10, Con 16, Int 2, Wis 10, Cha 10\nBase Atk +4; CMB +6 (+10 grapple); CMD 16\n"
    )


def fight(statblock, rules="pathfinder", **more):
    """The beast acts in round 2, and then Ana and Bo."""
    table = Library(rules)
    table.do("add", name="Beast", statblock=STAT_BLOCKS.get(statblock, statblock), total=20, **more)
    table.do("add", name="Ana", total=10, **PARTY_MEMBER)
    table.do("add", name="Bo", total=5, **PARTY_MEMBER)
    table.begin()
    while table.fight.round < 2:
        table.do("next")
    return table


def attack(table, *dice, target="Ana", **more):
    rolls = [{"die": die} if isinstance(die, int) else die for die in dice]
    table.do("attack", who="Beast", target=target, rolls=rolls, **more)


def hp(table, name="Ana"):
    return status.hp(table[name])


def asked(table):
    return [each["kind"] for each in table.read()["prompts"]]


def verdicts(table):
    return [each.verdict for each in table.fight.attacks[-1].swings]


def revise(table, swing=0, **change):
    table.do("revise", attack=table.fight.attacks[-1].id, swing=swing, **change)
