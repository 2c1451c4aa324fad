from hypothesis import given, settings
from hypothesis import strategies as st

from combat.screens.frames import ElementList, Frame, push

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
