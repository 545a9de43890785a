"""`export --format finetune`: the examples on stdout, and what was left out on stderr."""

from collections.abc import Mapping
from datetime import datetime

from evalgap.analytics.finetune import Examples, LeftOut
from evalgap.analytics.store import open_database
from evalgap.analytics.store.failures import read_failures
from evalgap.cli.output import note, print_json
from evalgap.records.wording import plural
from evalgap.settings import Settings

_WHY: dict[LeftOut, str] = {
    "no_text": "no stored text",
    "unknown_rule": "a rule that is in no pack (name its pack with --rules)",
    "image": "an image or another attachment",
    "look_alike": "a refused look-alike, for which no right answer is known",
    "partial": "tool calls, or earlier turns that were never seen",
    "duplicate": "the same prompt as an earlier example",
}


def print_examples(settings: Settings, since: datetime, filters: Mapping[str, str]) -> None:
    examples = Examples(settings)
    with open_database(settings) as db:
        for example in examples.of(read_failures(db, since, **filters)):
            print_json(example)
    if not (failures := examples.written + examples.left_out.total()):
        note("No stored failure matches.")
        return
    note(f"Wrote {plural(examples.written, 'example')} from {plural(failures, 'failure')}.")
    for reason, count in examples.left_out.most_common():
        note(f"Left out {count:,} with {_WHY[reason]}.")
    if examples.written:
        note(
            "Training on an eval's prompts spoils that eval: test the new model on other prompts. "
            "Read the examples first, as judges make mistakes."
        )
