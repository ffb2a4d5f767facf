"""Fine-tunes the task encoder: emotions, sarcasm, offence and sentiment toward a target, as heads on one MiniLM."""

import torch
from common import DEVICE, Row, batches_by_length, fit, on_device, read_rows
from encoder import PooledEncoder
from sklearn.metrics import f1_score
from torch import Tensor
from torch.nn import functional as F

BASE = "sentence-transformers/all-MiniLM-L6-v2"
# The order of the outputs, as `src/core/questions/task-outputs.ts` lists them.
HEADS = {"emotions": slice(0, 6), "sarcasm": slice(6, 7), "offensive": slice(7, 8), "toward": slice(8, 12)}
BATCH = 32
EPOCHS = 2


def new_task_encoder() -> PooledEncoder:
    """The word embeddings stay frozen, so that the sentence encoder's table serves both models."""
    model = PooledEncoder(BASE, heads=12, eps=1e-12, first_position=0, outputs=12)
    model.second_segment.requires_grad_(True)
    return model


def logits_of(model: PooledEncoder, rows: list[Row]) -> Tensor:
    return model(*(on_device([row[field] for row in rows]) for field in ("ids", "segments"))).float()


@torch.no_grad()
def predict_rows(model: PooledEncoder, rows: list[Row]) -> Tensor:
    logits = torch.zeros(len(rows), model.head.out_features)
    for batch in batches_by_length([len(row["ids"]) for row in rows], 64, 0):
        logits[batch] = logits_of(model, [rows[i] for i in batch]).cpu()
    return logits


def summed_loss(logits: Tensor, rows: list[Row]) -> Tensor:
    """Each row teaches only the heads that it has a label for."""
    loss = logits.new_zeros(())
    for head, outputs in HEADS.items():
        known = [i for i, row in enumerate(rows) if head in row]
        if not known:
            continue
        given, labels = logits[known, outputs], on_device([rows[i][head] for i in known])
        if head == "toward":
            loss += F.cross_entropy(given, labels, reduction="sum", label_smoothing=0.03)
        else:
            weight = 0.5 if head == "emotions" else 1
            loss += weight * F.binary_cross_entropy_with_logits(given, labels.view_as(given).float(), reduction="sum")
    return loss


def validation_report(logits: Tensor, rows: list[Row]) -> str:
    scores = []
    for name in dict.fromkeys(row["set"] for row in rows):
        kept = [i for i, row in enumerate(rows) if row["set"] == name]
        head = next(head for head in HEADS if head in rows[kept[0]])
        given = logits[kept, HEADS[head]]
        answers = given[:, :3].argmax(1) if head == "toward" else (given > 0).int()
        scores.append(f"{name} {f1_score([rows[i][head] for i in kept], answers, average='macro'):.3f}")
    return "val macro-F1: " + ", ".join(scores)


@torch.no_grad()
def tune_biases(model: PooledEncoder) -> None:
    """Moves each yes-or-no head's bias, so that a probability of a half is its best cut on the validation posts."""
    val = read_rows("task-val.jsonl")
    logits = predict_rows(model, val)
    shifts = torch.linspace(-1, 1, 21)
    for head in ("emotions", "sarcasm", "offensive"):
        known = [i for i, row in enumerate(val) if head in row]
        labels, given = [val[i][head] for i in known], logits[known, HEADS[head]]
        scores = torch.tensor([f1_score(labels, (given + shift > 0).int(), average="macro") for shift in shifts])
        # The best of a smoothed curve is less a matter of chance.
        best = shifts[2:-2][scores.unfold(0, 5, 1).mean(1).argmax()]
        print(f"{head}: shift {best:.1f}, val macro-F1 by shift {scores.numpy().round(3)}")
        model.head.bias[HEADS[head]] += best


def main() -> None:
    torch.manual_seed(0)
    model, train, val = new_task_encoder().to(DEVICE), read_rows("task-train.jsonl"), read_rows("task-val.jsonl")
    lengths = [len(row["ids"]) for row in train]
    batches = [batch for epoch in range(EPOCHS) for batch in batches_by_length(lengths, BATCH, epoch)]

    def loss_of(batch: list[int]) -> Tensor:
        rows = [train[i] for i in batch]
        return summed_loss(logits_of(model, rows), rows) / BATCH

    fresh = [*model.head.parameters(), model.second_segment]
    rest = [*model.norm.parameters(), *model.layers.parameters()]
    groups = [{"params": rest, "lr": 1.2e-4}, {"params": fresh, "lr": 1e-3}]
    optimizer = torch.optim.AdamW(groups, weight_decay=0.01, fused=True)
    fit("tasks", model, optimizer, batches, loss_of, lambda: validation_report(predict_rows(model, val), val))


if __name__ == "__main__":
    main()
