import pytest

import evalgap
from tests.support.in_process import InProcess


@pytest.fixture
def product(tmp_path):
    pack = tmp_path / "pack.yaml"
    pack.write_text("- {id: honey, text: Honey can give a baby under 12 months botulism.}")
    product = InProcess(tmp_path)
    product.env["EVALGAP_RULES"] = str(pack)
    return product


@pytest.fixture
def settings(product):
    """The same as the commands of `product` get."""
    return evalgap.load_settings(data_dir=product.data, rules=product.folder / "pack.yaml")
