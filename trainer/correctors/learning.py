"""How a network with a pre-trained part learns: wholly, or through adapters that are merged in afterwards."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
import transformers
from accelerate import Accelerator
from torch import nn

from cgec_desk.errors import CgecError
from cgec_desk.models.papers.pretrained import LOCAL_ONLY, read_network, reading
from trainer import loop
from trainer.correctors.recipe import Learning
from trainer.default import int8


def read_bert(folder: Path, **options: Any) -> Any:
    with reading(folder):
        kind = transformers.AutoConfig.from_pretrained(folder, **LOCAL_ONLY).model_type
    if kind != "bert":
        raise CgecError(f"the checkpoint in {folder} is a {kind}, and this architecture needs a BERT")
    return read_network(transformers.BertModel, folder, add_pooling_layer=False, **options)


def learn(
    objective: nn.Module,
    pretrained: nn.Module | None,
    settings: Learning,
    batches: loop.Batches,
    schedule: loop.Schedule,
    folder: Path,
    accelerator: Accelerator,
) -> None:
    """Train `objective`, of which `pretrained` is a part. Both are left with the layers that they came with."""
    with _adapted(pretrained, settings.adapter_rank, accelerator.device):
        inherited = set(pretrained.parameters()) if pretrained else set()
        trained = [weight for weight in objective.parameters() if weight.requires_grad]
        groups: list[dict[str, Any]] = [
            {"params": [weight for weight in trained if weight in inherited], "lr": settings.checkpoint_rate},
            {"params": [weight for weight in trained if weight not in inherited], "lr": settings.rate},
        ]
        loop.train(objective, [group for group in groups if group["params"]], batches, schedule, folder, accelerator)
    accelerator.free_memory()


@contextmanager
def _adapted(module: nn.Module | None, rank: int, device: torch.device) -> Iterator[None]:
    if module is None or not rank:
        yield
        return
    from peft import LoraConfig, LoraModel

    # The output layer shares its weights with the embeddings, so nothing can be merged into it.
    linears = {
        name: layer for name, layer in module.named_modules() if isinstance(layer, nn.Linear) and name != "lm_head"
    }
    adapters = LoraModel(module, LoraConfig(r=rank, lora_alpha=rank, target_modules=list(linears)), "default")
    wrappers = {module.get_submodule(name): linear for name, linear in linears.items()}
    # T5's layers have no biases, and read their own weights, so they stay in floating point.
    if int8.is_supported(device) and all(linear.bias is not None for linear in linears.values()):
        for wrapper in wrappers:
            int8.freeze_in_int8(wrapper)
    yield
    for wrapper, linear in wrappers.items():
        wrapper.base_layer = linear
    adapters.merge_and_unload()
