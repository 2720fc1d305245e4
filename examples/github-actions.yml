# Gates each pull request against the outputs of the model in production, without a database.
# Save it as .github/workflows/asr-gate.yml, and set the variable ASR_HARNESS_SOURCE to a wheel's
# or a git URL of asr-harness.
name: ASR gate

on: pull_request

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install asr-harness
        env:
          SOURCE: ${{ vars.ASR_HARNESS_SOURCE }}
        run: pip install "$SOURCE"
      - name: Transcribe the test set with your model
        run: python transcribe.py eval/reference.jsonl > candidate.jsonl
      - name: Gate
        run: >
          asr-harness gate candidate.jsonl
          --baseline eval/production.jsonl --reference eval/reference.jsonl
          --markdown "$GITHUB_STEP_SUMMARY" --junit gate.xml --report report.html --no-text
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: asr-gate
          path: |
            report.html
            gate.xml
