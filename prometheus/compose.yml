# ../prometheus.yml as it is inside docker-compose.yml.
#
# Each `instance` is the address that a browser on the host uses, since alerts link to it.
global:
  scrape_interval: 5s
  evaluation_interval: 5s

rule_files:
  - recording.yml
  - alerts.yml

scrape_configs:
  - job_name: highlander
    static_configs:
      - targets: ["highlander:8280"]
        labels: { track: stable, instance: "localhost:8280" }
      - targets: ["canary:8280"]
        labels: { track: canary, instance: "localhost:8281" }
