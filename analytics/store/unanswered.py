"""SQL that tells production's requests without an answer, or without a whole one, from the rest.

It reads the `exchanges` table, because a verdict's code may give another reason, such as its
prompt's language. The view `v_verdicts` repeats `UNANSWERED`.
"""

UNANSWERED = """(
    startsWith(error, 'http_') OR error IN ('upstream_unreachable', 'upstream_error', 'failed')
    OR error IN ('client_left', 'upstream_timeout', 'upstream_broke', 'stream_error')
        AND response_id = '' AND model_version = ''
    OR error IN ('response_failed', 'response_cancelled') AND ifNull(output_tokens, 0) = 0
)"""
"""True of an exchange that was rejected, or that ended before any of an answer came."""
INCOMPLETE = "error != ''"


def of_exchanges(condition: str) -> str:
    """True of a verdict whose exchange is production's, and meets the condition."""
    return f"""cityHash64(exchange) IN (
        SELECT cityHash64(id) FROM exchanges WHERE source = 'production' AND {condition}
    )"""
