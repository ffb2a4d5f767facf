"""Writes the speed peer to bench/work/peer: RoBERTa-base with a three-class head, as dynamic int8 ONNX.

That is the shape and form of cardiffnlp/twitter-roberta-base-sentiment-latest's public copy. The head is untrained,
so only its speed means anything. With `--multilingual` it writes XLM-RoBERTa-base to bench/work/multilingual-peer.
"""

import sys
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from transformers import AutoModelForSequenceClassification, AutoTokenizer

IS_MULTILINGUAL = "--multilingual" in sys.argv
BASE = "FacebookAI/xlm-roberta-base" if IS_MULTILINGUAL else "FacebookAI/roberta-base"
folder = Path(__file__).parent / "work" / ("multilingual-peer" if IS_MULTILINGUAL else "peer")
(folder / "onnx").mkdir(parents=True, exist_ok=True)
tokenizer = AutoTokenizer.from_pretrained(BASE)
model = AutoModelForSequenceClassification.from_pretrained(BASE, num_labels=3, attn_implementation="eager").eval()
tokenizer.save_pretrained(folder)
model.config.save_pretrained(folder)

example = tokenizer(["a short one", "a post that is longer"], padding=True, return_tensors="pt")
names = ["input_ids", "attention_mask"]
floats = folder / "onnx" / "model.onnx"
torch.onnx.export(
    model,
    tuple(example[name] for name in names),
    floats,
    input_names=names,
    output_names=["logits"],
    dynamic_axes={name: {0: "posts", 1: "tokens"} for name in names} | {"logits": {0: "posts"}},
    opset_version=17,
    dynamo=False,
)
quantize_dynamic(floats, folder / "onnx" / "model_quantized.onnx", weight_type=QuantType.QInt8)
floats.unlink()
