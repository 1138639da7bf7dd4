# A plan's shards as an Indexed Job. This file has not been run on a cluster; see docs/game-masters/cluster.md.
apiVersion: batch/v1
kind: Job
metadata:
  name: highlander-shards
spec:
  # Gives each pod its JOB_COMPLETION_INDEX, which `highlander shard` reads.
  completionMode: Indexed
  # The plan's number of shards.
  completions: 1000
  parallelism: 20
  backoffLimitPerIndex: 3
  podFailurePolicy:
    rules:
      # A lost node is not the shard's fault.
      - action: Ignore
        onPodConditions:
          - type: DisruptionTarget
      # Bad input stays bad.
      - action: FailIndex
        onExitCodes:
          operator: In
          values: [2]
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: shard
          # The build that wrote the plan, in a registry that the nodes can reach.
          image: highlander:0.1.0
          command: [highlander, shard, /plans/big, --threads, "2"]
          resources:
            requests:
              cpu: "2"
              memory: 256Mi
          volumeMounts:
            - name: plans
              mountPath: /plans
      volumes:
        - name: plans
          persistentVolumeClaim:
            # ReadWriteMany, with the plan in its folder `big`, which the image's user can write.
            claimName: highlander
