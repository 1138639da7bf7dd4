# prometheus --config.file=prometheus.yml --enable-feature=exemplar-storage \
#   --web.user-assets=docs/runbooks --web.external-url=http://localhost:9090
global:
  scrape_interval: 5s
  evaluation_interval: 5s

rule_files:
  - prometheus/recording.yml
  - prometheus/alerts.yml

scrape_configs:
  - job_name: highlander
    static_configs:
      - targets: ["127.0.0.1:8280"]
        labels: { track: stable }
      # Optional: no alert fires while it is down.
      - targets: ["127.0.0.1:8281"]
        labels: { track: canary }
