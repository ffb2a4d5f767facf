"""Distils the teacher into the 6 x 384 BERT that ships or, with `--continue`, trains the shipped one further."""

import lessons
import torch
from common import CONTINUES, DEVICE, WORK, batches_by_length, fit, read_rows
from encoder import Encoder
from shipped import load_shipped_bert
from tokenizers import Tokenizer
from torch import Tensor, nn

BASE = "sentence-transformers/all-MiniLM-L6-v2"
BATCH = 64 if CONTINUES else 512
EPOCHS = 1 if CONTINUES else 3
RATE = 6e-5 if CONTINUES else 1.3e-4
DROPOUT = 0.0 if CONTINUES else 0.1
# Models saved from the lab read BERT's encodings, so continued training holds those in place too.
ENCODING_WEIGHT = 2.0


def frame(ids: list[int]) -> list[int]:
    return [lessons.CLS, *ids, lessons.SEP]


def pretrained() -> Encoder:
    return Encoder(BASE, heads=12, eps=1e-12, first_position=0, outputs=3)


def new_student() -> Encoder:
    """The pretrained encoder over our vocabulary. A new piece starts as the mean of its origin's pieces."""
    model = pretrained()
    tokenizer = Tokenizer.from_pretrained(BASE)
    tokenizer.no_padding()
    known, table = tokenizer.get_vocab(), model.words.weight

    def start(origin: str) -> Tensor:
        parts = table[[known[origin]] if origin in known else tokenizer.encode(origin, add_special_tokens=False).ids]
        return nn.functional.normalize(parts.mean(0), dim=0) * parts.norm(dim=1).mean()

    rows = torch.stack([start(row["origin"]) for row in read_rows("vocabulary.jsonl")])
    model.words = nn.Embedding.from_pretrained(rows, freeze=False)
    return model


def shipped_student() -> Encoder:
    """Its word embeddings are frozen."""
    return load_shipped_bert(pretrained())


def trained_student() -> Encoder:
    model, state = pretrained(), torch.load(WORK / "student.pt", map_location="cpu")
    model.words = nn.Embedding.from_pretrained(state["words.weight"])
    model.load_state_dict(state)
    return model.eval()


def main() -> None:
    torch.manual_seed(0)
    model, everything = (shipped_student() if CONTINUES else new_student()).to(DEVICE), lessons.everything()
    for layer in model.layers:
        layer.dropout.p = DROPOUT
    lengths = [len(ids) for ids in everything.ids]
    batches = [batch for epoch in range(EPOCHS) for batch in batches_by_length(lengths, BATCH, epoch)]
    anchors = torch.load(WORK / "encodings.pt")[lessons.corpus_rows("ids", False)] if CONTINUES else torch.zeros(0, 384)

    def loss_of(batch: list[int]) -> Tensor:
        encodings = model.encode(everything.inputs(batch, frame))
        anchored = [i for i, row in enumerate(batch) if row < len(anchors)]
        drift = encodings[anchored] - anchors[[batch[i] for i in anchored]].to(DEVICE)
        return (everything.loss(model.head(encodings), batch) + ENCODING_WEIGHT * drift.square().mean(1).sum()) / BATCH

    rest = [p for p in model.parameters() if p.requires_grad and p is not model.words.weight]
    groups = [{"params": rest, "lr": RATE}, {"params": [model.words.weight], "lr": RATE, "weight_decay": 0.0}]
    optimizer = torch.optim.AdamW(groups, weight_decay=0.01, fused=True)
    fit("student", model, optimizer, batches, loss_of, lessons.reporter(model, frame))


if __name__ == "__main__":
    main()
