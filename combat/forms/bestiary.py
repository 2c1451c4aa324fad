"""The forms of the bestiary's pages."""

from fractions import Fraction
from typing import Any

from django import forms

from combat.bestiary import intake
from combat.bestiary.reference.rule_text import CASTERS
from combat.bestiary.search import Filters, Index, Listing
from combat.forms.sheet import SIZES
from combat.rules.model.stat_block.challenge_ratings import LADDER


def _rating_field(label: str) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        choices=[("", "Any"), *((cr, cr) for cr in LADDER)],
        coerce=lambda cr: float(Fraction(cr)),
        empty_value=None,
        required=False,
    )


class SearchForm(forms.Form):
    q = forms.CharField(
        label="Search",
        required=False,
        max_length=200,
        widget=forms.SearchInput({"placeholder": "goblin, red dragon…", "autocomplete": "off"}),
    )
    cr_min = _rating_field("CR from")
    cr_max = _rating_field("CR up to")
    type = forms.CharField(required=False, widget=forms.Select)
    size = forms.ChoiceField(choices=[("", "Any"), *SIZES], required=False)

    def __init__(self, data: Any, index: Index) -> None:
        super().__init__(data, auto_id="search_%s")
        self.index = index
        types = [("", "Any"), *((each, each.capitalize()) for each in index.types)]
        self.fields["type"].widget.choices = types

    def results(self) -> list[Listing]:
        if not self.is_valid():
            return []
        filters = dict(self.cleaned_data)
        text = filters.pop("q")
        return self.index.search(text, Filters(**filters))


class RuleSearchForm(forms.Form):
    text = forms.CharField(
        label="Search",
        required=False,
        max_length=200,
        widget=forms.SearchInput({"placeholder": "fireball, hold…", "autocomplete": "off"}),
    )
    kind = forms.ChoiceField(
        label="Among",
        choices=[("spell", "Spells"), ("feat", "Feats"), ("rule", "Monster rules")],
        required=False,
    )
    caster = forms.ChoiceField(
        label="Class",
        choices=[("", "Any"), *((each, each.capitalize()) for each in CASTERS)],
        required=False,
    )
    level = forms.TypedChoiceField(
        choices=[("", "Any"), *((level, level) for level in range(10))],
        coerce=int,
        empty_value=None,
        required=False,
    )

    def clean_kind(self) -> str:
        return self.cleaned_data["kind"] or "spell"


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class ManyFilesField(forms.Field):
    widget = ManyFilesInput


class ImportForm(forms.Form):
    """A paste, some files, or both. Once it is valid, `haul` is what they held."""

    haul: intake.Haul

    text = forms.CharField(
        label="Paste one stat block, or many",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 10, "spellcheck": "false"}),
    )
    uploads = ManyFilesField(label="Or choose files", required=False)

    def clean(self) -> None:
        if self.errors:
            return
        uploads = self.cleaned_data["uploads"] or []
        pasted = self.cleaned_data["text"].encode()
        files = [intake.File(upload.name, upload.read()) for upload in uploads]
        if pasted.strip():
            files.insert(0, intake.File("", pasted))
        if not files:
            raise forms.ValidationError("Paste a stat block or choose a file first.")
        self.haul = intake.examine(files)
        if not (self.haul.sheets or self.haul.rules or self.haul.licence):
            raise forms.ValidationError(list(self.haul.problems))


class RestoreForm(forms.Form):
    file = forms.FileField(label="Exported file")
