"""`export_pooled.py NAME` quantizes the `sentence`, `tasks` or `multilingual` model and writes its folder.

The word embeddings stay outside the graphs, so that two models can share them and a GPU need not hold them as floats.
`src/core/models/pooled-encoder.ts` looks them up.
"""

import json
import sys
from collections.abc import Callable

import multilingual
import numpy as np
import onnx
import tasks
import torch
from common import DEVICE, MODELS, WORK, load, predict, read_rows
from encoder import PooledEncoder
from onnx import TensorProto
from onnx_graph import write_graphs
from packed_graph import GRID_INPUTS, WIDTH, PackedGraph, config_of, quantize_table
from quantize import Product, quantize_layers
from safetensors.torch import save_file
from tokenizers import Tokenizer
from torch.nn import functional as F

SAMPLED_POSTS = 800
KNOWN_TEXT = "Three hours on hold and nobody can tell me where my bag is. ¡Qué día tan horrible!"
INPUTS = GRID_INPUTS | {
    "word_vectors": (TensorProto.FLOAT, ["tokens", WIDTH]),
    "segments": (TensorProto.FLOAT, ["tokens", 1]),
    "pool_weights": (TensorProto.FLOAT, ["posts", 1, "slots", 1]),
}


class PooledGraph(PackedGraph):
    def build(self, model: PooledEncoder, products: list[list[Product]], name: str) -> onnx.ModelProto:
        x = self.op("Add", "word_vectors", self.op("Gather", model.positions, "position_ids"))
        x = self.norm(self.op("Add", x, self.op("Mul", "segments", model.second_segment)), model.norm)
        for layer, layer_products in zip(model.layers, products, strict=True):
            x = self.layer(x, layer, layer_products, False)
        mean = self.op("ReduceSum", self.op("Mul", self.grid(x), "pool_weights"), np.array([2]), keepdims=0)
        self.op("Reshape", mean, np.array([-1, WIDTH]), output="embedding")
        outputs = {"embedding": ["posts", WIDTH]}
        if name != "sentence":
            self.logits("embedding" if name == "tasks" else self.op("Gather", x, "first_tokens"), model)
            outputs["logits"] = ["posts", model.head.out_features]
        return self.model(INPUTS, outputs)


@torch.no_grad()
def write_known_answer(name: str, model: PooledEncoder, tokenizer: Tokenizer) -> None:
    """The float model's answer, which every back end must come close to before it reads a post."""
    ids = torch.tensor([tokenizer.encode(KNOWN_TEXT).ids])
    embedding = F.normalize(model.states(ids, torch.zeros_like(ids)).mean(1))[0]
    logits = [] if name == "sentence" else model(ids)[0, : model.head.out_features].tolist()
    answer = {
        "text": KNOWN_TEXT,
        "embedding": [round(x, 3) for x in embedding.tolist()],
        "logits": [round(x, 2) for x in logits],
    }
    (MODELS / name / "known-answer.json").write_text(json.dumps(answer) + "\n")


def write_model(name: str, model: PooledEncoder, tokenizer: Tokenizer, run_sample: Callable[[], object]) -> None:
    products = quantize_layers(model.to(DEVICE).eval(), run_sample)
    write_graphs(name, config_of(model), lambda *target: PooledGraph(*target).build(model, products, name))
    write_known_answer(name, model, tokenizer)


def write_words(name: str, model: PooledEncoder, tokenizer: str) -> None:
    table, scale = quantize_table(model)
    save_file({"words": table, "words.scale": scale}, MODELS / name / "words.safetensors")
    (MODELS / name / "tokenizer.json").write_text(tokenizer, encoding="utf-8")


def spread_sample(rows: list) -> list:
    return rows[:: len(rows) // SAMPLED_POSTS]


def english_tokenizer() -> Tokenizer:
    tokenizer = Tokenizer.from_pretrained(tasks.BASE)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def export_sentence() -> None:
    model, tokenizer = tasks.new_task_encoder(), english_tokenizer()
    texts = [row["text"] for row in spread_sample(read_rows("corpus.jsonl"))]
    ids = [encoding.ids[: len(model.positions)] for encoding in tokenizer.encode_batch_fast(texts)]
    write_model("sentence", model, tokenizer, lambda: predict(model, ids))
    write_words("sentence", model, json.dumps(json.loads(tokenizer.to_str()), separators=(",", ":")))


def export_tasks() -> None:
    model = tasks.new_task_encoder()
    load(model, "tasks")
    tasks.tune_biases(model.to(DEVICE))
    sample = spread_sample(read_rows("task-train.jsonl"))
    write_model("tasks", model, english_tokenizer(), lambda: tasks.predict_rows(model, sample))


def write_projection(model: multilingual.MultilingualEncoder) -> None:
    english = [row for row in read_rows("multilingual-train.jsonl") if "target" in row]
    encoder = tasks.new_task_encoder().to(DEVICE)
    encodings = english_tokenizer().encode_batch_fast([row["text"] for row in english])
    ids = [encoding.ids[: len(encoder.positions)] for encoding in encodings]
    with torch.autocast(DEVICE, dtype=torch.bfloat16):
        targets = predict(lambda batch: encoder.states(batch, torch.zeros_like(batch)).mean(1), ids)
        inputs = predict(model, multilingual.tokenize(english))[:, 3:]
    (MODELS / "multilingual").mkdir(exist_ok=True)
    save_file(multilingual.fit_projection(inputs, targets), MODELS / "multilingual" / "projection.safetensors")


def export_multilingual() -> None:
    model = multilingual.MultilingualEncoder()
    load(model, "multilingual")
    write_projection(model.to(DEVICE).eval())
    ids = multilingual.tokenize(spread_sample(read_rows("multilingual-train.jsonl")))
    tokenizer = (WORK / "multilingual-tokenizer.json").read_text(encoding="utf-8")
    write_model("multilingual", model, Tokenizer.from_str(tokenizer), lambda: predict(model, ids))
    write_words("multilingual", model, tokenizer)


if __name__ == "__main__":
    torch.manual_seed(0)
    {"sentence": export_sentence, "tasks": export_tasks, "multilingual": export_multilingual}[sys.argv[1]]()
