"""Taking a spell as far as it can go, and the questions that it waits on for the rest."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from combat.rules.attacks.odds import ALIGNMENTS, facing
from combat.rules.checks import RollQuestion
from combat.rules.commands.step import Step
from combat.rules.effects.durations import expire
from combat.rules.model.combatant import Combatant
from combat.rules.model.fight import Fight
from combat.rules.model.question import Question, Reply, Wording
from combat.rules.model.secrecy import if_seen, names
from combat.rules.model.spells.castings import Impact
from combat.rules.spells.dispelling import counter
from combat.rules.spells.forms import DESCRIPTORS
from combat.rules.spells.impacts import foresee, land
from combat.rules.spells.lasting import leave, own_effect
from combat.rules.spells.reaching import could_save, is_willing, reach, share_hit_dice
from combat.rules.spells.records import Spell, caster_of_casting, find_casting, forget
from combat.rules.spells.summoning import bring_summons

CHANNELLED = "channelled energy"


@dataclass(frozen=True, kw_only=True)
class SpellSave(RollQuestion):
    kind = "spell_save"

    about: str  # the casting's id
    bonus: int = 0  # channel resistance

    def modifier(self, fight: Fight, gm: bool = True, against: Collection[str] = ()) -> int:
        return super().modifier(fight, gm, against) + self.bonus

    def is_decided(self, fight: Fight, against: str) -> bool:
        casting = find_casting(fight, self.about)
        caster = caster_of_casting(fight, casting)
        if against in ALIGNMENTS.values():
            return bool(caster and caster.block.alignment)
        return against in DESCRIPTORS and bool(casting and not casting.form)

    def wording(self, fight: Fight, gm: bool) -> Wording:
        casting = find_casting(fight, self.about)
        named = replace(self, label=casting.name) if gm and casting else self
        return RollQuestion.wording(named, fight, gm)

    def answer(self, step: Step, reply: Reply) -> None:
        self.roll(Spell(step, self.about), reply)
        resolve(Spell(step, self.about))

    def roll(self, spell: Spell, reply: Reply) -> None:
        rolled = self.rolled(spell.step, reply)
        spell.change_target(self.who, saved=self.succeeds(rolled), save_total=rolled.total)

    def stands(self, fight: Fight) -> bool:
        casting = find_casting(fight, self.about)
        if casting is None or caster_of_casting(fight, casting) is None:
            return False
        return any(t.who == self.who and t.saved is None and not t.impact for t in casting.targets)


@dataclass(frozen=True, kw_only=True)
class SpellProposal(Question):
    """A player's spell, worked out, for the GM to accept."""

    kind = "spell"

    about: str

    def wording(self, fight: Fight, gm: bool) -> Wording:
        casting = find_casting(fight, self.about)
        targets = [t for t in casting.targets if t.who in fight.combatants] if casting else []
        results = "; ".join(
            f"{fight.combatants[each.who].called(gm)} {each.result or 'is to save'}"
            for each in targets[:4]
        )
        more = f"; and {len(targets) - 4} more" if len(targets) > 4 else ""
        what = f"{fight.combatants[self.who].called(gm)}: {casting.name if casting else ''}"
        return Wording(f"{what}. {results}{more}", yes="Accept", no="Drop", changes="amount")

    def answer(self, step: Step, reply: Reply) -> None:
        spell = Spell(step, self.about)
        if not reply.accept:
            forget(step.fight, self.about)
            step.say("dropped", "The GM drops what ", spell.caster, " proposed.")
            return
        if reply.amount is not None:
            spell.change(amount=max(0, step.dice.roll(reply.amount).total))
        spell.change(stage="landing")
        resolve(spell)

    def stands(self, fight: Fight) -> bool:
        casting = find_casting(fight, self.about)
        return casting is not None and casting.stage == "proposed"

    def lapses(self, fight: Fight, everyones: bool) -> bool:
        """Only the GM's word drops it."""
        return False


def release(spell: Spell) -> None:
    """The spell goes off."""
    step, caster, casting, preset = spell.step, spell.caster, spell.casting, spell.preset
    others = [who for who in spell.present() if who is not caster]
    verb = " uses " if preset.supernatural else " directs " if casting.again else " casts "
    on = if_seen(" on ", names(spell.present())) if others and not casting.counters else ""
    step.say("spell", caster, verb, spell.name, on, ".", source=caster, spell=casting.name)
    if casting.counters:
        counter(spell)
        forget(spell.fight, casting.id)
        return
    spell.change(stage="proposed" if needs_acceptance(spell) else "landing")
    if preset.aim == "place" and not casting.again:
        leave(spell, caster, replace(own_effect(spell, caster), again=bool(preset.again)))
    if casting.summons:
        bring_summons(spell, casting.summons)
    share_hit_dice(spell)
    resolve(spell)
    if any(who.side != caster.side for who in others):
        for effect in (each for each in caster.effects if each.ends_on_attack and not each.bonuses):
            expire(step, effect.id, [caster])


def needs_acceptance(spell: Spell) -> bool:
    """As a player's attack does, unless it only helps the party."""
    if not spell.casting.by_player:
        return False
    unwilling = [
        who for who in spell.present() if who.out or not (who.in_party and is_willing(spell, who))
    ]
    harmed = [who for who in unwilling if who is not spell.caster]
    trusted = spell.fight.rules.players_attacks_land and not any(who.in_party for who in harmed)
    return bool(harmed) and not trusted


def resolve(spell: Spell) -> None:
    """Every roll to hit comes first, since a typed amount is shared among the shots that do."""
    for who in spell.present():
        if not spell.target(who.id).reached:
            reach(spell, who)
    for who in spell.present():
        if who.id in spell.fight.combatants and not spell.target(who.id).impact:
            settle_target(spell, who)
    if spell.casting.stage == "proposed" and not is_asked(spell, spell.caster, SpellProposal):
        about = spell.casting.id
        spell.step.ask(SpellProposal(spell.step.dice.new_id(), spell.caster.id, True, about=about))


def settle_target(spell: Spell, who: Combatant) -> None:
    target, proposed = spell.target(who.id), spell.casting.stage == "proposed"
    if target.stopped:
        spell.change_target(who.id, impact=None if proposed else Impact())
        return
    if target.saved is None and could_save(spell, who):
        if target.save_total is None and who.is_player_character:
            if not (proposed or is_asked(spell, who, SpellSave)):
                spell.step.ask(save_for(spell, who))
            return
        save_for(spell, who).roll(spell, Reply(total=target.save_total))
    if proposed:
        spell.change_target(who.id, foreseen=foresee(spell, who))
    else:
        spell.change_target(who.id, impact=land(spell, who))


def is_asked(spell: Spell, who: Combatant, kind: type[SpellSave | SpellProposal]) -> bool:
    asked = (each for each in spell.fight.prompts if isinstance(each, kind) and each.who == who.id)
    return any(each.about == spell.casting.id for each in asked)


def save_for(spell: Spell, who: Combatant) -> SpellSave:
    preset, casting = spell.preset, spell.casting
    first = who.id == casting.targets[0].who
    return SpellSave(
        spell.step.dice.new_id(),
        who.id,
        check=preset.saving_throw,
        dc=casting.dc + (0 if first else preset.others_dc),
        label=spell.name.public or "",
        against=(*preset.descriptors, *sorted(filter(None, facing(who, spell.caster)))),
        about=casting.id,
        bonus=who.block.channel_resistance * (CHANNELLED in preset.descriptors),
    )
