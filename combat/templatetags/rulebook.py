"""Names in a stat block that open their spell, feat or universal rule."""

import re

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify

from combat.bestiary.notation.spells import TITLE
from combat.bestiary.reference.rule_text import RuleKind, RuleText
from combat.bestiary.reference.rulebook import Mentions
from combat.rules.model.stat_block.spell_list import spell_key

register = template.Library()

KINDS: dict[str, RuleKind] = {
    "Feats": "feat",
    **dict.fromkeys(
        ("Special Attacks", "Special Qualities", "Defensive Abilities", "Aura", "Senses"), "rule"
    ),
    **dict.fromkeys(("Attack", "Immune", "Weaknesses"), "rule"),
}


@register.simple_tag
def rule_id(rule: RuleText, who: str | None) -> str:
    """A page can hold the stat blocks of several combatants."""
    return slugify(f"{rule.kind} {rule.key} {who or ''}")


@register.simple_tag
def with_rules(text: object, title: str, rules: Mentions | None, who: str | None) -> SafeString:
    """The text under a title, with a button for each name in it that has an entry."""
    kind = "spell" if TITLE.fullmatch(title) else KINDS.get(title)
    known = rules.get(kind, {}) if rules and kind else {}
    pieces = [str(text)]
    if known:
        longest_first = map(re.escape, sorted(known, key=len, reverse=True))
        names = "|".join(longest_first).replace(r"\ ", r"\s").replace("'", "['’]")
        # A capital can follow, as the mark of a domain spell or a bonus feat.
        pieces = re.split(rf"(?<!\w)((?i:{names}))(?![a-z])", str(text))
    html = [
        format_html(
            '<button type="button" class="rule-name" popovertarget="{}">{}</button>',
            rule_id(rule, who),
            piece,
        )
        if at % 2 and (rule := known.get(spell_key(piece)))
        else escape(piece).replace("\n", "<br>")
        for at, piece in enumerate(pieces)
    ]
    return mark_safe("".join(html))
