"""Keeps those of the multilingual model's 250,000 word pieces that its languages use most."""

import json
from collections import Counter

import regex
from common import WORK, read_rows
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer
from wordfreq import get_frequency_dict

BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
LANGUAGES = "en ar fr de hi it pt es ru id tr nl pl ja zh ko".split()
KEPT_PIECES = 75_000
WORDS_PER_LANGUAGE = 60_000
SPECIAL_PIECES = 4
# A list of words cannot show which pieces these scripts use, since their pieces span words.
UNSPACED = regex.compile(r"▁?[\p{Han}\p{Hiragana}\p{Katakana}ー]+")
UNSPACED_PIECES = 12_000
# With every letter kept, a word whose own piece is gone can still be spelt.
LETTER = regex.compile(r"[\p{Latin}\p{Cyrillic}\p{Arabic}\p{Devanagari}\p{Hangul}\p{Greek}\p{P}\p{N}\p{Sc}▁]")


def piece_frequencies(tokenizer: Tokenizer, weighted_texts: list[tuple[str, float]]) -> Counter[int]:
    counts: Counter[int] = Counter()
    encodings = tokenizer.encode_batch_fast([text for text, _ in weighted_texts], add_special_tokens=False)
    for encoding, (_, weight) in zip(encodings, weighted_texts, strict=True):
        for piece in encoding.ids:
            counts[piece] += weight
    total = counts.total()
    return Counter({piece: count / total for piece, count in counts.items()})


def main() -> None:
    with open(hf_hub_download(BASE, "tokenizer.json"), encoding="utf-8") as file:
        description = json.load(file)
    # NFKC is the part of the original normalizer that Python and JavaScript apply alike.
    description |= {"normalizer": {"type": "NFKC"}, "padding": None, "truncation": None}
    description["added_tokens"] = description["added_tokens"][:SPECIAL_PIECES]
    tokenizer, vocabulary = Tokenizer.from_str(json.dumps(description)), description["model"]["vocab"]

    frequencies = piece_frequencies(tokenizer, [(row["text"], 1) for row in read_rows("multilingual-train.jsonl")])
    for language in LANGUAGES:
        words = Counter(get_frequency_dict(language)).most_common(WORDS_PER_LANGUAGE)
        capitalised = [(word.capitalize(), share * (0.5 if language == "de" else 0.1)) for word, share in words]
        frequencies |= piece_frequencies(tokenizer, words + capitalised)

    kept = set(range(SPECIAL_PIECES)) | {i for i, (piece, _) in enumerate(vocabulary) if LETTER.fullmatch(piece)}
    unspaced = [i for i, (piece, _) in enumerate(vocabulary) if UNSPACED.fullmatch(piece)]
    kept |= set(sorted(unspaced, key=lambda i: -vocabulary[i][1])[:UNSPACED_PIECES])
    kept |= set([piece for piece, _ in frequencies.most_common() if piece not in kept][: KEPT_PIECES - len(kept)])

    description["model"]["vocab"] = [[vocabulary[i][0], round(vocabulary[i][1], 3)] for i in sorted(kept)]
    compact = json.dumps(description, ensure_ascii=False, separators=(",", ":"))
    (WORK / "multilingual-tokenizer.json").write_text(compact, encoding="utf-8")
    (WORK / "multilingual-pieces.json").write_text(json.dumps(sorted(kept)))


if __name__ == "__main__":
    main()
