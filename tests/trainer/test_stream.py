import sys

import pytest
import torch

from trainer.stream import MixedStream, Stage


def stream(device):
    return MixedStream(
        {"short": ["a" * n for n in range(1, 9)], "long": ["b" * n for n in range(20, 30)]},
        [Stage(1, {"short": 3, "long": 1})],
        lambda _, item, rng: item + "!" * rng.randrange(3),
        lambda examples: {"lengths": torch.tensor([len(example) for example in examples])},
        batch_tokens=60,
        seed=0,
        device=torch.device(device),
    )


def take(batches, count):
    return [batches.next(0)["lengths"].tolist() for _ in range(count)]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the workers")
def test_a_gpus_workers_give_the_same_batches_and_resume_alike():
    expected, first, second = take(stream("cpu"), 120), stream("cuda"), stream("cuda")
    taken = take(first, 50)
    second.load_state_dict(first.state_dict())
    assert taken + take(second, 70) == expected
    first.close()
    second.close()
