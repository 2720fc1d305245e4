#!/usr/bin/env bash
# From audio to verdict with a real recognizer: bash examples/audio/run.sh NEW_FOLDER
# Needs the program `flite`, and `pip install ".[audio]" pocketsphinx`.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
mkdir "$1"
cd "$1"
export ASR_HARNESS_DB=example.db

python "$here/speak.py" .
asr-harness testset add shop manifest.jsonl --language en

# The model in production, started once for each clip.
asr-harness run exec careful --testset shop --parallel 2 -- python "$here/recognize.py" {audio}
asr-harness baseline set careful

# A faster one, started once for all clips.
asr-harness run exec hasty --testset shop -- python "$here/recognize.py" --paths 100 {manifest}

asr-harness report hasty --audio --out report.html
asr-harness gate hasty
