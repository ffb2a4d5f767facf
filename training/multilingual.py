"""Fine-tunes the multilingual model. Its first token learns sentiment, while its mean stays the embedding."""

import json

import torch
from common import DEVICE, WORK, Row, batches_by_length, fit, on_device, predict, read_rows
from encoder import MAX_TOKENS, PooledEncoder
from prune_pieces import BASE
from sklearn.metrics import f1_score
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional as F

BATCH = 32
# UMSAB is learnt in every epoch, and each English post in one.
EPOCHS = 3
RATES = {"layers": 1e-4, "head": 1e-3}
EMBEDDING_WEIGHT = 1.0
FROZEN_LAYERS = 3
UNKNOWN = 3
HIDDEN_PIECES = 0.04
PROJECTION_RIDGE = 1.0


class MultilingualEncoder(PooledEncoder):
    def __init__(self) -> None:
        super().__init__(BASE, heads=12, eps=1e-12, first_position=0, outputs=3)
        kept = json.loads((WORK / "multilingual-pieces.json").read_text())
        self.words = nn.Embedding.from_pretrained(self.words.weight[kept])

    def forward(self, ids: Tensor, segments: Tensor | None = None) -> Tensor:
        """Three logits, then the embedding."""
        states = self.states(ids, torch.zeros_like(ids))
        return torch.cat([self.head(states[:, 0]).float(), states.mean(1)], 1)


def tokenize(rows: list[Row]) -> list[list[int]]:
    tokenizer = Tokenizer.from_file(str(WORK / "multilingual-tokenizer.json"))
    tokenizer.enable_truncation(MAX_TOKENS)
    return [encoding.ids for encoding in tokenizer.encode_batch_fast([row["text"] for row in rows])]


def validation_report(logits: Tensor, rows: list[Row]) -> str:
    scores = {}
    for language in sorted({row["language"] for row in rows}):
        kept = [i for i, row in enumerate(rows) if row["language"] == language]
        scores[language] = f1_score([rows[i]["label"] for i in kept], logits[kept].argmax(1), average="macro")
    by_language = ", ".join(f"{language} {score:.3f}" for language, score in scores.items())
    return f"val macro-F1 {sum(scores.values()) / len(scores):.4f}: {by_language}"


def original_embeddings(model: MultilingualEncoder, ids: list[list[int]]) -> Tensor:
    path = WORK / "multilingual-embeddings.pt"
    if not path.exists():
        with torch.autocast(DEVICE, dtype=torch.bfloat16):
            torch.save(predict(model, ids)[:, 3:], path)
    return torch.load(path)


def fit_projection(inputs: Tensor, targets: Tensor) -> dict[str, Tensor]:
    """Ridge regression from this model's embeddings to the sentence encoder's, of the same English posts."""
    x, y = F.normalize(inputs).double(), F.normalize(targets).double()
    centred_x, centred_y = x - x.mean(0), y - y.mean(0)
    gram = centred_x.T @ centred_x + PROJECTION_RIDGE * torch.eye(x.shape[1])
    weights = torch.linalg.solve(gram, centred_x.T @ centred_y)
    # Regression pulls every post towards the mean, where all other languages would then form one cluster.
    weights *= centred_y.norm() / (centred_x @ weights).norm()
    return {"weights": weights.T.float().contiguous(), "bias": (y.mean(0) - x.mean(0) @ weights).float()}


def main() -> None:
    torch.manual_seed(0)
    model = MultilingualEncoder().to(DEVICE)
    train, val = read_rows("multilingual-train.jsonl"), read_rows("multilingual-val.jsonl")
    ids, val_ids = tokenize(train), tokenize(val)
    anchors = original_embeddings(model, ids)
    smoothed = torch.eye(3) * 0.91 + 0.03
    targets = torch.stack([smoothed[row["label"]] if "label" in row else torch.tensor(row["target"]) for row in train])

    batches = []
    for epoch in range(EPOCHS):
        rows = [i for i, row in enumerate(train) if "label" in row or i % EPOCHS == epoch]
        batches += [[rows[i] for i in batch] for batch in batches_by_length([len(ids[i]) for i in rows], BATCH, epoch)]

    def loss_of(batch: list[int]) -> Tensor:
        pieces = on_device([ids[row] for row in batch])
        pieces[:, 1:-1].masked_fill_(torch.rand(pieces[:, 1:-1].shape, device=DEVICE) < HIDDEN_PIECES, UNKNOWN)
        outputs = model(pieces)
        drift = 1 - F.cosine_similarity(outputs[:, 3:], anchors[batch].to(DEVICE))
        loss = F.cross_entropy(outputs[:, :3], targets[batch].to(DEVICE), reduction="sum")
        return (loss + EMBEDDING_WEIGHT * drift.sum()) / BATCH

    groups = [{"params": model.get_submodule(name).parameters(), "lr": rate} for name, rate in RATES.items()]
    optimizer = torch.optim.AdamW(groups, weight_decay=0.0, fused=True)
    model.norm.requires_grad_(False)
    model.layers[:FROZEN_LAYERS].requires_grad_(False)
    fit(
        "multilingual",
        model,
        optimizer,
        batches,
        loss_of,
        lambda: validation_report(predict(model, val_ids)[:, :3], val),
    )


if __name__ == "__main__":
    main()
