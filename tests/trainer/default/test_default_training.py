import shutil
import socket
import subprocess
import sys
import tomllib
from dataclasses import replace

import numpy as np
import pytest
import torch
from transformers import BertForPreTraining, BertModel

from cgec_desk import CgecError, Checker, ErrorType, apply_edits
from cgec_desk.essays.classroom import Classroom
from cgec_desk.essays.essay import Essay, Mark
from cgec_desk.models.manifest import SHIPPED_MODEL, Manifest
from cgec_desk.models.network import Network
from cgec_desk.models.runtime import WEIGHTS, runtime_folder
from cgec_desk.models.tables import Tables
from cgec_desk.models.torch_backend import TorchBackend
from cgec_desk.models.vocabulary import Vocabulary
from cgec_desk.models.weights import merged_weights
from cgec_desk.models.windows import Window, lay_out
from cgec_desk.progress import no_progress
from trainer.cli import main
from trainer.corpus import sentences_of
from trainer.default import int8
from trainer.default.confusables import confusable_ids
from trainer.default.data import prepare
from trainer.default.examples import Example, collate
from trainer.default.network_training import read_trained, train_network
from trainer.default.objective import Objective
from trainer.default.recipe import Recipe
from trainer.loop import CHECKPOINT, make_accelerator
from trainer.stream import MixedStream
from trainer.train import RECIPES


def fixed(checker, text):
    return apply_edits(text, [finding.edit() for finding in checker.check(text)])


@pytest.fixture(scope="module")
def model(toy_data, toy_recipe, tmp_path_factory, private_cache):
    run, model = tmp_path_factory.mktemp("run"), tmp_path_factory.mktemp("model")
    assert main(["train", str(toy_recipe(90)), "--data", str(toy_data), "--run", str(run)]) == 0
    assert main(["export", str(run), "--into", str(model)]) == 0
    return model


@pytest.fixture(scope="module")
def toy_weights(toy_data):
    vocabulary = Vocabulary.read(toy_data / "bert" / "vocab.txt")
    return vocabulary, dict(merged_weights(toy_data / "bert" / "model.safetensors", vocabulary, {}))


def test_the_trained_model_corrects_its_language(model):
    checker = Checker(model, device="cpu")
    assert (
        fixed(checker, "你今天很高心。昨天他比我很高。她明天买三书。") == "你今天很高兴。昨天他比我高。她明天买三本书。"
    )
    assert checker.check("你今天很高兴。") == []


def test_an_interrupted_or_truncated_build_is_done_again(model, tmp_path, monkeypatch):
    monkeypatch.setenv("CGEC_DESK_CACHE", str(tmp_path))

    def interrupt(step, done, total):
        if done > total / 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Checker(model, progress=interrupt)
    weights = runtime_folder(model, Manifest.read(model), no_progress) / WEIGHTS
    weights.write_bytes(weights.read_bytes()[:1000])
    assert fixed(Checker(model), "你今天很高心。") == "你今天很高兴。"


def test_a_killed_run_resumes_to_the_same_weights(toy_data, toy_recipe, tmp_path, monkeypatch):
    recipe = Recipe.parse(tomllib.loads(toy_recipe(8).read_text()))
    data = prepare(recipe, toy_data, tmp_path)
    whole = train_network(recipe, data, {}, tmp_path, make_accelerator())
    (tmp_path / CHECKPOINT).unlink()

    next_batch = MixedStream.next
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(
            MixedStream, "next", lambda self, progress: next_batch(self, progress) if progress < 0.5 else 1 / 0
        )
        train_network(recipe, data, {}, tmp_path, make_accelerator())
    assert torch.load(tmp_path / CHECKPOINT)["step"] == 4
    resumed = train_network(recipe, data, {}, tmp_path, make_accelerator())
    assert all(np.array_equal(whole[name], resumed[name]) for name in whole)


def test_a_checkpoint_from_before_the_speller_resumes(toy_data, toy_recipe, tmp_path, monkeypatch):
    short, longer = (Recipe.parse(tomllib.loads(toy_recipe(steps).read_text())) for steps in (2, 4))
    data, groups = prepare(short, toy_data, tmp_path), Objective.parameter_groups
    with monkeypatch.context() as patch:
        patch.setattr(Objective, "parameter_groups", lambda self: groups(self)[:3])
        assert not train_network(short, data, {}, tmp_path, make_accelerator())["encoder.effect_of_doubt"].any()
    assert train_network(longer, data, {}, tmp_path, make_accelerator())["encoder.effect_of_doubt"].any()
    assert torch.load(tmp_path / CHECKPOINT)["step"] == 4


