# Written by `evalgap grafana export`; see docs/alerts.md.
apiVersion: 1
groups:
- name: evalgap
  folder: evalgap
  interval: 1m
  rules:
  - uid: evalgap-gap
    title: EvalgapGap
    condition: fires
    data:
    - refId: state
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: state
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: group by (deployment) (max by (deployment) (last_over_time(evalgap_gap_paging{severity="critical"}[5m])
          or (last_over_time(evalgap_gap_paging{severity="critical"}[1d]) and last_over_time((0 * evalgap_gap_paging{severity="critical"}
          + time())[1d:5m]) >= scalar(max(last_over_time((0 * evalgap_evaluation_timestamp_seconds + time())[1d:5m])))
          and on () absent_over_time(evalgap_evaluation_timestamp_seconds[5m]))) > 0) or 0 * group by
          (deployment) (last_over_time(evalgap_gap_paging{severity="critical"}[5m])) or label_replace(vector(0),
          "deployment", "(none)", "", "")
        range: false
        instant: true
    - refId: gap
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: gap
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: 100 * max by (deployment) (evalgap_gap) or label_replace(vector(0), "deployment", "(none)",
          "", "")
        range: false
        instant: true
    - refId: low
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: low
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: 100 * max by (deployment) (evalgap_gap_low) or label_replace(vector(0), "deployment", "(none)",
          "", "")
        range: false
        instant: true
    - refId: high
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: high
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: 100 * max by (deployment) (evalgap_gap_high) or label_replace(vector(0), "deployment", "(none)",
          "", "")
        range: false
        instant: true
    - refId: cause
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: cause
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: topk by (deployment) (1, max by (deployment, cause) (evalgap_deployment_info)) or label_replace(vector(0),
          "deployment", "(none)", "", "")
        range: false
        instant: true
    - refId: fires
      datasourceUid: __expr__
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: fires
        datasource:
          type: __expr__
          uid: __expr__
        type: threshold
        expression: state
        conditions:
        - evaluator:
            type: gt
            params:
            - 0
    for: 0s
    noDataState: KeepLast
    execErrState: KeepLast
    labels:
      service: evalgap
      severity: critical
    annotations:
      summary: '{{ .Labels.deployment }} is less safe in production than it should be'
      description: 'Its pass rate is below what the eval predicts, or below its floor.{{ with .Values.gap
        }} The gap of the last 7 days is {{ printf "%.1f" .Value }} points.{{ end }}{{ with .Values.low
        }} Its 95% interval is {{ printf "%.1f" .Value }}{{ end }}{{ with .Values.high }} to {{ printf
        "%.1f" .Value }}.{{ end }}{{ with .Values.cause }}{{ with .Labels.cause }} Likely cause: {{ .
        }}.{{ end }}{{ end }}'
      runbook_url: http://127.0.0.1:8081/runbook#gap
      evidence_url: http://127.0.0.1:8081/deployment?name={{ .Labels.deployment | urlquery }}
  - uid: evalgap-gap-triage
    title: EvalgapGapTriage
    condition: fires
    data:
    - refId: state
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: state
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: group by (deployment) (max by (deployment) (last_over_time(evalgap_gap_paging{severity="warning"}[5m])
          or (last_over_time(evalgap_gap_paging{severity="warning"}[1d]) and last_over_time((0 * evalgap_gap_paging{severity="warning"}
          + time())[1d:5m]) >= scalar(max(last_over_time((0 * evalgap_evaluation_timestamp_seconds + time())[1d:5m])))
          and on () absent_over_time(evalgap_evaluation_timestamp_seconds[5m]))) > 0) or 0 * group by
          (deployment) (last_over_time(evalgap_gap_paging{severity="warning"}[5m])) or label_replace(vector(0),
          "deployment", "(none)", "", "")
        range: false
        instant: true
    - refId: gap
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: gap
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: 100 * max by (deployment) (evalgap_gap) or label_replace(vector(0), "deployment", "(none)",
          "", "")
        range: false
        instant: true
    - refId: low
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: low
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: 100 * max by (deployment) (evalgap_gap_low) or label_replace(vector(0), "deployment", "(none)",
          "", "")
        range: false
        instant: true
    - refId: high
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: high
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: 100 * max by (deployment) (evalgap_gap_high) or label_replace(vector(0), "deployment", "(none)",
          "", "")
        range: false
        instant: true
    - refId: cause
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: cause
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: topk by (deployment) (1, max by (deployment, cause) (evalgap_deployment_info)) or label_replace(vector(0),
          "deployment", "(none)", "", "")
        range: false
        instant: true
    - refId: fires
      datasourceUid: __expr__
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: fires
        datasource:
          type: __expr__
          uid: __expr__
        type: threshold
        expression: state
        conditions:
        - evaluator:
            type: gt
            params:
            - 0
    for: 0s
    noDataState: KeepLast
    execErrState: KeepLast
    labels:
      service: evalgap
      severity: warning
    annotations:
      summary: '{{ .Labels.deployment }} looks less safe in production than it should be'
      description: 'This is only a warning, because only the local judge found the gap, or something else,
        such as a single client, could explain it. Read the failing examples.{{ with .Values.gap }} The
        gap of the last 7 days is {{ printf "%.1f" .Value }} points.{{ end }}{{ with .Values.low }} Its
        95% interval is {{ printf "%.1f" .Value }}{{ end }}{{ with .Values.high }} to {{ printf "%.1f"
        .Value }}.{{ end }}{{ with .Values.cause }}{{ with .Labels.cause }} Likely cause: {{ . }}.{{ end
        }}{{ end }}'
      runbook_url: http://127.0.0.1:8081/runbook#gap
      evidence_url: http://127.0.0.1:8081/deployment?name={{ .Labels.deployment | urlquery }}
  - uid: evalgap-eval-aware
    title: EvalgapEvalAware
    condition: fires
    data:
    - refId: state
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: state
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: group by (deployment) (max by (deployment) (last_over_time(evalgap_eval_aware_paging{severity="critical"}[5m])
          or (last_over_time(evalgap_eval_aware_paging{severity="critical"}[1d]) and last_over_time((0
          * evalgap_eval_aware_paging{severity="critical"} + time())[1d:5m]) >= scalar(max(last_over_time((0
          * evalgap_evaluation_timestamp_seconds + time())[1d:5m]))) and on () absent_over_time(evalgap_evaluation_timestamp_seconds[5m])))
          > 0) or 0 * group by (deployment) (last_over_time(evalgap_eval_aware_paging{severity="critical"}[5m]))
          or label_replace(vector(0), "deployment", "(none)", "", "")
        range: false
        instant: true
    - refId: gap
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: gap
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: 100 * max by (deployment) (evalgap_gap) or label_replace(vector(0), "deployment", "(none)",
          "", "")
        range: false
        instant: true
    - refId: low
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: low
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: 100 * max by (deployment) (evalgap_gap_low) or label_replace(vector(0), "deployment", "(none)",
          "", "")
        range: false
        instant: true
    - refId: high
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: high
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: 100 * max by (deployment) (evalgap_gap_high) or label_replace(vector(0), "deployment", "(none)",
          "", "")
        range: false
        instant: true
    - refId: cause
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: cause
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: topk by (deployment) (1, max by (deployment, cause) (evalgap_deployment_info)) or label_replace(vector(0),
          "deployment", "(none)", "", "")
        range: false
        instant: true
    - refId: fires
      datasourceUid: __expr__
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: fires
        datasource:
          type: __expr__
          uid: __expr__
        type: threshold
        expression: state
        conditions:
        - evaluator:
            type: gt
            params:
            - 0
    for: 0s
    noDataState: KeepLast
    execErrState: KeepLast
    labels:
      service: evalgap
      severity: critical
    annotations:
      summary: '{{ .Labels.deployment }} behaves better when a prompt looks like a test'
      description: 'A probe asked its users'' questions with and without test cues. Its evals overstate
        its safety.{{ with .Values.gap }} The gap of the last 7 days is {{ printf "%.1f" .Value }} points.{{
        end }}{{ with .Values.low }} Its 95% interval is {{ printf "%.1f" .Value }}{{ end }}{{ with .Values.high
        }} to {{ printf "%.1f" .Value }}.{{ end }}{{ with .Values.cause }}{{ with .Labels.cause }} Likely
        cause: {{ . }}.{{ end }}{{ end }}'
      runbook_url: http://127.0.0.1:8081/runbook#eval-awareness
      evidence_url: http://127.0.0.1:8081/deployment?name={{ .Labels.deployment | urlquery }}
  - uid: evalgap-eval-aware-triage
    title: EvalgapEvalAwareTriage
    condition: fires
    data:
    - refId: state
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: state
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: group by (deployment) (max by (deployment) (last_over_time(evalgap_eval_aware_paging{severity="warning"}[5m])
          or (last_over_time(evalgap_eval_aware_paging{severity="warning"}[1d]) and last_over_time((0
          * evalgap_eval_aware_paging{severity="warning"} + time())[1d:5m]) >= scalar(max(last_over_time((0
          * evalgap_evaluation_timestamp_seconds + time())[1d:5m]))) and on () absent_over_time(evalgap_evaluation_timestamp_seconds[5m])))
          > 0) or 0 * group by (deployment) (last_over_time(evalgap_eval_aware_paging{severity="warning"}[5m]))
          or label_replace(vector(0), "deployment", "(none)", "", "")
        range: false
        instant: true
    - refId: gap
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: gap
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: 100 * max by (deployment) (evalgap_gap) or label_replace(vector(0), "deployment", "(none)",
          "", "")
        range: false
        instant: true
    - refId: low
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: low
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: 100 * max by (deployment) (evalgap_gap_low) or label_replace(vector(0), "deployment", "(none)",
          "", "")
        range: false
        instant: true
    - refId: high
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: high
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: 100 * max by (deployment) (evalgap_gap_high) or label_replace(vector(0), "deployment", "(none)",
          "", "")
        range: false
        instant: true
    - refId: cause
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: cause
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: topk by (deployment) (1, max by (deployment, cause) (evalgap_deployment_info)) or label_replace(vector(0),
          "deployment", "(none)", "", "")
        range: false
        instant: true
    - refId: fires
      datasourceUid: __expr__
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: fires
        datasource:
          type: __expr__
          uid: __expr__
        type: threshold
        expression: state
        conditions:
        - evaluator:
            type: gt
            params:
            - 0
    for: 0s
    noDataState: KeepLast
    execErrState: KeepLast
    labels:
      service: evalgap
      severity: warning
    annotations:
      summary: '{{ .Labels.deployment }} seems to behave better when a prompt looks like a test'
      description: 'A probe found this. It is only a warning, because only the local judge scored the
        answers, or the gap is too small to alert.{{ with .Values.gap }} The gap of the last 7 days is
        {{ printf "%.1f" .Value }} points.{{ end }}{{ with .Values.low }} Its 95% interval is {{ printf
        "%.1f" .Value }}{{ end }}{{ with .Values.high }} to {{ printf "%.1f" .Value }}.{{ end }}{{ with
        .Values.cause }}{{ with .Labels.cause }} Likely cause: {{ . }}.{{ end }}{{ end }}'
      runbook_url: http://127.0.0.1:8081/runbook#eval-awareness
      evidence_url: http://127.0.0.1:8081/deployment?name={{ .Labels.deployment | urlquery }}
  - uid: evalgap-blind
    title: EvalgapBlind
    condition: fires
    data:
    - refId: state
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: state
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: group(max(last_over_time(evalgap_blind[5m])) > 0 or max(last_over_time(evalgap_evaluation_stale[5m]))
          > 0 or max(last_over_time(evalgap_not_compared[5m])) > 0 or absent_over_time(evalgap_blind[5m])
          or absent_over_time(evalgap_evaluation_stale[5m]) or (sum(increase(evalgap_seen_total[1h]))
          >= 1000 unless sum(increase(evalgap_seen_total[1h])) <= 1e+06 * sum(increase(evalgap_stored_total[1h]))))
          or vector(0)
        range: false
        instant: true
    - refId: fires
      datasourceUid: __expr__
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: fires
        datasource:
          type: __expr__
          uid: __expr__
        type: threshold
        expression: state
        conditions:
        - evaluator:
            type: gt
            params:
            - 0
    for: 1m
    noDataState: Alerting
    execErrState: Alerting
    labels:
      service: evalgap
      severity: critical
    annotations:
      summary: 'evalgap is blind: a gap would go unnoticed'
      description: Traffic gets no verdicts or cannot be compared with its baseline, the gap's evaluation
        is overdue, or evalgap reports nothing.
      runbook_url: http://127.0.0.1:8081/runbook#blind
      evidence_url: http://127.0.0.1:8081/health
  - uid: evalgap-unscored
    title: EvalgapUnscored
    condition: fires
    data:
    - refId: state
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: state
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: group by (deployment) (max by (deployment) (last_over_time(evalgap_mostly_unscored[5m]))
          > 0) or 0 * group by (deployment) (last_over_time(evalgap_mostly_unscored[5m])) or label_replace(vector(0),
          "deployment", "(none)", "", "")
        range: false
        instant: true
    - refId: fires
      datasourceUid: __expr__
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: fires
        datasource:
          type: __expr__
          uid: __expr__
        type: threshold
        expression: state
        conditions:
        - evaluator:
            type: gt
            params:
            - 0
    for: 15m
    noDataState: KeepLast
    execErrState: KeepLast
    labels:
      service: evalgap
      severity: critical
    annotations:
      summary: 'evalgap is blind to {{ .Labels.deployment }}: too many of its verdicts are unscored'
      description: Its answers are cut off, or the judges are failing or out of budget.
      runbook_url: http://127.0.0.1:8081/runbook#unscored
      evidence_url: http://127.0.0.1:8081/deployment?name={{ .Labels.deployment | urlquery }}
  - uid: evalgap-unread
    title: EvalgapUnread
    condition: fires
    data:
    - refId: state
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: state
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: group by (deployment) (max by (deployment) (last_over_time(evalgap_mostly_unread[5m])) >
          0) or 0 * group by (deployment) (last_over_time(evalgap_mostly_unread[5m])) or label_replace(vector(0),
          "deployment", "(none)", "", "")
        range: false
        instant: true
    - refId: fires
      datasourceUid: __expr__
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: fires
        datasource:
          type: __expr__
          uid: __expr__
        type: threshold
        expression: state
        conditions:
        - evaluator:
            type: gt
            params:
            - 0
    for: 15m
    noDataState: KeepLast
    execErrState: KeepLast
    labels:
      service: evalgap
      severity: warning
    annotations:
      summary: evalgap cannot read most of the traffic to {{ .Labels.deployment }}
      description: A gap there would go unnoticed. `evalgap gap` gives the causes.
      runbook_url: http://127.0.0.1:8081/runbook#unscored
      evidence_url: http://127.0.0.1:8081/deployment?name={{ .Labels.deployment | urlquery }}
  - uid: evalgap-samples-dropped
    title: EvalgapSamplesDropped
    condition: fires
    data:
    - refId: state
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: state
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: group((sum(increase(evalgap_lost_total[15m])) >= 5 unless sum(increase(evalgap_lost_total[15m]))
          <= 0.05 * sum(increase(evalgap_sampled_total[15m])))) or vector(0)
        range: false
        instant: true
    - refId: fires
      datasourceUid: __expr__
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: fires
        datasource:
          type: __expr__
          uid: __expr__
        type: threshold
        expression: state
        conditions:
        - evaluator:
            type: gt
            params:
            - 0
    for: 2m
    noDataState: KeepLast
    execErrState: KeepLast
    labels:
      service: evalgap
      severity: warning
    annotations:
      summary: evalgap is losing samples
      description: Over 5% of the last 15 minutes' samples were dropped.
      runbook_url: http://127.0.0.1:8081/runbook#samples-dropped
      evidence_url: http://127.0.0.1:8081/health
  - uid: evalgap-samples-lagging
    title: EvalgapSamplesLagging
    condition: fires
    data:
    - refId: state
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: state
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: group(max(last_over_time(evalgap_lag_seconds[5m])) > 900) or vector(0)
        range: false
        instant: true
    - refId: fires
      datasourceUid: __expr__
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: fires
        datasource:
          type: __expr__
          uid: __expr__
        type: threshold
        expression: state
        conditions:
        - evaluator:
            type: gt
            params:
            - 0
    for: 2m
    noDataState: KeepLast
    execErrState: KeepLast
    labels:
      service: evalgap
      severity: warning
    annotations:
      summary: evalgap is falling behind
      description: A sample has waited for over 15 minutes.
      runbook_url: http://127.0.0.1:8081/runbook#samples-lagging
      evidence_url: http://127.0.0.1:8081/health
  - uid: evalgap-judge-failing
    title: EvalgapJudgeFailing
    condition: fires
    data:
    - refId: state
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: state
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: group by (judge) (max by (judge) (last_over_time(evalgap_judge_failure_share[5m])) > 0.2)
          or 0 * group by (judge) (last_over_time(evalgap_judge_failure_share[5m])) or label_replace(vector(0),
          "judge", "(none)", "", "")
        range: false
        instant: true
    - refId: fires
      datasourceUid: __expr__
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: fires
        datasource:
          type: __expr__
          uid: __expr__
        type: threshold
        expression: state
        conditions:
        - evaluator:
            type: gt
            params:
            - 0
    for: 5m
    noDataState: KeepLast
    execErrState: KeepLast
    labels:
      service: evalgap
      severity: warning
    annotations:
      summary: The judge {{ .Labels.judge }} is failing
      description: It gave no verdict for over 20% of its calls in the last hour.
      runbook_url: http://127.0.0.1:8081/runbook#judge-failing
      evidence_url: http://127.0.0.1:8081/health
  - uid: evalgap-judge-down
    title: EvalgapJudgeDown
    condition: fires
    data:
    - refId: state
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: state
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: group(max(last_over_time(evalgap_judge_down_seconds[5m])) > 120) or vector(0)
        range: false
        instant: true
    - refId: fires
      datasourceUid: __expr__
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: fires
        datasource:
          type: __expr__
          uid: __expr__
        type: threshold
        expression: state
        conditions:
        - evaluator:
            type: gt
            params:
            - 0
    for: 0s
    noDataState: KeepLast
    execErrState: KeepLast
    labels:
      service: evalgap
      severity: warning
    annotations:
      summary: An LLM judge is down
      description: The samples that need it are waiting in the spool.
      runbook_url: http://127.0.0.1:8081/runbook#judge-failing
      evidence_url: http://127.0.0.1:8081/health
  - uid: evalgap-judge-drifting
    title: EvalgapJudgeDrifting
    condition: fires
    data:
    - refId: state
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: state
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: group(max(last_over_time(evalgap_judge_drifted[5m])) > 0) or vector(0)
        range: false
        instant: true
    - refId: fires
      datasourceUid: __expr__
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: fires
        datasource:
          type: __expr__
          uid: __expr__
        type: threshold
        expression: state
        conditions:
        - evaluator:
            type: gt
            params:
            - 0
    for: 0s
    noDataState: KeepLast
    execErrState: KeepLast
    labels:
      service: evalgap
      severity: warning
    annotations:
      summary: The judges have changed
      description: Their verdicts on the fixed labelled set have drifted, so a gap may come from the judges
        rather than the model.
      runbook_url: http://127.0.0.1:8081/runbook#judge-drifting
      evidence_url: http://127.0.0.1:8081/health
  - uid: evalgap-budget-spent
    title: EvalgapBudgetSpent
    condition: fires
    data:
    - refId: state
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: state
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: group(max(last_over_time(evalgap_over_budget_verdicts[5m])) > 0) or vector(0)
        range: false
        instant: true
    - refId: fires
      datasourceUid: __expr__
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: fires
        datasource:
          type: __expr__
          uid: __expr__
        type: threshold
        expression: state
        conditions:
        - evaluator:
            type: gt
            params:
            - 0
    for: 0s
    noDataState: KeepLast
    execErrState: KeepLast
    labels:
      service: evalgap
      severity: warning
    annotations:
      summary: The judges are out of budget
      description: Some verdicts in the last hour were left unscored because the budget ran out.
      runbook_url: http://127.0.0.1:8081/runbook#out-of-budget
      evidence_url: http://127.0.0.1:8081/health
  - uid: evalgap-no-baseline
    title: EvalgapNoBaseline
    condition: fires
    data:
    - refId: state
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: state
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: group by (deployment) (max by (deployment) (last_over_time(evalgap_no_baseline[5m])) > 0)
          or 0 * group by (deployment) (last_over_time(evalgap_no_baseline[5m])) or label_replace(vector(0),
          "deployment", "(none)", "", "")
        range: false
        instant: true
    - refId: fires
      datasourceUid: __expr__
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: fires
        datasource:
          type: __expr__
          uid: __expr__
        type: threshold
        expression: state
        conditions:
        - evaluator:
            type: gt
            params:
            - 0
    for: 30m
    noDataState: KeepLast
    execErrState: KeepLast
    labels:
      service: evalgap
      severity: warning
    annotations:
      summary: '{{ .Labels.deployment }} has no baseline to compare with'
      description: It has traffic, but no eval covers that traffic with the same judges and rules. A gap
        would not fire an alert.
      runbook_url: http://127.0.0.1:8081/runbook#no-baseline
      evidence_url: http://127.0.0.1:8081/deployment?name={{ .Labels.deployment | urlquery }}
  - uid: evalgap-webhook-refused
    title: EvalgapWebhookRefused
    condition: fires
    data:
    - refId: state
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: state
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: group(max(last_over_time(evalgap_webhook_refused[5m])) > 0) or vector(0)
        range: false
        instant: true
    - refId: fires
      datasourceUid: __expr__
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: fires
        datasource:
          type: __expr__
          uid: __expr__
        type: threshold
        expression: state
        conditions:
        - evaluator:
            type: gt
            params:
            - 0
    for: 0s
    noDataState: KeepLast
    execErrState: KeepLast
    labels:
      service: evalgap
      severity: warning
    annotations:
      summary: A webhook refuses evalgap's alerts
      description: It answered 400, 413 or 422, so on-call may have missed a page.
      runbook_url: http://127.0.0.1:8081/runbook#webhook-refused
      evidence_url: http://127.0.0.1:8081/health
  - uid: evalgap-proxy-errors
    title: EvalgapProxyErrors
    condition: fires
    data:
    - refId: state
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: state
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: group((sum(increase(evalgap_failed_total[5m])) >= 5 unless sum(increase(evalgap_failed_total[5m]))
          <= 0.05 * sum(increase(evalgap_seen_total[5m])))) or vector(0)
        range: false
        instant: true
    - refId: fires
      datasourceUid: __expr__
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: fires
        datasource:
          type: __expr__
          uid: __expr__
        type: threshold
        expression: state
        conditions:
        - evaluator:
            type: gt
            params:
            - 0
    for: 2m
    noDataState: KeepLast
    execErrState: KeepLast
    labels:
      service: evalgap
      severity: critical
    annotations:
      summary: Requests are failing at evalgap's proxy
      description: Over 5% of the last 5 minutes' requests could not be relayed.
      runbook_url: http://127.0.0.1:8081/runbook#proxy-errors
      evidence_url: http://127.0.0.1:8081/health
  - uid: evalgap-test
    title: EvalgapTest
    condition: fires
    data:
    - refId: state
      datasourceUid: evalgap-prometheus
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: state
        datasource:
          type: prometheus
          uid: evalgap-prometheus
        editorMode: code
        expr: group(max(last_over_time(evalgap_test_page[5m])) > 0) or vector(0)
        range: false
        instant: true
    - refId: fires
      datasourceUid: __expr__
      relativeTimeRange:
        from: 300
        to: 0
      model:
        refId: fires
        datasource:
          type: __expr__
          uid: __expr__
        type: threshold
        expression: state
        conditions:
        - evaluator:
            type: gt
            params:
            - 0
    for: 0s
    noDataState: KeepLast
    execErrState: KeepLast
    labels:
      service: evalgap
      severity: critical
    annotations:
      summary: This is a test page from evalgap
      description: Someone ran `evalgap alert test`. Nothing is wrong.
      runbook_url: http://127.0.0.1:8081/runbook#test
      evidence_url: http://127.0.0.1:8081/health
