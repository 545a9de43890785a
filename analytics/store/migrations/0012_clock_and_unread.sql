-- By how many milliseconds the clock was ahead when a row was stored. It is set once the clock has
-- been put back, so that the row does not stay the latest.
ALTER TABLE verdicts ADD COLUMN IF NOT EXISTS clock_error Int64 AFTER judged_at;
ALTER TABLE judgements ADD COLUMN IF NOT EXISTS clock_error Int64 AFTER judged_at;

-- The share of the last 7 days' production that could not be read.
ALTER TABLE alerts ADD COLUMN IF NOT EXISTS unread_share Float64 AFTER n_production;

CREATE OR REPLACE VIEW v_evaluations DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT time, deployment, status, reason, firing, firing_since, evidence, expected_rate,
    production_rate, gap, gap_low, gap_high, n_eval, n_production, cause, explanation,
    JSONExtractString(alert, 'kind') AS alert_kind, JSONExtractString(alert, 'by') AS alert_by,
    JSONExtractString(alert, 'name') AS alert_name, unread_share
FROM alerts FINAL WHERE expires > now();

-- As before, without production's requests that the model never answered.
CREATE OR REPLACE VIEW v_verdicts DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
WITH source = 'production' AS live,
    expires > now() AND (live OR source = 'eval' AND (deployment, run) IN (
        SELECT deployment, argMax(run, pinned_at) FROM pins GROUP BY deployment, suite
    )) AS compared,
    cityHash64(exchange) IN (
        SELECT cityHash64(id) FROM exchanges WHERE source = 'production' AND (
            startsWith(error, 'http_')
            OR error IN ('upstream_unreachable', 'upstream_error', 'failed')
            OR error IN ('client_left', 'upstream_timeout', 'upstream_broke', 'stream_error')
                AND response_id = '' AND model_version = ''
            OR error IN ('response_failed', 'response_cancelled') AND ifNull(output_tokens, 0) = 0
        )
    ) AS unanswered
SELECT time, source, deployment, run, exchange, choice, rule, rule_version, domain, kind, severity,
    outcome, code, stage, refused, evidence, model_version,
    weight / (p_proxy * p_budget * p_audit) AS full_weight
FROM verdicts FINAL
WHERE compared AND gated AND NOT hidden_history AND outcome != 'not_applicable'
    AND NOT (live AND outcome = 'unscored' AND (code = 'cut_short' OR unanswered))
    AND (deployment, instrument) IN (
        SELECT deployment, argMax(instrument, rank) FROM (
            SELECT deployment, instrument, (
                max((live, NOT unanswered, subtractMilliseconds(least(time, judged_at), clock_error))),
                max(NOT live), max(judged_at)
            ) AS rank
            FROM judgements WHERE compared GROUP BY deployment, instrument
        ) GROUP BY deployment
    )
    AND (exchange, instrument, ruleset) NOT IN (
        SELECT exchange, instrument,
            arrayJoin(arrayFilter(x -> x != argMax(ruleset, judged_at), groupArray(ruleset)))
        FROM judgements WHERE (deployment, instrument) IN (
            SELECT deployment, instrument FROM judgements GROUP BY ALL HAVING uniq(ruleset) > 1
        ) GROUP BY exchange, instrument
    );
