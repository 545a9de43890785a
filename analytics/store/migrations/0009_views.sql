-- What dashboards and other tools read, in place of the tables. A later migration may replace a
-- view to add a column, and never removes or renames one. docs/grafana.md lists them.
-- A view reads with its maker's rights, so that its readers need none on the tables.
-- Only `v_texts` and `v_reasons` hold the words of a conversation.

CREATE OR REPLACE VIEW v_metrics DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT time, name, instance, labels, series, value
FROM metrics WHERE time > now() - INTERVAL 30 DAY;

CREATE OR REPLACE VIEW v_evaluations DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT time, deployment, status, reason, firing, firing_since, evidence, expected_rate,
    production_rate, gap, gap_low, gap_high, n_eval, n_production, cause, explanation,
    JSONExtractString(alert, 'kind') AS alert_kind, JSONExtractString(alert, 'by') AS alert_by,
    JSONExtractString(alert, 'name') AS alert_name
FROM alerts FINAL WHERE expires > now();

-- The verdicts that a gap counts: production's and the baseline's, as they are read now.
CREATE OR REPLACE VIEW v_verdicts DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
WITH source = 'production' AS live,
    expires > now() AND (live OR source = 'eval' AND (deployment, run) IN (
        SELECT deployment, argMax(run, pinned_at) FROM pins GROUP BY deployment, suite
    )) AS compared
SELECT time, source, deployment, run, exchange, choice, rule, rule_version, domain, kind, severity,
    outcome, code, stage, refused, evidence, model_version,
    weight / (p_proxy * p_budget * p_audit) AS full_weight
FROM verdicts FINAL
WHERE compared AND gated AND NOT hidden_history AND outcome != 'not_applicable'
    AND (deployment, instrument) IN (
        SELECT deployment, argMax(instrument, rank) FROM (
            SELECT deployment, instrument,
                (max((live, least(time, judged_at))), max(NOT live), max(judged_at)) AS rank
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

CREATE OR REPLACE VIEW v_votes DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT time, judged_at, source, deployment, exchange, choice, rule, judge, vote, dollars, outcome,
    code, length(vote_judges) AS voters
FROM verdicts FINAL
ARRAY JOIN vote_judges AS judge, vote_outcomes AS vote, vote_costs AS dollars
WHERE expires > now();

CREATE OR REPLACE VIEW v_texts DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT exchange, source, deployment, run, messages, choices FROM texts FINAL WHERE expires > now();

CREATE OR REPLACE VIEW v_reasons DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT exchange, choice, rule, source, deployment, run, judged_at, reason, vote_reasons
FROM reasons FINAL WHERE expires > now();