@torch.no_grad()
def test_weights_from_before_the_speller_score_as_their_detector_does(toy_weights):
    vocabulary, weights = toy_weights
    encoder, heard = Network(weights, 2).encoder, []
    encoder.detector.register_forward_hook(lambda _, __, output: heard.append(output))
    ids = torch.tensor([vocabulary.sentence_ids("他比我很高。")])
    assert torch.equal(encoder(ids, torch.arange(8)[None], torch.ones(1, 8, 8, dtype=torch.bool))[0], heard[0])


@torch.no_grad()
def test_the_speller_starts_as_berts_masked_word_head(toy_data, toy_recipe, toy_weights):
    recipe, (vocabulary, _) = Recipe.parse(tomllib.loads(toy_recipe(1).read_text())), toy_weights
    objective, bert = Objective(recipe.base, vocabulary, recipe.network), toy_data / "bert"
    encoder, ids = objective.network.encoder, torch.tensor([vocabulary.sentence_ids("他很高心")])
    pairs = [*sentences_of("他很高心。", "他很高兴。")] * 2
    objective.start_speller(confusable_ids(pairs, vocabulary, len(encoder.words.weight)), vocabulary)
    states = encoder(ids, torch.arange(6)[None], torch.ones(1, 6, 6, dtype=torch.bool))[1]
    theirs = BertForPreTraining.from_pretrained(bert)(ids).prediction_logits[0, 4, vocabulary.ids("心兴")]
    assert torch.allclose(encoder.speller(states, ids, encoder.words)[0, 4, :2], theirs, atol=1e-4)


def test_a_continued_run_is_averaged_with_its_start(model, toy_data, toy_recipe, tmp_path):
    recipe = Recipe.parse(tomllib.loads(toy_recipe(4).read_text()))
    data, start = prepare(recipe, toy_data, tmp_path), read_trained(model)
    end, mean = (
        train_network(replace(recipe, start_share=s), data, start, tmp_path, make_accelerator()) for s in (0, 0.5)
    )
    assert not all(np.allclose(start[name], end[name], atol=2e-3) for name in end)
    assert all(np.allclose((start[name] + end[name]) / 2, mean[name], atol=2e-3, rtol=2e-3) for name in end)


def test_a_continued_run_keeps_the_adapters_size(model, toy_data, toy_recipe, tmp_path):
    recipe = tmp_path / "recipe.toml"
    recipe.write_text(toy_recipe(2).read_text().replace("rank = 8", "rank = 4"))
    run = tmp_path / "run"
    assert main(["train", str(recipe), "--data", str(toy_data), "--run", str(run), "--start-from", str(model)]) == 0
    assert Manifest.read(run / "model").settings["network"]["rank"] == 8
    assert fixed(Checker(run / "model"), "你今天很高心。") == "你今天很高兴。"


def test_back_translated_errors_teach_what_the_pairs_do(toy_data, toy_recipe, tmp_path):
    recipe = tmp_path / "recipe.toml"
    earlier_runs = """
back_translation = { share = 0.45, mix = { pairs = 1 }, batch_tokens = 200 }
pretraining = { share = 0.5, mix = { made = 1 }, batch_tokens = 200 }
sources.made = { corrected_from = ["pairs"], noise = { back_translation = 0.6 } }
"""
    # The last run sees no real pair either.
    recipe.write_text(earlier_runs + toy_recipe(200).read_text().replace("pairs = 1", "made = 1"))
    assert main(["train", str(recipe), "--data", str(toy_data), "--run", str(tmp_path / "run")]) == 0
    assert (
        fixed(Checker(tmp_path / "run" / "model"), "你今天很高心。她明天买三书。") == "你今天很高兴。她明天买三本书。"
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"sources": {"pairs": {"noise": {"typos": 0.1}}}}, "keyboard, mined"),
        ({"sources": {"pairs": {"noise": {"back_translation": 0.1}}}}, "needs a .back_translation. table"),
        ({"pretraining": {"share": 1, "mix": {"pairs": 1}, "batch_tokens": 9}}, "leave some time"),
        ({"pretraining": {"share": 0.5, "mix": {"other": 1}, "batch_tokens": 9}}, "no source called other"),
    ],
)
def test_a_wrong_recipe_is_refused_with_its_cause(toy_recipe, change, cause):
    with pytest.raises(CgecError, match=cause):
        Recipe.parse(tomllib.loads(toy_recipe(1).read_text()) | change)


