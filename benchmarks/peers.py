"""Us and the peers side by side, on Earnings-21 with Amazon's output."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.corpus import lower_case, rewritten
from benchmarks.timing import Cost, alternating, call, cli, header, process, row, total

Contest = tuple[str, Callable[[], Cost], dict[str, Callable[[], Cost]]]
SCRIPT = "whisper-normalizer and jiwer"


def main(options: Namespace, folder: Path) -> None:
    cli(folder, "demo")  # Compiles the byte code.
    header("Job", "Set", "Ours", "Peer", "Peer's", "Peer's time / ours")
    for name in ("short", "long"):
        for job, ours, peers in _contests(folder, options.data.resolve() / name):
            if options.only.search(job):
                own, *others = alternating([ours, *peers.values()], options.repeats)
                for peer, cost in zip(peers, others, strict=True):
                    row(job, name, own, peer, cost, f"{cost.seconds / own.seconds:.3g}x")


def _contests(folder: Path, data: Path) -> Iterator[Contest]:
    reference, amazon, google = (data / f"{n}.jsonl.gz" for n in ("reference", "amazon", "google"))
    script = partial(process, folder, "-m", "benchmarks.peer_script", reference, amazon)

    raw = reference, amazon
    lower = tuple(rewritten(each, folder / f"lower-{each.stem}", lower_case) for each in raw)

    def counting(title: str, function: str, peers: str, sides: tuple[Path, ...]) -> Contest:
        # On long texts werx takes many seconds and gigabytes, so it is not the one to beat.
        names = [name for name in peers.split() if data.name == "short" or "werx" not in name]
        theirs = {name: partial(call, folder, "peer", *name.split("."), *sides) for name in names}
        return title, partial(call, folder, "ours", function, "none", "en", *sides), theirs

    def both(title: str, job: str, peer: str, *more: Path) -> Contest:
        own, other = (
            partial(call, folder, job, whose, reference, amazon, *more)
            for whose in ("ours", "peer")
        )
        return title, own, {peer: other}

    def release() -> Cost:
        (folder / "asr-harness.db").unlink(missing_ok=True)
        commands = (
            ("testset", "add", "calls", reference),
            ("run", "add", "v1", amazon, "--testset", "calls"),
            ("run", "add", "v2", google, "--testset", "calls"),
            ("gate", "v2", "--baseline", "v1"),
        )
        return total([cli(folder, *command) for command in commands])

    yield (
        "`score`, whole process",
        partial(cli, folder, "score", reference, amazon),
        {SCRIPT: script},
    )
    yield both("Normalize both sides", "normalizing", "whisper-normalizer")
    for kind, sides in ("raw", raw), ("lower case", lower):
        yield counting(f"S, D, I, {kind}", "score", "jiwer.process_words werx.analysis", sides)
        yield counting(f"WER only, {kind}", "wer", "werx.wer agwer.wer", sides)
        yield counting(f"CER, {kind}", "cer", "jiwer.cer agwer.cer", sides)
    capitals = data / "kaldi-librispeech.jsonl.gz"
    poor = rewritten(capitals, folder / "poor.jsonl", lower_case)
    for kind, sides in (
        ("hardly a match (output in capitals)", (reference, capitals)),
        ("half of the words wrong", (lower[0], poor)),
    ):
        yield counting(f"S, D, I, {kind}", "score", "jiwer.process_words", sides)
    if data.name == "short":
        peers = {f"{SCRIPT}, kaldialign": partial(script, google)}
        yield "`testset add`, two `run add`, `gate`", release, peers
        yield both("Paired bootstrap", "bootstrap", "kaldialign", google)
        yield both("One short pair in a loop", "loop", SCRIPT)
        typer = partial(process, folder, "-c", "import typer")
        yield "`--help`", partial(cli, folder, "--help"), {"`import typer`": typer}
