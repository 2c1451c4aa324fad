"""Which attack is meant, and the swings that it makes."""

from typing import Literal

from combat.rules.commands.base import OwnCommand
from combat.rules.commands.step import Step
from combat.rules.model import limits
from combat.rules.model.combatant import Combatant
from combat.rules.model.fields import Name
from combat.rules.model.refusals import TooMany, Unknown
from combat.rules.model.stat_block.attack import Attack, Routine
from combat.rules.model.swings import Swing
from combat.rules.model.wording import listed
from combat.rules.modifiers.numbers import Modifiers
from combat.rules.modifiers.stacking import stacked, total


def goes_by(attack: Attack, name: str) -> bool:
    """By its whole name, in the singular, or without what stands before it: "claw", "scimitar"."""
    words, wanted = (each.casefold().removesuffix("s") for each in (attack.name, name))
    return f" {words}".endswith(f" {wanted}")


def choose_attack(
    who: Combatant, name: str | None, routine: int | None = None, melee: bool = False
) -> tuple[Routine, Attack]:
    """The attack of that name, or else the first, with the routine that holds it."""
    routines = who.block.routines
    if not routines:
        raise Unknown(who, " has no attack yet. Type one, such as longsword +7 (1d8+3/19-20).")
    pairs = [
        (each, attack) for each in routines for attack in each if not name or goes_by(attack, name)
    ]
    if not pairs:
        known = listed(dict.fromkeys(attack.name for attack in who.block.attacks))
        raise Unknown(who, f" has no attack called “{name}”, only {known}.")
    meant = routines[routine] if routine is not None and routine < len(routines) else None

    def misfit(pair: tuple[Routine, Attack]) -> tuple[bool, ...]:
        other_name = bool(name) and pair[1].name.casefold() != (name or "").casefold()
        return melee and pair[1].ranged, pair[0] is not meant, other_name

    return min(pairs, key=misfit)


def swings_of(of: Modifiers, routine: Routine, attack: Attack, full: bool) -> list[Swing]:
    """Not yet aimed. Rules such as haste add to a full attack, at the best bonus."""
    pairs: list[tuple[Attack, int | None]] = [(attack, next(iter(attack.bonuses), None))]
    if full:
        pairs = [(each, bonus) for each in routine for bonus in each.swings or [None]]
        rolled = [(each, bonus) for each, bonus in pairs if bonus is not None]
        best = max(rolled, key=lambda pair: pair[1], default=None)
        if best:
            given = of.when("full attack").wielding(best[0]).given("swings")
            more = total(stacked(given, [("haste", 1)] if best[0].hasted else []))
            pairs += [best] * min(more, limits.LIST)
    who = of.who
    attacks = who.block.attacks
    return [
        Swing(who.id, "", each.swing_name, attacks.index(each), bonus, nth=nth)
        for nth, (each, bonus) in enumerate(pairs)
    ]


def cleaves(of: Modifiers, attack: Attack) -> int:
    """How many more foes a single attack can go on to, while it hits."""
    return total(of.when("single attack").wielding(attack).bonuses("cleaves"))


class TypeAttack(OwnCommand):
    """Give a combatant an attack that its stat block lacks. A hero keeps it from fight to fight."""

    type: Literal["type_attack"] = "type_attack"
    line: Name
    """As a stat block prints it: `longsword +7/+2 (1d8+3/19-20)`."""
    remove: bool = False

    def run(self, step: Step) -> None:
        who = step.find(self.who)
        others = tuple(each for each in who.typed_attacks if each != self.line)
        if self.remove and others == who.typed_attacks:
            raise Unknown(f"No attack was typed as “{self.line}”.")
        if len(others) >= limits.TYPED_ATTACKS:
            raise TooMany(f"At most {limits.TYPED_ATTACKS} attacks can be typed for one combatant.")
        who.typed_attacks = others if self.remove else (*others, self.line)
        who.block = step.lookup.stat_block(who)
        told = f" {'no longer has' if self.remove else 'has'} {self.line}."
        step.say("edit", who, told, topic="numbers")
