"""A sheet's text, cut into the lists that the rest of this package searches."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from combat.bestiary.notation import entries, hit_dice_count, outside_brackets, words
from combat.bestiary.notation.text import flat
from combat.bestiary.sheet import MAX_LINE, Sheet
from combat.rules.data import feature_rules
from combat.rules.model.rule.flags import has_among
from combat.rules.model.rule.form import Rule
from combat.rules.model.rule.traits import NO_FACTS, SUBTYPES, Facts, words_in
from combat.rules.model.stat_block import SpecialAbility
from combat.rules.model.stats import ability_modifier

from .headings import as_listed

_LISTS = ("Special Attacks", "Special Qualities", "Defensive Abilities")
_NOT_AN_ABILITY = re.compile(
    r"(?i)AC|CM[BD]|SR|Will|Reflex|Fortitude|Reach|Initiative|Perception|Aura|Feats|Languages|Lore"
    r"|Base (?:Attack|Statistics)|(?:Before|During) Combat|Morale|Tactics|Domains|Bloodline|Boon"
    r"|Special (?:Attacks|Qualities)|Defensive Abilities|(?:Racial|Save) Modifiers|Saving Throws"
    r"|Condition Immunities|Environment|Organization|Treasure|Description|Notes|Construction"
    r"|Not read|Traits|See Also"
    r"|(?!Immun).*(?:Gear|Encounters|Suggestions|Spells|Known|Prepared|Like Abilities)"
)
_ABILITY_HEADING = re.compile(
    r"(?:^|(?<=\n)|(?<=[.)] )|(?<=[a-z)]\.)(?![^.(]*\(\w\w\):))"
    r"([A-Z][\w'’,/ -]{1,50}?) ?\((?:Ex|Su|Sp)\b[^()]{0,20}\):?"
)
_BARE_HEADING = re.compile(r"(?<=\n)[A-Z][a-z]+(?: [A-Z][a-z]+){0,2}?(?= (?:An?|The) [a-z])")
_FIFTH_EDITION = re.compile(r"(?i)[*_]{0,3}(?:melee|ranged)[a-z ]{0,40}attack(?: roll)?[*_]{0,3}:")
_ABRIDGED_BREATH = re.compile(r"\bbr?\. weapon")
_NO_COMMA = re.compile(r"(?<=\d\)) (?!(?:and|or|plus) )(?=[a-z][a-z -]{2,30} \(dc )")
_AGES = (
    "wyrmling", "very young", "young", "juvenile", "young adult", "adult", "mature adult", "old",
    "very old", "ancient", "wyrm", "great wyrm",
)  # fmt: skip
_ANOTHER_BLOCK = re.compile(r"\bXP \d")  # A book can run the next creature into its lore.
_MYTHIC = re.compile(r"[a-z)]B?M\b")
_NAME_ENDS = re.compile(r" ?[(\[+\d:*]| [-–]\d| at will$")
_WAY_OF_MOVING = re.compile(
    r"(?!(?:fly|swim|climb|burrow|walk|land|hover)$|see |base )[a-z][a-z -]{2,30}"
)
_BEFORE_COMBAT = re.compile(r"Before Combat (.*?)(?:During Combat|Morale|Base Stat|$)")
_CLASS = re.compile(r"([a-z-]{3,30})(?: of [a-z' -]{2,30}?)?(?: \(_*\))? (\d{1,2})\b")


class Printed:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self._sections = {each.title.lower(): each.text for each in reversed(sheet.sections)}
        self.type = (sheet.type or "").lower()
        self.subtypes = words(sheet.subtypes or "") or _race_as_subtype(sheet)
        classes = _CLASS.findall(outside_brackets((sheet.classes or "").lower()))
        self.classes = tuple((name, int(level)) for name, level in classes)
        self.classes_are_inferred = False
        self.feats = tuple(filter(None, map(_feat, entries(self.section("Feats")))))
        marked = filter(_MYTHIC.search, entries(self.section("Feats")))
        self.mythic_feats = {listed_name(_feat(each)) for each in marked}
        lines = (_ABRIDGED_BREATH.sub("breath weapon", self.section(t).lower()) for t in _LISTS)
        self.listed = [each for line in lines for each in entries(_NO_COMMA.sub(", ", line))]
        """Each special attack, quality and defence, in lower case: "constrict (1d8+4)"."""
        self.passages = list(self._passages())
        """Each run of text, with the name of the special ability that it is, if it is one."""
        titled = [SpecialAbility(name, text) for name, text in self.passages if name]
        self._auras = entries(self.section("Aura").lower())
        named = (*self._auras, *self.listed)
        textless = {*map(listed_name, named)} - {each.name.lower() for each in titled}
        self.abilities = tuple(as_listed(each, sorted(textless)) for each in titled)
        self._texts = {a.name.lower(): flat(a.text[:MAX_LINE]) for a in reversed(self.abilities)}
        self.charisma = ability_modifier(sheet.charisma)
        self.hit_dice = hit_dice_count(sheet.hit_dice or "") or sheet.level or 1
        self.is_fifth_edition = any(_FIFTH_EDITION.match(each.text) for each in self.abilities)

    def section(self, title: str) -> str:
        return flat(self._sections.get(title.lower(), "")[:MAX_LINE])

    def entry(self, pattern: str) -> str:
        """The first listed special attack, quality or defence that starts with the pattern."""
        return next((entry for entry in self.listed if re.match(pattern, entry)), "")

    def entry_of(self, name: str, whole_word: bool = False) -> str:
        """The same for a name, with no pattern to compile."""
        found = (entry for entry in self.listed if entry.startswith(name))
        return next((e for e in found if not (whole_word and e[len(name) :][:1].isalnum())), "")

    def ability_text(self, name: str) -> str:
        return self._texts.get(name, "")

    def aura(self, name: str) -> str:
        """Its entry on the Aura line, if it has one."""
        return next((each for each in self._auras if name in each), "")

    @cached_property
    def gear(self) -> list[str]:
        """Each entry, in lower case."""
        titles = (each.title for each in self.sheet.sections if each.title.endswith("Gear"))
        return [entry for title in titles for entry in entries(self.section(title).lower())]

    @cached_property
    def ways_of_moving(self) -> list[str]:
        """What its Speed line names beside the usual speeds, such as "jet"."""
        names = map(listed_name, entries(flat(self.sheet.movement or "").lower()))
        return [each for each in names if _WAY_OF_MOVING.fullmatch(each)]

    @cached_property
    def before_combat(self) -> str:
        """In lower case."""
        found = _BEFORE_COMBAT.search(self.section("Tactics"))
        return (self.section("Before Combat") or (found[1] if found else "")).lower()

    @property
    def base_statistics(self) -> str:
        """What it is without its rage or its spells, in lower case."""
        in_tactics = self.section("Tactics").partition("Base Statistic")[2].removeprefix("s")
        return f"{self.section('Base Statistics')} {in_tactics}".lower()

    @property
    def age(self) -> int | None:
        """A dragon's age category, from its name."""
        said = (each for each in _AGES if re.search(rf"\b{each}\b", self.sheet.name.lower()))
        age = max(said, key=len, default=None) if self.type == "dragon" else None
        return _AGES.index(age) + 1 if age else None

    def says(self, name: str, wanted: Iterable[str], entry: str = "") -> bool:
        """Whether an ability's entry and text, or the creature's heading, hold a rule's `says`."""
        if not wanted:
            return True
        sheet, aura = self.sheet, self.aura(name)
        text = self.ability_text(name) or self.ability_text(f"{name} aura")
        parts = [
            sheet.name,
            sheet.size or "",
            self.type,
            f"age {self.age}" * bool(self.age),
            entry or self.entry_of(name),
            text,
        ]
        said = "; ".join([*parts, "own text" * bool(text), aura and f"aura line {aura}"]).lower()
        others = "; ".join(f"has {listed_name(each)}" for each in self.listed)

        def holds(word: str) -> bool:
            where = others if word.startswith("has ") else said
            return word in where and bool(re.search(rf"\b{re.escape(word)}\b", where))

        return all(any(map(holds, words_in(each))) != each.startswith("not ") for each in wanted)

    @cached_property
    def rules(self) -> list[Rule]:
        """The built-in ones that its feats and listed abilities name, with nothing filled in."""
        names = dict.fromkeys(map(listed_name, (*self.feats, *self.listed)))
        return [rule for name in names for rule in feature_rules(name)[:1]]

    def rules_with(self, flag: str) -> list[Rule]:
        return [rule for rule in self.rules if flag in rule.flags]

    def has(self, flag: str, facts: Facts = NO_FACTS) -> bool:
        return any(has_among(rule.flags, flag, facts) for rule in self.rules if rule.flags)

    def level(self, name: str) -> int:
        return sum(level for each, level in self.classes if each == name)

    def _marked(self, text: str) -> str:
        """A listed name that opens a line is a heading, though it has lost its "(Su)"."""
        names = set(map(listed_name, self.listed))
        return _BARE_HEADING.sub(lambda h: h[0] + " (Su)" * (h[0].lower() in names), text)

    def _passages(self) -> Iterator[tuple[str, str]]:
        for section in self.sheet.sections:
            # The reference prints a template's abilities under the lists that name them.
            if section.title == "Special Abilities" or (
                section.title in _LISTS and "\n" in section.text
            ):
                parts = ["", *map(str.strip, _ABILITY_HEADING.split(self._marked(section.text)))]
                yield from zip(parts[::2], parts[1::2], strict=True)
            elif _NOT_AN_ABILITY.fullmatch(section.title):
                yield "", _ANOTHER_BLOCK.split(section.text, 1)[0]
            else:
                yield re.sub(r"(?i) \((?:Ex|Su|Sp)\)", "", section.title), section.text


def listed_name(entry: str) -> str:
    """Without its brackets, counts and bonuses."""
    return _NAME_ENDS.split(entry)[0].strip() or entry


def _race_as_subtype(sheet: Sheet) -> tuple[str, ...]:
    """A "human cleric 1" is human, though her stat block says only "humanoid"."""
    race = (sheet.classes or "").lower().partition(" ")[0]
    return (race,) if (sheet.type or "").lower() == "humanoid" and race in SUBTYPES else ()


def _feat(printed: str) -> str:
    """Books mark bonus feats and other books' feats with letters: "DodgeB"."""
    marks = r"(?<=[a-z)])(?:[A-Z]{1,3},? ?)+(?= \(|$)|^(?:APG|ARG|UC|UM)$|[*ᴮ]|\.$"
    return re.sub(marks, "", printed).lower().strip()


def alignment(printed: str) -> str:
    """Read "CE" or "chaotic evil"."""
    if re.fullmatch(r"(?i)[LNC][GNE]|N", printed):
        return printed.upper()
    found = re.fullmatch(r"(?:(l)awful|(n)eutral|(c)haotic)(?: ([gne])\w{3,6})?", printed.lower())
    return "".join(filter(None, found.groups())).upper() if found else ""
