"""Choosing the stored runs to compare. Nothing is left out unless someone said so."""

from collections.abc import Sequence

from harness.comparison.trends import best_of
from harness.gate.contest import Contest
from harness.gate.policy import Policy, Role
from harness.normalizers.language import primary_language
from harness.scoring.mispairing import refuse_mispaired
from harness.store.reader import Reader
from harness.transcripts.errors import first_few, unknown
from harness.workflow.project.series import stored_rows
from harness.workflow.project.snapshot import NotComparableError, Snapshot

SUSPECT_WER = 0.25


def contests(
    snapshot: Snapshot,
    candidate: str,
    baseline: str | None,
    testsets: Sequence[str],
    policy: Policy,
) -> tuple[list[Contest], list[str]]:
    """Return the contests, and a sentence for each test set that is left out."""
    store = snapshot.store
    for name in policy.testsets:
        if name not in store.testsets:
            where = f"{store.name}, though {policy.source} has rules for it"
            raise unknown("test set", name, store.testsets, where)
    found, left_out = [], []
    trained_on = {name for name, run in store.runs_of(candidate).items() if run.info.trained_on}
    covered = _covered(store, candidate, baseline)
    for name in [store.testset(name).name for name in testsets] or covered:
        role = policy.rules(name).role
        if role == Role.SKIP:
            left_out.append(f"{name} is left out: {policy.source} skips it.")
            continue
        if role == Role.GATE and name in trained_on:
            left_out.append(f"{name} is left out: {candidate} was trained on it.")
            continue
        try:
            found.append(_contest(snapshot, name, candidate, baseline, policy))
        except NotComparableError as error:
            if role == Role.GATE:
                raise
            left_out.append(f"{name} only informs and is left out: {error}")
    if testsets:
        left_out += [
            f"{name} is left out by --testset." for name in covered if name not in testsets
        ]
    if others := [name for name in store.testsets if name not in (*covered, *testsets)]:
        left_out.append(f"Left out, as they are in other languages: {first_few(others)}.")
    return found, left_out


def _covered(store: Reader, candidate: str, baseline: str | None) -> list[str]:
    """Return the test sets of either model, and every other one in their languages."""
    names = set(store.runs_of(candidate))
    if baseline is not None:
        names.update(store.runs_of(baseline))
    else:
        # With one model for each language, a test set that another model serves is not at stake.
        for model in {store.baselines[name] for name in names if name in store.baselines}:
            names |= {n for n in store.runs_of(model) if store.baselines.get(n, model) == model}
    languages = {
        name: primary_language(each.settings.language) for name, each in store.testsets.items()
    }
    spoken = {languages[name] for name in names} | {"und"}  # An unknown one may be theirs.
    return sorted(name for name, language in languages.items() if language in spoken)


def _contest(
    snapshot: Snapshot, name: str, candidate: str, given: str | None, policy: Policy
) -> Contest:
    store, pinned = snapshot.store, policy.rules(name).pinned
    runs = store.runs_on(name)
    baseline = store.baselines.get(name) if given is None else given
    if pinned:
        store.runs_of(pinned)  # Refuses a misspelt name.
    for model in (candidate, baseline, pinned):
        if model is not None and model not in runs:
            raise NotComparableError(
                f"model {model!r} has no run on test set {name!r}. Add it with `asr-harness run "
                "add`, or leave the test set out with --testset or in the policy."
            )
    if baseline is None:
        raise NotComparableError(
            f"test set {name!r} has no baseline in {store.name}. Give --baseline MODEL, or record "
            "one with `asr-harness baseline set MODEL`."
        )
    if baseline == candidate:
        raise NotComparableError(
            f"{candidate!r} is itself the baseline of test set {name!r}, so there is nothing to "
            "compare. Name the new model, or another one as --baseline."
        )
    old = snapshot.run(runs[baseline])
    # References may have been renumbered by a release that did not check its updates.
    if (old.tally.total.wer or 0) > SUSPECT_WER:
        for version in [each for each in store.versions if each.name == name][:-1]:
            refuse_mispaired(old, store.references(version))
    earlier = set(store.past_baselines(name))
    best = best_of(
        [snapshot.record(run) for model, run in runs.items() if model in earlier], earlier
    )
    drifts = best is not None and best.model not in (candidate, baseline, pinned)
    return Contest(
        name,
        old,
        snapshot.run(runs[candidate]),
        snapshot.run(runs[pinned]) if pinned and pinned not in (baseline, candidate) else None,
        store.testsets[name].number,
        (best.model, stored_rows(snapshot, runs[best.model])) if best and drifts else None,
        [model for model in dict.fromkeys([baseline, candidate]) if runs[model].info.trained_on],
    )
