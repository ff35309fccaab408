import pytest

from cgec_desk.language.names import swaps_surnames
from cgec_desk.text.findings import Edit, ErrorType


@pytest.mark.parametrize(
    ("text", "at", "new", "expected"),
    [
        ("我想跟小方商量。", 4, "王", True),
        ("于经理，您好！", 0, "王", True),
        ("我姓章。", 2, "张", True),
        ("我有一章纸。", 3, "张", False),
        ("他是我的老石。", 5, "师", False),
        ("长老师，您好！", 0, "张", False),
    ],
)
def test_only_a_surname_in_a_name_is_protected(text, at, new, expected):
    assert swaps_surnames(text, Edit(at, at + 1, new, ErrorType.SELECTION)) is expected
