import pytest
from pydantic import ValidationError

from combat.error_messages import for_screens
from combat.rules.registry import COMMAND

ANA = {"who": "Ana"}


def words(command):
    with pytest.raises(ValidationError) as refused:
        COMMAND.validate_python(command)
    return for_screens(refused.value.errors())


@pytest.mark.parametrize(
    ("type", "fields", "expected"),
    [
        ("area", {"amount": "6d6"}, "Pick at least one combatant."),
        ("ready", {**ANA, "watch": {"who": "anyone"}}, "Pick what the readied action watches for."),
        ("effect", ANA, "Pick a condition or a spell, or type a name."),
        ("roll", {"check": "will"}, "Pick who makes the check."),
        ("add", {"name": " "}, "Name: It cannot be blank."),
        ("add", {"name": "Imp", "casting": True}, "Pick who summons it, under “Acts with”."),
        ("edit", {**ANA, "flat_footed_ac": "x"}, "Flat-footed: Give a whole number."),
        ("edit", {**ANA, "dr": [{"bypass": "magic"}]}, "Give the amount of the damage reduction."),
        ("act", {**ANA, "spell_level": "12"}, "Spell level: Give 9 or less."),
        ("ability", {**ANA, "ability": "str"}, "Amount cannot be blank."),
        ("pass_time", {}, "Give rounds, minutes or hours."),
        (
            "awareness",
            {"stealth": {"abcdefgh": "x"}},
            "Stealth: 'x' is not a number or a roll such as 2d6+3.",
        ),
    ],
)
def test_a_screen_is_told_what_is_wrong_in_the_games_words(type, fields, expected):
    assert words({"type": type, **fields}) == expected


def test_no_field_of_any_command_shows_a_screen_its_name_in_the_api():
    schemas = [each["properties"] for each in COMMAND.json_schema()["$defs"].values()]
    for fields in (each for each in schemas if "type" in each):
        for field in fields.keys() - {"type"}:
            told = words({"type": fields["type"]["const"], field: "\0"})
            assert not any(jargon in told for jargon in ("`", "_", "Input should")), told
