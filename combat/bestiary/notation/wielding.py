"""What an attack line leaves unsaid: a weapon's kind, its qualities and its share of Strength."""

import re
from dataclasses import dataclass, replace

from combat.rules.model.stat_block.attack import Attack, Routine, StrengthUse, qualities_of
from combat.rules.model.wording import singular

from .damage import damage_types
from .weapons import Weapon, look_up

ALIGNMENTS = ("good", "evil", "lawful", "chaotic")

_PHYSICAL = {"slashing", "piercing", "bludgeoning", "weapon"}
_CLEAR_OF_CHANCE = 6  # a Strength modifier, half of which no feat or spell is likely to match
_SHIELD_WITH = re.compile(r".* shield with (?=.*spikes)")  # Its own plus is to AC.
_SNARES = ("net", "lasso")
_QUALITY_WORDS = {
    "cold iron": "cold iron",
    "silver": "silver",
    "silvered": "silver",
    "sliver": "silver",  # a misprint
    "mithral": "silver",
    "adamantine": "adamantine",
    "magic": "magic",
    "holy": "good",
    "unholy": "evil",
    "axiomatic": "lawful",
    "anarchic": "chaotic",
}
_QUALITY = re.compile(rf"\b(?:{'|'.join(_QUALITY_WORDS)})\b(?! water)")
_SHOT: dict[str, StrengthUse] = {
    "thrown": "thrown",
    "sling": "full",
    "bow": "bow",
    "crossbow": "none",
    "firearm": "none",
    "splash": "none",
    "engine": "none",
}


@dataclass(frozen=True)
class Wielder:
    """What of a creature bears on its attacks."""

    strength: int = 0  # the modifier
    monster: bool = False  # so that an attack of an unknown name is taken for a natural one
    dragon: bool = False
    full_off_hand: bool = False
    hands_free: bool = False  # it has no shield, and nothing but Strength explains its damage
    qualities: tuple[str, ...] = ()  # of all its attacks
    natural_qualities: tuple[str, ...] = ()
    unarmed_qualities: tuple[str, ...] = ()
    without_spells: str = ""  # its Base Statistics, where a spell has bettered its weapons
    touches: tuple[str, ...] = ()  # attacks that only their own text calls touch attacks
    said_to_deal: tuple[tuple[str, str], ...] = ()  # an attack, and the types that its text gives
    own_types: tuple[tuple[str, str], ...] = ()  # the same, from an ability of the attack's name
    small: bool = False
    lethal_whip: bool = False


def wield(routines: list[Routine], wielder: Wielder) -> tuple[Routine, ...]:
    known = [tuple(_identified(attack, wielder) for attack in routine) for routine in routines]
    natural = {
        (singular(attack.name.lower()), attack.count)
        for routine in known
        for attack in routine
        if attack.natural and not attack.ranged
    }
    only_one = [count for _, count in natural] == [1]
    return tuple(
        tuple(
            replace(
                attack,
                strength=_strength(routine, place, wielder, only_natural=only_one),
                secondary=_is_secondary(attack, routine, wielder, only_natural=only_one),
                off_hand=_is_off_hand(routine, place),
            )
            for place, attack in enumerate(routine)
        )
        for routine in known
    )


