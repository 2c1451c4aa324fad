"""The editor of a GM's own effect presets."""

from typing import Any

from django import forms
from django.http import QueryDict
from pydantic import ValidationError

from combat.error_messages import for_screens
from combat.rules.effects.presets.form import Preset
from combat.rules.model import limits
from combat.rules.model.stats import SAVES
from combat.rules.modifiers.conditions import CONDITIONS

TARGETS = [("ac", "AC"), ("attack", "Attacks"), ("speed", "Speed, ft."), ("saves", "All saves")]


def count(label: str, most: int = limits.NUMBER, least: int = 0) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=least, max_value=most)


class BonusForm(forms.Form):
    amount = count("Amount", least=-limits.NUMBER)
    to = forms.ChoiceField(choices=[("", "—"), *TARGETS, *SAVES.items()], required=False)
    kind = forms.CharField(label="Type", required=False, max_length=limits.NAME)

    def clean(self) -> None:
        if self.cleaned_data.get("amount") and not self.cleaned_data.get("to"):
            self.add_error("to", "Say what it applies to.")
        if self.cleaned_data.get("to") and self.cleaned_data.get("amount", 0) is None:
            self.add_error("amount", "Give an amount, or 0 to drop this bonus.")


Bonuses = forms.formset_factory(BonusForm, extra=3, max_num=limits.LIST, validate_max=True)


class PresetForm(forms.Form):
    """Edits `preset`, which is the result once the form is valid."""

    preset: Preset

    name = forms.CharField(max_length=limits.NAME)
    reminder = forms.CharField(required=False, max_length=limits.NAME)
    rounds = count("Rounds")
    rounds_per_level = count("Rounds per caster level")
    bleed = forms.CharField(
        label="Bleed each round",
        required=False,
        max_length=limits.EXPRESSION,
        widget=forms.TextInput({"placeholder": "2, or 1d4"}),
    )
    size_steps = count("Sizes gained or lost", most=8, least=-8)
    half_speed = forms.BooleanField(label="Halves speed", required=False)
    save = forms.ChoiceField(
        label="Save each turn to end it", choices=[("", "None"), *SAVES.items()], required=False
    )
    conditions = forms.MultipleChoiceField(
        choices=sorted((key, condition.name) for key, condition in CONDITIONS.items()),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, data: QueryDict | None, preset: Preset | None) -> None:
        initial = preset.model_dump(mode="json", exclude_defaults=True) if preset else {}
        super().__init__(data, initial=initial)
        self.bonuses = Bonuses(data, initial=initial.get("bonuses"), prefix="bonus")

    def clean(self) -> None:
        if not self.bonuses.is_valid():
            raise forms.ValidationError("Check the bonuses.")
        if self.errors:
            return
        given: dict[str, Any] = {name: said for name, said in self.cleaned_data.items() if said}
        given["bonuses"] = [each for each in self.bonuses.cleaned_data if each.get("amount")]
        try:
            self.preset = Preset.model_validate(given)
        except ValidationError as invalid:
            for error in invalid.errors():
                field = str(error["loc"][0])
                self.add_error(field if field in self.fields else None, for_screens([error]))
