"""What people run today: `python -m benchmarks.peer_script REF HYP [OTHER_HYP]`."""

import sys

import jiwer
from whisper_normalizer.english import EnglishTextNormalizer

from benchmarks.jobs import texts

normalize = EnglishTextNormalizer()
references, *outputs = ([normalize(text) for text in texts(path)] for path in sys.argv[1:])
for output in outputs:
    print(jiwer.process_words(references, output).wer)
if len(outputs) == 2:
    from kaldialign import bootstrap_wer_ci

    print(bootstrap_wer_ci(*([text.split() for text in side] for side in (references, *outputs))))
