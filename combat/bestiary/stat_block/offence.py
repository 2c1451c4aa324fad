"""A creature's routines, and the attacks that follow from them."""

import re
from dataclasses import replace

from combat.bestiary.notation import multiattack, reductions
from combat.bestiary.notation.attacks import AttackLine, attack_line
from combat.bestiary.notation.wielding import ALIGNMENTS, Wielder
from combat.rules.model.stat_block.attack import Attack
from combat.rules.model.stats import ability_modifier
from combat.rules.model.wording import singular
from combat.rules.modifiers.size import TO_AC_AND_ATTACKS

from .printed import Printed

# Sheets of 3.5 creatures can hold their attacks only as text, after the Armor Class.
_FULL_ATTACK = re.compile(r"Full Attack: (.*?)(?= [A-Z][\w/ ]{3,20}:|$)")
_AN_ATTACK = re.compile(r"[\w +]{3,40} \+\d[\d/+]* \([^()]{3,80}\)")
_TOUCH = re.compile(r"(?:ranged|This) touch attack")
_PHYSICAL = "(?:bludgeoning|piercing|slashing)"
_DEALS = re.compile(
    rf"(?:these|its|['’]s) ([a-z]{{3,20}})(?: attacks?)? deals? "
    rf"(?:both )?({_PHYSICAL}(?: and {_PHYSICAL})?) damage"
)
_ITSELF_DEALS = re.compile(rf"\dd\d+(?:\+\d+)? points of ({_PHYSICAL}) damage")
_EXPLAINS_DAMAGE = re.compile(r"\d shield|specialization|training|grace|dervish")


def routines(printed: Printed) -> AttackLine:
    sheet, wielder = printed.sheet, wielder_of(printed)
    in_text = _FULL_ATTACK.search(printed.section("AC"))
    # A few books run the next lines into the melee line.
    line = re.split(r" Special Attacks? ", sheet.melee or (in_text[1] if in_text else ""))[0]
    if line.endswith(" or"):  # The reference can break the line there, and file the rest as lore.
        lore = (each.text for each in sheet.sections if each.title == "Lore")
        rest = next(lore, "").partition("\n")[0]
        line += f" {rest}" * bool(_AN_ATTACK.fullmatch(rest))
    melee, _, more = line.partition(") Ranged ")
    lines = (
        attack_line(f"{melee})" if more else melee, wielder=wielder),
        attack_line(sheet.ranged or more, ranged=True, wielder=wielder),
    )
    found = [routine for each in lines for routine in each.routines]
    if printed.is_fifth_edition:
        attacks = [_in_fifth_edition(attack) for routine in found for attack in routine]
        found = list(multiattack.routines(attacks, printed.ability_text("multiattack")))
    found.sort(key=lambda routine: routine[0].ranged)
    return AttackLine(tuple(found), lines[0].unread + lines[1].unread)


def _in_fifth_edition(attack: Attack) -> Attack:
    """5e adds Strength once, whatever the hand."""
    halves = attack.strength in ("half", "one and a half")
    return replace(attack, strength="full") if halves else attack


def wielder_of(printed: Printed) -> Wielder:
    """A creature's own attacks overcome what its subtypes and its damage reduction say."""
    bypassed = " ".join(each.bypass for each in reductions(printed.sheet.dr or ""))
    ki = printed.entry("ki (?:pool|strike)")
    base = printed.base_statistics
    fang = "magic" * ("magic fang" in base)
    return Wielder(
        strength=ability_modifier(printed.sheet.strength),
        monster=printed.type not in ("", "humanoid"),
        dragon=printed.type == "dragon",
        hands_free=not _EXPLAINS_DAMAGE.search(
            " ".join([printed.section("AC"), *printed.feats, *printed.listed])
        ),
        full_off_hand=printed.has("full strength in the off hand"),
        qualities=tuple(each for each in printed.subtypes if each in ALIGNMENTS),
        natural_qualities=("magic", "epic")
        if "epic" in bypassed
        else ("magic",) * ("magic" in bypassed.split()),
        unarmed_qualities=tuple(
            re.findall("magic|cold iron|silver|lawful|adamantine", f"{ki} {fang}")
        ),
        without_spells=base if "greater magic weapon" in base else "",
        touches=tuple(each.name.lower() for each in printed.abilities if _TOUCH.search(each.text)),
        said_to_deal=tuple(
            (singular(found[1]), found[2])
            for each in printed.abilities
            for found in _DEALS.finditer(each.text.lower())
        ),
        own_types=tuple(
            (singular(each.name.lower()), found[1])
            for each in printed.abilities
            if (found := _ITSELF_DEALS.search(each.text))
        ),
        small=printed.sheet.size == "small",
        lethal_whip=printed.has("lethal whip"),
    )


def base_attack(printed: Printed) -> int | None:
    """As printed, or else what is left of the CMB without size and Strength."""
    sheet = printed.sheet
    if found := re.match(r"\+?(\d{1,3})\b", printed.section("Base Attack")):
        return int(found[1])
    if found := re.search(r"Base Attack/Grapple: \+(\d{1,3})", printed.section("AC")):
        return int(found[1])
    if sheet.cmb is None:
        return None
    size = TO_AC_AND_ATTACKS[sheet.size or "medium"]
    by_dex = size >= TO_AC_AND_ATTACKS["tiny"] or printed.has("dex to cmb")
    return max(0, sheet.cmb + size - ability_modifier(sheet.dex if by_dex else sheet.strength))
