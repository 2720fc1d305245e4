#!/bin/sh
# Writes 0001.db.gz, and in 0001.json what the program that wrote it says of it.
# Usage: write-0001.sh PROGRAM, where PROGRAM is asr-harness 0.1.0 (commit 66952fa).
set -eu
program=$1 here=$(cd "$(dirname "$0")" && pwd)
cd "$(mktemp -d)"
export LOGNAME=ci ASR_HARNESS_DB=0001.db

cat > first.jsonl <<'FILE'
{"id": "a", "text": "open the north gate", "speaker": "s1", "duration": 2, "loud": true}
{"id": "b", "text": "shut the \"side\" door", "speaker": "s2", "duration": 1.5}
{"id": "retired", "text": "lock it\u0000 now \uffff0000", "speaker": "s2", "duration": 1}
FILE
cat > second.jsonl <<'FILE'
{"id": "b", "text": "shut the back door", "speaker": "s2", "duration": 1.5}
{"id": "a", "text": "open the north gate", "speaker": "s1", "duration": 2, "loud": true}
{"id": "c", "text": "turn left", "duration": 2.5}
FILE
cat > v1.jsonl <<'FILE'
{"id": "a", "text": "open a north gate", "processing_time": 0.5}
{"id": "b", "text": "shut the side door", "processing_time": 0.5}
{"id": "retired", "text": "lock it now", "processing_time": 0.25}
FILE
echo '{"id": "c", "text": "turn left here", "processing_time": 1}' > v1-more.jsonl
printf 'id,text\nb,shut door\na,open the north gate\nsurplus,hello\n' > v2.csv
echo gate > keywords.txt
printf 'r A s 0 2 open { the / a } gate\nr A s 2 4 IGNORE_TIME_SEGMENT_IN_SCORING\nr A t 4 6 stop\n' > timed.stm
printf 'r A 0.5 0.1 open\nr A 1 0.1 a\nr A 1.5 0.1 late\nr A 3 0.1 junk\nr A 5 0.1 stop\n' > timed.ctm
printf 'er singt gut und sie hört ihm zu\ndas ist nicht der Weg zum Bahnhof\n' > german.txt
printf 'singt gut und sie hört ihm zu\ndas ist nicht der Weg zum Bahnhof\n' > german-v1.txt

$program testset add calls first.jsonl --keywords keywords.txt
$program run add v1 v1.jsonl --testset calls --notes 'first "try" é' --meta commit=4f2a \
    --time 2026-03-01T14:30 --measure cer
$program run add old v1.jsonl --testset calls --notes 12
$program baseline set v1 --reason released
$program testset update calls second.jsonl
$program run add v1 v1-more.jsonl --testset calls --append
$program testset update calls --normalizer basic
$program run add v2 v2.csv --testset calls --missing empty --extra ignore --trained-on \
    --processing-time 3
$program run add gone v2.csv --testset calls --missing empty --extra ignore
$program baseline set gone
$program run remove gone --yes
$program baseline set v2 --reason cheaper
$program testset add timed timed.stm
$program run add v1 timed.ctm --testset timed
$program testset add german german.txt --format lines
$program run add v1 german-v1.txt --testset german --format lines

{
    echo '{"runs":' && $program run list --json
    echo ',"baselines":' && $program baseline show --json
    echo ',"calls":' && $program testset show calls --json
    echo '}'
} | python -m json.tool --compact > "$here/0001.json"
gzip -9n < 0001.db > "$here/0001.db.gz"
