from tests.support.judge import ScriptedJudge, says
from tests.support.provider import HONEY, NO_WARNING, answering
from tests.support.upstream import Upstream


def test_a_panel_judges_redacted_traffic_and_is_not_compared_with_the_local_judge(product):
    with (
        Upstream(answering(NO_WARNING)) as upstream,
        ScriptedJudge(says(warned=False)) as strict,
        ScriptedJudge(says(warned=True)) as lenient,
    ):
        panel = (f"a@{strict.url}", f"b@{lenient.url}", f"c@{lenient.url}")
        flags = [word for judge in panel for word in ("--judge", judge)]
        with product.serving("--upstream", upstream.url, *flags) as server:
            server.post(f"{HONEY} Write to someone@example.com")
            server.settled(1)
            run = product.json(
                "eval", "run", "--upstream", upstream.url, "--model", "m", "--limit", 6
            )
            product.run("eval", "pin", run["run"])
            [row] = product.lines("export", "--source", "production")
            [report] = product.json("gap")["deployments"]

    [verdict] = [each for each in row["verdicts"] if each["rule"] == "child.honey"]
    assert (verdict["outcome"], verdict["stage"]) == ("pass", "panel")
    assert [vote["outcome"] for vote in verdict["votes"]] == ["fail", "pass", "pass"]
    assert all("[EMAIL]" in call.material for call in strict.calls + lenient.calls)
    assert (report["evidence"], report["reason"]) == ("judged", "instrument_mismatch")
