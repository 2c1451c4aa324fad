"""Keeping hold of a spell: casting defensively, damage, and spells that take a round."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from combat.rules.checks import RollQuestion
from combat.rules.commands.step import Step
from combat.rules.effects.long_casting import show_casting
from combat.rules.model.combatant import Combatant
from combat.rules.model.fight import Fight
from combat.rules.model.question import Reply
from combat.rules.model.spells.castings import Casting
from combat.rules.modifiers import status
from combat.rules.modifiers.numbers import Modifiers
from combat.rules.spells.records import Spell, caster_of_casting, find_casting, forget
from combat.rules.spells.resolving import SpellProposal, SpellSave, release

HURT_DC = GRAPPLED_DC = 10
DEFENSIVE_DC = ENTANGLED_DC = 15
COMBAT_CASTING = 4


@dataclass(frozen=True, kw_only=True)
class Concentration(RollQuestion):
    """A failure loses the spell. A success lets one that was held up go on."""

    kind = "concentration"
    dc_is_known = True

    about: str  # the casting's id
    bonus: int = 0
    holds_up: bool = False

    @property
    def title(self) -> str:
        return f"concentration {self.label}"

    def modifier(self, fight: Fight, gm: bool = True, against: Collection[str] = ()) -> int:
        return self.bonus

    def outcome(self, step: Step, who: Combatant, made: bool) -> None:
        spell = Spell(step, self.about)
        if not made:
            forget(step.fight, self.about)
            who.effects = tuple(each for each in who.effects if each.id != spell.casting.effect)
            step.say("held", who, " loses the spell.")
        elif self.holds_up:
            go_on_casting(spell)

    def stands(self, fight: Fight) -> bool:
        casting = find_casting(fight, self.about)
        able = status.can_act(fight.rules, fight.combatants[self.who])
        return able and casting is not None and casting.stage in ("declared", "casting")


def combat_casting(who: Combatant) -> int:
    return COMBAT_CASTING * ("combat casting" in who.block.feats)


def hindrances(spell: Spell, defensively: bool) -> Iterator[tuple[str, int, int]]:
    """The checks that it must make to begin, each with its DC and a bonus."""
    fight, caster, level = spell.fight, spell.caster, spell.casting.level
    trained = combat_casting(caster)
    if defensively:
        yield "to cast defensively", DEFENSIVE_DC + 2 * level, trained
    for effect in caster.effects:
        holder = fight.combatants.get(effect.partner or "")
        if holder:
            cmb = Modifiers(fight.rules, holder).cmb_for("grapple", unknown=0).value or 0
            yield "while grappled", GRAPPLED_DC + cmb + level, trained
    webbed = any("grappled" in each.conditions and not each.partner for each in caster.effects)
    if webbed or "entangled" in status.conditions_of(fight.rules, caster):
        yield "while entangled", ENTANGLED_DC + level, 0


def keeps_composure(spell: Spell, defensively: bool, die: int | None) -> bool:
    for why, dc, bonus in list(hindrances(spell, defensively)):
        check(spell, why, dc, bonus).answer(spell.step, Reply(die=die))
        if find_casting(spell.fight, spell.casting.id) is None:
            return False
    return True


def check(spell: Spell, why: str, dc: int, bonus: int = 0, holds_up: bool = False) -> Concentration:
    casting = spell.casting
    return Concentration(
        spell.step.dice.new_id(),
        casting.caster,
        dc=dc,
        label=why,
        about=casting.id,
        bonus=casting.concentration + bonus,
        holds_up=holds_up,
    )


def ask_after_damage(spell: Spell, damage: int, holds_up: bool) -> None:
    dc = HURT_DC + damage + spell.casting.level
    spell.step.ask(check(spell, "after being hurt", dc, holds_up=holds_up))


def go_on_casting(spell: Spell) -> None:
    """Outside a turn, and for a repeat, no round has to pass."""
    casting = spell.casting
    slow = spell.preset.time == "round" and "quickened" not in casting.metamagic
    if slow and spell.fight.is_acting(spell.caster) and not (casting.again or casting.counters):
        spell.change(
            stage="casting", effect=show_casting(spell.step, spell.caster, casting.name).id
        )
    else:
        release(spell)


def complete_castings(step: Step, who: Combatant) -> None:
    """As its turn comes up, once the effect that showed the spell has run out."""
    for casting in step.fight.castings:
        due = casting.caster == who.id and casting.stage == "casting" and not is_shown(who, casting)
        if due and status.can_act(step.fight.rules, who):
            release(Spell(step, casting.id))


def is_shown(caster: Combatant, casting: Casting) -> bool:
    return any(effect.id == casting.effect for effect in caster.effects)


def asked_about(fight: Fight) -> set[str]:
    kinds = Concentration, SpellSave, SpellProposal
    return {each.about for each in fight.prompts if isinstance(each, kinds)}


def settle_castings(step: Step) -> None:
    """Forget those that were spoiled, and test the hurt who are in the middle of a long one."""
    fight = step.fight
    if any(event.kind == "time" for event in step.events):  # Between fights, no turn ends.
        forget_castings(fight)
    for casting in fight.castings:
        caster = caster_of_casting(fight, casting)
        if caster is None or is_spoiled(fight, caster, casting):
            forget(fight, casting.id)
        elif casting.stage == "casting":
            for damage in hurts(step, caster):
                ask_after_damage(Spell(step, casting.id), damage, holds_up=False)


def is_spoiled(fight: Fight, caster: Combatant, casting: Casting) -> bool:
    if casting.stage == "declared":
        held = any(each.who == caster.id and each.command for each in fight.held)
        return not (held or casting.id in asked_about(fight))
    return casting.stage == "casting" and not is_shown(caster, casting)


def hurts(step: Step, caster: Combatant) -> list[int]:
    hits = (e for e in step.events if e.kind == "damage" and e.who and e.who.id == caster.id)
    return [each.amount for each in hits if each.amount and each.amount > 0]


def forget_castings(fight: Fight, keep: int = 0) -> None:
    """When a turn ends, its spells can no longer be changed. Those still under way stay."""
    if len(fight.castings) > keep:
        asked = asked_about(fight)
        fight.castings = tuple(c for c in fight.castings if c.stage != "landing" or c.id in asked)
