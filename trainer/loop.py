"""The one training loop: a time budget, checkpoints, resuming, and any number of processes."""

import sys
import time
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Protocol, Self

import torch
from accelerate import Accelerator
from torch import Tensor, nn

CHECKPOINT = "checkpoint.pt"
_SECONDS_BETWEEN_REPORTS = 60


@dataclass(frozen=True)
class Schedule:
    """Training ends at `minutes` or `steps`, whichever comes first. Only `steps` repeats exactly."""

    minutes: float
    steps: int = sys.maxsize
    warm_up: float = 0.02
    decay: float = 0.5
    checkpoint_minutes: float = 3

    def progress(self, seconds: float, step: int) -> float:
        by_time = seconds / (60 * self.minutes)
        return by_time if self.steps == sys.maxsize or by_time >= 1 else step / self.steps

    def rate(self, progress: float) -> float:
        return min(1.0, 0.02 + progress / self.warm_up, (1 - progress) / self.decay)

    def part(self, share: float) -> Self:
        steps = self.steps if self.steps == sys.maxsize else max(round(self.steps * share), 1)
        return replace(self, minutes=self.minutes * share, steps=steps)


class Batches(Protocol):
    """An endless, seeded stream that is the same in every process."""

    def next(self, progress: float) -> dict[str, Tensor]: ...

    def state_dict(self) -> dict[str, Any]: ...

    def load_state_dict(self, state: dict[str, Any]) -> None: ...

    def close(self) -> None: ...


def make_accelerator() -> Accelerator:
    """On a GPU when there is one."""
    if torch.cuda.is_available():
        # cuDNN plans its attention anew for each shape, and hardly two batches have the same.
        torch.backends.cuda.enable_cudnn_sdp(False)
        return Accelerator(mixed_precision="bf16" if torch.cuda.is_bf16_supported() else "no")
    # Unless it is told that they are on the CPU, each of several processes takes itself for the only one.
    return Accelerator(cpu=not torch.backends.mps.is_available())


def train(
    model: nn.Module,
    parameter_groups: list[dict[str, Any]],
    batches: Batches,
    schedule: Schedule,
    folder: Path,
    accelerator: Accelerator,
) -> None:
    """Train `model`, which maps a batch to its named losses, from the checkpoint in `folder` if there is one."""
    folder.mkdir(parents=True, exist_ok=True)
    model.to(accelerator.device).train()
    trained = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    optimiser = torch.optim.AdamW(parameter_groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    peak_rates = [group["lr"] for group in optimiser.param_groups]
    step, seconds = 0, 0.0
    if (folder / CHECKPOINT).exists():
        saved = torch.load(folder / CHECKPOINT, map_location="cpu")
        model.load_state_dict(saved["weights"], strict=False)
        # Groups that the network has gained since the checkpoint come last, and start afresh.
        groups = saved["optimiser"]["param_groups"]
        groups += optimiser.state_dict()["param_groups"][len(groups) :]
        optimiser.load_state_dict(saved["optimiser"])
        batches.load_state_dict(saved["batches"])
        step, seconds = saved["step"], saved["seconds"]
        accelerator.print(f"resuming at step {step}, after {seconds / 60:.1f} minutes", flush=True)
    shared_model = accelerator.prepare(model)
    accelerator.print(f"training on {accelerator.num_processes} × {accelerator.device.type}", flush=True)

    def save() -> None:
        if accelerator.is_main_process:
            state = {"weights": trained, "optimiser": optimiser.state_dict(), "batches": batches.state_dict()}
            torch.save(state | {"step": step, "seconds": seconds}, folder / f"{CHECKPOINT}.part")
            (folder / f"{CHECKPOINT}.part").replace(folder / CHECKPOINT)

    started = time.monotonic() - seconds
    saved_at = reported_at = seconds
    recent: defaultdict[str, list[Tensor]] = defaultdict(list)
    while (progress := schedule.progress(seconds, step)) < 1:
        for group, peak in zip(optimiser.param_groups, peak_rates, strict=True):
            group["lr"] = peak * schedule.rate(progress)
        batch = [batches.next(progress) for _ in range(accelerator.num_processes)][accelerator.process_index]
        losses = shared_model(**{name: tensor.to(accelerator.device) for name, tensor in batch.items()})
        accelerator.backward(sum(losses.values()))
        nn.utils.clip_grad_norm_(trained.values(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        step += 1
        seconds = time.monotonic() - started
        if accelerator.num_processes > 1:
            # Every process must read the same clock, or they would stop at different steps.
            seconds = float(accelerator.reduce(torch.tensor(seconds, device=accelerator.device), "mean"))

        for name, loss in losses.items():
            recent[name].append(loss.detach())
        if seconds - reported_at >= _SECONDS_BETWEEN_REPORTS or schedule.progress(seconds, step) >= 1:
            means = "  ".join(f"{name} {torch.stack(values).mean():.3f}" for name, values in recent.items())
            accelerator.print(f"{progress:4.0%}  {seconds / 60:5.1f} min  step {step}  {means}", flush=True)
            reported_at = seconds
            recent.clear()
        if seconds - saved_at >= 60 * schedule.checkpoint_minutes:
            save()
            saved_at = seconds
    save()
    batches.close()
    accelerator.wait_for_everyone()
