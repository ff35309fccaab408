import json
import random

from cgec_desk.formats.records import Span
from trainer.corpus import Sentence, deduplicate, hold_out, read_sentences, read_unfixed, sentences_of


def test_a_pair_becomes_sentences_and_a_rewrite_is_left_out():
    sentences = sentences_of("他比我很高。你好。这句话完全被改写了。", "他比我高。你好。另外一些不同内容。")
    assert [(s.text, s.corrected) for s in sentences] == [("他比我很高。", "他比我高。"), ("你好。", "你好。")]


def test_a_corrected_copy_wins_over_an_uncorrected_one():
    (corrected,) = sentences_of("我很高心。", "我很高兴。")
    assert deduplicate({"a": [Sentence("我很高心。")], "b": [corrected, corrected]}) == {"a": [], "b": [corrected]}


def test_no_unseen_sentence_has_a_near_copy_among_the_seen():
    rng = random.Random(0)
    texts = ["".join(rng.choices("天地人你我他山水火木金土", k=20)) for _ in range(200)]
    corpora = {"a": list(map(Sentence, texts)), "b": [Sentence(f"{text}。") for text in texts[:100]]}
    seen, unseen = ({s.text[:20] for part in half.values() for s in part} for half in hold_out(corpora, 0.3))
    assert len(unseen) > 20
    assert not seen & unseen


def test_a_row_is_read_as_corrected_or_as_only_marked(tmp_path):
    rows = [
        {"source": "你好。我很高心。", "errors": [[6, 7, "S", []]]},
        {"source": "我买了三书。", "errors": [[5, 5, "M", ["本"]]]},
    ]
    (tmp_path / "labels.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert [sentence.corrected for sentence in read_sentences(tmp_path, ["*.jsonl"])] == ["我买了三本书。"]
    assert list(read_unfixed(tmp_path, ["*.jsonl"])) == [
        Sentence("你好。"),
        Sentence("我很高心。", (), (Span(2, 4, "S"),)),
    ]
