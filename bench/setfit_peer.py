"""Trains SetFit on the labelled rows that bench/codebook.ts sends, and answers every text."""

import json
import sys
import tempfile
import time

import torch
from datasets import Dataset
from setfit import SetFitModel, Trainer, TrainingArguments

# SetFit's default is a pass over every pair of posts, which takes several times as many steps.
STEPS = 100


def main() -> None:
    torch.set_num_threads(1)
    given = json.load(sys.stdin)
    texts: list[str] = given["texts"]
    labelled = Dataset.from_dict({"text": [texts[row] for row in given["rows"]], "label": given["labels"]})
    model = SetFitModel.from_pretrained("sentence-transformers/all-MiniLM-L6-v2")
    with tempfile.TemporaryDirectory() as folder:
        arguments = TrainingArguments(
            output_dir=folder, max_steps=STEPS, seed=1, save_strategy="no", report_to="none", show_progress_bar=False
        )
        began = time.process_time()
        Trainer(model=model, args=arguments, train_dataset=labelled).train()
        seconds = time.process_time() - began
    print(json.dumps({"answers": [int(answer) for answer in model.predict(texts)], "seconds": seconds}))


if __name__ == "__main__":
    main()
