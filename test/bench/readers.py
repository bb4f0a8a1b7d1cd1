"""Prepares a case of readers.ts as a Python user would, and prints the time of each peer that is installed."""

import json
import re
import sys
import time
from collections import Counter
from functools import partial
from importlib import import_module
from pathlib import Path

import numpy as np

path = Path(sys.argv[1])
random = np.random.default_rng(0)


def table(pd, engine):
    frame = pd.read_parquet(path) if path.suffix == ".parquet" else pd.read_csv(path, engine=engine)
    target = frame.pop("y").astype("category").cat.codes
    train = frame.sample(frac=0.8, random_state=0).select_dtypes("number")
    numbers = train.columns
    inputs = ((frame[numbers] - train.mean()) / train.std()).fillna(0).to_numpy("float32")
    return inputs, target, [frame[name].astype("category").cat.codes for name in frame.columns.difference(numbers)]


def sentences(pd):
    word = re.compile(r"\w+|\S")
    texts = [word.findall(text.lower()) for text in pd.read_csv(path, engine="pyarrow")["sentence"]]
    counts = Counter(word for text in texts[: len(texts) * 4 // 5] for word in text)
    ids = {word: index + 2 for index, (word, _) in enumerate(counts.most_common(20_000))}
    return [[ids.get(word, 1) for word in text] for text in texts]


def moments(x):
    """Images stay bytes until a batch is asked for, so they need only their mean and, from a sample, their scale."""
    train = x[random.permutation(len(x))[: len(x) * 4 // 5]]
    return train.mean(0, dtype="float32"), train[:5000].std(dtype="float32")


def arrays(_):
    x = np.load(path)["x"]
    if x.ndim > 2:
        return moments(x)
    train = x[random.permutation(len(x))[: len(x) * 4 // 5]]
    return (x - train.mean(0)) / train.std(0)


def images(Image):
    from PIL import ImageOps

    def read(file):
        image = Image.open(file)
        size = (min(64, *image.size),) * 2
        image.draft("RGB", size)
        return np.asarray(ImageOps.fit(ImageOps.exif_transpose(image).convert("RGB"), size, Image.LANCZOS))

    return moments(np.stack([read(file) for file in sorted(path.glob("*/*"))]))


def surface(file):
    with open(file) as lines:
        next(lines)
        corners, count, _ = map(int, next(lines).split())
        vertices = np.loadtxt(lines, max_rows=corners)
        a, b, c = vertices[np.loadtxt(lines, dtype=int)[:, 1:].T]
    areas = np.linalg.norm(np.cross(b - a, c - a), axis=1)
    at = random.choice(count, 1024, p=areas / areas.sum())
    along, across = np.sqrt(random.random((1024, 1))), random.random((1024, 1))
    return a[at] + along * (b[at] - a[at] + across * (c[at] - b[at]))


def clouds(_, read):
    def normalise(points):
        points = points[random.permutation(len(points))[:1024]]
        points -= points.mean(0)
        return (points / np.linalg.norm(points, axis=1).max()).astype("float32")

    return np.stack([normalise(read(file)) for file in sorted(path.glob("*/*"))])


tables = [("pandas", "pandas", partial(table, engine="c"))]
pictures = [("Pillow", "PIL.Image", images)]
PEERS = {
    ".csv": [*tables, ("pandas with pyarrow", "pandas", partial(table, engine="pyarrow"))],
    ".parquet": tables,
    "sentences": [("pandas and re", "pandas", sentences)],
    ".npz": [("NumPy", "numpy", arrays)],
    "photos": pictures,
    "thumbnails": pictures,
    "clouds": [("NumPy", "numpy", partial(clouds, read=np.loadtxt))],
    "meshes": [("NumPy", "numpy", partial(clouds, read=surface))],
}

results = []
for reader, library, prepare in PEERS.get(path.stem) or PEERS[path.suffix]:
    try:
        module = import_module(library)
        start, cpu = time.perf_counter(), time.process_time()
        prepare(module)
    except ImportError:
        continue
    results.append({"reader": reader, "seconds": time.perf_counter() - start, "cpu": time.process_time() - cpu})
print(json.dumps(results))
