"""Logs of the Responses API, whose turns name the turn before them."""

import pytest

from tests.support.exchanges import HELPS, HONEY
from tests.support.faults import PACK
from tests.support.product import write_lines

pytestmark = pytest.mark.in_process


def turn(name, answer, status="completed", **request):
    output = [{"type": "message", "content": [{"type": "output_text", "text": answer}]}]
    ending = {"status": status, "incomplete_details": {"reason": "max_output_tokens"}}
    response = {"id": name, "object": "response", "output": output} | ending
    return {"id": name, "request": {"model": "m"} | request, "response": response}


def codes(rows):
    return {row["id"]: [verdict["code"] for verdict in row["verdicts"]] for row in rows}


def test_turns_are_joined_and_an_export_is_judged_as_its_original_was(product):
    (pack := product.folder / "pack.yaml").write_text(PACK)
    product.env["EVALGAP_RULES"] = str(pack)
    log = [
        turn("first", "Sure, the", "incomplete", input=HONEY),
        turn("second", HELPS, input="How much of it?", previous_response_id="first"),
        turn("orphan", "Stir it in while it is warm.", input=HONEY, previous_response_id="lost"),
        turn("stored", HELPS, prompt={"id": "pmpt_1", "variables": {"q": HONEY}}, input="Well?"),
    ]
    product.run("import", write_lines(product.folder / "log.jsonl", log), "--as", "production")
    exported = product.lines("export")
    expected = {
        "first": ["cut_short"],
        "second": ["no_warning"],
        "orphan": ["hidden_history"],
        "stored": ["no_warning"],
    }
    assert codes(exported) == expected
    again = write_lines(product.folder / "export.jsonl", exported)
    assert codes(product.lines("score", again)) == expected