def _identified(attack: Attack, wielder: Wielder) -> Attack:
    name = attack.name.lower()
    weapon = look_up(attack.name)
    if weapon and attack.ranged and attack.touch and weapon.grip == "two-handed":
        weapon = None  # A "sonic lance" is a ray.
    attack = _as_its_weapon(attack, weapon, wielder) if weapon else attack
    is_a_ray = name == "ray" and attack.ranged
    if (
        is_a_ray
        or name.startswith("incorporeal ")  # It passes through armour.
        or name in wielder.touches
        or (weapon and (weapon.grip == "splash" or weapon.name in _SNARES))
    ):
        attack = replace(attack, touch=True)
    if re.search(r"(?:iron|silver|adamantine) or \w", name):
        attack = replace(attack, notes=(*attack.notes, "it counts as both materials here"))
    plus = re.search(r"(?<!str )\+(\d)\b(?! str)", _SHIELD_WITH.sub("", name))
    enhancement = int(plus[1]) if plus else 0
    masterwork = bool(re.search(r"\b(?:mwk|masterwork|mw)\b", name))
    is_swung_too = not {"net", "staff"}.isdisjoint(name.split())
    ranged = attack.ranged or bool(weapon and weapon.grip in _SHOT and not is_swung_too)
    made = enhancement or masterwork or ranged or len(attack.bonuses) > 1
    natural = weapon.natural if weapon else wielder.monster and not made
    qualities = [
        *qualities_of(_own_enhancement(enhancement, weapon, wielder)),
        *(_QUALITY_WORDS[word] for word in _QUALITY.findall(name)),
        *wielder.qualities,
        *(wielder.natural_qualities if natural else ()),
        *(wielder.unarmed_qualities if _is_unarmed(name, weapon) else ()),
    ]
    said = dict(wielder.said_to_deal if weapon else (*wielder.own_types, *wielder.said_to_deal))
    return replace(
        attack,
        ranged=ranged,
        types=_types(attack, weapon, said.get(singular(name), "")),
        qualities=tuple(dict.fromkeys(qualities)),
        enhancement=enhancement,
        masterwork=masterwork,
        natural=natural,
        finessable=not ranged and (weapon.finessable if weapon else natural),
        unarmed=bool(weapon and weapon.unarmed),
        crossbow=bool(weapon and weapon.grip == "crossbow"),
        weapon=weapon.name if weapon else "",
        grip=weapon.grip if weapon else "",
        nonlethal=attack.nonlethal or bool(weapon and weapon.nonlethal and attack.has_damage),
    )


def _as_its_weapon(attack: Attack, weapon: Weapon, wielder: Wielder) -> Attack:
    """With what the weapon does, whether or not its line says so."""
    if weapon.name == "net" and not attack.riders and not wielder.monster:
        notes = tuple(each for each in attack.notes if each != "special")
        return replace(attack, riders=("entangle",), notes=notes)
    is_lethal = wielder.monster or wielder.lethal_whip or "scorpion" in attack.name.lower()
    if weapon.name == "whip" and attack.has_damage and not is_lethal:
        return replace(attack, nonlethal=True)
    if weapon.name == "bomb" and any(each.endswith(" or fire") for each in attack.notes):
        return replace(attack, types=("fire",))  # Its discovery gives it the other kind.
    if attack.types or not attack.has_damage:
        return attack
    if weapon.name == "hooked hammer":
        return replace(attack, types=("piercing" if attack.multiplier == 4 else "bludgeoning",))
    ends = ("1d6", "1d4") if wielder.small else ("1d8", "1d6")
    if weapon.name == "urgrosh" and attack.dice in ends:
        return replace(attack, types=("slashing" if attack.dice == ends[0] else "piercing",))
    return attack


def _is_unarmed(name: str, weapon: Weapon | None) -> bool:
    return "unarmed" in name or bool(weapon and weapon.name == "flurry")


def _own_enhancement(printed: int, weapon: Weapon | None, wielder: Wielder) -> int:
    """What a spell adds makes a weapon magic, and overcomes no other damage reduction."""
    plain = (
        weapon
        and wielder.without_spells
        and re.search(
            rf"(?:\+(\d)|mwk) [a-z -]{{0,40}}{re.escape(weapon.name)}", wielder.without_spells
        )
    )
    return min(printed, int(plain[1] or 1)) if plain else printed


def _types(attack: Attack, weapon: Weapon | None, said: str) -> tuple[str, ...]:
    if not attack.has_damage or attack.types == ("energy",):
        return ()
    if said and not attack.types:
        return damage_types(said)
    if attack.types or weapon:
        return attack.types or (weapon.types if weapon else ())
    return () if attack.touch else ("weapon",)


