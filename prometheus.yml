# prometheus --config.file=prometheus.yml --enable-feature=exemplar-storage
global:
  scrape_interval: 5s

scrape_configs:
  - job_name: highlander
    static_configs:
      - targets: ["127.0.0.1:8280"]
        labels:
          track: stable
