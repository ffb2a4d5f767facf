"""What the students learn from: word pieces, each post with a target distribution over the classes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import torch
from common import CONTINUES, DEVICE, Row, macro_recall, on_device, predict, read_rows
from teacher_labels import logits_for
from torch import Tensor, nn
from torch.nn import functional as F

CLS, SEP = 2, 3
# How much of a target is a person's label.
LABEL_SHARE = 0.15
# The weight of the gap between the logits of a post and of its twin.
TWIN_WEIGHT = 1.0
# Continued training replays one swapped copy in this many.
SWAPPED_STEP = 4 if CONTINUES else 1

Model = Callable[[Tensor], Tensor]
Frame = Callable[[list[int]], list[int]]


@dataclass
class Lessons:
    ids: list[list[int]]
    targets: Tensor
    # For a post that names a group, a copy of the same length that names another.
    twins: list[list[int] | None]

    def __add__(self, other: "Lessons") -> "Lessons":
        return Lessons(self.ids + other.ids, torch.cat([self.targets, other.targets]), self.twins + other.twins)

    def inputs(self, batch: list[int], frame: Frame) -> Tensor:
        """The batch's posts, and then their twins."""
        twins = [twin for row in batch if (twin := self.twins[row])]
        return on_device([frame(ids) for ids in [self.ids[row] for row in batch] + twins])

    def loss(self, logits: Tensor, batch: list[int]) -> Tensor:
        """Summed over the batch's `inputs`. The term at temperature 2 passes on how the unlikely classes rank."""
        logits, twin_logits = logits.float().tensor_split([len(batch)])
        gap = logits[[i for i, row in enumerate(batch) if self.twins[row]]] - twin_logits
        twin_loss = TWIN_WEIGHT * (gap - gap.mean(1, keepdim=True)).abs().mean(1).sum()
        targets = self.targets[batch].to(DEVICE, non_blocking=True)
        soft = (targets.log() / 2).softmax(1)
        sharp_loss = F.kl_div(logits.log_softmax(1), targets, reduction="sum")
        return sharp_loss + twin_loss + 2 * F.kl_div((logits / 2).log_softmax(1), soft, reduction="sum")


@cache
def labelled() -> tuple[list[Row], Tensor]:
    rows = read_rows("corpus-ids.jsonl")
    targets = logits_for([row["hash"] for row in rows]).softmax(1)
    for target, row in zip(targets, rows, strict=True):
        if hint := {"label": row["label"], "share": LABEL_SHARE} if "label" in row else row.get("hint"):
            target.lerp_(torch.eye(3)[hint["label"]], hint["share"])
    return rows, targets


def corpus_rows(field: str, is_held_out: bool) -> list[int]:
    return [i for i, row in enumerate(labelled()[0]) if row.get("heldOut", False) == is_held_out and row.get(field)]


def corpus(field: str, is_held_out: bool) -> Lessons:
    """`field` is `swapped`, with gender, names and groups changed, or `ids`, which only the chosen posts have."""
    rows, targets = labelled()
    kept = corpus_rows(field, is_held_out)
    if field == "swapped":
        kept = [i for i in kept if rows[i]["swapped"] != rows[i].get("ids")][::SWAPPED_STEP]
    twins = [rows[i].get("twin") if field == "ids" else None for i in kept]
    return Lessons([rows[i][field] for i in kept], targets[kept], twins)


def held_out() -> Lessons:
    return corpus("ids", True)


def written(is_held_out: bool) -> Lessons:
    rows = [row for row in read_rows("written.jsonl") if row["heldOut"] == is_held_out]
    targets = torch.tensor([row["target"] for row in rows])
    return Lessons([row["ids"] for row in rows], targets, [row.get("twin") for row in rows])


def everything() -> Lessons:
    """The corpus's unchanged posts come first."""
    once = corpus("ids", False) + corpus("swapped", False) + written(False)
    return once if CONTINUES else once + written(False)


@torch.no_grad()
def restore_level(model: Model, frame: Frame, head: nn.Linear) -> None:
    """Moves the head's bias until the held-out posts get each class as often as they did from the teacher.

    The written posts are mostly negative, and a model that calls everything more negative has mended nothing.
    """
    held = held_out()
    logits = predict(model, [frame(ids) for ids in held.ids])
    shift = torch.zeros(3)
    for _ in range(100):
        shift += (held.targets.mean(0) / (logits + shift).softmax(1).mean(0)).log()
    head.bias += shift.to(head.bias.device)


def reporter(model: Model, frame: Frame) -> Callable[[], str]:
    val = read_rows("val-ids.jsonl")

    def compare(name: str, held: Lessons) -> str:
        answers = predict(model, [frame(ids) for ids in held.ids], 512).log_softmax(1)
        agreement = (answers.argmax(1) == held.targets.argmax(1)).float().mean()
        return f"{name} {agreement:.4f} (KL {F.kl_div(answers, held.targets, reduction='batchmean'):.4f})"

    def report() -> str:
        recall = macro_recall(predict(model, [frame(row["ids"]) for row in val]), val)
        agreements = f"{compare('the teacher', held_out())} and {compare('written posts', written(True))}"
        return f"val macro-recall {recall:.4f}, agrees with {agreements}"

    return report
