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


@pytest.mark.parametrize("size", [1, 3, 100])
def test_each_row_can_have_its_language(monkeypatch, size):
    monkeypatch.setattr("harness.workflow.metric._HELD", size)
    said = ["er singt gut", "um twenty cats", "comprei um livro", "今天天气"]
    heard = ["singt gut", "20 cats", "comprei livro", "今天天晴"]
    languages = ["de", None, "pt", "zh"]
    metric = Metric("en", measures=["cer"])
    for n in range(1, 5):
        metric.update(said[n - 1], heard[n - 1], languages[n - 1])
        fields = {"language": languages[:n]}
        whole = harness.score(said[:n], heard[:n], "en", metadata=fields, measures=["cer"])
        assert metric.compute() == whole
    assert metric.compute().measures["wer_by_word"] == 2 / 8


@pytest.mark.parametrize(
    "options", [{}, {"normalizer": "leaderboard"}, {"drop": [r"@\w+"]}, {"normalizer": "none"}]
)
def test_every_route_gives_the_same_rates(tmp_path, options):
    said = ["the foot ball is @x here", "we sold <inaudible> units", "Twenty  cats"]
    heard = ["the football is here", "we sold many new units", "20 cats"]
    files = tmp_path / "said.txt", tmp_path / "heard.txt"
    for path, texts in zip(files, (said, heard), strict=True):
        path.write_text("\n".join(texts))
    metric = Metric(measures=["cer"], **options)
    metric.update(said, heard)
    score = metric.compute()
    for sides in (said, heard), files:
        assert harness.score(*sides, measures=["cer"], **options) == score
        assert harness.wer(*sides, **options) == score.wer
        assert harness.cer(*sides, **options) == score.measures["cer"]
    assert len(harness.normalize(" ".join(said), **options).split()) == score.reference_words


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
