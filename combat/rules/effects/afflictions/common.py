"""The Core Rulebook's sample poisons and diseases, by name."""

import re
from dataclasses import replace
from typing import cast

from combat.rules.model.stat_block.affliction import (
    Affliction,
    AfflictionEffect,
    InflictedCondition,
    TimeSpan,
)
from combat.rules.model.stat_block.attack import AbilityHarm, ExtraDamage
from combat.rules.model.stats import Ability
from combat.rules.model.wording import DAY, HOUR, MINUTE

ROUND = 1
A_ROUND, A_MINUTE, TEN_MINUTES = TimeSpan("1"), TimeSpan("1", MINUTE), TimeSpan("10", MINUTE)
A_DAY = TimeSpan("1", DAY)


def harm(text: str, condition: str = "", lasts: TimeSpan | None = None) -> AfflictionEffect:
    """The ability damage that `text` starts with is applied, and so is the condition."""
    found = re.findall(r"(\S+) (Str|Dex|Con|Int|Wis|Cha)( drain)?", text.partition(";")[0])
    losses = (AbilityHarm(n, cast(Ability, name.lower()), bool(drain)) for n, name, drain in found)
    conditions = (InflictedCondition(condition, lasts),) if condition else ()
    return AfflictionEffect(text, tuple(losses), conditions=conditions)


def asleep(dice: str) -> AfflictionEffect:
    return harm(f"unconscious for {dice} hours", "unconscious", TimeSpan(dice, HOUR))


def poison(
    name: str,
    dc: int,
    effect: str | AfflictionEffect,
    cure: int | None,
    limit: int | None = 6,
    every: int = ROUND,
    onset: TimeSpan | None = None,
    first: AfflictionEffect | None = None,
) -> Affliction:
    return Affliction(
        name,
        "poison",
        dc=dc,
        onset=onset,
        frequency=every,
        limit=limit,
        effect=harm(effect) if isinstance(effect, str) else effect,
        initial_effect=first,
        cure=cure,
        text=name,
    )


def disease(
    name: str, dc: int, effect: str | AfflictionEffect, days: str = "1", cure: int = 2
) -> Affliction:
    return replace(poison(name, dc, effect, cure, None, DAY, TimeSpan(days, DAY)), kind="disease")


_ONE_IS_DRAIN = "; on a second failed save, one point of it is drain"
# fmt: off
_ALL = (
    poison("Arsenic", 13, "1d2 Con", 1, 4, MINUTE, TEN_MINUTES),
    poison("Belladonna", 14, "1d2 Str", 1, 6, MINUTE, TEN_MINUTES),
    poison("Black adder venom", 11, "1d2 Con", 1),
    poison("Black lotus extract", 20, "1d6 Con", 2, onset=A_MINUTE),
    poison("Bloodroot", 12, "1 Con and 1 Wis", 1, 4, onset=A_ROUND),
    poison("Blue whinnis", 14, asleep("1d3"), 1, 2, first=harm("1 Con")),
    poison("Burnt othur fumes", 18, "1d3 Con", 2, first=harm("1 Con drain")),
    poison("Dark reaver powder", 18, "1d3 Con and 1 Str", 2, 6, MINUTE, TEN_MINUTES),
    poison("Deathblade", 20, "1d3 Con", 2),
    poison("Dragon bile", 26, "1d3 Str", None),
    poison("Drow poison", 13, asleep("2d4"), 1, 2, MINUTE,
           first=harm("unconscious for a minute", "unconscious", A_MINUTE)),
    poison("Giant wasp poison", 18, "1d2 Dex", 1),
    poison("Greenblood oil", 13, "1 Con", 1, 4),
    poison("Hemlock", 18, "1d6 Dex; at Dex 0 it suffocates", 2, 6, MINUTE, TEN_MINUTES),
    poison("Id moss", 14, "1d3 Int", 1, 6, MINUTE, TEN_MINUTES),
    poison("Insanity mist", 15, "1d3 Wis", 1),
    poison("King's sleep", 19, "1 Con drain", 2, None, DAY, A_DAY),
    poison("Large scorpion venom", 17, "1d2 Str", 1),
    poison("Lich dust", 17, "1d3 Str", 2, 6, MINUTE, TEN_MINUTES),
    poison("Magical poison", 14, "1d3 Con", 1),
    poison("Malyass root paste", 16, "1d2 Dex", 1, 6, MINUTE, A_MINUTE),
    poison("Medium spider venom", 14, "1d2 Str", 1, 4),
    poison("Nightmare vapor", 20, harm("1 Wis, and confused for a round", "confused", A_ROUND), 2),
    poison("Nitharit", 13, "1d3 Con", 1, 6, MINUTE, A_MINUTE),
    poison("Oil of taggit", 15, asleep("1d3"), 1, 0, 0, A_MINUTE),
    poison("Purple worm poison", 24, "1d3 Str", 2),
    poison("Sassone leaf residue", 16, "1 Con", 1, 6, MINUTE, A_MINUTE,
           AfflictionEffect("2d12 damage", damage=(ExtraDamage("2d12"),))),
    poison("Shadow essence", 17, "1d2 Str", 1, first=harm("1 Str drain")),
    poison("Small centipede poison", 11, "1 Dex", 1, 4),
    poison("Striped toadstool", 11, "1d3 Wis and 1 Int", 1, 4, MINUTE, TEN_MINUTES),
    poison("Tears of death", 22, harm("1d6 Con, and paralyzed for a minute", "paralyzed", A_MINUTE),
           None, 6, MINUTE, A_MINUTE),
    poison("Terinav root", 16, "1d3 Dex", 1, 6, MINUTE, A_MINUTE),
    poison("Ungol dust", 15, "1d2 Cha", 1, 4, first=harm("1 Cha drain")),
    poison("Wolfsbane", 16, "1d3 Con", 1, 6, MINUTE, TEN_MINUTES),
    poison("Wyvern poison", 17, "1d4 Con", 2),
    disease("Blinding sickness", 16, "1d4 Str; after 3 or more, a second save against blindness",
            "1d3"),
    disease("Bubonic plague", 17, harm("1d4 Con and 1 Cha, and fatigued", "fatigued")),
    disease("Cackle fever", 16, "1d6 Wis"),
    disease("Demon fever", 18, f"1d6 Con{_ONE_IS_DRAIN}"),
    disease("Devil chills", 14, "1d4 Str", "1d4", cure=3),
    disease("Filth fever", 12, "1d3 Dex and 1d3 Con", "1d3"),
    disease("Mindfire", 12, "1d4 Int"),
    disease("Red ache", 15, "1d6 Str", "1d3"),
    disease("Shakes", 13, "1d8 Dex"),
    disease("Slimy doom", 14, f"1d4 Con{_ONE_IS_DRAIN}"),
)
# fmt: on

COMMON_AFFLICTIONS = {each.name.lower(): each for each in _ALL}
