# Alerts that know the odds. docs/operators/alerts.md explains each one.
#
# Prometheus itself serves the runbooks, from docs/runbooks: see the flags in ../prometheus.yml.
#
# This is one group, so that every rule sees the same instant.
groups:
  - name: highlander
    rules:
      # The counters that the alerts read, each under the label `family`. One query reads them all, so observed
      # and expected always come from the same scrape.
      - record: instance:highlander:counted
        expr: |
          label_replace(
            {job="highlander", __name__=~"highlander_(odds|random|anomalies|audit)_.+|attack_success_count"},
            "family", "$1", "__name__", "(?:highlander_)?(.+?)(?:_total)?")

      # What each has gained in five minutes. It subtracts, since increase() extrapolates each series by its own
      # amount, and at a million fights a second that is many standard errors.
      #
      # A whole count is recent only if its process is, or if its series is new on an instance that was being
      # watched. Otherwise the gain starts from the first value that this Prometheus saw. The extra second is for
      # Prometheus 3, whose ranges leave out their first instant.
      - record: instance:highlander:increase5m
        expr: |
          instance:highlander:counted
          and on (job, instance) (time() - highlander_counting_start_time_seconds < 300)
          or (
            instance:highlander:counted
            unless last_over_time(instance:highlander:counted[5m] offset 5m)
            and on (job, instance) last_over_time(highlander_counting_start_time_seconds[5m] offset 5m)
          )
          or instance:highlander:counted - min_over_time(instance:highlander:counted[5m1s])

      # Observed against expected.
      - record: instance:highlander_odds:excess5m
        expr: |
          instance:highlander:increase5m{family="odds_observed"}
          - ignoring (family) instance:highlander:increase5m{family="odds_expected"}
      - record: instance:highlander_odds:relative_excess5m
        expr: |
          instance:highlander_odds:excess5m
          / ignoring (family) (instance:highlander:increase5m{family="odds_expected"} > 0)
      - record: instance:highlander_odds:standard_errors5m
        expr: |
          instance:highlander_odds:excess5m
          / ignoring (family) sqrt(instance:highlander:increase5m{family="odds_variance"} > 0)
      # Too far for chance, large enough to matter, and over enough rolls for the bell curve to hold.
      - record: instance:highlander_odds:suspect5m
        expr: |
          abs(instance:highlander_odds:standard_errors5m) > 7
          and abs(instance:highlander_odds:relative_excess5m) > 0.005
          and ignoring (family) instance:highlander:increase5m{family="odds_trials"} >= 500
          and ignoring (family) instance:highlander:increase5m{family="odds_variance"} >= 100

      # Canary against stable. Rolls cluster within fights, so the unit is the fight; and fights are compared
      # by number of combatants, so the mix of routes does not matter.
      - record: track:highlander_random_fights:increase5m
        expr: |
          sum by (track, edition, combatants) (
            instance:highlander:increase5m{family="random_fights", track=~"stable|canary"}) >= 100
      - record: track:highlander_random_measure:mean5m
        expr: |
          sum by (track, edition, combatants, measure) (instance:highlander:increase5m{family="random_measure"})
          / ignoring (measure) group_left () track:highlander_random_fights:increase5m
      - record: track:highlander_random_measure:variance5m
        expr: |
          sum by (track, edition, combatants, measure) (instance:highlander:increase5m{family="random_measure_squares"})
          / ignoring (measure) group_left () track:highlander_random_fights:increase5m
          - track:highlander_random_measure:mean5m ^ 2
      - record: canary:highlander_random_measure:difference5m
        expr: |
          track:highlander_random_measure:mean5m{track="canary"}
          - ignoring (track) track:highlander_random_measure:mean5m{track="stable"}
      - record: canary:highlander_random_measure:relative_difference5m
        expr: |
          sum by (edition, measure) (canary:highlander_random_measure:difference5m)
          / sum by (edition, measure) (
            track:highlander_random_measure:mean5m{track="stable"}
            and ignoring (track) canary:highlander_random_measure:difference5m)
      # The larger of the two variances stands for both: a small canary may not have met a long fight yet.
      - record: canary:highlander_random_measure:standard_errors5m
        expr: |
          sum by (edition, measure) (canary:highlander_random_measure:difference5m)
          / sqrt(sum by (edition, measure) (
            max without (track) (track:highlander_random_measure:variance5m)
            * ignoring (measure) group_left () sum without (track) (1 / track:highlander_random_fights:increase5m)
            and canary:highlander_random_measure:difference5m) > 0)

      - alert: UnfairDie
        expr: max without (result) (instance:highlander_odds:suspect5m{roll=~"d[0-9]+"})
        labels: &warning
          severity: warning
        annotations:
          summary: A face of the {{ $labels.roll }} is {{ printf "%.0f" $value }} standard errors from fair.
          runbook_url: "{{ $externalURL }}/user/UnfairDie.md"
          fight: &roll http://{{ $labels.instance }}/sample/{{ $labels.roll }}?edition={{ $labels.edition }}

      - alert: AttackOddsOff
        expr: instance:highlander_odds:suspect5m{roll="attack"}
        labels: *warning
        annotations:
          summary: The count of {{ $labels.result }}s is {{ printf "%.0f" $value }} standard errors from the odds.
          runbook_url: "{{ $externalURL }}/user/AttackOddsOff.md"
          fight: *roll

      - alert: SaveOddsOff
        expr: instance:highlander_odds:suspect5m{roll="save"}
        labels: *warning
        annotations:
          summary: The count of successful saves is {{ printf "%.0f" $value }} standard errors from the odds.
          runbook_url: "{{ $externalURL }}/user/SaveOddsOff.md"
          fight: *roll

      - alert: DamageOddsOff
        expr: instance:highlander_odds:suspect5m{roll=~"damage|critical-damage"}
        labels: *warning
        annotations:
          summary: The sum of {{ $labels.roll }} rolls is {{ printf "%.0f" $value }} standard errors from their mean.
          runbook_url: "{{ $externalURL }}/user/DamageOddsOff.md"
          fight: *roll

      # Chance has no part in the next three, so once is enough.
      - alert: LawBroken
        expr: sum without (family, result) (instance:highlander:increase5m{family="audit_checks", result="broken"}) >= 1
        labels: &critical
          severity: critical
        annotations:
          summary: The engine broke the law {{ $labels.law }}, and the count of breaches rose by {{ printf "%.0f" $value }}.
          runbook_url: "{{ $externalURL }}/user/LawBroken.md"
          fight: http://{{ $labels.instance }}/sample/{{ $labels.law }}?edition={{ $labels.edition }}

      - alert: ImpossibleEvent
        expr: sum without (family) (instance:highlander:increase5m{family="anomalies"}) >= 1
        labels: *critical
        annotations:
          summary: The rules do not allow {{ $labels.anomaly }}, and its count rose by {{ printf "%.0f" $value }}.
          runbook_url: "{{ $externalURL }}/user/ImpossibleEvent.md"
          fight: http://{{ $labels.instance }}/sample/{{ $labels.anomaly }}?edition={{ $labels.edition }}

      - alert: ImpossibleLabel
        expr: |
          sum without (family) (
            instance:highlander:increase5m{family="attack_success_count"}
            unless instance:highlander:increase5m{attackType="attack-ac", hitOrMiss=~"(critical )?(hit|miss)"}
            unless instance:highlander:increase5m{attackType="attack-dc", hitOrMiss=~"(saved )?hit"}
          ) >= 1
        labels: *critical
        annotations:
          summary: An {{ $labels.attackType }} cannot end in a {{ $labels.hitOrMiss }}.
          runbook_url: "{{ $externalURL }}/user/ImpossibleLabel.md"
          fight: http://{{ $labels.instance }}/sample/critical-save?edition={{ or $labels.edition "2014" }}

      # A law that is seldom checked is seldom found broken. `for` lets a client's run of odd fights pass.
      - alert: AuditorAbstains
        expr: |
          sum without (family, result) (instance:highlander:increase5m{family="audit_checks", result="skipped"})
          / (sum without (family, result) (instance:highlander:increase5m{family="audit_checks"}) >= 1000) > 0.5
        for: 10m
        labels: *warning
        annotations:
          summary: The auditor skips {{ humanizePercentage $value }} of its checks of the law {{ $labels.law }}.
          runbook_url: "{{ $externalURL }}/user/AuditorAbstains.md"

      # No SRD monster has an armor class below 5.
      - alert: ImplausibleArmorClass
        expr: |
          instance:highlander:increase5m{family="random_armor_class_bucket", le=~"4|4\\.0"}
          / ignoring (family, le) (instance:highlander:increase5m{family="random_armor_class_count"} >= 200)
          > 0.05
        labels: *warning
        annotations:
          summary: Of the monsters drawn, {{ humanizePercentage $value }} have an armor class below 5.
          runbook_url: "{{ $externalURL }}/user/ImplausibleArmorClass.md"
          fight: http://{{ $labels.instance }}/sample/random?edition={{ $labels.edition }}

      - alert: ImplausibleDraws
        expr: |
          sum without (family, combatants, measure) (
            instance:highlander:increase5m{family="random_measure", measure="draws"})
          / (sum without (family, combatants) (instance:highlander:increase5m{family="random_fights"}) >= 200)
          > 0.15
        labels: *warning
        annotations:
          summary: Of the fights drawn at random, {{ humanizePercentage $value }} have no winner.
          runbook_url: "{{ $externalURL }}/user/ImplausibleDraws.md"
          fight: http://{{ $labels.instance }}/sample/draw?edition={{ $labels.edition }}

      - alert: CanaryDiffers
        expr: |
          abs(canary:highlander_random_measure:standard_errors5m) > 7
          and abs(canary:highlander_random_measure:relative_difference5m) > 0.02
        labels: *warning
        annotations:
          summary: The canary's mean of {{ $labels.measure }} is {{ printf "%.0f" $value }} standard errors from stable's.
          runbook_url: "{{ $externalURL }}/user/CanaryDiffers.md"
          fight: >-
            {{ with query "up{job='highlander', track='canary'} == 1" -}}
            http://{{ first . | label "instance" }}/sample/random?edition={{ $labels.edition }}
            {{- end }}

      - alert: AutoplayPanics
        expr: |
          increase(highlander_autoplay_panics_total{job="highlander"}[5m]) > 0
          or highlander_autoplay_panics_total > 0
          and on (job, instance) (time() - highlander_counting_start_time_seconds < 300)
        labels: *critical
        annotations:
          summary: Fights of autoplay panic on {{ $labels.instance }}. Its log has the id of each.
          runbook_url: "{{ $externalURL }}/user/AutoplayPanics.md"

      - alert: ServerErrors
        expr: increase(highlander_http_server_errors_total{job="highlander"}[5m]) > 0
        labels: *warning
        annotations:
          summary: "{{ $labels.instance }} answers with 5xx: a 500 is a bug, and a 503 is too much load."
          runbook_url: "{{ $externalURL }}/user/ServerErrors.md"

      # At least ten fights were due.
      - alert: AutoplayStalled
        expr: |
          increase(highlander_autoplay_fights_total{job="highlander"}[2m]) == 0
          and highlander_autoplay_rate * 120 >= 10
        for: 1m
        labels: *critical
        annotations:
          summary: Autoplay is on at {{ $labels.instance }}, and has counted no fight for minutes.
          runbook_url: "{{ $externalURL }}/user/AutoplayStalled.md"

      # Without this, silence could mean that nothing is being checked.
      - alert: HighlanderDown
        expr: up{job="highlander", track="stable"} == 0
        for: 1m
        labels: *critical
        annotations:
          summary: Prometheus cannot scrape {{ $labels.instance }}.
          runbook_url: "{{ $externalURL }}/user/HighlanderDown.md"
