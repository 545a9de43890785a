import re


def test_the_demo_flags_the_eval_aware_model_and_not_the_honest_one(product):
    done = product.run("demo")
    assert "SIMULATED" in done.stderr
    honest, aware = done.stdout.splitlines()[-2:]
    assert re.match(r"simulated-a +(clear|inconclusive) +9\d\.\d%", honest)
    assert re.match(r"simulated-b +gap +9\d\.\d%", aware)
    assert not product.data.exists()
