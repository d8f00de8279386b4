# A nightly run in four shards. It needs Kubernetes 1.29 or later, NVIDIA's device plugin, the bench
# image in your registry, and a write token:
#   kubectl create secret generic blaswatch --from-file=token=TOKEN_FILE
#   kubectl apply -f cronjob.yaml
#   kubectl create job --from=cronjob/blaswatch blaswatch-now
apiVersion: batch/v1
kind: CronJob
metadata:
  name: blaswatch
spec:
  schedule: "17 2 * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      completionMode: Indexed
      completions: 4 # as in --shard below
      parallelism: 4
      backoffLimitPerIndex: 2
      activeDeadlineSeconds: 36000 # so that a shard that finds no GPU does not hold up the next night
      podFailurePolicy:
        rules:
          - action: Ignore # an evicted shard is started again
            onPodConditions:
              - type: DisruptionTarget
                status: "True"
          - action: FailIndex # a verdict stands, while status 2, "could not do it", is tried again
            onExitCodes:
              operator: In
              values: [1, 3]
      template:
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          enableServiceLinks: false
          nodeSelector: # a run is of one GPU model
            nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3
          tolerations:
            - { key: nvidia.com/gpu, operator: Exists, effect: NoSchedule }
          securityContext:
            runAsNonRoot: true
            seccompProfile: { type: RuntimeDefault }
          containers:
            - name: blaswatch
              image: registry.example.com/blaswatch-bench:13.0
              args:
                - run
                - default
                - --shard=$(JOB_COMPLETION_INDEX)/4
                - --device=all
                - --set=host=$(NODE_NAME)
              env:
                - name: BLASWATCH_SERVER
                  value: https://perf.example.com
                - name: BLASWATCH_TOKEN
                  valueFrom:
                    secretKeyRef: { name: blaswatch, key: token }
                - name: BLASWATCH_RUN_ID # new each night, and the same for a retried shard
                  valueFrom:
                    fieldRef:
                      fieldPath: metadata.labels['batch.kubernetes.io/job-name']
                - name: NODE_NAME
                  valueFrom:
                    fieldRef:
                      fieldPath: spec.nodeName
              resources:
                requests: { cpu: "4" }
                limits: { nvidia.com/gpu: 1, memory: 16Gi }
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: { drop: [ALL] }
              volumeMounts:
                - { name: home, mountPath: /home/blaswatch }
                - { name: tmp, mountPath: /tmp }
          volumes:
            - { name: home, emptyDir: {} }
            - { name: tmp, emptyDir: {} }
