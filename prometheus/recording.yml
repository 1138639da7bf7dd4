# Monster Combat's recording rules, under its names, so that its dashboards work here.
groups:
  - name: monster-combat
    interval: 30s
    rules:
      - record: instance_attacks:round_attacks:rate15m
        expr: rate(round_attacks_count[15m])
      - record: attacks:round_attacks:rate15m
        expr: sum without (instance, job) (instance_attacks:round_attacks:rate15m)
      - record: instance_damage:round_attacks:rate15m
        expr: rate(round_attacks_sum[15m])
      - record: damage:round_attacks:rate15m
        expr: sum without (instance, job) (instance_damage:round_attacks:rate15m)
      - record: instance_encounters:encounter_rounds:rate15m
        expr: rate(encounter_rounds_count[15m])
      - record: encounters:encounter_rounds:rate15m
        expr: sum without (instance, job) (instance_encounters:encounter_rounds:rate15m)
      - record: instance_rounds:encounter_rounds:rate15m
        expr: rate(encounter_rounds_sum[15m])
      - record: rounds:encounter_rounds:rate15m
        expr: sum without (instance, job) (instance_rounds:encounter_rounds:rate15m)
      - record: instance_attackers:attacker_damage:rate15m
        expr: rate(attacker_damage_count[15m])
      - record: attackers:attacker_damage:rate15m
        expr: sum without (instance, job) (instance_attackers:attacker_damage:rate15m)
      - record: instance_damage:attacker_damage:rate15m
        expr: rate(attacker_damage_sum[15m])
      - record: damage:attacker_damage:rate15m
        expr: sum without (instance, job) (instance_damage:attacker_damage:rate15m)
