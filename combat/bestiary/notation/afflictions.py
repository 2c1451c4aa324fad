"""Afflictions: "Sting-injury; save Fort DC 14; frequency 1/round for 4 rounds; effect 1d2 Str"."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import cast

from combat.rules.model.rule.form import Course, Outcome, Rule, WardField
from combat.rules.model.stat_block.attack import AbilityHarm
from combat.rules.model.stats import Save

from .damage import AMOUNT, ability_named, amount, damage_types
from .durations import ROUNDS_IN, time_span
from .parameters import cure_check
from .text import first_number, flat, outside_brackets

_START = re.compile(r"(?i)\bsave:? (?=(?:Fort|Ref|Will)\w{0,5}\.? DC|DC \d+(?:;| Fort| Ref| Will))")
_LABEL = re.compile(
    r"(?i)(?:[;,.] ?|(?<=\d) )(onset|frequency|initial effect|secondary effect|effects?|cure)\b:? "
)
_FULL_STOP = re.compile(r"\.(?: [A-Z]|$)")
_UNIT = f"({'|'.join(ROUNDS_IN)})"
_SCORE = (
    r"(?:str(?:ength)?|dex(?:terity)?|con(?:stit\w+)?|int(?:elligence)?|wis(?:dom)?"
    r"|cha(?:risma)?)\b"
)
_LOSS = re.compile(
    rf"(?<![\w+-])({AMOUNT}) (?:points? of )?({_SCORE}(?:(?:,? and|,) {_SCORE}){{0,5}})( drain)?"
)
_HARM = re.compile(
    rf"(?<![\w+-])({AMOUNT}) (?:points? of )?"
    r"(acid|cold|electricity|fire|sonic|force|negative|positive|nonlethal|damage|hp|hit point)"
    r"(?! level)"
)
_CONDITIONS = {
    "blinded": "blind", "confused": "confus", "dazed": "dazed", "dazzled": "dazzled",
    "deafened": "deaf", "exhausted": "exhaust", "fatigued": "fatigue", "frightened": "frightened",
    "nauseated": "nausea", "paralyzed": "paraly[sz]", "shaken": "shaken", "sickened": "sicken",
    "staggered": "stagger", "stunned": "stun", "unconscious": "unconscious|a?sleep",
}  # fmt: skip
_CONDITION = re.compile(rf"\b(?:{'|'.join(_CONDITIONS.values())})\w*")
_FILLER = re.compile(
    rf"\b(?:and|plus|for|damage|drain|energy|target|victim|creature|the|becomes?|falls?|{_UNIT}s?"
    r"|negative levels?)\b"
)
_OF_ITS_DC = re.compile(r"-? ?based\b|racial bonus")
_AN_EXCEPTION = re.compile(
    r"(?i)\b(?:immune|only|unless|if|when\w*|cannot|can't|not|non|instead|also|addition\w*|action"
    r"|bonus on|penalty|damage|per day|rounds?|feet|grappl\w+)\b"
)
_KINDS = {"curse": "curse", "disease": "disease|fever|plague", "poison": "poison|venom|toxi"}
_CURSE_FIRST = re.compile(r"\bcurse (?:is first|must first be) (?:removed|lifted|broken)")
_NOT_A_NAME = re.compile(r"(?i)(?:poison|disease|curse|.*(?:injury|contact|inhaled|ingested))$")


def afflictions(ability: str, printed: str) -> Iterator[Rule]:
    """Those in the text of the special ability that has this name."""
    if "DC" not in printed or not re.search("requency|ffect", printed):
        return
    text = flat(re.sub(r"\n(?=[^\n:]{1,60} \(\w+\): )", " ¶ ", printed))
    starts = list(_START.finditer(text))[:10]
    for start, after in zip(starts, [*starts[1:], None], strict=False):
        rest = text[start.end() : after.start() if after else None][:1000].partition(" ¶")[0]
        parts = _parts(rest)
        if parts.keys() & {"frequency", "effect", "initial effect"}:
            lead = re.split(
                r"(?:\. ?|\) )(?=[A-Z])", text[max(0, start.start() - 200) : start.start()]
            )[-1]
            flags = ("curse",) * bool(_CURSE_FIRST.search(rest))
            check, spells = cure_check(rest), "healing spell" * ("(healing)" in rest)
            ward = check and WardField(kind="resistance to cures", against=spells, amount=check)
            wards = (ward,) if ward else ()
            with suppress(ValueError):
                read = _affliction(ability, lead, parts)
                yield read.model_copy(update={"flags": flags, "wards": wards})


def _parts(text: str) -> dict[str, str]:
    """The text under each label."""
    outline = outside_brackets(text)
    parts: dict[str, str] = {}
    label, start = "save", 0
    for found in _LABEL.finditer(outline):
        name = found[1].lower().removesuffix("s")
        if name not in parts and name != label and "cure" not in (label, *parts):
            parts[label] = text[start : found.start()].strip(" ,;.")
            label, start = name, found.end()
    stop = _FULL_STOP.search(outline, start)
    end = stop.start() if stop else len(text)
    return {**parts, label: text[start:end]}


def _affliction(
    ability: str,
    lead: str,
    parts: dict[str, str],
) -> Rule:
    before, _, own = lead.rpartition("¶")
    named = re.match(r" ?([^:;()]{3,60}?)(?: \((\w+)\))?: ", own)
    name = named[1].strip() if named and (named[2] or not _NOT_A_NAME.match(named[1])) else ability
    label = ability.lower() if ability.lower() in _KINDS else named and named[2]  # Labels can err.
    about = label or f"{ability} {lead}".lower()
    delivery = f"{before} {own[named.end() :] if named and name != ability else own}"
    frequency, limit = _frequency(parts.get("frequency", "").lower())
    first = parts.get("initial effect")
    # Where the block does not say which it is, poisons are the ones that work within the hour.
    likely = "" if not frequency else "poison" if frequency < ROUNDS_IN["hour"] else "disease"
    kind = next((kind for kind, words in _KINDS.items() if re.search(words, about)), likely)
    later, onset = (
        parts.get("effect") or parts.get("secondary effect", ""),
        time_span(parts.get("onset", "")),
    )
    return Rule(
        # The reference tells one creature's disease from another's as "Filth Fever, Dire Rat".
        name=name.partition(", ")[0] or likely.title() or "Affliction",
        supernatural=True,
        listed_as=(ability.lower(),) if ability else (),
        descriptors=(kind,) if kind else (),
        saving_throw=cast(Save, re.findall("fort|ref|will", parts["save"].lower() + " fort")[0]),
        dc=first_number(r"DC (\d{1,3})(?!\d| ?\+)", parts["save"]),
        course=Course(
            kind=kind,
            onset=onset.formula if onset else None,
            frequency=frequency,
            limit=limit,
            cure=_cure(parts.get("cure", "")),
            effect=later,
            initial_effect=first or "",
            delivery=" ".join(delivery.lower().split()).strip(" ;:-"),
        ),
        outcomes=(
            *(each.model_copy(update={"when": "first"}) for each in outcomes_in(first or "")),
            *outcomes_in(later),
        ),
    )


def _frequency(text: str) -> tuple[int, int | None]:
    """The rounds between saves, and how many there are."""
    found = re.match(rf"(?:1|once)(?: ?/ ?| per | a )(\d{{1,2}} )?{_UNIT}", text)
    if not found:
        # A bare "1 day" is how some books print 1/day. "6 rounds" is 1/round for 6 rounds.
        bare = re.fullmatch(rf"(\d{{1,2}}) {_UNIT}s?", text)
        if not bare:
            return 0, 0
        return ROUNDS_IN[bare[2]], None if text == "1 day" else int(bare[1])
    rounds = max(1, int(found[1] or 1)) * ROUNDS_IN[found[2]]
    lasts = re.search(rf" for? (\d{{1,3}}) {_UNIT}", text)
    return rounds, int(lasts[1]) * ROUNDS_IN[lasts[2]] // rounds if lasts else None


def _cure(text: str) -> int | None:
    found = re.search(r"\b([1-9]|one|two|three) (?:consecutive |successful ){0,2}saves?", text)
    return {"one": 1, "two": 2, "three": 3}.get(found[1]) or int(found[1]) if found else None


def outcomes_in(text: str) -> list[Outcome]:
    """Left as text: a choice of losses, and what is in brackets or after "until" or "if"."""
    plain = re.split(r" until | if | after (?=\d)|\. |;", outside_brackets(text).lower())[0]
    if re.search(rf"{_SCORE}(?: damage| drain)? or {AMOUNT} {_SCORE}", plain):
        return []
    with suppress(ValueError):
        return list(_outcomes(plain))
    return []


def is_not_all_run(effect: str) -> bool:
    """Whether an effect says more than its outcomes do."""
    plain = re.sub(r"\(see [^()]*\)", "", effect.lower())
    if not outcomes_in(effect) or "sleep" in plain:  # Sleep is run as mere unconsciousness.
        return bool(plain.strip())
    for understood in _LOSS, _HARM, _CONDITION, _FILLER:
        plain = understood.sub(" ", plain)
    return bool(re.search("[a-z]{3}", plain))


def says_more(text: str) -> bool:
    """Whether an ability's text says more than its affliction's line and its DC."""
    line = _START.search(text)
    if line and _AN_EXCEPTION.search(text[: line.start()].rpartition(". ")[0]):
        return True
    after = _FULL_STOP.split(outside_brackets(text)[line.end() :], 1)[1:] if line else []
    sentences = (each for rest in after for each in re.split(r"\. ", rest))
    return any(len(each.split()) > 4 and not _OF_ITS_DC.search(each) for each in sentences)


def _outcomes(plain: str) -> Iterator[Outcome]:
    for name, word in _CONDITIONS.items():
        if found := re.search(rf"\b(?:{word})\w*(?: and \w+)?( (?:for )?\d\S* \w+)?", plain):
            lasts = time_span(found[1] or "")
            yield Outcome(does="condition", what=(name,), amount=lasts.formula if lasts else None)
    for lost, scores, drain in _LOSS.findall(plain):
        for score in re.findall(_SCORE, scores):
            yield AbilityHarm(amount(lost), ability_named(score), drain=bool(drain)).outcome
    for dealt, kind in _HARM.findall(plain):
        types = (kind,) if kind == "nonlethal" else damage_types(kind)
        yield Outcome(does="damage", amount=amount(dealt), what=types)
    if levels := first_number(r"(\d) negative level", plain):
        yield Outcome(does="negative levels", amount=levels)