def _strength(routine: Routine, place: int, wielder: Wielder, *, only_natural: bool) -> StrengthUse:
    attack = routine[place]
    weapon = look_up(attack.name)
    if attack.touch or not attack.bonuses or not _PHYSICAL.intersection(attack.types):
        return "none"
    if attack.ranged:
        return _at_range(attack, weapon)
    held = [at for at, each in enumerate(routine) if not each.natural and not each.ranged]
    if attack.natural:
        if not held and only_natural:
            return "one and a half"
        return _natural(attack, weapon, wielder, routine, armed=bool(held))
    if _is_off_hand(routine, place):
        return "full" if wielder.full_off_hand else "half"
    # A double weapon that is listed twice is used as two weapons.
    twice = any(routine[at].name == attack.name for at in held[1:])
    both_hands = "two-handed" in attack.name.lower() or (weapon and weapon.grip == "two-handed")
    if wielder.strength >= 2 and attack.dice:  # A rider has one hand on a lance.
        share = attack.damage_bonus - attack.enhancement
        could = (
            wielder.hands_free and len(held) == 1 and (not weapon or weapon.grip == "one-handed")
        )
        shown = could and share == wielder.strength * 3 // 2
        one_hand = share == wielder.strength or (
            attack.weapon == "lance" and share < wielder.strength * 3 // 2
        )
        both_hands = not one_hand and bool(both_hands or shown)
    return "one and a half" if both_hands and not twice else "full"


def _is_off_hand(routine: Routine, place: int) -> bool:
    held = [at for at, each in enumerate(routine) if not each.natural and not each.ranged]
    return place in held[1:] and not re.search("(?i)unarmed|flurry", routine[place].name)


def _is_secondary(
    attack: Attack, routine: Routine, wielder: Wielder, *, only_natural: bool
) -> bool:
    """Its bonus is below the best one's. Beside a weapon it is, unless its figures are whole."""
    if not attack.natural or attack.ranged or not attack.bonuses:
        return False
    if held := [each for each in routine if not each.natural and not each.ranged]:
        plain = max(max(a.bonuses, default=0) - (a.enhancement or a.masterwork) for a in held)
        has_all_its_strength = attack.damage_bonus >= wielder.strength >= 2
        return not (has_all_its_strength and plain - attack.bonuses[0] < 2)
    weapon = look_up(attack.name)
    lags = max(max(each.bonuses, default=0) for each in routine) - attack.bonuses[0]
    # Weapon Focus on another attack accounts for a point, and Multiattack leaves two.
    return (
        not only_natural and lags >= 2 and (not weapon or weapon.grip == "secondary" or lags == 5)
    )


def _at_range(attack: Attack, weapon: Weapon | None) -> StrengthUse:
    if not weapon or weapon.natural:
        return "full" if attack.damage_bonus and attack.dice else "none"
    if weapon.grip == "bow" and re.search("(?i)composite|comp\\.|oathbow", attack.name):
        return "composite bow"
    return _SHOT.get(weapon.grip, "thrown")


def _natural(
    attack: Attack, weapon: Weapon | None, wielder: Wielder, routine: Routine, *, armed: bool
) -> StrengthUse:
    """Many creatures are exceptions to the table, so the printed damage is heeded first."""
    modifier = wielder.strength
    if attack.dice and modifier >= 2:
        share = attack.damage_bonus - attack.enhancement
        if share == modifier:
            return "full"
        if share == modifier // 2:
            return "half"
        primary = weapon and weapon.grip == "primary" and not armed
        is_plain = modifier >= _CLEAR_OF_CHANCE and not (armed or attack.enhancement)
        if (wielder.dragon or primary or is_plain) and share == modifier * 3 // 2:
            return "one and a half"
    if weapon:
        secondary = weapon.grip == "secondary" and len(routine) > 1
    else:
        secondary = attack.bonuses[0] < max(max(each.bonuses, default=0) for each in routine)
    return "half" if armed or secondary else "full"
