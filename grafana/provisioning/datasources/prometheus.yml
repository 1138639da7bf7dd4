apiVersion: 1

datasources:
  - name: Prometheus
    uid: highlander-prometheus
    type: prometheus
    access: proxy
    url: $PROMETHEUS_URL
    isDefault: true
    jsonData:
      timeInterval: 5s
      exemplarTraceIdDestinations:
        # Any instance can replay any fight. `$$` keeps the rest from being read as an environment variable.
        - name: replay_id
          url: http://localhost:8280/replay/$${__value.raw}?format=text
          urlDisplayLabel: Replay this fight
