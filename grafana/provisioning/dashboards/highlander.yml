apiVersion: 1

providers:
  - name: Highlander
    type: file
    options:
      path: $HIGHLANDER_DASHBOARDS
