# A plain Prometheus rule file. The chart wraps it in a PrometheusRule. The rules keep installs
# apart by the `namespace` label, and work without it. docs/monitoring.md says more about each.
groups:
  - name: bartizan-availability
    rules:
      - record: bartizan:failed_requests:ratio_rate5m
        expr: sum by (namespace) (rate(bartizan_availability_requests_total{outcome="failed"}[5m])) / sum by (namespace) (rate(bartizan_availability_requests_total[5m]))
      - record: bartizan:failed_requests:ratio_rate30m
        expr: sum by (namespace) (rate(bartizan_availability_requests_total{outcome="failed"}[30m])) / sum by (namespace) (rate(bartizan_availability_requests_total[30m]))
      - record: bartizan:failed_requests:ratio_rate1h
        expr: sum by (namespace) (rate(bartizan_availability_requests_total{outcome="failed"}[1h])) / sum by (namespace) (rate(bartizan_availability_requests_total[1h]))
      - record: bartizan:failed_requests:ratio_rate6h
        expr: sum by (namespace) (rate(bartizan_availability_requests_total{outcome="failed"}[6h])) / sum by (namespace) (rate(bartizan_availability_requests_total[6h]))
      - record: bartizan:failed_requests:ratio_rate3d
        expr: sum by (namespace) (rate(bartizan_availability_requests_total{outcome="failed"}[3d])) / sum by (namespace) (rate(bartizan_availability_requests_total[3d]))

      # 99.9% lets 0.001 of requests fail. The long window shows that a burn matters, and the
      # short one that it is still going on. On a quiet install, a few failures wake nobody.
      - alert: BartizanErrorBudgetBurningFast
        expr: |
          (
            (bartizan:failed_requests:ratio_rate1h > 14.4 * 0.001 and bartizan:failed_requests:ratio_rate5m > 14.4 * 0.001)
            or
            (bartizan:failed_requests:ratio_rate6h > 6 * 0.001 and bartizan:failed_requests:ratio_rate30m > 6 * 0.001)
          )
          and sum by (namespace) (increase(bartizan_availability_requests_total{outcome="failed"}[6h])) >= 10
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: Requests fail fast enough to spend a month's error budget within five days.
          action: Find the failing routes in bartizan_http_requests_total. A 503 is a service, Redis, Postgres or overload, and has an alert of its own. A 500 is a fault, so look up its request_id in the logs, and roll back if it began with a release.

      - alert: BartizanErrorBudgetBurningSlowly
        expr: bartizan:failed_requests:ratio_rate3d > 0.001 and bartizan:failed_requests:ratio_rate6h > 0.001
        for: 1h
        labels:
          severity: warning
        annotations:
          summary: Over three days, fewer than 99.9% of requests succeeded.
          action: Find the failing routes in bartizan_http_requests_total. Look for pods that restart, and for one slow route that runs into its deadline.

      # Requests that reach no gateway are counted by none, so the burn rate cannot show this.
      - alert: BartizanGatewayDown
        expr: |
          count by (namespace) (max_over_time(bartizan_http_requests_running[1d]))
          unless count by (namespace) (bartizan_http_requests_running)
          or absent(last_over_time(bartizan_http_requests_running[1d]))
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: No gateway reports metrics.
          action: Try /health/ready. If it answers, mend the scrape. If not, read the last line that a gateway logged, which names a bad setting or the server that it cannot reach.

  - name: bartizan-causes
    rules:
      - alert: BartizanDependencyDown
        expr: min by (namespace, dependency) (bartizan_dependency_up) == 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: Bartizan cannot reach its {{ $labels.dependency }}.
          action: Check that server, the network policies, and whether its password or certificate changed. Bartizan reconnects by itself, so do not restart it unless a setting must change.

      - alert: BartizanServiceFailing
        expr: sum by (namespace, callee) (rate(bartizan_calls_total{outcome="failed"}[5m])) / sum by (namespace, callee) (rate(bartizan_calls_total[5m])) > 0.05
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: Over 5% of calls to the {{ $labels.callee }} service fail.
          action: Check that it has ready replicas, and read their logs. If bartizan_database_waiting is above 0, find the slow query before you raise BARTIZAN_DATABASE_POOL.

      - alert: BartizanOverloaded
        expr: sum by (namespace) (rate(bartizan_shed_total[5m])) > 0
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: Requests are being refused for lack of room.
          action: Add replicas of the process that sheds. If one account causes the load, lower its limits with PATCH /api/admin/accounts/{id}.

  - name: bartizan-background
    rules:
      - alert: BartizanFeedStale
        expr: max by (namespace, feed) (bartizan_feed_stale) == 1
        for: 1h
        labels:
          severity: warning
        annotations:
          summary: The {{ $labels.feed }} feed is stale, so rankings miss what is new.
          action: Read its last_error at GET /api/v1/intel/sources. Mend the key, proxy or egress rule, then POST /api/admin/sources/{id}/sync. Offline, import a newer file. Pause a feed that you do not want.

      - alert: BartizanFeedFailing
        expr: max by (namespace, feed) (bartizan_feed_failing) == 1
        for: 6h
        labels:
          severity: info
        annotations:
          summary: The {{ $labels.feed }} feed has failed for six hours, and will go stale.
          action: Read its last_error at GET /api/v1/intel/sources. A fault at the publisher needs nothing, as the sync is tried again.

      - alert: BartizanJobsOverdue
        expr: max by (namespace, queue) (bartizan_job_overdue_seconds) > 900
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: A {{ $labels.queue }} job has been due for over 15 minutes.
          action: Check that the service in the queue's name runs. If GET /api/admin/jobs?status=running shows a job that hangs, cancel it. Otherwise add replicas.

      - alert: BartizanJobsFailed
        expr: max by (namespace, queue) (bartizan_jobs{status="failed"}) > max by (namespace, queue) (min_over_time(bartizan_jobs{status="failed"}[1h]))
        labels:
          severity: warning
        annotations:
          summary: A {{ $labels.queue }} job has used up its attempts.
          action: Read its last_error at GET /api/admin/jobs?status=failed. Mend the cause, then POST /api/admin/jobs/{id}/retry.
