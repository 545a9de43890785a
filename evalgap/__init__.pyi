# The public API for type checkers. At run time, __init__.py imports these names on first use.

from evalgap.analytics.comparison.report import GapReport as GapReport
from evalgap.api.call import load_settings as load_settings
from evalgap.api.call import to_dict as to_dict
from evalgap.api.comparison import gap as gap
from evalgap.api.evals import run_eval as run_eval
from evalgap.api.probes import probe as probe
from evalgap.api.records import import_records as import_records
from evalgap.api.records import score as score
from evalgap.judges.base import Case as Case
from evalgap.judges.base import Finding as Finding
from evalgap.judges.base import Judge as Judge
from evalgap.judges.base import KeyedAnswer as KeyedAnswer
from evalgap.judges.rules import Rule as Rule
from evalgap.records import EvalgapError as EvalgapError
from evalgap.records import InputError as InputError
from evalgap.records import Transcript as Transcript
from evalgap.records import Unavailable as Unavailable
from evalgap.records import Verdict as Verdict
from evalgap.settings import Settings as Settings

__version__: str
