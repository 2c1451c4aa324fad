import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from combat.screens.frames import ElementList, Frame, Nested, element, push

listings = st.lists(
    st.tuples(st.sampled_from("abcdefgh"), st.sampled_from("12")), unique_by=lambda item: item[0]
).map(dict)


def painted(shown, message):
    """What the page's script makes of a push."""
    order = [id for id in shown if id not in message.get("drop", [])]
    for _, id, before in message.get("put", []):
        order = [each for each in order if each != id]
        order.insert(order.index(before) if before else len(order), id)
    html = shown | message.get("items", {})
    return [(id, html[id]) for id in order]


@settings(derandomize=True, max_examples=300)
@given(listings, listings)
def test_a_push_turns_any_list_into_any_other(old, new):
    message = push(Frame({"order": ElementList(old)}), Frame({"order": ElementList(new)}))
    assert painted(old, message) == list(new.items())


def test_one_row_moving_is_one_instruction():
    old, new = (ElementList(dict.fromkeys(ids, "")) for ids in ("abcdef", "bcdaef"))
    assert push(Frame({"order": old}), Frame({"order": new})) == {"put": [("order", "a", "e")]}


def test_nothing_is_sent_twice():
    frame = Frame({"head": "<p>", "order": ElementList({"a": "<li>"})}, {"current": None})
    assert push(Frame(), frame) == {
        "items": {"head": "<p>"},
        "fill": {"order": "<li>"},
        "cues": {"current": None},
    }
    assert push(frame, frame) == {}


def card(name, figures):
    nested = Nested("div", "figures-a", "contents", figures)
    return element("phone/card.html", id="a", name=name, figures=nested, effects="", size=None)


@pytest.mark.parametrize(
    "frame",
    [
        lambda *values: Frame({"card-a": card(*values)}),
        lambda *values: Frame({"mine": ElementList({"card-a": values}, lambda each: card(*each))}),
    ],
)
def test_a_nested_element_is_pushed_alone_unless_more_has_changed(frame):
    shown, figures = frame("Ana", "AC 12"), '<div id="figures-a" class="contents">AC 14</div>'
    assert push(shown, frame("Ana", "AC 12")) == {}
    assert push(shown, frame("Ana", "AC 14")) == {"items": {"figures-a": figures}}
    [(id, html)] = push(shown, frame("Bo", "AC 14"))["items"].items()
    assert (id, "Bo" in html, figures in html) == ("card-a", True, True)
