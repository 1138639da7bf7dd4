# The service on 8280, Prometheus on 9090 and Grafana on 3000, all on loopback only.
# `docker compose --profile canary up` adds a second instance on 8281, built from CANARY_CHECKOUT if that is set.
# deploy/canary-image.yml runs it from an image instead.
name: highlander

services:
  highlander: &highlander
    build: .
    environment:
      HIGHLANDER_ALLOW_FAULT_SWITCH: "true"
    ports: ["127.0.0.1:8280:8280"]
    read_only: true
    cap_drop: [ALL]

  canary:
    <<: *highlander
    build: ${CANARY_CHECKOUT:-.}
    profiles: [canary]
    ports: ["127.0.0.1:8281:8280"]

  prometheus:
    image: prom/prometheus:v3.13.5
    command:
      - --config.file=/etc/highlander/compose.yml
      - --storage.tsdb.path=/prometheus
      - --storage.tsdb.retention.time=1d
      - --enable-feature=exemplar-storage
      - --web.user-assets=/usr/share/runbooks
      - --web.external-url=http://localhost:9090
    volumes:
      - ./prometheus:/etc/highlander:ro
      - ./docs/runbooks:/usr/share/runbooks:ro
    ports: ["127.0.0.1:9090:9090"]

  grafana:
    image: grafana/grafana:13.2.4
    environment:
      PROMETHEUS_URL: http://prometheus:9090
      HIGHLANDER_DASHBOARDS: /etc/highlander/dashboards
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_ANONYMOUS_ORG_ROLE: Viewer
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/highlander/dashboards/health.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
    volumes:
      - ./grafana/provisioning:/etc/grafana/provisioning:ro
      - ./grafana/dashboards:/etc/highlander/dashboards:ro
    ports: ["127.0.0.1:3000:3000"]
    depends_on: [prometheus]
