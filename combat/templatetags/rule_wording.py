"""A rule in plain sentences, and the words for the values that it is made of."""

from collections.abc import Iterable, Iterator

from django import template

from combat.rules.model.dice import Amount
from combat.rules.model.rule.flags import FLAGS, WHEN
from combat.rules.model.rule.form import Action, BonusField, Outcome, Rule, Trigger, WardField
from combat.rules.model.stat_block.affliction import course_in_words
from combat.rules.model.stats import ABILITIES, SAVES
from combat.rules.model.wording import UNITS, length, listed

register = template.Library()

MOMENTS = {
    "hit": "When it hits",
    "struck": "When it is hit",
    "manoeuvre": "When its manoeuvre succeeds",
    "damaged": "When it takes damage",
    "turn start": "As its turn starts",
    "turn end": "As its turn ends",
    "entering": "When someone comes within its aura",
    "their turn": "When someone starts a turn in its aura",
    "exposed": "When a spell or an effect reaches it",
    "death": "When it dies",
    "landing": "After it has landed",
    "ending": "When it ends in any way",
    "running out": "When its time runs out",
    "summoning": "When it summons",
    "cut through": "When someone cuts a way out of it",
}
TIMES = {
    **{time: f"a {time} action" for time in ("standard", "move", "swift", "free")},
    "immediate": "an immediate action",
    "full": "a full-round action",
    "round": "a whole round",
}
BONUS_TARGETS = {
    "ac": "AC", "attack": "attacks", "melee": "melee attacks", "ranged": "ranged attacks",
    "confirm": "rolls to confirm a critical", "swings": "swings in a full attack", "cmb": "CMB",
    "cmd": "CMD", "saves": "all saves", "penetration": "checks against spell resistance",
    "dc": "the DC of its spells", "enhancement": "its weapon’s enhancement",
    "weapon_dice": "times that the weapon’s dice are rolled", "dice_steps": "the weapon’s size",
    "damage_times": "times that damage is dealt", "multiplier": "the critical multiplier",
    "past_reduction": "damage reduction ignored", "opportunities": "attacks of opportunity",
    "spell_damage": "the damage of its spells", "spell_dice": "each die of its spells’ damage",
    "summoning_rounds": "the rounds that its summons stay",
    "speeds_in_a_turn": "times its speed that it moves in a turn",
    **{str(key): f"{name} saves" for key, name in SAVES.items()},
    **{str(key): name for key, name in ABILITIES.items()},
}  # fmt: skip


def bonus_target(key: str) -> str:
    return BONUS_TARGETS.get(key, key.replace("_", " "))


def moment(key: str) -> str:
    return MOMENTS.get(key, f"On {key}")


@register.filter
def in_sentences(rule: Rule) -> str:
    sentences = filter(None, _sentences(rule))
    return " ".join(f"{each[:1].upper()}{each[1:].rstrip('.')}." for each in sentences)


def _sentences(rule: Rule) -> Iterator[str]:
    if rule.works in ("manual", "none"):
        yield "it is left to the table" if rule.works == "manual" else "it changes nothing"
        return
    if rule.works == "action":
        whom = {"self": " on itself", "place": " on a place"}.get(rule.aim, "")
        yield f"using it{whom} takes {TIMES.get(rule.time, rule.time)}"
    yield f"uses a day: {rule.uses}" if rule.uses else ""
    yield f"it can be used only while {listed(rule.needs)}" if rule.needs else ""
    yield f"its user picks one of {', '.join(rule.choices)}" if rule.choices else ""
    yield f"it affects only those who are {listed(rule.only)}" if rule.only else ""
    yield f"it reaches {rule.aura} feet" if rule.aura else ""
    yield from _results(rule, rule)
    lead = {"action": _while(rule), "switch": "while it is on", "rider": "with that attack"}
    if elements := "; ".join(_elements(rule)):
        yield f"{lead.get(rule.works, 'always')}: {elements}"
    elif rule.works == "action" and (lasts := _length(rule)):
        yield f"it lasts {lasts}"
    for trigger in rule.triggers:
        yield _trigger(rule, trigger)
    yield f"left to the table: {rule.left_to_table}" if rule.left_to_table else ""


def _trigger(rule: Rule, trigger: Trigger) -> str:
    whom = {"self": ", to itself", "held": ", to whoever it holds"}.get(trigger.whom, "")
    does = list(_results(rule, trigger))
    if elements := "; ".join(_elements(trigger)):
        does.append(f"{_while(trigger)}, {elements}")
    return f"{moment(trigger.on)}{_cases(trigger.only)}{whom}: {'; '.join(does) or 'nothing'}"


