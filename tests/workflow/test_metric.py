import json
import pickle
import random
import subprocess
import sys
from pathlib import Path

import pytest

import harness
from harness.workflow.metric import Metric


def sentences(seed, count):
    rng = random.Random(seed)
    words = ["der", "Hund", "und", "er", "ist", "nicht", "Haus."]
    return [" ".join(rng.choices(words, k=5)) for _ in range(count)]


@pytest.mark.parametrize("language", ["de", None])
def test_batches_give_the_score_of_everything(language):
    said, heard = sentences(0, 4500), sentences(1, 4500)
    metric = Metric(language, measures=["cer", "wip"])
    for start in range(0, len(said), 700):
        metric.update(said[start : start + 700], heard[start : start + 700])
        metric = pickle.loads(pickle.dumps(metric))
    assert metric.compute() == harness.score(said, heard, "de", measures=["cer", "wip"])
    assert metric.compute() == metric.compute()


def test_reset_forgets_everything():
    metric = Metric("en")
    metric.update(["a cat"] * 3000, ["a dog"] * 3000)
    metric.reset()
    assert (metric.compute().wer, metric.compute().utterances) == (None, 0)
    metric.update({"x": "Twenty cats", "y": "go"}, {"y": "go", "x": "20 cats"})
    assert metric.compute().wer == 0


def test_a_bad_batch_is_refused_and_changes_nothing():
    metric = Metric("en")
    metric.update("a cat", "a dog")
    with pytest.raises(harness.HarnessError):
        metric.update(["a", "b"], ["a"])
    assert metric.compute() == harness.score("a cat", "a dog")


def test_the_example_logs_each_epoch(tmp_path):
    (tmp_path / "mlflow.py").write_text(
        "import contextlib, json\n"
        "start_run = contextlib.nullcontext\n"
        "def log_param(*_): pass\n"
        "def log_metrics(values, step): print(json.dumps(values))\n"
    )
    example = Path(__file__).parents[2] / "examples" / "metric_mlflow.py"
    command = [sys.executable, "-c", example.read_text()]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
    rates = [json.loads(line)["wer"] for line in printed.splitlines()]
    assert rates[0] > rates[1] > rates[2] == 0
