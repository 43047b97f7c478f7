import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from beggar.errors import InputError
from beggar.json_values import json_values

ITEMS = st.lists(
    st.dictionaries(
        st.text(max_size=3), st.none() | st.integers() | st.lists(st.text(max_size=3), max_size=3)
    ),
    max_size=4,
)


@given(ITEMS, st.sampled_from([None, 1]), st.integers(1, 40), st.booleans())
def test_values_come_out_however_the_text_is_cut(items, indent, size, in_list):
    text = (
        json.dumps(items, indent=indent)
        if in_list
        else "\n".join(json.dumps(item, indent=indent) for item in items)
    )
    pieces = [text[at : at + size] for at in range(0, len(text), size)]
    assert [value for _, value in json_values(pieces, in_list=in_list)] == items


def test_a_value_comes_out_before_more_is_read():
    lines = iter(["{\n", '"a": [1]\n', "}\n", "unread"])
    assert next(json_values(lines)) == (3, {"a": [1]})
    assert list(lines) == ["unread"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[{}\n{}]", "line 2: not valid JSON: expected ,"),
        ("[{}]\n{}", "line 2: not valid JSON: expected the end"),
        ('[{},\n{"a": 1,\n"b" 2}]\n', "line 3: not valid JSON"),
        ('[{"a": 1, "a": 2}]', "'a' is given twice"),
        ("[" * 100_000, "line 1: not valid JSON"),
        ("[" + "1" * 4301 + "]", "line 1: not valid JSON"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_named_with_its_line(text, message):
    with pytest.raises(InputError, match=message):
        list(json_values(text.splitlines(keepends=True), in_list=True))
