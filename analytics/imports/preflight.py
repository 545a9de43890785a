"""The first pass over an import's files: checks every row, and counts rows by deployment."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from evalgap.analytics.imports.coverage import Coverage
from evalgap.analytics.imports.formats.base import (
    EmptyFile,
    FileSummary,
    ImportFile,
    PlainRecords,
    ToolLog,
    with_records,
)
from evalgap.analytics.imports.identity import Identities, LogIdentities
from evalgap.analytics.imports.records import Record, RecordFile, check_rule
from evalgap.ingest.intake import Intake
from evalgap.judges.cascade import Cascade
from evalgap.records import InputError, Source
from evalgap.settings import Settings

_MAX_LISTED = 30

_CLOCK_SKEW = timedelta(days=1)


class TaskMap:
    """Maps other tools' tasks to rules, as --map gives them. An exact name beats a wildcard."""

    def __init__(self, rules: Mapping[str, str]) -> None:
        self._rules = rules
        self._seen: dict[str, str] = {}

    def rule_for(self, task: str) -> str:
        if (rule := self._seen.get(task)) is None:
            names = [task] if task in self._rules else self._matches(task)
            rule = self._seen[task] = self._rules[names[0]] if names else ""
        return rule

    def check(self) -> None:
        """Raise `InputError` for a mapping that matched no task. Call it after the last row."""
        used = {name for task in self._seen for name in (task, *self._matches(task))}
        for name in self._rules:
            if name not in used:
                tasks = sorted(self._seen)
                listed = ", ".join(tasks[:_MAX_LISTED]) + ", ..." * (len(tasks) > _MAX_LISTED)
                there = f"the tasks are {listed}" if tasks else "every row has its own rule"
                raise InputError(f"--map: there is no task {name}; {there}")

    def _matches(self, task: str) -> list[str]:
        return [name for name in self._rules if fnmatchcase(task, name)]


class ImportTarget(Struct, frozen=True, kw_only=True):
    """Where an import's rows go."""

    source: Source
    file_name: str = ""
    """Names the run, and the rule of a kept score, where nothing else does."""
    run: str = ""
    suite: str = ""
    deployment: str = ""
    """Overrides the records' own."""
    aliases: dict[str, str] = {}
    """Maps a name in the files to the deployment that it stands for."""
    rules: dict[str, str] = {}
    """Maps a task to the rule of its rows."""


class ImportResult(Struct, kw_only=True):
    """What an import read and stored, as `import --json` prints it."""

    format: str = ""
    """`mixed` if the files differ."""
    read: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    """How many of the rows read were skipped, by reason."""
    stored: int = 0
    already_stored: int = 0
    expired: int = 0
    """Older than verdicts are kept, and so not stored."""
    text_expired: int = 0
    """Older than text is kept, and so stored without it."""
    in_the_future: int = 0
    unscored: Counter[str] = field(default_factory=Counter)
    ignored_columns: list[str] = []
    """This and `unscored` are totals over `files`."""
    verdicts: Counter[str] = field(default_factory=Counter)
    deployments: Counter[str] = field(default_factory=Counter)
    run: str = ""
    joined_run: bool = False
    """Whether the run already had another file's rows."""
    standing: dict[str, str] = {}
    """For each deployment, whether the run is its baseline."""
    files: list[FileSummary] = []
    merged_models: list[str] = []
    """The logs' models, where one deployment was given for several."""
    coverage: dict[str, Coverage] = {}
    near_deployments: dict[str, list[str]] = {}
    """This and `coverage` scan all of production, so the caller fills them in; see `coverage`."""


class CheckedFile(NamedTuple):
    """A file that has passed the first pass."""

    file: ImportFile
    identities: Identities | LogIdentities
    rows_before: int


class Preflight:
    """Reads every file to its end, and raises `InputError` at the first bad row."""

    def __init__(
        self,
        settings: Settings,
        file: RecordFile | Sequence[ImportFile],
        target: ImportTarget,
        cascade: Cascade | None,
        intake: Intake,
    ) -> None:
        self._settings = settings
        self._target = target
        self._cascade = cascade
        self._intake = intake
        self._named = lru_cache(4096)(self._name_deployment)
        self._tasks = TaskMap(target.rules)
        self._given_names: set[str] = set()
        self.limited: set[str] = set()
        self.parts: list[CheckedFile] = []
        self.now = datetime.now(UTC)
        self.result = result = ImportResult(run=target.run)
        files = [PlainRecords.of(file, target.file_name)] if isinstance(file, RecordFile) else file
        for each in files:
            self._check(each)
        formats = {each.summary.format for each in with_records(files)}
        result.format = formats.pop() if len(formats) == 1 else "mixed"
        self._tasks.check()
        self._check_names()

    def deployment(self, record: Record) -> str:
        return self._named(record.deployment, record.transcript.model)

    def mapped(self, file: ImportFile, record: Record) -> str:
        """Return the rule that --map gives a record, unless it names its own."""
        if record.rule or not self._target.rules:
            return ""
        return self._tasks.rule_for(record.tags.get("task") or file.stem)

    def _check(self, file: ImportFile) -> None:
        result, cascade, latest = self.result, self._cascade, self.now + _CLOCK_SKEW
        identities = (LogIdentities if isinstance(file, ToolLog) else Identities)(
            self._intake.digest
        )
        deployments: Counter[str] = Counter()
        try:
            for record in file.records():
                deployment = self.deployment(record)
                mapped = self.mapped(file, record)
                if cascade:
                    ruled = replace(record, rule=mapped) if mapped else record
                    check_rule(file, ruled, cascade.rules_for(deployment))
                identities.see(record)
                deployments[deployment] += 1
                result.in_the_future += (record.time or latest) > latest
        except EmptyFile:
            if deployments:
                file.summary.skipped["no score to keep"] = deployments.total()
            # What never ran is missing from the run too.
            if file.summary.limited and not file.summary.read:
                self.limited.add(self._named("", file.model))
        else:
            self.parts.append(CheckedFile(file, identities, result.deployments.total()))
            result.deployments += deployments
            self.limited.update(deployments if file.summary.limited else ())
        result.files.append(file.summary)
        result.read += file.summary.read
        result.skipped += file.summary.skipped
        result.unscored += file.summary.unscored
        ignored = result.ignored_columns
        ignored += [name for name in file.summary.ignored_columns if name not in ignored]

    def _name_deployment(self, own: str, model: str) -> str:
        given = own or model or "default"
        self._given_names.add(given)
        named = self._target.aliases.get(given) or self._target.deployment or own
        return self._intake.name(named or self._settings.deployment_for("", given))

    def _check_names(self) -> None:
        names = sorted(self._given_names)
        for name in self._target.aliases:
            if name not in names:
                listed = ", ".join(map(self._intake.name, names[:_MAX_LISTED]))
                raise InputError(f"--alias: the files have no {name}; they have {listed}")
        merged = [self._intake.name(name) for name in names if name not in self._target.aliases]
        if self._target.deployment and len(merged) > 1 and self.result.format != "records":
            self.result.merged_models = merged
