"""`4 goblin hidden`, `2 advanced owlbear`: adding from the bestiary, or by a bare name."""

import re
from itertools import combinations
from typing import NamedTuple, Self

from combat.bestiary.sheet import Sheet
from combat.bestiary.stat_block.templated import templated_sheet
from combat.command_bar.durations import NUMBER_OR_DICE
from combat.command_bar.suggestions import MAX_LINE, BarContext, Suggestion, offer
from combat.rules.model.combatant import TemplateName
from combat.rules.modifiers.templates import TEMPLATES, templated_name
from combat.rules.roster.adding import Add

COUNT = re.compile(rf"({NUMBER_OR_DICE})x?", re.IGNORECASE)
OPTIONS: dict[str, dict[str, object]] = {
    "hidden": {"hidden": True},
    "group": {"group": True},
    "party": {"side": "party"},
    "ally": {"side": "party"},
}


class Addition(NamedTuple):
    number: str
    name: str
    options: list[str]
    templates: tuple[TemplateName, ...] = ()

    @classmethod
    def read(cls, line: str, context: BarContext) -> Self:
        words = line[:MAX_LINE].split()
        count = COUNT.fullmatch(words[0]) if words else None
        words = words[1:] if count else words
        options: list[str] = []
        while len(words) > 1 and words[-1].lower() in OPTIONS:
            options.insert(0, words.pop().lower())
        plain = cls(count[1] if count else "", " ".join(words), options, context.templates)
        return plain.with_named_templates(context)

    def with_named_templates(self, context: BarContext) -> Self:
        """A word is a template unless it is part of a creature's name, as in `giant spider`."""
        words = self.name.split()
        named = [(word, each) for word in words for each in TEMPLATES if each == word.lower()]
        for taken in range(len(named) + 1 if named else 0):
            for chosen in combinations(named[: len(TEMPLATES)], taken):
                rest = " ".join(word for word in words if word not in dict(chosen))
                templates = dict.fromkeys([*self.templates, *dict(chosen).values()])
                reading = self._replace(name=rest, templates=tuple(templates))
                if any(reading.means(sheet) for _, sheet in reading.matches(context)):
                    return reading
        return self

    def matches(self, context: BarContext) -> list[tuple[str, Sheet]]:
        find = context.find_creatures
        return find(self.name) or find(self.name.removesuffix("s"))

    def offer(self, name: str, detail: str, /, **more: object) -> Suggestion:
        shown = templated_name(name, self.templates)
        label = f"Add {self.number and f'{self.number} × '}{', '.join([shown, *self.options])}"
        text = " ".join([self.number, shown, *self.options]).strip()
        fields = {field: value for word in self.options for field, value in OPTIONS[word].items()}
        fields |= {"templates": self.templates} if self.templates else {}
        command = {"type": "add", **more, "name": shown, **fields, "count": self.number or 1}
        return offer(label, text, detail, **command)

    def from_bestiary(self, context: BarContext) -> list[tuple[Sheet, Suggestion]]:
        return [
            (sheet, self.offer(sheet.spoken_name, detail, **numbers(sheet), creature=reference))
            for reference, sheet in self.matches(context)
            for detail in [summary(templated_sheet(sheet, self.templates))]
        ]

    def bare(self) -> list[Suggestion]:
        name = self.name[:1].upper() + self.name[1:]
        return [self.offer(name, "with no stat block")] if name else []

    def means(self, sheet: Sheet) -> bool:
        """Whether each word starts a word of its name. The search also finds near misses."""
        words = re.findall(r"\w+", sheet.name.lower())
        stems = [
            re.sub(r"(?<=\w\w)(?:ves|ies|e?s)$", "", each)
            for each in re.findall(r"\w+", self.name.lower())
        ]
        return bool(stems) and all(any(word.startswith(stem) for word in words) for stem in stems)


def suggest_creatures(line: str, context: BarContext) -> list[Suggestion]:
    """For a GM who has asked to add: the bestiary's matches, and then the bare name."""
    addition = Addition.read(line, context)
    return [*(each for _, each in addition.from_bestiary(context)), *addition.bare()]


def guess_creatures(line: str, context: BarContext) -> list[Suggestion]:
    """For a line that only starts with a number, which adds by default only what it names."""
    addition = Addition.read(line, context)
    if not addition.name:
        return [Suggestion(f"And then what? {line} goblin adds creatures.")]
    found = addition.from_bestiary(context)
    named = [each for sheet, each in found if addition.means(sheet)]
    near = [each for sheet, each in found if not addition.means(sheet)]
    remark = Suggestion(f"The bestiary has no “{addition.name}”. Pick a line below to add anyway.")
    return [*(named or [remark]), *(each.as_guess() for each in [*near, *addition.bare()])]


def numbers(sheet: Sheet) -> dict[str, object]:
    return Add.of(sheet.name, sheet.stats()).model_dump(exclude_unset=True)


def summary(sheet: Sheet) -> str:
    figures = {"CR": sheet.cr, "hp": sheet.hp, "AC": sheet.ac}
    known = [f"{label} {value}" for label, value in figures.items() if value is not None]
    return " · ".join(known) or "from the bestiary"
