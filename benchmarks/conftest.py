"""The fixtures that the tests of the proxy's benchmark borrow from the suite."""

from tests.conftest import _no_settings_from_outside  # noqa: F401
from tests.proxy.conftest import logs, proxy, start, upstream  # noqa: F401
