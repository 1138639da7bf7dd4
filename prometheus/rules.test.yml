# promtool test rules prometheus/rules.test.yml
rule_files: [recording.yml, alerts.yml]
evaluation_interval: 1m

tests:
  - name: a face that never shows is 500 / sqrt(400) = 25 standard errors off, and only its instance is blamed
    interval: 1m
    external_url: http://prometheus
    input_series:
      - series: 'highlander_counting_start_time_seconds{job="highlander", instance="a"}'
        values: 1x20
      - series: 'highlander_odds_trials_total{job="highlander", instance="a", edition="2014", roll="d12", result="12"}'
        values: 0+1200x9
      - series: 'highlander_odds_observed_total{job="highlander", instance="a", edition="2014", roll="d12", result="12"}'
        values: 0x9
      - series: 'highlander_odds_expected_total{job="highlander", instance="a", edition="2014", roll="d12", result="12"}'
        values: 0+100x9
      - series: 'highlander_odds_variance_total{job="highlander", instance="a", edition="2014", roll="d12", result="12"}'
        values: 0+80x9
      - series: 'highlander_counting_start_time_seconds{job="highlander", instance="b"}'
        values: 1x20
      - series: 'highlander_odds_trials_total{job="highlander", instance="b", edition="2014", roll="d12", result="12"}'
        values: 0+1200x9
      - series: 'highlander_odds_observed_total{job="highlander", instance="b", edition="2014", roll="d12", result="12"}'
        values: 0+101x9
      - series: 'highlander_odds_expected_total{job="highlander", instance="b", edition="2014", roll="d12", result="12"}'
        values: 0+100x9
      - series: 'highlander_odds_variance_total{job="highlander", instance="b", edition="2014", roll="d12", result="12"}'
        values: 0+80x9
    alert_rule_test:
      - eval_time: 8m
        alertname: UnfairDie
        exp_alerts:
          - exp_labels: { job: highlander, instance: a, edition: "2014", roll: d12, severity: warning }
            exp_annotations:
              summary: A face of the d12 is 25 standard errors from fair.
              runbook_url: http://prometheus/user/UnfairDie.md
              fight: http://a/sample/d12?edition=2014

  - name: each kind of roll has its own alert, which ends five minutes after the fault
    interval: 1m
    input_series:
      - series: 'highlander_counting_start_time_seconds{job="highlander", instance="a"}'
        values: 1x20
      - series: 'highlander_odds_trials_total{job="highlander", instance="a", edition="2014", roll="attack", result="hit"}'
        values: 0+2000x9
      - series: 'highlander_odds_observed_total{job="highlander", instance="a", edition="2014", roll="attack", result="hit"}'
        values: 0 500+1000x8
      - series: 'highlander_odds_expected_total{job="highlander", instance="a", edition="2014", roll="attack", result="hit"}'
        values: 0+1000x9
      - series: 'highlander_odds_variance_total{job="highlander", instance="a", edition="2014", roll="attack", result="hit"}'
        values: 0+500x9
      - series: 'highlander_odds_trials_total{job="highlander", instance="a", edition="2014", roll="save", result="success"}'
        values: 0+2000x9
      - series: 'highlander_odds_observed_total{job="highlander", instance="a", edition="2014", roll="save", result="success"}'
        values: 0 500+1000x8
      - series: 'highlander_odds_expected_total{job="highlander", instance="a", edition="2014", roll="save", result="success"}'
        values: 0+1000x9
      - series: 'highlander_odds_variance_total{job="highlander", instance="a", edition="2014", roll="save", result="success"}'
        values: 0+500x9
      - series: 'highlander_odds_trials_total{job="highlander", instance="a", edition="2014", roll="critical-damage", result="total"}'
        values: 0+2000x9
      - series: 'highlander_odds_observed_total{job="highlander", instance="a", edition="2014", roll="critical-damage", result="total"}'
        values: 0 500+1000x8
      - series: 'highlander_odds_expected_total{job="highlander", instance="a", edition="2014", roll="critical-damage", result="total"}'
        values: 0+1000x9
      - series: 'highlander_odds_variance_total{job="highlander", instance="a", edition="2014", roll="critical-damage", result="total"}'
        values: 0+500x9
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 1m
        exp_samples: [{ labels: '{alertname="AttackOddsOff"}', value: 1 }, { labels: '{alertname="SaveOddsOff"}', value: 1 }, { labels: '{alertname="DamageOddsOff"}', value: 1 }]
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 5m
        exp_samples: [{ labels: '{alertname="AttackOddsOff"}', value: 1 }, { labels: '{alertname="SaveOddsOff"}', value: 1 }, { labels: '{alertname="DamageOddsOff"}', value: 1 }]
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 6m
        exp_samples: []

  - name: too few rolls, too small an effect and too short a distance are each silent
    interval: 1m
    input_series:
      - series: 'highlander_counting_start_time_seconds{job="highlander", instance="a"}'
        values: 1x20
      - series: 'highlander_odds_trials_total{job="highlander", instance="a", edition="2014", roll="attack", result="hit"}'
        values: 300x3
      - series: 'highlander_odds_observed_total{job="highlander", instance="a", edition="2014", roll="attack", result="hit"}'
        values: 0x3
      - series: 'highlander_odds_expected_total{job="highlander", instance="a", edition="2014", roll="attack", result="hit"}'
        values: 150x3
      - series: 'highlander_odds_variance_total{job="highlander", instance="a", edition="2014", roll="attack", result="hit"}'
        values: 75x3
      - series: 'highlander_odds_trials_total{job="highlander", instance="a", edition="2014", roll="save", result="success"}'
        values: 2e9x3
      - series: 'highlander_odds_observed_total{job="highlander", instance="a", edition="2014", roll="save", result="success"}'
        values: 1.001e9x3
      - series: 'highlander_odds_expected_total{job="highlander", instance="a", edition="2014", roll="save", result="success"}'
        values: 1e9x3
      - series: 'highlander_odds_variance_total{job="highlander", instance="a", edition="2014", roll="save", result="success"}'
        values: 5e8x3
      - series: 'highlander_odds_trials_total{job="highlander", instance="a", edition="2014", roll="d4", result="01"}'
        values: 12000x3
      - series: 'highlander_odds_observed_total{job="highlander", instance="a", edition="2014", roll="d4", result="01"}'
        values: 3300x3
      - series: 'highlander_odds_expected_total{job="highlander", instance="a", edition="2014", roll="d4", result="01"}'
        values: 3000x3
      - series: 'highlander_odds_variance_total{job="highlander", instance="a", edition="2014", roll="d4", result="01"}'
        values: 2250x3
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 2m
        exp_samples: []

  - name: after a restart the count starts afresh, even when the new counters have passed the old
    interval: 1m
    input_series:
      - series: 'highlander_counting_start_time_seconds{job="highlander", instance="a"}'
        values: 1x5 350x5
      - series: 'highlander_odds_trials_total{job="highlander", instance="a", edition="2014", roll="attack", result="hit"}'
        values: 2000x5 2000x5
      - series: 'highlander_odds_observed_total{job="highlander", instance="a", edition="2014", roll="attack", result="hit"}'
        values: 900x5 1100x5
      - series: 'highlander_odds_expected_total{job="highlander", instance="a", edition="2014", roll="attack", result="hit"}'
        values: 950x5 1100x5
      - series: 'highlander_odds_variance_total{job="highlander", instance="a", edition="2014", roll="attack", result="hit"}'
        values: 100x5 500x5
    promql_expr_test:
      - expr: sum(instance:highlander_odds:excess5m)
        eval_time: 7m
        exp_samples: [{ labels: '{}', value: 0 }]

  - name: one impossible event is enough, even in the first scrape, and a failed scrape does not bring it back
    interval: 1m
    external_url: http://prometheus
    input_series:
      - series: 'highlander_counting_start_time_seconds{job="highlander", instance="a"}'
        values: 1x5 stale 1x9
      - series: 'highlander_anomalies_total{job="highlander", instance="a", edition="2014", anomaly="critical-save"}'
        values: 1x5 stale 1x9
    alert_rule_test:
      - eval_time: 0m
        alertname: ImpossibleEvent
        exp_alerts:
          - exp_labels: { job: highlander, instance: a, edition: "2014", anomaly: critical-save, severity: critical }
            exp_annotations:
              summary: The rules do not allow critical-save, and its count rose by 1.
              runbook_url: http://prometheus/user/ImpossibleEvent.md
              fight: http://a/sample/critical-save?edition=2014
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 7m
        exp_samples: []
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 11m
        exp_samples: []

  - name: one breach of a law is enough, even in the first scrape; checks that held or were skipped are no breach
    interval: 1m
    external_url: http://prometheus
    input_series:
      - { series: 'highlander_counting_start_time_seconds{job="highlander", instance="a"}', values: 1x9 }
      - series: 'highlander_audit_checks_total{job="highlander", instance="a", edition="2014", law="defences", result="broken"}'
        values: 1x9
      - series: 'highlander_audit_checks_total{job="highlander", instance="a", edition="2014", law="defences", result="held"}'
        values: 900+900x9
      - series: 'highlander_audit_checks_total{job="highlander", instance="a", edition="2014", law="recharge", result="broken"}'
        values: 0x9
      - series: 'highlander_audit_checks_total{job="highlander", instance="a", edition="2014", law="recharge", result="skipped"}'
        values: 50+50x9
    alert_rule_test:
      - eval_time: 0m
        alertname: LawBroken
        exp_alerts:
          - exp_labels: { job: highlander, instance: a, edition: "2014", law: defences, severity: critical }
            exp_annotations:
              summary: The engine broke the law defences, and the count of breaches rose by 1.
              runbook_url: http://prometheus/user/LawBroken.md
              fight: http://a/sample/defences?edition=2014
      - { eval_time: 7m, alertname: LawBroken, exp_alerts: [] }

  - name: on an old process, a breach fires for five minutes, also if it comes with an edition's first fight
    interval: 1m
    input_series:
      - { series: 'highlander_counting_start_time_seconds{job="highlander", instance="a"}', values: -3600x20 }
      - series: 'highlander_audit_checks_total{job="highlander", instance="a", edition="2014", law="defences", result="broken"}'
        values: 40x9 41x10
      - series: 'highlander_audit_checks_total{job="highlander", instance="a", edition="2024", law="defences", result="broken"}'
        values: _x10 1x10
    promql_expr_test:
      - { expr: count(ALERTS), eval_time: 9m, exp_samples: [] }
      - { expr: 'count(ALERTS{alertname="LawBroken"})', eval_time: 10m, exp_samples: [{ labels: '{}', value: 2 }] }
      - { expr: 'count(ALERTS{alertname="LawBroken"})', eval_time: 13m, exp_samples: [{ labels: '{}', value: 2 }] }
      - { expr: count(ALERTS), eval_time: 16m, exp_samples: [] }

  - name: the auditor abstains too much when it skips over half of a law's checks, of enough checks, for ten minutes
    interval: 1m
    external_url: http://prometheus
    input_series:
      - { series: 'highlander_counting_start_time_seconds{job="highlander", instance="a"}', values: 1x20 }
      - series: 'highlander_audit_checks_total{job="highlander", instance="a", edition="2014", law="blind", result="held"}'
        values: 0+250x20
      - series: 'highlander_audit_checks_total{job="highlander", instance="a", edition="2014", law="blind", result="skipped"}'
        values: 0+750x20
      - series: 'highlander_audit_checks_total{job="highlander", instance="a", edition="2014", law="sighted", result="held"}'
        values: 0+600x20
      - series: 'highlander_audit_checks_total{job="highlander", instance="a", edition="2014", law="sighted", result="skipped"}'
        values: 0+400x20
      - series: 'highlander_audit_checks_total{job="highlander", instance="a", edition="2014", law="rare", result="skipped"}'
        values: 0+100x20
      - series: 'highlander_audit_checks_total{job="highlander", instance="a", edition="2014", law="passing", result="held"}'
        values: 0+300x20
      - series: 'highlander_audit_checks_total{job="highlander", instance="a", edition="2014", law="passing", result="skipped"}'
        values: 0 9000x19
    alert_rule_test:
      - { eval_time: 4m, alertname: AuditorAbstains, exp_alerts: [] }
      - eval_time: 12m
        alertname: AuditorAbstains
        exp_alerts:
          - exp_labels: { job: highlander, instance: a, edition: "2014", law: blind, severity: warning }
            exp_annotations:
              summary: The auditor skips 75% of its checks of the law blind.
              runbook_url: http://prometheus/user/AuditorAbstains.md

  - name: a fresh Prometheus does not blame an old process for all that it ever counted, only for what comes
    interval: 1m
    input_series:
      - series: 'highlander_counting_start_time_seconds{job="highlander", instance="a"}'
        values: -3600x9
      - series: 'highlander_anomalies_total{job="highlander", instance="a", edition="2014", anomaly="critical-save"}'
        values: 500x7 501 501
    promql_expr_test:
      - { expr: count(ALERTS), eval_time: 0m, exp_samples: [] }
      - { expr: count(ALERTS), eval_time: 6m, exp_samples: [] }
      - { expr: count(ALERTS), eval_time: 8m, exp_samples: [{ labels: '{}', value: 1 }] }

  - name: a panic, a 5xx and an autoplay that counts nothing each have an alert, and an autoplay that is off has none
    interval: 1m
    input_series:
      - { series: 'highlander_autoplay_panics_total{job="highlander", instance="a"}', values: 0 0 1x5 }
      - { series: 'highlander_http_server_errors_total{job="highlander", instance="a"}', values: 0 0 1x5 }
      - { series: 'highlander_autoplay_fights_total{job="highlander", instance="a"}', values: 0 9x6 }
      - { series: 'highlander_autoplay_rate{job="highlander", instance="a"}', values: 100x7 }
      - { series: 'highlander_autoplay_fights_total{job="highlander", instance="b"}', values: 0x7 }
      - { series: 'highlander_autoplay_rate{job="highlander", instance="b"}', values: 0x7 }
    promql_expr_test:
      - { expr: count(ALERTS), eval_time: 1m, exp_samples: [] }
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 5m
        exp_samples:
          - { labels: '{alertname="AutoplayPanics", instance="a"}', value: 1 }
          - { labels: '{alertname="ServerErrors", instance="a"}', value: 1 }
          - { labels: '{alertname="AutoplayStalled", instance="a"}', value: 1 }

  - name: only an outcome that its attack type cannot have is impossible
    interval: 1m
    external_url: http://prometheus
    input_series:
      - series: 'highlander_counting_start_time_seconds{job="highlander", instance="a"}'
        values: 1x20
      - series: 'attack_success_count{job="highlander", instance="a", attackType="attack-ac", hitOrMiss="critical miss"}'
        values: 0+5x3
      - series: 'attack_success_count{job="highlander", instance="a", attackType="attack-ac", hitOrMiss="hit"}'
        values: 0+5x3
      - series: 'attack_success_count{job="highlander", instance="a", attackType="attack-dc", hitOrMiss="saved hit"}'
        values: 0+5x3
      - series: 'attack_success_count{job="highlander", instance="a", attackType="attack-dc", hitOrMiss="critical saved hit"}'
        values: 0+5x3
    alert_rule_test:
      - eval_time: 2m
        alertname: ImpossibleLabel
        exp_alerts:
          - exp_labels: { job: highlander, instance: a, attackType: attack-dc, hitOrMiss: critical saved hit, severity: critical }
            exp_annotations:
              summary: An attack-dc cannot end in a critical saved hit.
              runbook_url: http://prometheus/user/ImpossibleLabel.md
              fight: http://a/sample/critical-save?edition=2014

  - name: implausible data needs 200 cases, and the bound may be written as Prometheus 3 does
    interval: 1m
    input_series:
      - series: 'highlander_counting_start_time_seconds{job="highlander", instance="a"}'
        values: 1x20
      - series: 'highlander_random_armor_class_bucket{job="highlander", instance="a", edition="2014", le="4.0"}'
        values: 0+90x3
      - series: 'highlander_random_armor_class_count{job="highlander", instance="a", edition="2014"}'
        values: 0+100x3
      - series: 'highlander_random_fights_total{job="highlander", instance="a", track="stable", edition="2014", combatants="2"}'
        values: 0+100x3
      - series: 'highlander_random_measure_total{job="highlander", instance="a", track="stable", edition="2014", combatants="2", measure="draws"}'
        values: 0+30x3
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 1m
        exp_samples: []
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 2m
        exp_samples: [{ labels: '{alertname="ImplausibleArmorClass"}', value: 1 }, { labels: '{alertname="ImplausibleDraws"}', value: 1 }]

  - name: a canary with 5 rounds a fight against 4, at variance 2, is 1 / sqrt(2/400 + 2/400) = 10 standard errors off
    interval: 1m
    external_url: http://prometheus
    input_series:
      - { series: 'highlander_counting_start_time_seconds{job="highlander", instance="a"}', values: 0x3 }
      - { series: 'highlander_counting_start_time_seconds{job="highlander", instance="c"}', values: 0x3 }
      - series: 'up{job="highlander", instance="c", track="canary"}'
        values: 1x3
      - series: 'highlander_random_fights_total{job="highlander", instance="a", track="stable", edition="2014", combatants="2"}'
        values: 400x3
      - series: 'highlander_random_measure_total{job="highlander", instance="a", track="stable", edition="2014", combatants="2", measure="rounds"}'
        values: 1600x3
      - series: 'highlander_random_measure_squares_total{job="highlander", instance="a", track="stable", edition="2014", combatants="2", measure="rounds"}'
        values: 7200x3
      - series: 'highlander_random_fights_total{job="highlander", instance="c", track="canary", edition="2014", combatants="2"}'
        values: 400x3
      - series: 'highlander_random_measure_total{job="highlander", instance="c", track="canary", edition="2014", combatants="2", measure="rounds"}'
        values: 2000x3
      - series: 'highlander_random_measure_squares_total{job="highlander", instance="c", track="canary", edition="2014", combatants="2", measure="rounds"}'
        values: 10800x3
    alert_rule_test:
      - eval_time: 1m
        alertname: CanaryDiffers
        exp_alerts:
          - exp_labels: { edition: "2014", measure: rounds, severity: warning }
            exp_annotations:
              summary: The canary's mean of rounds is 10 standard errors from stable's.
              runbook_url: http://prometheus/user/CanaryDiffers.md
              fight: http://c/sample/random?edition=2014

  - name: a canary that is only sent larger fights does not differ
    interval: 1m
    input_series:
      - { series: 'highlander_counting_start_time_seconds{job="highlander", instance="a"}', values: 0x3 }
      - { series: 'highlander_counting_start_time_seconds{job="highlander", instance="c"}', values: 0x3 }
      - series: 'highlander_random_fights_total{job="highlander", instance="a", track="stable", edition="2014", combatants="2"}'
        values: 9000x3
      - series: 'highlander_random_measure_total{job="highlander", instance="a", track="stable", edition="2014", combatants="2", measure="rounds"}'
        values: 36000x3
      - series: 'highlander_random_measure_squares_total{job="highlander", instance="a", track="stable", edition="2014", combatants="2", measure="rounds"}'
        values: 162000x3
      - series: 'highlander_random_fights_total{job="highlander", instance="a", track="stable", edition="2014", combatants="6"}'
        values: 1000x3
      - series: 'highlander_random_measure_total{job="highlander", instance="a", track="stable", edition="2014", combatants="6", measure="rounds"}'
        values: 9000x3
      - series: 'highlander_random_measure_squares_total{job="highlander", instance="a", track="stable", edition="2014", combatants="6", measure="rounds"}'
        values: 83000x3
      - series: 'highlander_random_fights_total{job="highlander", instance="c", track="canary", edition="2014", combatants="2"}'
        values: 1000x3
      - series: 'highlander_random_measure_total{job="highlander", instance="c", track="canary", edition="2014", combatants="2", measure="rounds"}'
        values: 4000x3
      - series: 'highlander_random_measure_squares_total{job="highlander", instance="c", track="canary", edition="2014", combatants="2", measure="rounds"}'
        values: 18000x3
      - series: 'highlander_random_fights_total{job="highlander", instance="c", track="canary", edition="2014", combatants="6"}'
        values: 9000x3
      - series: 'highlander_random_measure_total{job="highlander", instance="c", track="canary", edition="2014", combatants="6", measure="rounds"}'
        values: 81000x3
      - series: 'highlander_random_measure_squares_total{job="highlander", instance="c", track="canary", edition="2014", combatants="6", measure="rounds"}'
        values: 747000x3
    promql_expr_test:
      - expr: sum(canary:highlander_random_measure:standard_errors5m)
        eval_time: 1m
        exp_samples: [{ labels: '{}', value: 0 }]

  - name: a missing canary is no fault, but a stable instance that stays down is
    interval: 1m
    input_series:
      - series: 'up{job="highlander", instance="a", track="stable"}'
        values: 1 0x3
      - series: 'up{job="highlander", instance="c", track="canary"}'
        values: 0x4
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 1m
        exp_samples: []
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 3m
        exp_samples: [{ labels: '{alertname="HighlanderDown"}', value: 1 }]

  - name: Monster Combat's rates add up over instances
    interval: 1m
    input_series:
      - series: 'encounter_rounds_sum{job="highlander", instance="a", numCombatants="02"}'
        values: 0+60x20
      - series: 'encounter_rounds_sum{job="highlander", instance="b", numCombatants="02"}'
        values: 0+120x20
    promql_expr_test:
      - expr: round(rounds:encounter_rounds:rate15m, 0.5)
        eval_time: 20m
        exp_samples: [{ labels: '{numCombatants="02"}', value: 3 }]
