import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cgec_desk import CgecError, Checker, apply_edits
from cgec_desk.models.manifest import SHIPPED_MODEL, Manifest

CASES = Path(__file__).parents[4] / "shared" / "cases" / "awkward.jsonl"
SENTENCES = [
    "他比我很高。",
    "我买了三书。",
    "今天天气很好。",
    "我昨天在图书馆看书了三个小时，觉得很有意思的。",
    "认识你我很高心。",
]


def fixed(checker, text):
    return apply_edits(text, [finding.edit() for finding in checker.check(text)])


@pytest.mark.parametrize(
    ("text", "kind", "expected"),
    [
        ("他比我很高。", "R", "他比我高。"),
        ("我买了三书。", "M", "我买了三本书。"),
        ("我今天很高心。", "S", "我今天很高兴。"),
        ("我今天很高心", "S", "我今天很高兴"),
        ("我们吃饭在食堂。", "W", "我们在食堂吃饭。"),
    ],
)
def test_each_type_is_found_and_fixed(shipped_checker, text, kind, expected):
    (finding,) = shipped_checker.check(text)
    assert (finding.type, finding.edit().apply(text)) == (kind, expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("我要道歉你。", "我要[向跟]你道歉。"),
        ("我明天下午要见面他。", "我明天下午要[跟和]他见面。"),
        ("我很感兴趣中国历史。", "我对中国历史很感兴趣。"),
        ("我们见面明天。", "我们明天见面。"),
        ("我想见面跟他。", "我想跟他见面。"),
    ],
)
def test_a_moved_object_gets_its_preposition_and_nothing_else_does(shipped_checker, text, expected):
    assert re.fullmatch(expected, fixed(shipped_checker, text))


@pytest.mark.parametrize("text", ["他比我高。", "我们在食堂吃饭。", "我昨天买了三本书。", "她唱歌唱得很好。"])
def test_correct_sentences_are_left_alone(shipped_checker, text):
    assert shipped_checker.check(text) == []


@pytest.mark.parametrize("text", ["我想跟小方商量一下。", "这位是我们的方老师。", "那位就是我们的章医生。"])
def test_a_rare_surname_is_not_made_a_common_one(shipped_checker, text):
    assert shipped_checker.check(text) == []


@pytest.mark.skipif(not CASES.exists(), reason="the awkward cases are not beside the checkout")
def test_awkward_inputs(shipped_checker):
    cases = [json.loads(line) for line in CASES.read_text(encoding="utf-8").splitlines()]
    assert {c["kind"]: fixed(shipped_checker, c["text"]) for c in cases} == {c["kind"]: c["after_fixes"] for c in cases}


def test_an_error_at_the_end_of_a_long_run_is_found(shipped_checker):
    text = "我早上起床以后先去公园跑步，然后回家吃早饭，" * 36 + "所以我今天很高心"
    assert fixed(shipped_checker, text).endswith("很高兴")


def test_a_sentence_gets_the_same_findings_alone_and_in_any_batch():
    checker = Checker(device="cpu", cache=False)
    alone = {sentence: checker.check(sentence, "thorough") for sentence in SENTENCES}
    assert any(alone.values())
    for batch in SENTENCES, SENTENCES[::-1], SENTENCES[1::2] * 2:
        text, expected = "", []
        for sentence in batch:
            expected += [finding.shifted(len(text)) for finding in alone[sentence]]
            text += sentence
        assert checker.check(text, "thorough") == expected


def test_a_sensitivity_only_hides_findings():
    checker, text = (
        Checker(device="cpu", cache=False),
        "".join(SENTENCES) + "我的爱好是看书和运动一起朋友，所以周末很忙一点。",
    )
    thorough = checker.check(text, "thorough")
    for sensitivity in "careful", "balanced":
        least = Manifest.read(SHIPPED_MODEL).thresholds[sensitivity]
        assert checker.check(text, sensitivity) == [finding for finding in thorough if finding.confidence >= least]


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
def test_a_built_model_opens_no_network_socket(shipped_checker, tmp_path):
    # strace sees native libraries' telemetry too, which a patched Python socket would not.
    program = """
import os, time
for name in "ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY":
    os.environ.pop(name, None)
from cgec_desk.cli import main
main(["check", "-"])
time.sleep(3)
"""
    trace = ["strace", "-f", "-e", "trace=socket,connect", "-o", tmp_path / "calls"]
    done = subprocess.run([*trace, sys.executable, "-c", program], input="我很高心。", capture_output=True, text=True)
    assert "高兴" in done.stdout
    assert "AF_INET" not in (tmp_path / "calls").read_text()


@pytest.mark.parametrize("name", ["trained.npz", "ranker.npz", "manifest.json"])
def test_a_damaged_model_gives_one_clear_line(tmp_path, name):
    model = shutil.copytree(SHIPPED_MODEL, tmp_path / "model")
    (model / name).write_bytes((model / name).read_bytes()[:-40])
    with pytest.raises(CgecError, match=f"^the model in .* is damaged: {name} [^\n]*$"):
        Checker(model)


def test_the_shipped_model_fits_its_budget():
    assert sum(path.stat().st_size for path in SHIPPED_MODEL.iterdir()) <= 30e6
