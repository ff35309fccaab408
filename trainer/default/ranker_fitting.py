"""Fit the ranker on what the network proposes for sentences that neither it nor the tables have seen."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from cgec_desk.checker.default.engine import Proposal
from cgec_desk.errors import CgecError
from cgec_desk.models.ranker import Ranker, feature_rows
from trainer.default.ranker_data import Lesson

# Corpora are chosen for their errors, so correct sentences are given more than their own share of the weight.
_CORRECT_SHARE = 0.65
_NETWORKS, _HIDDEN = 8, 48
_EPOCHS, _BATCH, _LEAST_STEPS = 10, 256, 300
_RATE, _WEIGHT_DECAY, _DROPOUT = 4e-3, 0.5, 0.15


def fit_ranker(lessons: Sequence[Lesson], proposed: Mapping[str, Sequence[Proposal]], seed: int) -> Ranker:
    correct = sum(not lesson.sentence.edits for lesson in lessons)
    weight_of_correct = _CORRECT_SHARE / (1 - _CORRECT_SHARE) * max(len(lessons) - correct, 1) / max(correct, 1)
    candidates = [
        (features, verdict, 1.0 if lesson.sentence.edits else weight_of_correct)
        for lesson in lessons
        for features, verdict in lesson.verdicts(proposed[lesson.sentence.text])
    ]
    if not candidates:
        raise CgecError("the network proposes nothing for the held-out sentences; give it more data or more time")
    described, verdicts, importance = zip(*candidates, strict=True)
    names = list(described[0])
    raw = feature_rows(described, names)
    mean, spread = raw.mean(axis=0), raw.std(axis=0) + np.float32(0.05)
    rows = torch.from_numpy((raw - mean) / spread)
    labels = torch.tensor(verdicts)

    torch.manual_seed(seed)
    hidden = torch.randn(_NETWORKS, len(names), _HIDDEN) / len(names) ** 0.5
    output = torch.randn(_NETWORKS, _HIDDEN, 1) / _HIDDEN
    hidden_bias, output_bias = torch.zeros(_NETWORKS, 1, _HIDDEN), torch.full((_NETWORKS, 1, 1), -2.0)
    weights = [weight.requires_grad_() for weight in (hidden, hidden_bias, output, output_bias)]
    groups: list[dict[str, Any]] = [
        {"params": [hidden, output]},
        {"params": [hidden_bias, output_bias], "weight_decay": 0},
    ]
    optimiser = torch.optim.AdamW(groups, _RATE, weight_decay=_WEIGHT_DECAY)
    steps = max(_EPOCHS * len(rows) // _BATCH, _LEAST_STEPS)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, steps, pct_start=0.1)
    draws = torch.multinomial(torch.tensor(importance), steps * _NETWORKS * _BATCH, replacement=True)
    for batch in draws.view(steps, _NETWORKS, _BATCH):
        units = functional.dropout(functional.relu(rows[batch] @ hidden + hidden_bias), _DROPOUT)
        loss = functional.binary_cross_entropy_with_logits((units @ output + output_bias)[..., 0], labels[batch])
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    return Ranker(np.array(names), mean, spread, *(weight.detach().numpy() for weight in weights))
