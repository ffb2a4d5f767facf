"""Distils the teachers into the CNN-LSTM, or with `--continue` trains the shipped one, and writes it in int8."""

import lessons
import torch
from common import CONTINUES, DEVICE, MODELS, batches_by_length, fit, on_device
from safetensors.torch import load_file, save_file
from student import trained_student
from torch import Tensor, nn
from torch.nn import functional as F

WIDTH, FILTERS, UNITS = 64, 96, 64
BATCH = 256 if CONTINUES else 1024
EPOCHS = 2 if CONTINUES else 5
RATE = 1.5e-3 if CONTINUES else 4e-3
FILE = MODELS / "cnn-lstm.safetensors"
DENSE_LAYERS = ("conv1", "conv2", "dense1", "dense2")


def frame(ids: list[int]) -> list[int]:
    """Pads in front to a multiple of 8, as `src/core/models/cnn-lstm.ts` does."""
    return [0] * (-len(ids) % 8 if ids else 8) + ids


class CnnLstm(nn.Module):
    def __init__(self, table: Tensor) -> None:
        super().__init__()
        self.words = nn.Embedding.from_pretrained(table, freeze=False)
        self.conv1, self.conv2 = nn.Linear(3 * WIDTH, FILTERS), nn.Linear(3 * FILTERS, FILTERS)
        self.lstm = nn.LSTM(FILTERS, UNITS, batch_first=True)
        self.dense1, self.dense2 = nn.Linear(2 * UNITS, UNITS), nn.Linear(UNITS, 3)

    def forward(self, ids: Tensor) -> Tensor:
        x = self.words(ids)
        if self.training:
            words, channels = (torch.rand(shape, device=x.device) for shape in ((*ids.shape, 1), (len(ids), 1, WIDTH)))
            x = x * (words > 0.03) * (channels > 0.1) / 0.9
        for conv in (self.conv1, self.conv2):
            padded = F.pad(x, (0, 0, 1, 1))
            x = conv(torch.cat([padded[:, :-2], x, padded[:, 2:]], 2))
            x = torch.maximum(x[:, ::2], x[:, 1::2]).relu()
        states = self.lstm(x)[0]
        return self.dense2(self.dense1(torch.cat([states[:, -1], states.amax(1)], 1)).relu())


def starting_table() -> Tensor:
    """BERT's embedding, reduced: the directions that predict each piece's own tone, then the principal ones."""
    student = trained_student().to(DEVICE)
    table = student.words.weight.detach()
    centred = table - table.mean(0)
    framed = on_device([[lessons.CLS, piece, lessons.SEP] for piece in range(len(table))])
    with torch.no_grad(), torch.autocast(DEVICE, dtype=torch.bfloat16):
        tone = torch.cat([student(batch).float() for batch in framed.split(512)])
    main = centred @ torch.linalg.svd(centred, full_matrices=False)[2][: WIDTH - 3].T
    return torch.cat([(tone - tone.median(0)[0]) / tone.std() * 0.6, main / main.std() * 0.3], 1)


def shipped_model() -> CnnLstm:
    """Undoes `export`. The embedding is frozen, because it learnt from far more posts than are replayed."""
    stored = load_file(FILE)
    kernels = {name: value * stored[f"{name}.scale"] for name, value in stored.items() if "." not in name}
    model = CnnLstm(kernels["words"])
    model.load_state_dict(
        {f"{name}.weight": kernels[name].T for name in DENSE_LAYERS}
        | {f"{name}.bias": stored[f"{name}.bias"] for name in DENSE_LAYERS}
        | {"lstm.weight_ih_l0": kernels["lstm"].T, "lstm.weight_hh_l0": kernels["recurrent"].T}
        | {"lstm.bias_ih_l0": stored["lstm.bias"], "lstm.bias_hh_l0": torch.zeros(4 * UNITS)}
        | {"words.weight": kernels["words"]}
    )
    model.words.requires_grad_(False)
    return model


def export(model: CnnLstm) -> None:
    """Kernels are [inputs, outputs] with a scale per output; the embedding has a scale per piece."""
    lstm = model.lstm
    layers = {name: model.get_submodule(name) for name in DENSE_LAYERS}
    kernels = {name: layer.weight.T for name, layer in layers.items()}
    kernels |= {"lstm": lstm.weight_ih_l0.T, "recurrent": lstm.weight_hh_l0.T, "words": model.words.weight}
    tensors = {f"{name}.bias": layer.bias for name, layer in layers.items()}
    tensors["lstm.bias"] = lstm.bias_ih_l0 + lstm.bias_hh_l0
    for name, kernel in kernels.items():
        scale = kernel.abs().amax(1 if name == "words" else 0, keepdim=True) / 127
        tensors |= {name: (kernel / scale).round().to(torch.int8), f"{name}.scale": scale}
    save_file({name: value.detach().cpu().contiguous() for name, value in tensors.items()}, FILE)


def main() -> None:
    torch.manual_seed(0)
    model, everything = (shipped_model() if CONTINUES else CnnLstm(starting_table())).to(DEVICE), lessons.everything()
    lengths = [len(frame(ids)) for ids in everything.ids]
    batches = [batch for epoch in range(EPOCHS) for batch in batches_by_length(lengths, BATCH, epoch)]

    def loss_of(batch: list[int]) -> Tensor:
        return everything.loss(model(everything.inputs(batch, frame)), batch) / BATCH

    optimizer = torch.optim.AdamW(model.parameters(), lr=RATE, weight_decay=0.02, fused=True)
    fit("cnn-lstm", model, optimizer, batches, loss_of, lessons.reporter(model, frame))
    if CONTINUES:
        lessons.restore_level(model.eval(), frame, model.dense2)
    export(model)


if __name__ == "__main__":
    main()
