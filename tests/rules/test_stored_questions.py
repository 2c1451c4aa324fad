from pydantic import TypeAdapter

from combat.rules import registry  # noqa: F401 (it loads the kinds of question)
from combat.rules.model.question import AnyQuestion


def test_an_area_save_of_format_1_keeps_its_damage():
    stored = {"kind": "save", "id": "q", "who": "a", "check": "ref", "blow": {"hits": [21]}}
    questions = TypeAdapter(AnyQuestion)
    save = questions.validate_python(stored)
    assert save.damage.hits == (21,)
    assert questions.validate_json(questions.dump_json(save)) == save