def _results(rule: Rule, action: Action) -> Iterator[str]:
    if action.attack:
        yield f"it needs a {action.attack} attack"
    if action.sr:
        yield "spell resistance applies"
    shots = f"{action.shots} × " if action.shots else ""
    by_save = {
        when: listed(outcome_words(o, o.amount) for o in action.outcomes if o.when == when)
        for when in ("always", "first", "failed", "saved")
    }
    yield from filter(None, [by_save["always"], by_save["first"] and f"first {by_save['first']}"])
    if action.saving_throw:
        dc = rule.dc or rule.dc_formula
        save = f"a {SAVES[action.saving_throw]} save" + (f" (DC {dc})" if dc else "")
        save += f" for each of {action.bursts} bursts" * (action.bursts > 1)
        save += ", if unwilling," * action.harmless
        made = by_save["saved"] or ("half" if action.half else "")
        failed = (
            f"{save}, or {shots}{by_save['failed']}" if by_save["failed"] else f"{save} negates"
        )
        yield failed + (f", and on a made save {made}" if made else "")
    elif by_save["failed"]:
        yield shots + by_save["failed"]
    if action.course:
        yield course_in_words(action.course)


def outcome_words(outcome: Outcome, amount: Amount | None) -> str:
    """With its amount as it is written, or as it comes out for one caster."""
    what = ", ".join(outcome.what)
    lasts = f" for {_rounds(amount)}" if amount else ""
    words = {
        "condition": what + lasts,
        "effect": what + lasts,
        "hold": f"is {next(iter(outcome.what), 'held')}",
        "calling": f"brings {amount} {what}",
        "banishment": "sends it away",
        "prolonging": f"adds {_rounds(amount or 1)} to {what}",
        "penalty": f"−{amount} to {what}",
        "removal": f"removes {what}",
        "spell breaking": f"a check at +{amount} against each harmful {what}",
        "death": f"death, or on a second save {amount} damage" if what else "death",
        "dispelling": f"ends {amount} spell{'s' * (amount != 1)}",
    }.get(outcome.does) or " ".join(filter(None, [str(amount or ""), what, outcome.does]))
    return f"{'half of ' * outcome.half}{words}{_cases(outcome.only)}"


def _elements(action: Action) -> Iterator[str]:
    yield from map(_bonus, action.bonuses)
    for each in action.dice:
        yield " ".join(f"{each.amount} more {each.what} damage{_cases(each.only)}".split())
    yield from map(_ward, action.wards)
    yield from action.conditions
    said = {
        f"holds off being {listed(action.suspends)}": action.suspends,
        f"immune to {listed(action.immune)}": action.immune,
        f"size {action.size_steps:+d}": action.size_steps,
        f"a miss chance of {action.miss_chance}%": action.miss_chance,
        f"{action.temp_hp} temporary hp": action.temp_hp,
        f"{f'{action.burn} {action.burn_type}'.strip()} damage each round": action.burn,
        f"bleeds {action.bleed} each round": action.bleed,
    }
    yield from (words for words, given in said.items() if given)
    if action.save:
        yield f"a {SAVES[action.save]} save each turn ends it"
    for name, _, trait in (each.partition(WHEN) for each in action.flags):
        yield FLAGS[name][:1].lower() + FLAGS[name][1:] + _cases([trait] if trait else [])


def _bonus(bonus: BonusField) -> str:
    amount = f"{bonus.amount:+d}" if isinstance(bonus.amount, int) else bonus.amount
    return f"{f'{amount} {bonus.kind}'.strip()} to {bonus_target(bonus.to)}{_cases(bonus.only)}"


def _ward(ward: WardField) -> str:
    joint = "/" if ward.kind == "damage reduction" else " against "
    words = f"{ward.kind} {ward.amount or ''}".strip() + (joint + ward.against) * bool(ward.against)
    return words + (f", until it has stopped {ward.absorbs}" if ward.absorbs else "")


def _while(action: Action) -> str:
    return f"for {lasts}" if (lasts := _length(action)) else "until it is ended"


def _length(action: Action) -> str:
    if action.length:
        return _rounds(action.length)
    fixed = action.rounds and length(action.rounds)
    growing = action.rounds_per_level and f"{length(action.rounds_per_level)} per level"
    return " + ".join(str(each) for each in (fixed, growing) if each)


def _rounds(amount: Amount) -> str:
    if isinstance(amount, int):
        return length(amount)
    return amount if any(unit in amount for unit in UNITS) else f"{amount} rounds"


def _cases(traits: Iterable[str]) -> str:
    return f" (if {said})" if (said := ", ".join(traits)) else ""
