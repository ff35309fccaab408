import random

from cgec_desk.models.packed import PackedTable


def test_a_packed_table_answers_as_the_dict_does():
    rng = random.Random(0)

    def text(longest):
        return "".join(rng.choices("[]的了𠮷", k=rng.randint(0, longest)))

    for size in (0, 1, 300):
        table = {text(4): text(9) for _ in range(size)}
        packed = PackedTable(table)
        assert dict(packed) == table
        assert len(packed) == len(table)
        for key in (text(6) for _ in range(500)):
            assert packed.get(key) == table.get(key)