@pytest.mark.skipif(sys.platform != "linux", reason="names Linux's loopback interface")
def test_two_processes_train_through_accelerate(toy_data, toy_recipe, tmp_path, monkeypatch):
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "lo")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    launch = ["accelerate.commands.launch", "--multi_gpu", "--num_processes=2", f"--main_process_port={port}"]
    train = ["trainer", "train", toy_recipe(90), "--data", toy_data, "--run", tmp_path]
    command = [sys.executable, "-m", *launch, "--main_process_ip=127.0.0.1", "-m", *train]
    done = subprocess.run(command, capture_output=True, text=True, timeout=240)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("training on 2 × cpu") == 1
    assert fixed(Checker(tmp_path / "model"), "你今天很高心。") == "你今天很高兴。"


def test_tuning_on_a_class_learns_its_corrections(model, tmp_path, capsys):
    classroom = Classroom(tmp_path / "class")
    classroom.create()
    command = ["tune", str(classroom.folder), "--model", str(model), "--into", str(tmp_path / "tuned")]
    assert main(command) == 2
    assert "at least 5 essays" in capsys.readouterr().err

    mark = Mark(4, 5, type=ErrorType.SELECTION, correction="很")
    for person in "我你他她":
        for day in "今天", "明天":
            classroom.add(Essay(person, f"{person}{day}也太高兴。", (mark,), done=True))
    assert main(command) == 0
    report = capsys.readouterr().out
    assert all(word in report for word in ("1 held-out essays", "before", "after"))
    assert Tables.read(tmp_path / "tuned").corrections.around("太", 0, 1)[0] == (7, {"很": 7})
    assert (tmp_path / "tuned" / "trained.npz").read_bytes() != (model / "trained.npz").read_bytes()
    assert fixed(Checker(tmp_path / "tuned"), "你今天很高心。") == "你今天很高兴。"


def test_a_run_refuses_another_recipe(toy_data, toy_recipe, tmp_path, capsys):
    (tmp_path / "recipe.json").write_text('{"system": "default", "seed": 2}')
    shutil.copy(toy_recipe(8), tmp_path / CHECKPOINT)
    assert main(["train", str(toy_recipe(8)), "--data", str(toy_data), "--run", str(tmp_path)]) == 2
    assert "different seed" in capsys.readouterr().err


def test_a_misspelt_key_is_refused(toy_recipe):
    with pytest.raises(CgecError, match="unknown key, 'ngram_file'"):
        Recipe.parse(tomllib.loads(toy_recipe(8).read_text()) | {"ngram_file": []})


def test_the_bundled_recipe_has_the_shipped_thresholds():
    recipe = Recipe.parse(tomllib.loads((RECIPES / "default.toml").read_text()))
    assert recipe.thresholds == Manifest.read(SHIPPED_MODEL).thresholds


@torch.no_grad()
def test_the_encoder_is_berts(toy_data, toy_weights):
    vocabulary, weights = toy_weights
    ids = torch.tensor([vocabulary.sentence_ids("他比我很高。")])
    ours = Network(weights, 2).encoder(ids, torch.arange(8)[None], torch.ones(1, 8, 8, dtype=torch.bool))[1]
    assert torch.allclose(ours, BertModel.from_pretrained(toy_data / "bert")(ids).last_hidden_state, atol=1e-4)


@torch.no_grad()
def test_windows_are_the_same_in_one_training_pass_as_in_a_second_pass(toy_weights):
    vocabulary, weights = toy_weights
    (sentence,) = sentences_of("老师今天很高心。", "老师今天很高兴。")
    ids = vocabulary.sentence_ids(sentence.text)
    layout = lay_out(ids, [Window(6, 7, (vocabulary.mask,), hinted=True), Window(0, 2, ()), Window(8, 8, (7, 8))])
    batch = collate([Example(sentence, 1, ids, ids[1:-1], layout, [[0]], [True] * 2)])
    together = Network(weights, 2).encoder(batch["ids"], batch["positions"], batch["visible"])[1][0]

    backend = TorchBackend(weights, 2, "cpu")
    first = backend.encode(np.array(ids), np.arange(len(ids)), np.ones((len(ids),) * 2, dtype=bool), None)
    second = backend.encode(layout.ids, layout.positions, layout.visible, first)
    assert np.allclose(together, np.concatenate([first.states, second.states]), atol=1e-4)


@pytest.mark.skipif(not int8.is_supported(torch.device("cpu")), reason="int8 training is for x86")
def test_int8_layers_give_nearly_the_float_gradient():
    torch.manual_seed(0)
    linear, rows, target = torch.nn.Linear(96, 64), torch.randn(3, 5, 96, requires_grad=True), torch.randn(3, 5, 64)
    exact, near = (
        torch.autograd.grad((layer(rows) - target).square().sum(), rows)[0]
        for layer in (linear, int8.FrozenInt8Linear(linear))
    )
    assert (exact - near).norm() < 0.03 * exact.norm()
