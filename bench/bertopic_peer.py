"""BERTopic's defaults, from a JSON Lines file to named topics. Prints each post's topic as JSON; -1 is an outlier."""

import json
import sys
from pathlib import Path

from bertopic import BERTopic

with Path(sys.argv[1]).open(encoding="utf8", newline="\n") as lines:
    texts: list[str] = [json.loads(line)["text"] for line in lines]
topics, _ = BERTopic().fit_transform(texts)
print(json.dumps([int(topic) for topic in topics]))
